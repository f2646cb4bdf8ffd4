/* Letters of any script, by PCRE2's Unicode tables. The locale plays no part. */
#ifndef LOOP_TEXT_LETTERS_H
#define LOOP_TEXT_LETTERS_H

#include "common/base/str.h"

/* Takes a character off a text that is not empty. True if it is a letter, digit or accent. */
bool letter_next(struct span *text);
/* What follows `prefix`, in any letter case, or NULL if the text does not start with it. */
const char *letters_after(const char *text, const char *prefix);
bool letters_equal(const char *a, const char *b);

#endif
