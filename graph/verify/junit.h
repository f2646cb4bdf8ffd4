/* Reads JUnit XML. */
#ifndef LOOP_GRAPH_VERIFY_JUNIT_H
#define LOOP_GRAPH_VERIFY_JUNIT_H

#include "graph/verify/test-report.h"

/* Reads the file on disk. A problem calls it `name`. False if it stops short of its end. */
bool junit_read(struct test_report *out, struct ctx *ctx, const char *path, const char *name);
/* In the list that expat gives; "" if it is not there. */
const char *xml_attribute(const char **attributes, const char *name);

#endif
