/* Finds the copy of an item that a harness is to work on, and the harness. */
#ifndef LOOP_GRAPH_AGENT_WORK_H
#define LOOP_GRAPH_AGENT_WORK_H

#include "common/base/listener.h"
#include "graph/agent/launch.h"
#include "graph/change/change.h"

struct work {
	struct ctx *ctx;
	const struct listener *listener;
	struct project project; /* the caller opens it; it changes to that of the item's worktree */
	struct item item;
	struct change change;
	struct workplace place;
};

/* Judges the item in this work tree. `typed` is as item_judge_named() takes it. */
int work_find_here(struct work *work, const char *typed);

enum catch_up {
	LEAVE_WORKTREE,
	CATCH_UP_WORKTREE, /* see launch_catch_up() */
};

/* The same, but in the item's own worktree if it has one. */
int work_find_detached(struct work *work, const char *typed, enum catch_up catch_up);
bool work_has_worktree(const struct work *work);
/* Makes that worktree, and judges the item there: its branch may be ahead of this one. */
int work_make_worktree(struct work *work);

/* Stages the template of an artifact that the position lacks, and judges the item again. */
int work_start_artifact(struct work *work);
/* Sets launch->worker, and warns of what is amiss with the settings. */
int work_choose_harness(struct launch *launch, struct work *work);
int work_warn_of_other_copy(struct work *work);

#endif
