/* How far a work item has got on the default branch. */
#ifndef LOOP_GRAPH_STANDING_SHIPPED_H
#define LOOP_GRAPH_STANDING_SHIPPED_H

#include "graph/change/branches.h"
#include "graph/change/change.h"

enum shipping {
	NOT_THERE,
	UNDECIDED, /* it is there without a decision, as work from before git-loop is */
	UNDER_WAY,
	SHIPPED,
	REVERTED, /* its final approval is there, and its code is not */
};

/* `repo` is this thread's handle. */
int shipping_find(enum shipping *out, struct ctx *ctx, struct repo *repo,
		  const struct branches *branches, const char *id);
/*
 * Whether the item is complete, by a decision that covers its code and that the default branch has
 * or once had. That is what a squash merge leaves behind.
 */
int change_has_landed(bool *out, struct change *change);

#endif
