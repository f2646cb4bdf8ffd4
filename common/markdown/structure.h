/*
 * What Markdown says, apart from how it is spelled. A formatter changes none of it. Stored
 * records depend on every detail.
 */
#ifndef LOOP_MARKDOWN_STRUCTURE_H
#define LOOP_MARKDOWN_STRUCTURE_H

#include "common/base/buf.h"
#include "common/markdown/doc.h"

/* Appends words, emphasis, links and code spans. Escapes, marks and wrapping are left out. */
void put_inline_structure(struct buf *out, struct span text);

/*
 * Appends the blocks, or the parts of them, that lie on these lines. Cells and nesting are kept.
 * Comments, list numbers and boxes are not.
 */
void put_structure(struct buf *out, const struct doc *doc, uint32_t first, uint32_t last);

/* Appends all of a document, with its front matter, comments, list numbers and boxes. */
void put_doc_structure(struct buf *out, const struct doc *doc);

#endif
