/* A judged item's requirements, each with its tasks, tests and evidence. */
#ifndef LOOP_GRAPH_JUDGE_FOLLOW_H
#define LOOP_GRAPH_JUDGE_FOLLOW_H

#include "common/plan/follow.h"
#include "graph/judge/item.h"

int item_follow(struct traced_requirements *out, struct item *item);

#endif
