#include "common/spec/ids.h"

#include "common/base/limits.h"
#include "common/markdown/inline.h"

#define MOST_IDS 1000

static size_t digits_at(struct span text, size_t at)
{
	size_t len = 0;

	while (len <= 6 && is_digit(span_at(text, at + len)))
		len++;
	return len <= 6 ? len : 0;
}

size_t id_length(struct span text)
{
	size_t len = 0;

	while (len < 4 && is_upper(span_at(text, len)))
		len++;
	len += len && span_at(text, len) == '-';
	if (!digits_at(text, len))
		return 0;
	len += digits_at(text, len);
	len += is_lower(span_at(text, len)) && span_at(text, len + 1) == '.' &&
	       digits_at(text, len + 2);
	while (len < 24 && span_at(text, len) == '.' && digits_at(text, len + 1))
		len += 1 + digits_at(text, len + 1);
	len += is_lower(span_at(text, len));
	return is_alnum(span_at(text, len)) ? 0 : len;
}

/* What comes before an id's last number. */
static struct span stem_of(struct span id)
{
	while (id.n && is_digit(id.p[id.n - 1]))
		id.n--;
	return id;
}

static unsigned long number_of(struct span id)
{
	unsigned long number = 0;

	for (size_t at = stem_of(id).n; at < id.n; at++)
		number = number * 10 + (unsigned long)(id.p[at] - '0');
	return number;
}

/* How many follow `first` up to `last`, which may leave out the stem: R1.1–1.4, R1.1–4. */
static size_t range_length(struct span first, struct span last)
{
	const struct span stem = stem_of(first), last_stem = stem_of(last);
	const unsigned long from = number_of(first), to = number_of(last);

	if (stem.n == first.n || last_stem.n > stem.n || to <= from || to - from > LONGEST_RANGE ||
	    !span_same(span_from(stem, stem.n - last_stem.n), last_stem))
		return 0;
	return to - from;
}

/* Takes one id or range off `rest`. *last is empty unless it is a range. */
static bool take_ends(struct span *first, struct span *last, struct span *rest)
{
	struct span after;
	bool spaced;

	*first = (struct span){ rest->p, id_length(*rest) };
	*last = (struct span){ rest->p, 0 };
	if (!first->n)
		return false;
	*rest = span_from(*rest, first->n);
	after = span_skip(*rest, " ");
	spaced = after.n < rest->n;
	if (!(span_eat(&after, "–") || span_eat(&after, "-") || span_eat(&after, "...") ||
	      span_eat(&after, "..") || span_eat(&after, "…") || span_eat(&after, "to ") ||
	      span_eat(&after, "through ")))
		return true;
	after = span_skip(after, " ");
	/* In "T1 - 20 cases" the dash is punctuation. */
	if (id_length(after) && (!spaced || is_digit(*after.p) == is_digit(*first->p))) {
		*last = (struct span){ after.p, id_length(after) };
		*rest = span_from(after, last->n);
	}
	return true;
}

static bool take(struct strings *ids, struct ctx *ctx, struct span *rest)
{
	struct span first, last, stem;
	size_t count;

	if (ids->n > MOST_IDS || !take_ends(&first, &last, rest))
		return false;
	stem = stem_of(first);
	count = range_length(first, last);
	strings_add(ctx, ids, span_dup(ctx, first));
	if (last.n && !count)
		strings_add(ctx, ids, span_dup(ctx, last));
	for (size_t i = 1; i <= count; i++)
		strings_add(ctx, ids,
			    ctx_format(ctx, "%.*s%0*lu", SPAN_ARG(stem),
				       first.p[stem.n] == '0' ? (int)(first.n - stem.n) : 0,
				       number_of(first) + i));
	return true;
}

size_t ids_in_ranges(struct span text)
{
	struct span first, last;
	size_t count = 0;

	while (text.n) {
		if ((is_digit(*text.p) || is_upper(*text.p)) && take_ends(&first, &last, &text))
			count += range_length(first, last);
		else
			text = span_from(text, 1);
	}
	return count;
}

/* Returns what follows the last id. */
static struct span take_list(struct strings *ids, struct ctx *ctx, struct span text)
{
	struct span after = text;

	while (take(ids, ctx, &text)) {
		after = text;
		text = span_skip(text, " \t\n*_`]");
		if (!is_one_of(span_at(text, 0), ",/+&") && !span_starts(text, "and "))
			break;
		text = span_skip(text, " \t\n*_`[,/+&");
		if (span_eat(&text, "and "))
			text = span_skip(text, " *_`[");
	}
	return after;
}

struct strings ids_leading(struct ctx *ctx, struct span text)
{
	struct strings ids = { 0 };

	take_list(&ids, ctx, inline_from_word(text));
	return ids;
}

bool is_requirement_id(struct span id)
{
	static const char *const families[] = { "REQ", "R", "NFR", "FR", "AC", "US", "SC", "SR" };

	for (size_t i = 0; i < COUNT_OF(families); i++) {
		struct span rest = id;

		if (span_eat(&rest, families[i]) && is_digit(span_at(span_skip(rest, "-"), 0)))
			return true;
	}
	return false;
}

static bool is_in_item_id(char c)
{
	return is_alnum(c) || is_one_of(c, "._-/");
}

/* "Covers:R1" has a label, and "PROJ-7:R1" an item. */
size_t shipped_id_length(struct span text)
{
	bool has_digit = false;
	struct span id;
	size_t len = 0;

	for (; len <= LIMIT_ID && is_in_item_id(span_at(text, len)); len++)
		has_digit |= is_digit(text.p[len]);
	if (!is_alnum(span_at(text, 0)) || span_at(text, len) != ':' ||
	    (is_upper(*text.p) && !has_digit) || (id_length(text) == len && len < 5))
		return 0;
	id = span_from(text, len + 1);
	id.n = id_length(id);
	return is_upper(span_at(id, 0)) && is_requirement_id(id) ? len + 1 + id.n : 0;
}

struct strings shipped_ids_cited(struct ctx *ctx, struct span text)
{
	struct strings ids = { 0 };

	for (size_t at = span_find(text, ":") ? 0 : text.n; at < text.n && ids.n <= MOST_IDS;
	     at++) {
		const size_t len =
			at && (is_alnum(text.p[at - 1]) || is_one_of(text.p[at - 1], ".-/"))
				? 0
				: shipped_id_length(span_from(text, at));

		if (len)
			strings_add_once(ctx, &ids, ctx_strndup(ctx, text.p + at, len));
		at += len;
	}
	return ids;
}

struct strings ids_cited(struct ctx *ctx, struct span text)
{
	struct strings ids = { 0 };
	const bool has_colon = span_find(text, ":");
	bool in_code = false;
	char before = ' ';

	for (bool first = true; text.n && ids.n <= MOST_IDS;) {
		const char c = *text.p;
		struct span rest = span_from(text, 1);

		/* A bare number is an id at the start, and "(1.2" is one anywhere. */
		if (has_colon && !is_alnum(before) && shipped_id_length(text))
			rest = span_from(text, shipped_id_length(text));
		else if (((is_upper(c) && !is_alnum(before) && (!in_code || before == '`')) ||
			  (is_digit(c) &&
			   (first || (before == '(' && !in_code && span_at(text, 1) == '.')))) &&
			 id_length(text))
			rest = take_list(&ids, ctx, text);
		for (; text.p < rest.p; text = span_from(text, 1))
			in_code ^= (before = *text.p) == '`';
		first &= !is_alnum(c);
	}
	return ids;
}

const char *id_key(struct ctx *ctx, const char *id)
{
	const size_t letters = strcspn(id, "-0123456789");
	const bool plain = (letters == 1 && *id == 'R') || (letters == 3 && str_after(id, "REQ")) ||
			   (letters == 2 && str_after(id, "AC") && strchr(id, '.'));
	const char *number = id + letters + (id[letters] == '-');
	char *key;

	while (*number == '0' && is_digit(number[1]))
		number++;
	if (plain || !letters)
		return number;
	key = ctx_strdup(ctx, id);
	memmove(key + letters, number, strlen(number) + 1);
	return key;
}

const char *id_family(struct ctx *ctx, const char *key)
{
	return ctx_strndup(ctx, key, strcspn(key, "0123456789"));
}

bool ids_are_kin(const char *a, const char *b)
{
	const size_t letters = strcspn(a, "0123456789");

	return letters == strcspn(b, "0123456789") && !strncmp(a, b, letters);
}
