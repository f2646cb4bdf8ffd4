/* Pushes an item's work to the branch on which it is decided, which is never a protected one. */
#ifndef LOOP_GRAPH_EDIT_PUBLISH_H
#define LOOP_GRAPH_EDIT_PUBLISH_H

#include "graph/edit/session.h"

/* All must be committed. Code that has to wait for a gate stays behind. *out says what was done. */
int publish_work(const char **out, struct session *session);

#endif
