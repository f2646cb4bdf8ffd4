/* Adds to the baseline what a repository has when a rule comes into force. */
#ifndef LOOP_GRAPH_EDIT_BASELINE_H
#define LOOP_GRAPH_EDIT_BASELINE_H

#include "graph/edit/session.h"

/* The ids of the items that have no decision, and that the baseline does not list. */
int baseline_find_candidates(struct strings *out, struct session *session);
/* Each puts the longer baseline among `files`. */
int baseline_add_items(struct session *session, struct item_files *files);
/* Every decision in the index and on any branch of this clone. */
int baseline_add_records(struct session *session, struct item_files *files);

#endif
