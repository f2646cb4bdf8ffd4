/* The code that a final approval or a run made now would be about. */
#ifndef LOOP_GRAPH_PUSH_ITEM_CODE_H
#define LOOP_GRAPH_PUSH_ITEM_CODE_H

#include "graph/judge/item.h"
#include "graph/push/branch-work.h"
#include "graph/push/replay.h"

struct item_work {
	struct item *item;
	struct branch_work branch;
	/* From where the work leaves the protected branches, or from the approved tip of an item
	 * beneath it. */
	struct recorded_code code;
	struct strings removes; /* the keys of the items whose folders it deletes */
};

/* Refuses in a shallow clone that lacks the base. */
int item_work_read(struct item_work *out, struct item *item, const struct upstream *upstream);
/* Whether a run or a review was of this code, perhaps before a clean rebase. */
int item_work_was_seen(bool *out, const struct item_work *work, const struct record *record);
/* The first `most` paths at which it was not. The record must list its change. */
int item_work_compare(struct mismatches *out, const struct item_work *work,
		      const struct record *record, size_t most);

#endif
