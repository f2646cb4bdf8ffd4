/* Which gates of a judged item a review can decide. */
#ifndef LOOP_GRAPH_STANDING_DUE_H
#define LOOP_GRAPH_STANDING_DUE_H

#include "graph/judge/item.h"

struct gates {
	int32_t *v;
	size_t n, cap;
};

/*
 * The next gate, and those after it that only need renewing. If none is open and nothing is left to
 * do, the last gate again. None if the item is not ready for a review.
 */
struct gates gates_due(const struct item *item);
/* The first node before `end` that has work to be done before any review, or NO_NODE. */
int32_t gates_first_obstacle(const struct item *item, int32_t end);

#endif
