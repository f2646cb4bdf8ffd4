/* The early warning: judges the index as the next commit, and finds its trailers. */
#ifndef LOOP_GRAPH_LANDING_NEW_COMMIT_H
#define LOOP_GRAPH_LANDING_NEW_COMMIT_H

#include "graph/judge/claims.h"
#include "graph/landing/examine.h"

struct new_commit {
	struct ctx *ctx;
	struct repo *repo;
	struct span message; /* without comments */

	/* Set by the functions below. */
	struct project project; /* of the tree to be committed */
	struct projects parents;
	struct strings changed;   /* the items whose folders it changes */
	struct map judged;        /* the items that it changes */
	struct strings items;     /* that it belongs to */
	struct strings namesakes; /* of which it does not say which it means */
	const char *legacy_item;  /* one that it names in vain, or NULL */
	struct strings trailers;  /* to add to the message */
};

/* Adds a report for each item that it changes, with the false claims that it introduces. */
int new_commit_judge(struct reports *out, struct new_commit *commit);
/* After that: sets `trailers`. Refuses an unknown item, and code that must name one and does not.
 */
int new_commit_label(struct new_commit *commit);

#endif
