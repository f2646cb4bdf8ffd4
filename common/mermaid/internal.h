/*
 * What the parts of the Mermaid lint share. Every scanner reads the output of
 * mermaid_preprocess(), so a NUL means the end and looking ahead needs no bounds check.
 */
#ifndef COMMON_MERMAID_INTERNAL_H
#define COMMON_MERMAID_INTERNAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define MERMAID_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Stands for the '#' and ';' of an entity: plain text in a label, and no part of a node id. */
#define MERMAID_OPAQUE '\x01'

/* The first outcome wins, so a caller may report a vague fault after a callee's precise one. */
struct diagnosis {
	bool settled;
	const char *at;
	const char *message; /* NULL unless the diagram is broken */
};

/* Always returns false, for "return reject(...)". */
static inline bool reject(struct diagnosis *diagnosis, const char *at, const char *message)
{
	if (!diagnosis->settled)
		*diagnosis = (struct diagnosis){ .settled = true, .at = at, .message = message };
	return false;
}

/* Stops the lint and accepts the diagram. Always returns false. */
static inline bool give_up(struct diagnosis *diagnosis)
{
	return reject(diagnosis, NULL, NULL);
}

static inline bool is_blank(char c)
{
	return c == ' ' || c == '\t';
}

static inline bool is_space(char c)
{
	return is_blank(c) || c == '\n';
}

static inline bool is_digit(char c)
{
	return c >= '0' && c <= '9';
}

static inline bool is_word(char c)
{
	return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

static inline bool is_one_of(char c, const char *set)
{
	return c != '\0' && strchr(set, c) != NULL;
}

static inline size_t count_spaces(const char *p)
{
	size_t n = 0;

	while (is_space(p[n]))
		n++;
	return n;
}

static inline size_t count_blanks(const char *p)
{
	size_t n = 0;

	while (is_blank(p[n]))
		n++;
	return n;
}

static inline size_t count_word(const char *p)
{
	size_t n = 0;

	while (is_word(p[n]))
		n++;
	return n;
}

static inline const char *line_end(const char *p)
{
	return p + strcspn(p, "\n");
}

static inline bool starts_with(const char *p, const char *prefix)
{
	for (; *prefix; p++, prefix++)
		if (*p != *prefix)
			return false;
	return true;
}

/* Returns the end of the prefix in p, or NULL if p does not start with it. */
static inline const char *after(const char *p, const char *prefix)
{
	return starts_with(p, prefix) ? p + strlen(prefix) : NULL;
}

/* As after(), in any case and any locale. The prefix is in lower case. */
static inline const char *after_nocase(const char *p, const char *prefix)
{
	for (; *prefix; p++, prefix++)
		if (*p != *prefix && !(*p >= 'A' && *p <= 'Z' && *p - 'A' + 'a' == *prefix))
			return NULL;
	return p;
}

/* As after(), for a whole word. */
static inline const char *after_word(const char *p, const char *word)
{
	p = after(p, word);
	return p && !is_word(*p) ? p : NULL;
}

/*
 * Copies text to out, which holds len + 2 bytes, as Mermaid's parsers get to see it: without
 * front matter, directives, comment lines and entities, and with a final newline. Lines keep
 * their numbers. The only white space left is ' ', '\t' and '\n'.
 */
void mermaid_preprocess(char *out, struct diagnosis *diagnosis, const char *text, size_t len);

/*
 * p follows the word accTitle or accDescr. Returns the end of the statement, or NULL if the
 * word does not start one. Only accDescr may have its text in braces.
 */
const char *mermaid_accessibility_end(const char *p, bool braces);

/* The text starts at the diagram's type keyword. */
void mermaid_check_flowchart(struct diagnosis *diagnosis, const char *text);
void mermaid_check_sequence(struct diagnosis *diagnosis, const char *text);

#endif
