/* Starts a QA plan from its template. */
#ifndef LOOP_GRAPH_EDIT_NEW_QA_PLAN_H
#define LOOP_GRAPH_EDIT_NEW_QA_PLAN_H

#include "graph/edit/session.h"

/* Writes and stages it. *typed is its path as a word for the user's shell. */
/* `range` may be NULL. */
int new_qa_plan_write(const char **typed, struct session *session, const char *topic,
		      const char *range);

#endif
