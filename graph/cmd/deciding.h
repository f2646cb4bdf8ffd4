/* What the approver's commands have in common: they work in the index, or at the remote. */
#ifndef LOOP_GRAPH_CMD_DECIDING_H
#define LOOP_GRAPH_CMD_DECIDING_H

#include "common/cli/options.h"
#include "graph/edit/remote.h"

extern const struct option remote_options[];

struct deciding {
	struct session session;
	struct remote_item remote; /* its id is NULL without --remote */
	const struct args *args;
};

/* Judges the item, without a lock and without asking who is at work. */
int deciding_open(struct deciding *out, struct ctx *ctx, const struct args *args);
/* Has `decide` change the item as it is by now, writes or pushes that, and says what comes next. */
int deciding_finish(struct deciding *deciding, int (*decide)(struct session *session, void *data),
		    void *data);

#endif
