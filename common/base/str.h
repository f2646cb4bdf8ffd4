/* Strings, and spans of them. Letter case and classes are ASCII's, whatever the locale. */
#ifndef LOOP_BASE_STR_H
#define LOOP_BASE_STR_H

#include <string.h>

#include "common/base/ctx.h"

/* Bytes that need not end in NUL. */
struct span {
	const char *p;
	size_t n;
};
#define SPAN_ARG(span) (int)(span).n, (span).p /* for "%.*s" */

struct strings {
	const char **v;
	size_t n, cap;
};

/* A list of these, which lasts to the end of the block. */
#define STRINGS(...)                                                                               \
	((struct strings){ (const char *[]){ __VA_ARGS__ },                                        \
			   sizeof((const char *[]){ __VA_ARGS__ }) / sizeof(char *), 0 })

static inline bool is_digit(char c)
{
	return c >= '0' && c <= '9';
}

static inline bool is_upper(char c)
{
	return c >= 'A' && c <= 'Z';
}

static inline bool is_lower(char c)
{
	return c >= 'a' && c <= 'z';
}

static inline bool is_alpha(char c)
{
	return is_upper(c) || is_lower(c);
}

static inline bool is_alnum(char c)
{
	return is_alpha(c) || is_digit(c);
}

static inline bool is_space(char c)
{
	return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool is_one_of(char c, const char *set)
{
	return c && strchr(set, c);
}

static inline char to_lower(char c)
{
	return (char)(is_upper(c) ? c + ('a' - 'A') : c);
}

static inline bool str_eq(const char *a, const char *b)
{
	return a && b && !strcmp(a, b);
}

static inline struct span span_of(const char *text)
{
	return (struct span){ text, strlen(text) };
}

static inline struct span span_between(const char *start, const char *end)
{
	return (struct span){ start, (size_t)(end - start) };
}

/* What follows the first `count` bytes; empty if there are fewer. */
static inline struct span span_from(struct span text, size_t count)
{
	if (count > text.n)
		count = text.n;
	return (struct span){ text.p + count, text.n - count };
}

/* The byte at `at`, or NUL past the end. */
static inline char span_at(struct span text, size_t at)
{
	return (char)(at < text.n ? text.p[at] : '\0');
}

/* The value of a hexadecimal digit, or -1. */
int hex_value(char c);

bool str_ieq(const char *a, const char *b);
/* What follows `prefix`, or NULL if the text does not start with it. */
const char *str_after(const char *text, const char *prefix);
bool str_ends(const char *text, const char *suffix);
/* Whether it is one of `words`, which spaces separate. */
bool str_is_listed(const char *word, const char *words);
/* Reads a whole string of decimal digits that is at most `max`. */
bool str_to_number(uint64_t *out, const char *text, uint64_t max);

char *span_dup(struct ctx *ctx, struct span text);
struct span span_trim(struct span text);
/* Drops leading bytes that are in `set`. */
struct span span_skip(struct span text, const char *set);
bool span_same(struct span a, struct span b);
bool span_eq(struct span text, const char *other);
bool span_ieq(struct span text, const char *other);
bool span_starts(struct span text, const char *prefix);
bool span_istarts(struct span text, const char *prefix);
/* If the text starts with `prefix`, in any letter case, drops it. */
bool span_eat(struct span *text, const char *prefix);
const char *span_find(struct span text, const char *needle);
const char *span_find_last(struct span text, char c);
const char *span_ifind(struct span text, const char *needle);
/* Like span_ifind(), but no letter or digit may touch either end. */
const char *span_find_word(struct span text, const char *word);
size_t span_count_digits(struct span text);
/* Takes the next field off `rest`. False when nothing is left. */
bool span_split(struct span *field, struct span *rest, char separator);
/* The first `max` bytes or so on one line, cut between words, with "..." if cut. */
char *span_excerpt(struct ctx *ctx, struct span text, size_t max);

void strings_add(struct ctx *ctx, struct strings *list, const char *text);
void strings_add_once(struct ctx *ctx, struct strings *list, const char *text);
/* Adds each argument up to a NULL. */
void strings_add_all(struct ctx *ctx, struct strings *list, ...) __attribute__((sentinel));
/* For a message: the first few, quoted, and how many more there are. */
const char *strings_sample(struct ctx *ctx, const struct strings *list);
bool strings_have(const struct strings *list, const char *text);
/* Sorts by bytes and drops repeats. */
void strings_sort(struct strings *list);
/* The fields that are not empty. */
struct strings strings_split(struct ctx *ctx, struct span text, char separator);
char *strings_join(struct ctx *ctx, const struct strings *list, const char *separator);

/* "1 file", "2 files" */
const char *counted(struct ctx *ctx, size_t count, const char *noun);

/* Whether one is a likely misspelling of the other. */
bool str_near(const char *a, const char *b);
/* "; did you mean 'x'?" for the nearest candidate, or "". */
const char *did_you_mean(struct ctx *ctx, const char *word, const struct strings *candidates);

#endif
