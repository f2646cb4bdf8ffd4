/*
 * A Markdown file as the checks see it: front matter, then a flat list of the leaf blocks that
 * cmark finds. Comments are blanked out, and what lies under "Review comments" is left out.
 */
#ifndef LOOP_MARKDOWN_DOC_H
#define LOOP_MARKDOWN_DOC_H

#include "common/text/yaml.h"

#define FEEDBACK_SECTION "Review comments"
#define NO_ITEM UINT32_MAX
#define NO_NUMBER UINT32_MAX

enum block_kind {
	BLOCK_TEXT, /* a paragraph, which may hold a table */
	BLOCK_HEADING,
	BLOCK_CODE,
	BLOCK_HTML,
	BLOCK_RULE,
};

struct block {
	enum block_kind kind;
	uint32_t first, last; /* lines, from 1 */
	/*
	 * In doc.plain. Lines after the first keep their indent and quote marks. For fenced
	 * code it is what lies between the fences, and for a heading its title.
	 */
	struct span text;
	struct span info; /* of fenced code */
	uint32_t item;    /* the innermost list item, or NO_ITEM */
	uint8_t level;    /* of a heading */
	uint8_t depth;    /* how many list items and quotes it lies in */
	bool quoted;
};

struct blocks {
	struct block *v;
	size_t n, cap;
};

struct list_item {
	uint32_t first, last; /* lines */
	uint32_t parent;      /* or NO_ITEM */
	struct span marker;   /* "-" or "3." */
	struct span text;     /* its opening paragraph; empty if it has none */
	uint32_t number;      /* as it is rendered, or NO_NUMBER for a bullet */
	uint8_t depth;        /* how many list items and quotes it lies in */
};

/* A heading and all that follows it, up to the next heading of its level or above. */
struct section {
	struct span title;
	const char *key; /* see heading_key() */
	uint8_t level;
	uint32_t line, body_line, end_line; /* the heading; the line after it; the last line */
	struct blocks body;
	const struct section *parent;
};

struct front_matter {
	uint32_t first, last; /* the lines of its two fences; 0 if there is none */
	struct span text;
	struct yaml keys;
	const char *problem; /* why it is invalid, or NULL */
	uint32_t problem_line;
};

struct doc {
	struct span text;  /* as decoded */
	struct span plain; /* the same bytes at the same offsets, with comments as spaces */
	VEC(uint32_t) line_starts;
	struct front_matter front;
	struct blocks blocks;
	VEC(struct list_item) items;
	VEC(struct section) sections;
	VEC(struct section) feedback; /* the "Review comments" sections; no bodies */
	const char *closer;  /* what would close a fence or comment left open at the end, or NULL */
	const char *problem; /* the limit that it is over, or NULL; then nothing else is set */
	uint32_t problem_line;
};

/* `text` comes from text_decode(). */
struct doc *doc_parse(struct ctx *ctx, struct span text);

/* Where a line starts; the length of the text for any line past the end. */
size_t doc_line_start(const struct doc *doc, uint32_t line);
/* A line of doc.text, without its end. */
struct span doc_line(const struct doc *doc, uint32_t line);
/* The offset and the line of a pointer into doc.text or doc.plain. */
size_t doc_offset(const struct doc *doc, const char *at);
uint32_t doc_line_of(const struct doc *doc, const char *at);
/* The index of the first block that ends on or after the line; blocks.n if none does. */
size_t doc_block_at(const struct doc *doc, uint32_t line);
bool doc_line_is_feedback(const struct doc *doc, uint32_t line);
/* The content of a code block, without the indent and quote marks around it. */
struct span doc_code(struct ctx *ctx, const struct block *block);
/* Takes the next line off a block's text, without its indent and quote marks. */
bool block_next_line(struct span *line, struct span *rest);

#endif
