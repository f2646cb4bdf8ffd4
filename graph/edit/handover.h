/*
 * Which harness was given which node. That is noted under the git directory when it happens, since
 * a session may change nothing, and the next advance makes records of the notes.
 */
#ifndef LOOP_GRAPH_EDIT_HANDOVER_H
#define LOOP_GRAPH_EDIT_HANDOVER_H

#include "graph/edit/session.h"
#include "graph/model/harness.h"

/* For the item's position. `names` has an element for each facet; only the harness is needed. */
int handover_note(struct item *item, const char *const *names);
/* The notes that no record repeats yet, as records that lack their author. */
int handover_pending(struct records *out, struct item *item);
int handover_record(struct session *session);
/* Once the records are written. */
void handover_forget(const struct item *item);

#endif
