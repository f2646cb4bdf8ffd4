/* What a work item is called. */
#ifndef LOOP_GRAPH_JUDGE_TITLE_H
#define LOOP_GRAPH_JUDGE_TITLE_H

#include "graph/judge/item.h"

/* The title of its first artifact that has one, without a "Kind:" before it; else its id. */
int item_title(const char **out, struct item *item);

#endif
