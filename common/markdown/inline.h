/* The few inline forms that checks care about. Each call takes one off `rest`, in linear time. */
#ifndef LOOP_MARKDOWN_INLINE_H
#define LOOP_MARKDOWN_INLINE_H

#include "common/base/str.h"

/* A code span's content, trimmed. */
bool inline_next_code(struct span *code, struct span *rest);
/* A whole comment. In an HTML block code spans mean nothing, and an open comment runs on. */
bool inline_next_comment(struct span *comment, struct span *rest, bool html);
/* The destination of [text](destination), of an image, or of a "[label]: destination" line. */
bool inline_next_link(struct span *destination, struct span *rest);
/* Whether a line is a "[label]: destination" definition, which shows nothing. */
bool inline_is_definition(struct span line);
/* The length of the code span that `text` starts with, or else of its unmatched backticks. */
size_t inline_code_length(struct span text);
/* Drops the emphasis marks, backticks and spaces at both ends. */
struct span inline_bare(struct span text);
/* Drops all that comes before the first ASCII letter or digit. */
struct span inline_from_word(struct span text);

#endif
