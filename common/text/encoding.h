/* Text files as editors save them, read as one form: UTF-8 with LF and no byte-order mark. */
#ifndef LOOP_TEXT_ENCODING_H
#define LOOP_TEXT_ENCODING_H

#include "common/base/buf.h"

/*
 * Reads UTF-16 with a byte-order mark, and else UTF-8, in which any other byte is Windows-1252.
 * Line ends may be of any kind. False for binary data. `raw` must be followed by a NUL, and so is
 * `out`, which may point into it.
 */
bool text_decode(struct span *out, struct ctx *ctx, struct span raw);
/* The reading that stored digests rest on: one byte that is not UTF-8 makes it all Windows-1252. */
bool text_decode_for_digest(struct span *out, struct ctx *ctx, struct span raw);
/* The line of the first byte that is not UTF-8, or 0. */
uint32_t text_line_not_utf8(struct span raw);

/* Replaces `len` bytes at `at` of the decoded text. */
struct edit {
	size_t at, len;
	const char *text;
};
struct edits {
	struct edit *v;
	size_t n, cap;
};

/*
 * Applies edits, which must not overlap, to the file itself. New text takes the file's
 * encoding and line ends; every other byte stays. Edits at one place apply in their order.
 */
struct span text_edit(struct ctx *ctx, struct span raw, const struct edits *edits);

#endif
