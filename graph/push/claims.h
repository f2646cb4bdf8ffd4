/* The false statements that a change introduces. Those that were there before are not its fault. */
#ifndef LOOP_GRAPH_PUSH_CLAIMS_H
#define LOOP_GRAPH_PUSH_CLAIMS_H

#include "graph/judge/item.h"

/* The items of `after` whose folders differ from those in each of `before`. */
int claims_changed_items(struct strings *out, struct ctx *ctx, const struct project *after,
			 const struct projects *before);
/* Adds the claim findings of a judged item that none of `before` has. */
int claims_introduced(struct findings *out, struct item *item, const struct projects *before);
/* Whether any of `before` has that path, with that id unless `oid` is NULL. */
int claims_had_file(bool *out, struct ctx *ctx, const struct projects *before, const char *path,
		    const char *oid);
/* Adds what to type about such findings. */
void claims_advise(struct strings *next, struct item *item, const struct findings *findings);
/* A path from the top, as a word for a git command that is typed where the user is. */
const char *claims_pathspec(struct ctx *ctx, const struct project *project, const char *path);

#endif
