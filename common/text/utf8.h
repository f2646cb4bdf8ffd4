/* UTF-8, one character at a time. */
#ifndef LOOP_TEXT_UTF8_H
#define LOOP_TEXT_UTF8_H

#include "common/base/buf.h"

#define UTF8_INVALID 0xffffffffu

/* Takes a character off a text that is not empty. A stray byte gives UTF8_INVALID. */
uint32_t utf8_next(struct span *text);
/* The first byte that is no part of a character, or NULL. */
const char *utf8_find_invalid(struct span text);
void utf8_put(struct buf *out, uint32_t code);
/* Whether it moves the cursor, ends a line or reorders what is shown. */
bool unicode_is_control(uint32_t code);

#endif
