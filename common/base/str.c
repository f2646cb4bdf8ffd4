#include "common/base/str.h"

#include "common/base/buf.h"

int hex_value(char c)
{
	if (is_digit(c))
		return c - '0';
	c = to_lower(c);
	return c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

bool str_ieq(const char *a, const char *b)
{
	return a && b && span_ieq(span_of(a), b);
}

const char *str_after(const char *text, const char *prefix)
{
	const size_t len = strlen(prefix);

	return strncmp(text, prefix, len) ? NULL : text + len;
}

bool str_ends(const char *text, const char *suffix)
{
	const size_t len = strlen(text), tail = strlen(suffix);

	return len >= tail && !strcmp(text + len - tail, suffix);
}

bool str_is_listed(const char *word, const char *words)
{
	const size_t len = strlen(word);

	for (const char *at = words; len && (at = strstr(at, word)); at++)
		if ((at == words || at[-1] == ' ') && (!at[len] || at[len] == ' '))
			return true;
	return false;
}

bool str_to_number(uint64_t *out, const char *text, uint64_t max)
{
	uint64_t value = 0;

	if (!*text)
		return false;
	for (; *text; text++) {
		if (!is_digit(*text) || value > max / 10)
			return false;
		value = value * 10 + (uint64_t)(*text - '0');
	}
	*out = value;
	return value <= max;
}

char *span_dup(struct ctx *ctx, struct span text)
{
	return ctx_strndup(ctx, text.p, text.n);
}

struct span span_trim(struct span text)
{
	while (text.n && is_space(*text.p))
		text = span_from(text, 1);
	while (text.n && is_space(text.p[text.n - 1]))
		text.n--;
	return text;
}

struct span span_skip(struct span text, const char *set)
{
	while (text.n && is_one_of(*text.p, set))
		text = span_from(text, 1);
	return text;
}

bool span_same(struct span a, struct span b)
{
	return a.n == b.n && (!a.n || !memcmp(a.p, b.p, a.n));
}

bool span_eq(struct span text, const char *other)
{
	return span_same(text, span_of(other));
}

bool span_ieq(struct span text, const char *other)
{
	return text.n == strlen(other) && span_istarts(text, other);
}

bool span_starts(struct span text, const char *prefix)
{
	for (size_t i = 0; prefix[i]; i++)
		if (span_at(text, i) != prefix[i])
			return false;
	return true;
}

bool span_istarts(struct span text, const char *prefix)
{
	for (size_t i = 0; prefix[i]; i++)
		if (to_lower(span_at(text, i)) != to_lower(prefix[i]))
			return false;
	return true;
}

bool span_eat(struct span *text, const char *prefix)
{
	if (!span_istarts(*text, prefix))
		return false;
	*text = span_from(*text, strlen(prefix));
	return true;
}

/* Compilers turn a loop of this fixed length, without a branch, into a few vector instructions. */
#define STRIDE 16

const char *span_find(struct span text, const char *needle)
{
	const char *end = text.n ? text.p + text.n : NULL;
	const size_t len = strlen(needle);

	if (!end)
		return NULL;
	/* memmem() fills a table first, which pays only in long text and for a common first byte.
	 */
	if (!len || (text.n > 256 && (len > 8 || is_alnum(*needle) || is_space(*needle))))
		return memmem(text.p, text.n, needle, len);
	for (const char *hit; (hit = memchr(text.p, *needle, text.n));
	     text = span_between(hit + 1, end))
		if ((size_t)(end - hit) >= len && !memcmp(hit, needle, len))
			return hit;
	return NULL;
}

static bool has_ends(const char *at, const char *needle, size_t last)
{
	return !(uint8_t)(((*at ^ *needle) | (at[last] ^ needle[last])) & ~0x20);
}

const char *span_ifind(struct span text, const char *needle)
{
	const size_t last = *needle ? strlen(needle) - 1 : 0;

	for (size_t at = 0; at + last < text.n;) {
		const size_t end = at + STRIDE;
		uint8_t any = end + last > text.n;

		if (!any)
			for (size_t i = 0; i < STRIDE; i++)
				any |= has_ends(text.p + at + i, needle, last);
		for (; any && at < end && at + last < text.n; at++)
			if (has_ends(text.p + at, needle, last) &&
			    span_istarts(span_from(text, at), needle))
				return text.p + at;
		at = end;
	}
	return NULL;
}

size_t span_count_digits(struct span text)
{
	size_t count = 0, at = 0;

	for (; at + STRIDE <= text.n; at += STRIDE) {
		uint8_t some = 0;

		for (size_t i = 0; i < STRIDE; i++)
			some += is_digit(text.p[at + i]);
		count += some;
	}
	while (at < text.n)
		count += is_digit(text.p[at++]);
	return count;
}

const char *span_find_word(struct span text, const char *word)
{
	const size_t len = strlen(word);
	struct span rest = text;

	for (const char *hit; (hit = span_ifind(rest, word));) {
		const size_t at = (size_t)(hit - text.p);

		if ((!at || !is_alnum(hit[-1])) && !is_alnum(span_at(text, at + len)))
			return hit;
		rest = span_from(text, at + 1);
	}
	return NULL;
}

bool span_split(struct span *field, struct span *rest, char separator)
{
	const char *end;

	if (!rest->n)
		return false;
	end = memchr(rest->p, separator, rest->n);
	*field = end ? span_between(rest->p, end) : *rest;
	*rest = span_from(*rest, field->n + 1);
	return true;
}

char *span_excerpt(struct ctx *ctx, struct span text, size_t max)
{
	struct buf out = BUF(ctx);

	text = span_trim(text);
	for (size_t i = 0; i < text.n; i++) {
		if (out.n >= max && (text.p[i] & 0xc0) != 0x80) {
			/* Half a token would no longer be recognised and masked. */
			while (out.n && !is_space(text.p[i]) &&
			       (is_alnum(out.p[out.n - 1]) || is_one_of(out.p[out.n - 1], "_-.")))
				out.n--;
			buf_puts(&out, "...");
			break;
		}
		if (!is_space(text.p[i]))
			buf_putc(&out, text.p[i]);
		else if (i && !is_space(text.p[i - 1]))
			buf_putc(&out, ' ');
	}
	return buf_text(&out);
}

void strings_add(struct ctx *ctx, struct strings *list, const char *text)
{
	VEC_PUSH(ctx, list, text);
}

void strings_add_once(struct ctx *ctx, struct strings *list, const char *text)
{
	if (!strings_have(list, text))
		strings_add(ctx, list, text);
}

void strings_add_all(struct ctx *ctx, struct strings *list, ...)
{
	va_list args;

	va_start(args, list);
	for (const char *text; (text = va_arg(args, const char *));)
		strings_add(ctx, list, text);
	va_end(args);
}

const char *strings_sample(struct ctx *ctx, const struct strings *list)
{
	const struct strings few = { list->v, list->n < 3 ? list->n : 3, 0 };

	return ctx_format(ctx, "'%s'%s", strings_join(ctx, &few, "', '"),
			  list->n > few.n ? ctx_format(ctx, " and %zu more", list->n - few.n) : "");
}

bool strings_have(const struct strings *list, const char *text)
{
	VEC_EACH (each, list)
		if (str_eq(*each, text))
			return true;
	return false;
}

static int compare_strings(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void strings_sort(struct strings *list)
{
	size_t kept = 0;

	VEC_SORT(list, compare_strings);
	for (size_t i = 0; i < list->n; i++)
		if (!kept || strcmp(list->v[kept - 1], list->v[i]))
			list->v[kept++] = list->v[i];
	list->n = kept;
}

struct strings strings_split(struct ctx *ctx, struct span text, char separator)
{
	struct strings list = { 0 };

	for (struct span field; span_split(&field, &text, separator);)
		if (field.n)
			strings_add(ctx, &list, span_dup(ctx, field));
	return list;
}

char *strings_join(struct ctx *ctx, const struct strings *list, const char *separator)
{
	struct buf out = BUF(ctx);

	VEC_EACH (each, list) {
		if (each != list->v)
			buf_puts(&out, separator);
		buf_puts(&out, *each);
	}
	return buf_text(&out);
}

#define LONGEST_COMPARED 100

/* Levenshtein's, ignoring letter case; SIZE_MAX for words too long to be typing mistakes. */
static size_t distance(const char *a, const char *b)
{
	const size_t a_len = strlen(a), b_len = strlen(b);
	size_t row[LONGEST_COMPARED + 1];

	if (a_len > LONGEST_COMPARED || b_len > LONGEST_COMPARED)
		return SIZE_MAX;
	for (size_t j = 0; j <= b_len; j++)
		row[j] = j;
	for (size_t i = 0; i < a_len; i++) {
		size_t diagonal = row[0]++;

		for (size_t j = 0; j < b_len; j++) {
			const size_t swap = diagonal + (to_lower(a[i]) != to_lower(b[j]));
			const size_t shift = (row[j] < row[j + 1] ? row[j] : row[j + 1]) + 1;

			diagonal = row[j + 1];
			row[j + 1] = swap < shift ? swap : shift;
		}
	}
	return row[b_len];
}

bool str_near(const char *a, const char *b)
{
	const size_t a_len = strlen(a), b_len = strlen(b);
	const size_t shorter = a_len < b_len ? a_len : b_len;
	const size_t allowed = shorter < 4 ? 1 : 2 + shorter / 10;

	if (shorter >= 4 && !strncmp(a, b, shorter))
		return true;
	return a_len + b_len - 2 * shorter <= allowed && distance(a, b) <= allowed;
}

const char *did_you_mean(struct ctx *ctx, const char *word, const struct strings *candidates)
{
	const char *best = NULL;

	VEC_EACH (each, candidates)
		if (str_near(word, *each) &&
		    (!best || distance(word, *each) < distance(word, best)))
			best = *each;
	return best ? ctx_format(ctx, "; did you mean '%s'?", best) : "";
}

const char *counted(struct ctx *ctx, size_t count, const char *noun)
{
	return ctx_format(ctx, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

const char *span_find_last(struct span text, char c)
{
	while (text.n && text.p[text.n - 1] != c)
		text.n--;
	return text.n ? text.p + text.n - 1 : NULL;
}
