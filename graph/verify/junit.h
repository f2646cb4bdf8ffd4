/* Reads JUnit XML. */
#ifndef LOOP_GRAPH_VERIFY_JUNIT_H
#define LOOP_GRAPH_VERIFY_JUNIT_H

#include "graph/verify/test-report.h"

/* Adds the tests of the file on disk, or a problem that calls it `name`. */
void junit_read(struct test_report *report, struct ctx *ctx, const char *path, const char *name);

#endif
