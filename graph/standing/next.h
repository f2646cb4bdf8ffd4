/* The steps that lead on from a node of a judged item. This reads no history. */
#ifndef LOOP_GRAPH_STANDING_NEXT_H
#define LOOP_GRAPH_STANDING_NEXT_H

#include "common/report/next.h"
#include "graph/judge/item.h"

/* Whether the node is a gate that nothing but a decision holds up. */
bool node_awaits_approver(const struct item *item, int32_t index);
/* Whether the position is work for an author or an agent: no gate, no wait and not the end. */
bool item_is_at_work(const struct item *item);
/* The same, unless a person has to answer or to choose something first. */
bool item_needs_agent(const struct item *item);
/* The artifact that a blocked node lacks and that a template could start, or NULL. */
int node_missing_artifact(const char **out, struct item *item, int32_t index);

struct next_steps next_at_node(struct item *item, int32_t index);
/* The decision at a gate, by one of these people. */
struct next_step next_at_gate(struct item *item, int32_t gate, const struct strings *people);
/* The last gate that a review would decide now, or else the final one; NULL if there is none. */
const char *gate_to_approve(const struct item *item);
/* As item_report(), with the steps that get past what makes it fail. */
struct report item_report_with_next(struct item *item, enum fail_on fail_on, int32_t only);
/* On a one-file item, `git loop-advance --commit` does it all. */
void next_use_one_command(struct next_steps *steps, const struct item *item);

#endif
