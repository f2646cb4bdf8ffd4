/* Ending and reopening work items, for the commands that do. It says what it does. */
#ifndef LOOP_GRAPH_BOARD_TRACKER_H
#define LOOP_GRAPH_BOARD_TRACKER_H

#include "common/cli/options.h"
#include "graph/board/branches.h"
#include "graph/board/ending.h"

struct desk {
	struct ctx *ctx;
	struct survey survey;
	struct endings endings;
	struct project here; /* the index, or HEAD in a bare repository; its policy may be NULL */
	bool cleans_later;   /* the caller does, since its next source may reopen the item */
};

/* Holds the lock on the endings. */
int desk_open(struct desk *out, struct ctx *ctx, const struct args *args);
/* Whether the item is on any branch, or staged. */
bool desk_knows(struct desk *desk, const char *id);
/* The same, or it has a record; else a failure. */
int desk_require(struct desk *desk, const char *id);
/* Ends or reopens it, unless it is so already. `cause` is a commit, or NULL. */
int desk_stamp(struct desk *desk, const char *id, const struct stamp *stamp, const char *cause);
/* Releases what `git loop-work --detach` made for it, if the one who closed it is an approver. */
int desk_clean_up(struct desk *desk, const char *id, const struct stamp *closer, bool fresh);

#endif
