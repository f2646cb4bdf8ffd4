/* Which of a remote's branches has the open work on an item. */
#ifndef LOOP_GRAPH_EDIT_ITEM_BRANCH_H
#define LOOP_GRAPH_EDIT_ITEM_BRANCH_H

#include "graph/edit/remote.h"

/*
 * Sets where->branch. Of the branches that have not landed it is the one named after the item, else
 * the one whose commits change or name it; else the default branch. Refuses if there are several.
 */
int item_branch_find(struct remote_item *where, struct session *session,
		     const struct branch_tips *tips);

#endif
