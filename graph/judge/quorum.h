/* Whether the approvals of a gate are by enough of the right people. */
#ifndef LOOP_GRAPH_JUDGE_QUORUM_H
#define LOOP_GRAPH_JUDGE_QUORUM_H

#include "graph/judge/item.h"

/* The rules for that node, from the policy and from the item's demands. */
struct quorums gate_quorums(const struct item *item, const struct node *node);

struct shortfall {
	const char *text; /* such as "needs 2 approvals, and has 1"; NULL if nothing is lacking */
	const char *lane; /* the lane that asks for it, or NULL */
};

/* What these approvals lack. A gate without a rule needs any one. */
struct shortfall gate_shortfall(const struct item *item, int32_t gate,
				const struct reviews *approvals);
/* Whether an approval by that person would bring these nearer. `authors` are those of the change.
 */
bool gate_awaits(const struct item *item, int32_t gate, const struct reviews *approvals,
		 const char *email, const struct strings *authors);
/* Those of the policy's approvers of whom that is true. None if the policy lets anybody approve. */
struct strings gate_awaited(const struct item *item, int32_t gate, const struct reviews *approvals,
			    const struct strings *authors);
/* Whether a rule of the gate leaves out the authors. */
bool gate_bars_authors(const struct item *item, int32_t gate);

#endif
