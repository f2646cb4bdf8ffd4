/* Starts a harness. Its command comes from git's configuration, and all else is only data to it. */
#ifndef LOOP_GRAPH_AGENT_LAUNCH_H
#define LOOP_GRAPH_AGENT_LAUNCH_H

#include "graph/agent/harness.h"
#include "graph/agent/workplace.h"
#include "graph/judge/item.h"

struct launch {
	struct item *item;
	const struct harness *harness;
	const char *model, *effort; /* may be NULL */
	const char *assignment;
};

/* The variables and the command, for a shell. The assignment goes after it. */
const char *launch_line(const struct launch *launch);
/* Becomes the harness; returns only if it cannot. */
int launch_here(const struct launch *launch);
/* Makes the item's own worktree, on the branch loop/<id>, unless `place` has one. */
int launch_make_worktree(struct workplace *place, struct item *item);
/* Fast-forwards an idle worktree to this checkout, if the item has moved on here. */
int launch_catch_up(const struct workplace *place, struct ctx *ctx, const struct project *here,
		    const char *id);
/* Under tmux, at the top of the work tree that the item was read from. */
int launch_detached(const struct launch *launch, struct workplace *place);

#endif
