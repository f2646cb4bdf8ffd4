/* PCRE2 patterns. The work of those from a graph is bounded by a count of steps. */
#ifndef LOOP_TEXT_PATTERN_H
#define LOOP_TEXT_PATTERN_H

#include "common/base/str.h"

/* One of our own, for many short lines of any bytes. It lasts as long as the context. */
struct line_pattern;
int line_pattern_open(struct line_pattern **out, struct ctx *ctx, const char *pattern);
/* Whether the line starts with a match. *group is the first group's text, or empty. */
bool line_pattern_match(struct span *group, struct line_pattern *pattern, struct span line);

/* ^ and $ match at each line. */
int pattern_check(struct ctx *ctx, const char *pattern);
/* The first match in UTF-8 text; out->p is NULL if there is none. Fails if it takes too many steps.
 */
int pattern_find(struct span *out, struct ctx *ctx, const char *pattern, struct span text);

#endif
