/* Sections: which heading is meant, and whether anything is written under it. */
#ifndef LOOP_MARKDOWN_SECTION_H
#define LOOP_MARKDOWN_SECTION_H

#include "common/markdown/doc.h"

/*
 * A heading's letters and digits, without markup or a leading number; ASCII ones in lower case.
 * Two headings match when letters_equal() says that their keys are.
 */
const char *heading_key(struct ctx *ctx, struct span title);

struct sections {
	const struct section **v;
	size_t n, cap;
};

/*
 * The outermost sections that have one of the names. A name that ends in '*' matches any
 * heading that starts with it.
 */
struct sections sections_named(struct ctx *ctx, const struct doc *doc, const struct strings *names);
/* Whether `section` lies under a heading that has one of the names. */
bool section_is_within(struct ctx *ctx, const struct section *section, const struct strings *names);
/* The section whose heading is likeliest to be a miswriting of `name`, or NULL. */
const struct section *section_near(struct ctx *ctx, const struct doc *doc, const char *name);
bool section_is_empty(struct ctx *ctx, const struct section *section);
/* Whether text holds nothing but marks, TODO, TBD and <placeholders>. */
bool text_is_placeholder(struct span text);

#endif
