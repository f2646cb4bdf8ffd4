/* What to type next. */
#ifndef LOOP_GRAPH_JUDGE_ADVICE_H
#define LOOP_GRAPH_JUDGE_ADVICE_H

#include "graph/judge/item.h"

/* Lines that lead on from a node of a judged item. Those that start with "git " are commands. */
struct strings advice_for(struct item *item, int32_t index);
/* "git loop-review <id> --approve --gate <node>". If `gate` is NO_NODE, it is the one that is due.
 */
const char *advice_to_approve(const struct item *item, int32_t gate);
/* The artifact that a blocked node lacks and that a template could start, or NULL. */
int advice_missing_artifact(const char **out, struct item *item, int32_t index);
/* The command that records an activity which is done by hand. */
const char *advice_by_hand(const struct item *item, const char *activity);
/* The lines for a gate that waits on one of these people. */
struct strings advice_to_review(const struct item *item, int32_t gate,
				const struct strings *people);
/* What a command needs in order to find the item, such as " --remote"; or "". */
const char *advice_flags(const struct item *item);

#endif
