/* The code that a final approval or a run made now would be about. */
#ifndef LOOP_GRAPH_PUSH_ITEM_CODE_H
#define LOOP_GRAPH_PUSH_ITEM_CODE_H

#include "graph/judge/item.h"

/*
 * From where the work leaves the protected branches, or from the approved tip of an item beneath
 * it, to the index. Refuses in a shallow clone that lacks that base.
 */
int item_code_now(struct recorded_code *out, struct item *item);
/* Whether a run was of this code, perhaps before a clean rebase. */
int item_code_was_run(bool *out, struct item *item, const struct recorded_code *now,
		      const struct record *run);

#endif
