/*
 * What the push gate will ask of an item, worked out ahead for the commands that guide it. Unlike a
 * verdict, this reads history and the policy of the remote's default branch.
 */
#ifndef LOOP_GRAPH_PUSH_OUTLOOK_H
#define LOOP_GRAPH_PUSH_OUTLOOK_H

#include "graph/push/item-code.h"

struct outlook {
	struct item *item;
	const struct upstream *upstream;
	struct item_work *work;         /* once outlook_work() has read it */
	VEC(const struct lane *) lanes; /* the required ones that its code is in */
};

/*
 * Holds a judged item to the upstream's gates and to the lanes of its code, and judges it again if
 * those ask for more. If `upstream` is NULL, it is read.
 */
int outlook_open(struct outlook *out, struct item *item, const struct upstream *upstream);
/* Sets `work`. Refuses in a shallow clone that lacks the base. */
int outlook_work(struct outlook *outlook);
/* The same, but in such a clone it leaves `work` NULL. */
int outlook_try_work(struct outlook *outlook);
/*
 * The approvals of a gate that still count: their noted files are unchanged, and at the final gate
 * they are of the code as it is now.
 */
int outlook_approvals(struct reviews *out, struct outlook *outlook, int32_t gate);
/*
 * Who has authored what a gate decides on: at the final gate the commits of code, and at another
 * those that changed the bound text. `me` stands for what is only staged, and may be NULL.
 * *known is false in a shallow clone.
 */
int outlook_authors(struct strings *out, bool *known, struct outlook *outlook, int32_t gate,
		    const char *me);
/*
 * Whether the item is complete, by an approval that covers its code and that the default branch has
 * or once had. That is what a squash merge leaves behind.
 */
int outlook_is_spent(bool *out, struct outlook *outlook);
/* NULL if the change has none of its paths. */
const char *lane_first_path(const struct lane *lane, const struct file_changes *change);

#endif
