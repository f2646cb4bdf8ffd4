/*
 * What a command shows to people, before it is text, Markdown or HTML. All that goes in is plain
 * text, whoever wrote it: only the writers escape.
 */
#ifndef LOOP_PAGE_PAGE_H
#define LOOP_PAGE_PAGE_H

#include "common/base/buf.h"

/* Roles that mean something in every format. Any other is only a class for the style sheet. */
#define ROLE_CODE "code"
#define ROLE_STRONG "strong"
#define ROLE_IMAGE "image"
#define ROLE_DIM "dim"
#define ROLE_BAD "bad"
#define ROLE_URGENT "urgent"

/* A run of words in a line, a cell of a table, or a segment of a strip. */
struct phrase {
	const char *text;
	const char *role, *link; /* each may be NULL */
	double share;            /* of a strip's width, from 0 to 1; 0 for what its text needs */
};

enum page_kind {
	PAGE_HEADING,
	PAGE_PARAGRAPH,
	PAGE_ENTRY,
	PAGE_CODE,
	PAGE_COLUMNS, /* the first row of a table, with the headings */
	PAGE_ROW,
	/* Only HTML shows these. */
	PAGE_STRIP,
	PAGE_PART,
	PAGE_PART_END,
};

/* What keeps blocks together in HTML. A fold is closed at first, and shows only its text. */
enum part {
	PART_SECTION,
	PART_CARD,
	PART_FOLD
};

struct page_block {
	enum page_kind kind;
	uint32_t level; /* of a heading from 1, of an entry from 0; or the part */
	VEC(struct phrase) phrases;
	const char *role, *anchor; /* each may be NULL */
	struct span code;
	const char *
		language; /* of code; NULL has Markdown indent it, so that no line starts with it */
	bool is_coloured; /* code that git has made safe and coloured for a terminal */
};

struct page {
	struct ctx *ctx;
	struct page_block *v;
	size_t n, cap;
};

/* Each returns the new block, which stays where it is until the next one is added. */
struct page_block *page_add(struct page *page, enum page_kind kind, uint32_t level);
struct page_block *page_heading(struct page *page, uint32_t level, const char *format, ...)
	PRINTF_LIKE(3, 4);
struct page_block *page_paragraph(struct page *page, const char *format, ...) PRINTF_LIKE(2, 3);
struct page_block *page_entry(struct page *page, uint32_t depth, const char *format, ...)
	PRINTF_LIKE(3, 4);
struct page_block *page_code(struct page *page, const char *language, struct span text);
/* Starts a table. Bars separate the headings. */
void page_table(struct page *page, const char *headings);
/* With cells up to a NULL. */
struct page_block *page_row(struct page *page, ...) __attribute__((sentinel));
/* Adds a phrase to the last block. */
struct phrase *page_phrase(struct page *page, const char *role, const char *text);

struct terminal {
	size_t width; /* that rows and headings are fitted to; 0 for any */
	bool colour;
};

void page_write_text(struct buf *out, const struct page *page, struct terminal terminal);
/* For a forge: it holds no credential, and mentions nobody. False if it was cut, for `out` to stay
 * within `limit`. */
bool page_write_markdown(struct buf *out, const struct page *page, size_t limit);
/* For a file of the repository, where a mention means nothing. */
void page_write_markdown_file(struct buf *out, const struct page *page);
/* The content of a body, with no credential. */
void page_write_html(struct buf *out, const struct page *page);

#endif
