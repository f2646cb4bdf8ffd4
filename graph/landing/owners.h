/* An approval covers content, so the commits of its work need not name the item. */
#ifndef LOOP_GRAPH_LANDING_OWNERS_H
#define LOOP_GRAPH_LANDING_OWNERS_H

#include "graph/landing/push.h"

/*
 * Gives a commit without an item to the item whose new final approval has what the commit did: all
 * that is left of its change at the end of the push. Call it once the push is judged.
 */
int push_find_owners(struct push *push);

#endif
