/* Runs the test commands that come up while an item advances. */
#ifndef LOOP_GRAPH_VERIFY_TEST_COMMAND_H
#define LOOP_GRAPH_VERIFY_TEST_COMMAND_H

#include "graph/edit/advance.h"
#include "graph/verify/runner.h"

/* As advance_item(), with `run_tests` filled in. */
int advance_with_tests(struct advance *advance, struct run_listener *listener);

#endif
