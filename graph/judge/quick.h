/* One-file items: which items are that, and which may not be. */
#ifndef LOOP_GRAPH_JUDGE_QUICK_H
#define LOOP_GRAPH_JUDGE_QUICK_H

#include "graph/judge/item.h"

/* By its first decision among `records`. With none, by whether it has the file. */
void item_choose_graph(struct item *item, const struct records *records);
bool item_is_quick(const struct item *item);
/* Why the policy or a lane does not let it be one, to follow "since"; or NULL. */
const char *quick_obstacle(const struct item *item);
/* Reports that, and returns whether there is one. */
bool quick_report_obstacle(const struct sink *sink, const struct item *item);

#endif
