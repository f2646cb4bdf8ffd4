/* A task is ticked by the tests that it names. */
#ifndef LOOP_GRAPH_VERIFY_TASK_H
#define LOOP_GRAPH_VERIFY_TASK_H

#include "graph/edit/session.h"
#include "graph/verify/runner.h"

/* The rows of the matrix that the task's "_Test:_" names, which may be none. */
int task_rows(struct strings *out, struct item *item, const char *task);
struct strings task_list_rows(const struct trace *trace, const struct listed_task *task);
int task_require_staged(struct item *item);
/* Ticks or unticks the task at that place in the list. */
int task_mark(struct item *item, size_t index, bool done);
int task_set_done(struct session *session, const char *task, bool done);
/* A task serves what it cites, and what its parents do. */
struct requirements task_requirements(const struct trace *trace, const struct listed_task *task);
/* Takes the tests of other requirements off what the runs cite. */
int task_keep_own_tests(struct test_runs *runs, struct item *item, const char *task);

#endif
