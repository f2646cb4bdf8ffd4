/* Where the links of a document lead. */
#ifndef LOOP_MARKDOWN_LINK_H
#define LOOP_MARKDOWN_LINK_H

#include "common/base/str.h"

/* The path that a link in the file `from` leads to, or NULL if that is not in the repository. */
const char *link_target(struct ctx *ctx, const char *from, struct span link);

#endif
