/* How far a work item has got on the default branch. */
#ifndef LOOP_GRAPH_BOARD_SHIPPED_H
#define LOOP_GRAPH_BOARD_SHIPPED_H

#include "graph/board/branches.h"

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

#endif
