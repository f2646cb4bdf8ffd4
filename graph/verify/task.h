/* A task is ticked by the tests that it names. */
#ifndef LOOP_GRAPH_VERIFY_TASK_H
#define LOOP_GRAPH_VERIFY_TASK_H

#include "graph/edit/session.h"

/* The rows of the matrix that the task's "_Test:_" names, which may be none. */
int task_rows(struct strings *out, struct item *item, const char *task);
int task_require_staged(struct item *item);
int task_set_done(struct session *session, const char *task, bool done);

#endif
