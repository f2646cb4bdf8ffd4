/* The false statements that a change introduces. Those that were there before are not its fault. */
#ifndef LOOP_GRAPH_JUDGE_CLAIMS_H
#define LOOP_GRAPH_JUDGE_CLAIMS_H

#include "graph/judge/item.h"

/* The items of `after` whose folders differ from those in each of `before`. */
int claims_changed_items(struct strings *out, struct ctx *ctx, const struct project *after,
			 const struct projects *before);
/* Adds the claim findings of a judged item that none of `before` has. */
int claims_introduced(struct findings *out, struct item *item, const struct projects *before);
/* Whether any of `before` has that path, with that id unless `oid` is NULL. */
int claims_had_file(bool *out, struct ctx *ctx, const struct projects *before, const char *path,
		    const char *oid);

#endif
