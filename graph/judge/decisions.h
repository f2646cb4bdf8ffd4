/* What an item's records mean for its walk. */
#ifndef LOOP_GRAPH_JUDGE_DECISIONS_H
#define LOOP_GRAPH_JUDGE_DECISIONS_H

#include "graph/judge/item.h"

/* Reads the records, and finds the selection and each node's skip and force. */
int decisions_load(struct item *item);
/* Weighs the reviews of a human gate, and reports why it waits if it does. */
int decisions_judge_gate(struct item *item, int32_t index, const struct sink *sink);
/* Puts each standing request for changes at the node that its edge leads back to. */
void decisions_send_back(struct item *item);
void decisions_report_invalid(struct item *item);

#endif
