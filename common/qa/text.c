#include "common/qa/text.h"

#include <stdlib.h>

#include "common/markdown/inline.h"

#define DIGITS "0123456789"
#define LONGEST_QUOTATION 1000

/* The highest number in "12", "L12" or "12-15"; 0 if it is something else. */
static uint64_t read_lines(struct span text)
{
	uint64_t last = 0;

	if (span_skip(text, DIGITS "L-–").n)
		return 0;
	while ((text = span_skip(text, "L-–")).n) {
		const uint64_t number = strtoull(text.p, NULL, 10);

		last = !number         ? UINT32_MAX
		       : number > last ? number
				       : last; /* no file has a line 0 */
		text = span_skip(text, DIGITS);
	}
	return last;
}

/* Not "localhost:8080" or "12:30". */
static bool is_path(struct span path)
{
	return span_skip(path, DIGITS ".").n && !span_find(path, "://") &&
	       (span_find(path, ".") || span_find(path, "/") || span_find(path, "file"));
}

/* True if the parentheses hold nothing but tags. */
static bool read_group(struct tags *tags, struct ctx *ctx, struct span group)
{
	const char *path = NULL;
	bool pure = true, any = false;

	group = span_skip(group, " `*_");
	if (span_istarts(group, "unverified") || span_istarts(group, "exact text")) {
		tags->unverified |= span_ifind(group, "unverified") != NULL;
		tags->brittle |= span_ifind(group, "exact text") != NULL;
		any = true;
	}
	while ((group = span_skip(group, " \t\n`,;")).n) {
		struct span word = { group.p, 0 }, name, lines;
		uint64_t line;

		while (word.n < group.n && !is_one_of(word.p[word.n], " \t\n`,;"))
			word.n++;
		group = span_from(group, word.n);
		for (name = word; name.n && name.p[name.n - 1] != ':';)
			name.n--;
		lines = span_from(word, name.n);
		name.n -= name.n > 0;
		line = read_lines(lines);
		path = !line || (name.n && !is_path(name)) ? NULL
		       : name.n                            ? span_dup(ctx, name)
							   : path;
		if (path)
			VEC_PUSH(ctx, &tags->citations, (struct citation){ path, line });
		pure &= path != NULL;
	}
	return any || (pure && path);
}

/* The length of the parenthesis that `text` starts with, or 0. */
static size_t group_length(struct span text)
{
	size_t depth = 0;

	text.n = text.n < 600 ? text.n : 600;
	if (!span_starts(text, "(") || !memchr(text.p, ')', text.n))
		return 0;
	for (size_t at = 0; at < text.n; at++)
		if (!(depth += (size_t)((text.p[at] == '(') - (text.p[at] == ')'))))
			return at + 1;
	return 0;
}

struct span qa_untag(struct tags *tags, struct ctx *ctx, struct span text)
{
	struct buf out = BUF(ctx);

	while (text.n) {
		const size_t code = *text.p == '`' ? inline_code_length(text) : 0;
		const struct span inner = span_from(text, code > 2);
		const size_t group = group_length(inner);
		size_t len = code ? code : 1;

		if (group && (!code || code == group + 2) &&
		    read_group(tags, ctx, (struct span){ inner.p + 1, group - 2 })) {
			text = span_from(text, code ? code : group);
			continue;
		}
		for (; len; len--, text = span_from(text, 1)) {
			if (*text.p != '\n') {
				buf_putc(&out, *text.p);
				continue;
			}
			buf_putc(&out, ' ');
			for (; !code && is_one_of(span_at(text, 1), " \t");)
				text = span_from(text, 1);
		}
	}
	return span_trim(buf_span(&out));
}

/* The length of the quotation or the bold text that `text` starts with, or 0. */
static size_t quotation_length(struct span *inner, struct span text)
{
	static const char *const marks[][2] = { { "\"", "\"" }, { "“", "”" }, { "**", "**" } };

	for (size_t i = 0; i < COUNT_OF(marks); i++) {
		struct span rest = { text.p,
				     text.n < LONGEST_QUOTATION ? text.n : LONGEST_QUOTATION };
		const char *end = span_at(text, 0) == *marks[i][0] && span_eat(&rest, marks[i][0])
					  ? span_find(rest, marks[i][1])
					  : NULL;

		if (end) {
			*inner = span_between(rest.p, end);
			return (size_t)(end - text.p) + strlen(marks[i][1]);
		}
	}
	return 0;
}

size_t qa_span_length(struct span text)
{
	struct span inner;
	size_t length;

	if (*text.p == '`')
		return inline_code_length(text);
	length = *text.p == '*' ? 0 : quotation_length(&inner, text);
	return length ? length : 1;
}

const char *qa_find(struct span text, const char *needle)
{
	for (; text.n; text = span_from(text, qa_span_length(text)))
		if (*text.p == *needle && span_starts(text, needle))
			return text.p;
	return NULL;
}

bool qa_take_quotation(struct span *inner, struct span *rest)
{
	const struct span text = span_skip(*rest, " ");
	const size_t length = quotation_length(inner, text);

	if (length)
		*rest = span_from(text, length);
	return length;
}

bool qa_take_code(struct span *code, struct span *rest)
{
	const struct span text = span_skip(*rest, " ");
	struct span whole = { text.p, span_starts(text, "`") ? inline_code_length(text) : 0 };

	if (!whole.n || !inline_next_code(code, &whole))
		return false;
	*rest = span_from(text, inline_code_length(text));
	return true;
}

bool qa_take_word(struct span *rest, struct span word)
{
	struct span text = *rest;
	size_t same = 0;

	while (text.n && *text.p == ' ')
		text = span_from(text, 1);
	while (same < word.n && to_lower(span_at(text, same)) == word.p[same])
		same++;
	if (same < word.n || (is_alnum(word.p[same - 1]) && is_alnum(span_at(text, same))))
		return false;
	*rest = span_from(text, same);
	return true;
}

bool qa_take(struct span *rest, const char *phrases)
{
	for (struct span choices = span_of(phrases), phrase; span_split(&phrase, &choices, '|');)
		if (qa_take_word(rest, phrase))
			return true;
	return false;
}

bool qa_same_name(struct span a, struct span b)
{
	for (;; a = span_from(a, 1), b = span_from(b, 1)) {
		a = span_skip(a, " -_");
		b = span_skip(b, " -_");
		if (!a.n || !b.n || to_lower(*a.p) != to_lower(*b.p))
			return !a.n && !b.n;
	}
}

bool qa_is_done(struct span rest)
{
	return !span_skip(rest, " .").n;
}

bool qa_is_none(struct span text)
{
	text = span_skip(text, " `*_(");
	qa_take(&text, "none required|none|n/a|no body|—|-");
	return !span_skip(text, " `*_).").n;
}

bool qa_starts_with_none(struct span text)
{
	text = span_skip(text, " `*_");
	if (!qa_take(&text, "none"))
		return false;
	text = span_skip(text, "`*_");
	return !text.n || qa_take(&text, ";|,|.|:|(|—|–|-|needed|required");
}

struct span qa_with_plain_spaces(struct ctx *ctx, struct span text)
{
	struct buf out = BUF(ctx);
	bool is_quoted = false;

	while (text.n) {
		const bool is_no_break = !is_quoted && span_eat(&text, NO_BREAK_SPACE);

		buf_putc(&out, (char)(is_no_break ? ' ' : *text.p));
		if (is_no_break)
			continue;
		is_quoted = *text.p != '\n' && is_quoted != (*text.p == '"');
		text = span_from(text, 1);
	}
	return buf_span(&out);
}

size_t qa_reference(struct span *name, struct span text)
{
	struct span rest = text;
	const bool dollar = span_eat(&rest, "$"), braced = span_eat(&rest, "{");

	*name = (struct span){ rest.p, 0 };
	while (is_alnum(span_at(rest, name->n)) || span_at(rest, name->n) == '_')
		name->n++;
	if (!name->n || !is_alpha(*name->p) || (braced ? span_at(rest, name->n) != '}' : !dollar) ||
	    (dollar && span_skip(*name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_" DIGITS).n))
		return 0;
	return (size_t)(name->p - text.p) + name->n + braced;
}

struct span qa_without_references(struct ctx *ctx, struct span text)
{
	struct buf out = BUF(ctx);
	struct span name;

	for (size_t len; text.n; text = span_from(text, len ? len : 1)) {
		len = is_one_of(*text.p, "${") ? qa_reference(&name, text) : 0;
		buf_putc(&out, (char)(len ? '1' : *text.p));
	}
	return buf_span(&out);
}

const char *qa_file_word(struct ctx *ctx, const char *text)
{
	char *word = ctx_strndup(ctx, text, strnlen(text, 150));

	for (char *c = word; *c; c++)
		if (!is_alnum(*c) && (c == word || !is_one_of(*c, "._")))
			*c = '-';
	return word;
}

const char *qa_host(struct ctx *ctx, struct span url)
{
	struct span rest;
	char *host;

	if (!span_eat(&url, "http://") && !span_eat(&url, "https://"))
		return NULL;
	if (span_eat(&url, "[")) {
		rest = span_skip(url, DIGITS "abcdefABCDEF:.");
		host = span_dup(ctx, span_between(url.p, rest.p));
		if (!span_eat(&rest, "]") || !strchr(host, ':'))
			return NULL;
	} else {
		for (rest = url; is_alnum(span_at(rest, 0)) || is_one_of(span_at(rest, 0), ".-_");)
			rest = span_from(rest, 1);
		host = span_dup(ctx, span_between(url.p, rest.p));
	}
	if (span_eat(&rest, ":")) {
		if (!is_digit(span_at(rest, 0)) || strtoul(rest.p, NULL, 10) > 65535)
			return NULL;
		rest = span_skip(rest, DIGITS);
	}
	for (char *c = host; *c; c++)
		*c = to_lower(*c);
	return *host && *host != '.' && (!rest.n || is_one_of(*rest.p, "/?#")) ? host : NULL;
}

static bool is_loopback(const char *host)
{
	return str_eq(host, "localhost") || str_eq(host, "127.0.0.1") || str_eq(host, "::1") ||
	       str_ends(host, ".localhost");
}

bool qa_host_is_allowed(const char *host, const struct strings *allowed)
{
	VEC_EACH (name, allowed)
		if (str_ieq(*name, host))
			return true;
	return is_loopback(host);
}

bool qa_next_url(struct span *url, struct span *rest)
{
	for (const char *hit; (hit = span_ifind(*rest, "http"));) {
		*rest = span_between(hit, rest->p + rest->n);
		if (!span_istarts(*rest, "http://") && !span_istarts(*rest, "https://")) {
			*rest = span_from(*rest, 4);
			continue;
		}
		*url = (struct span){ hit, 0 };
		while (url->n < rest->n && !is_space(hit[url->n]) &&
		       !is_one_of(hit[url->n], "`\"'<>)"))
			url->n++;
		while (is_one_of(hit[url->n - 1], ".,;:"))
			url->n--;
		*rest = span_from(*rest, url->n);
		return true;
	}
	return false;
}
