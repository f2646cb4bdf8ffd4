/* What Markdown says, apart from how it is spelled. A formatter changes none of it. */
#ifndef LOOP_MARKDOWN_STRUCTURE_H
#define LOOP_MARKDOWN_STRUCTURE_H

#include "common/base/buf.h"
#include "common/markdown/doc.h"

/*
 * Appends the blocks, or the parts of them, that lie on these lines. Words, emphasis, links, code,
 * cells and nesting are kept. Markers, escapes, wrapping, padding and the state of boxes are not.
 */
void put_structure(struct buf *out, const struct doc *doc, uint32_t first, uint32_t last);

#endif
