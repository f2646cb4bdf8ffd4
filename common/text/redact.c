#include "common/text/redact.h"

#include <stdlib.h>

#include "common/text/secret.h"

extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it */

#define SHORTEST_VALUE 4
#define LONGEST_NAME 200
#define LONGEST_BRACKETS 2048

static bool is_sensitive_part(const char *part, size_t len)
{
	static const char words[] =
		" token secret password passwd pwd passphrase key session cookie "
		"auth authorization credential private dsn url uri jwt bearer "
		"otp pin sig signature pass pw pat ";
	char word[24] = " ";

	len -= len > 1 && part[len - 1] == 's' && part[len - 2] != 's';
	if (!len || len > sizeof(word) - 3)
		return false;
	memcpy(word + 1, part, len);
	word[len + 1] = ' ';
	return strstr(words, word);
}

bool name_is_sensitive(struct span name)
{
	static const char *const stems[] = { "token",        "secret",           "passw",
					     "apikey",       "accesskey",        "privatekey",
					     "sessionid",    "sessid",           "csrf",
					     "xsrf",         "credential",       "connectionstring",
					     "recoverycode", "verificationcode", "backupcode" };
	char joined[LONGEST_NAME + 1];
	size_t len = 0, start = 0;

	for (size_t i = 0; i <= name.n; i++) {
		const char c = span_at(name, i), before = span_at(name, i - 1);
		/* "apiKey" breaks before the K, "APIKey" too, and "URLs" not at all. */
		const bool breaks =
			is_upper(c) && (!is_upper(before) || (is_lower(span_at(name, i + 1)) &&
							      (span_at(name, i + 1) != 's' ||
							       is_lower(span_at(name, i + 2)))));

		if (!is_alnum(c) || breaks) {
			if (is_sensitive_part(joined + start, len - start))
				return true;
			start = len;
		}
		if (is_alnum(c) && len == LONGEST_NAME)
			return true;
		if (is_alnum(c))
			joined[len++] = to_lower(c);
	}
	joined[len] = '\0';
	for (size_t i = 0; i < COUNT_OF(stems); i++)
		if (strstr(joined, stems[i]))
			return true;
	return false;
}

void redactor_add(struct redactor *redactor, struct ctx *ctx, const char *value)
{
	struct span rest, line;

	if (!value || strlen(value) < SHORTEST_VALUE)
		return;
	strings_add(ctx, &redactor->values, value);
	/* A value of several lines may be printed with something before each. */
	for (rest = span_of(value); strchr(value, '\n') && span_split(&line, &rest, '\n');)
		if (span_trim(line).n >= SHORTEST_VALUE)
			strings_add(ctx, &redactor->values, span_dup(ctx, span_trim(line)));
}

static bool is_boolean(struct span value)
{
	return span_ieq(value, "true") || span_ieq(value, "false");
}

void redactor_add_environment(struct redactor *redactor, struct ctx *ctx)
{
	for (char **each = environ; *each; each++) {
		struct span value = span_of(*each), name;

		if (span_split(&name, &value, '=') && name_is_sensitive(name) &&
		    !span_eq(name, "PWD") && !span_starts(name, "XDG_") &&
		    !span_starts(name, "GIT_CONFIG_KEY_") && !is_boolean(value))
			redactor_add(redactor, ctx, value.p);
	}
}

static size_t run_until(struct span text, size_t at, const char *stops)
{
	size_t len = 0;

	while (at + len < text.n && !is_space(text.p[at + len]) &&
	       !is_one_of(text.p[at + len], stops))
		len++;
	return len;
}

/* Where the value that starts at `at` ends, if no quote or query bounds it. */
static size_t plain_value_length(struct span text, size_t at, bool to_end_of_line)
{
	size_t len = run_until(text, at, "\"'`");

	while (to_end_of_line && at + len < text.n && !is_one_of(text.p[at + len], "\r\n`"))
		len++;
	return len;
}

static size_t quoted_value_length(struct span text, size_t at, char quote)
{
	size_t len = 0;

	while (at + len < text.n && text.p[at + len] != quote && text.p[at + len] != '\n')
		len += text.p[at + len] == '\\' && at + len + 1 < text.n ? 2 : 1;
	return len;
}

/* A list or an object, which may take many lines; 0 if it is not closed soon. */
static size_t bracketed_value_length(struct span text, size_t at)
{
	size_t depth = 0;

	for (size_t len = 0; at + len < text.n && len < LONGEST_BRACKETS; len++) {
		const char c = text.p[at + len];

		if (c == '"')
			len += 1 + quoted_value_length(text, at + len + 1, c);
		depth += is_one_of(c, "[{");
		if (is_one_of(c, "]}") && !--depth)
			return len + 1;
	}
	return 0;
}

/* Test runners print these before a colon, and what follows is what went right or wrong. */
static bool is_verdict(struct span name)
{
	return span_ieq(name, "pass") ||
	       (name.n > 5 && span_eq(span_from(name, name.n - 5), "Error"));
}

/* name=value, name: value and "name": "value". Returns where to search on. */
static size_t hide_pair(char *hidden, struct span text, size_t sign)
{
	const bool is_colon = text.p[sign] == ':';
	size_t end = sign, start, at, len;
	bool is_query, is_quoted, opens_line;
	struct span name;

	while (end && sign - end < LONGEST_NAME && is_one_of(text.p[end - 1], " \t\"'\\"))
		end--;
	for (start = end; start && end - start < LONGEST_NAME &&
			  (is_alnum(text.p[start - 1]) || is_one_of(text.p[start - 1], "_-.[]%"));)
		start--;
	name = (struct span){ text.p + start, end - start };
	is_query = start && is_one_of(text.p[start - 1], "?&#");
	is_quoted = is_one_of(text.p[end], "\"'\\");
	if (is_colon
		    ? !is_quoted && (!is_one_of(span_at(text, sign + 1), " \t") || is_verdict(name))
		    : span_at(text, sign + 1) == '=')
		return sign;
	if (!name_is_sensitive(name))
		return sign;
	at = sign + 1 + (span_at(text, sign + 1) == '>');
	if (is_colon || end < sign)
		at = text.n - span_skip(span_from(text, at), " \t").n;
	opens_line = !start || text.p[start - 1] == '\n';
	if (is_query) {
		len = run_until(text, at, "&#\"'<>`");
	} else if (span_starts(span_from(text, at), "\\\"")) { /* JSON inside a string */
		at += 2;
		len = quoted_value_length(text, at, '\\');
	} else if (is_one_of(span_at(text, at), "\"'")) {
		at++;
		len = quoted_value_length(text, at, text.p[at - 1]);
	} else if (is_quoted && !is_one_of(span_at(text, at), "[{")) {
		len = run_until(text, at, ",}");
	} else if (is_quoted && bracketed_value_length(text, at)) {
		len = bracketed_value_length(text, at);
	} else {
		len = plain_value_length(text, at, is_colon || opens_line);
	}
	if (!is_boolean((struct span){ text.p + at, len }))
		memset(hidden + at, 1, len);
	return len ? at + len - 1 : sign;
}

static size_t hide_url_password(char *hidden, struct span text, size_t colon)
{
	const size_t start = colon + 3, len = run_until(text, start, "/\"<>");
	const char *first = memchr(text.p + start, ':', len), *last = text.p + start + len;

	while (first && last > first && last[-1] != '@')
		last--;
	if (first && last > first + 1)
		memset(hidden + (first + 1 - text.p), 1, (size_t)(last - first - 2));
	return colon;
}

static size_t hide_bearer(char *hidden, struct span text, size_t at)
{
	const size_t start = text.n - span_skip(span_from(text, at + 6), " \t").n;
	const size_t len = run_until(text, start, "\"'`,;\\");

	memset(hidden + start, 1, len);
	return start + len - 1;
}

static void hide_shapes(char *hidden, struct span text)
{
	struct secret secret;

	for (size_t from = 0; secret_find(&secret, text, from);) {
		from = (size_t)(secret.value.p - text.p);
		memset(hidden + from, 1, secret.value.n);
		from += secret.value.n;
	}
	for (size_t at = 0; at < text.n; at++) {
		if (text.p[at] == ':' && span_starts(span_from(text, at), "://"))
			at = hide_url_password(hidden, text, at);
		else if (text.p[at] == '=' || text.p[at] == ':')
			at = hide_pair(hidden, text, at);
		else if (to_lower(text.p[at]) == 'b' &&
			 span_istarts(span_from(text, at), "bearer "))
			at = hide_bearer(hidden, text, at);
	}
}

/* How much of `text` spells the value, where any byte may be "%2F" and a space "+". 0 if none. */
static size_t url_spelling_length(struct span text, const char *value)
{
	size_t at = 0;

	for (; *value; value++) {
		const char digits[] = { span_at(text, at + 1), span_at(text, at + 2), '\0' };
		const bool is_escape =
			span_at(text, at) == '%' && strspn(digits, "0123456789abcdefABCDEF") == 2;

		if (is_escape && (char)strtol(digits, NULL, 16) == *value)
			at += 3;
		else if (span_at(text, at) == *value || (span_at(text, at) == '+' && *value == ' '))
			at++;
		else
			return 0;
	}
	return at;
}

static void hide_value(char *hidden, struct span text, const char *value)
{
	size_t plain = 0; /* no encoder changes letters and digits */
	struct span rest = text;

	for (const char *hit; (hit = span_find(rest, value));
	     rest = span_between(hit + 1, text.p + text.n))
		memset(hidden + (hit - text.p), 1, strlen(value));
	while (is_alnum(value[plain]))
		plain++;
	for (size_t at = 0; value[plain] && at < text.n; at++)
		if (text.p[at] == *value || !plain)
			memset(hidden + at, 1, url_spelling_length(span_from(text, at), value));
}

void put_redacted(struct buf *out, const struct redactor *redactor, struct span text, size_t from,
		  size_t to)
{
	struct ctx scratch = { 0 };
	char *hidden = ctx_zalloc(&scratch, text.n + 1, 1);

	hide_shapes(hidden, text);
	VEC_EACH (value, &redactor->values)
		hide_value(hidden, text, *value);
	for (size_t at = from; at < to; at++) {
		if (!hidden[at])
			buf_putc(out, text.p[at]);
		else if (at == from || !hidden[at - 1])
			buf_puts(out, MASK);
	}
	ctx_release(&scratch);
}

const char *redact(struct ctx *ctx, const struct redactor *redactor, struct span text)
{
	struct buf out = BUF(ctx);

	put_redacted(&out, redactor, text, 0, text.n);
	return buf_text(&out);
}
