/* What the push gate has found, with the steps that lead on from it. */
#ifndef LOOP_GRAPH_STANDING_PUSH_REPORT_H
#define LOOP_GRAPH_STANDING_PUSH_REPORT_H

#include "graph/landing/push.h"

/* Adds a report for each item concerned, and one with the item "" for what concerns none. */
int push_add_reports(struct reports *out, const struct push *push);
/* Adds the steps for all that it refuses. */
void push_next_of_all(struct next_steps *out, const struct push *push);

#endif
