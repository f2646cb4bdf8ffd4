/* Starts a harness. Its command comes from git's configuration, and all else is only data to it. */
#ifndef LOOP_GRAPH_AGENT_LAUNCH_H
#define LOOP_GRAPH_AGENT_LAUNCH_H

#include "graph/agent/worker.h"
#include "graph/agent/workplace.h"

/* Set in a session that nobody watches, which does one step and then ends. */
#define UNATTENDED_VARIABLE "LOOP_UNATTENDED"

struct launch {
	struct item *item;
	struct worker worker;
	const char *assignment;
	bool is_unattended;
};

/* The variables and the command, for a shell. The assignment goes after it. */
const char *launch_line(const struct launch *launch);
/* A whole script for sh, with the assignment in it. */
const char *launch_script(const struct launch *launch);
/* Becomes the harness; returns only if it cannot. */
int launch_here(const struct launch *launch);
/* Makes the item's own worktree, on the branch loop/<id>, unless `place` has one. */
int launch_make_worktree(struct workplace *place, struct item *item);
/* Fast-forwards an idle worktree to this checkout, if the item has moved on here. */
int launch_catch_up(const struct workplace *place, struct ctx *ctx, const struct project *here,
		    const char *id);
/*
 * Runs a script under tmux, for the work tree that the item was read from. If that ends at once,
 * *status is how; else it is 0.
 */
int launch_detached(int *status, struct item *item, const char *script, struct workplace *place);

#endif
