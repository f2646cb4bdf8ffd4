/* The commits that say which commit they revert, change code, and are its exact inverse. */
#ifndef LOOP_GRAPH_LANDING_REVERTS_H
#define LOOP_GRAPH_LANDING_REVERTS_H

#include "graph/landing/push.h"

/* Sets `reverts` of each. That labels a commit, and grants it nothing. */
int push_find_reverts(struct push *push);

#endif
