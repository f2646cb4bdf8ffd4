/* The phases that an item's author has proposed. Only an approver's selection skips any. */
#ifndef LOOP_GRAPH_JUDGE_PROPOSAL_H
#define LOOP_GRAPH_JUDGE_PROPOSAL_H

#include "graph/judge/item.h"

/*
 * The first review, if its approval will choose the phases as they are proposed. NO_NODE where they
 * are a decision of their own: without a proposal, with one about the way to that review, and once
 * that was passed by other means.
 */
int32_t proposal_gate(const struct item *item);
/* "to skip design, and to add ...", or "every phase". There must be a proposal. */
const char *proposal_words(const struct item *item);

#endif
