/* Ends and reopens work items. */
#ifndef LOOP_GRAPH_RELAY_TRACKER_H
#define LOOP_GRAPH_RELAY_TRACKER_H

#include "graph/change/branches.h"
#include "graph/edit/ending.h"

struct tracker {
	struct ctx *ctx;
	struct repo *repo;
	const struct listener *listener; /* hears of each change */
	struct branches branches;
	struct endings endings;
	bool cleans_later; /* the caller does, since its next source may reopen the item */
};

/* Holds the lock on the endings. */
int tracker_open(struct tracker *out, struct ctx *ctx, struct repo *repo,
		 const struct listener *listener);
/* Whether the item is on any branch, or staged. */
bool tracker_knows(struct tracker *tracker, const char *id);
/* The same, or it has a record; else a failure. */
int tracker_require(struct tracker *tracker, const char *id);
/* Ends or reopens it, unless it is so already. `cause` is a commit, or NULL. */
int tracker_add_event(struct tracker *tracker, const char *id, const struct ending_event *event,
		      const char *cause);

enum closed_when {
	JUST_CLOSED,
	CLOSED_EARLIER, /* then nothing is said unless there is something to release */
};

/* Releases what `git loop-work --detach` made for it, if the one who closed it is an approver. */
int tracker_clean_up(struct tracker *tracker, const char *id, const struct ending_event *closer,
		     enum closed_when when);

#endif
