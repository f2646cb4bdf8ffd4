/* What one item's change means for the requirements that were in force before it. */
#ifndef LOOP_GRAPH_LIVING_BEARING_H
#define LOOP_GRAPH_LIVING_BEARING_H

#include "graph/living/living.h"

struct bearing {
	/* Set by the caller. */
	struct item *item;
	const struct project *before;      /* under the policy that says what touches nothing */
	const struct file_changes *change; /* its code */
	struct strings removes;            /* the keys of the items that it deletes */
	struct living_memo *memo;          /* may be NULL */

	struct shipped_list touched; /* whose proofs, by other items, it has to keep passing */
	struct shipped_list superseded, proved; /* by this item */
	struct file_changes
		taken_over;       /* the paths that shipped those, and the items that it deletes */
	struct findings problems; /* it names what is not in force */
};

int bearing_find(struct bearing *bearing);

/* How the touched requirements that have a command stand, by the item's records. */
struct owed_proofs {
	struct strings unrun;       /* their ids */
	struct shipped_list broken; /* by their last run */
	struct records runs;        /* the last of each that has one */
};

struct owed_proofs bearing_owed(const struct bearing *bearing);
/* The item's last run of that proof, or NULL. */
const struct record *bearing_run_of(const struct item *item, const struct shipped *shipped);
/*
 * The commit at which it counts what is in force: that of the item's last run or decision, so that
 * a clean merge asks for nothing new. *out is `otherwise` if they name none that is here.
 */
int bearing_base(const char **out, const struct item *item, const char *otherwise);
/* False if its last decision is from before shipped requirements were proved again. */
bool item_owes_proofs(const struct item *item);

#endif
