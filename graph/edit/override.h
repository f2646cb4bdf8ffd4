/* An approver's exceptions to the usual way. */
#ifndef LOOP_GRAPH_EDIT_OVERRIDE_H
#define LOOP_GRAPH_EDIT_OVERRIDE_H

#include "graph/edit/session.h"

/* Drops a node, or the nodes of a skip set, that are still ahead. */
int override_skip(struct session *session, const char *name, const char *reason);
/* Moves past a node that does not pass. */
int override_force(struct session *session, const char *node, const char *reason);
/* Lets a later commit delete or rename the item's folder. */
int override_allow_removal(struct session *session, const char *reason);

#endif
