/* An item may say, in a file of its own, that it has none of a node's artifacts. */
#ifndef LOOP_GRAPH_JUDGE_WAIVER_H
#define LOOP_GRAPH_JUDGE_WAIVER_H

#include "graph/judge/item.h"

/* Whether it says so, and truly. A claim that is false, or cannot be read, goes to the sink. */
int waiver_holds(bool *out, struct item *item, const struct waiver *waiver,
		 const struct sink *sink);

#endif
