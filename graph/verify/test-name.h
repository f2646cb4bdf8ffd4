/* The name of a test, or a citation of one, as a row of parts: of its path, class and titles. */
#ifndef LOOP_GRAPH_VERIFY_TEST_NAME_H
#define LOOP_GRAPH_VERIFY_TEST_NAME_H

#include "graph/verify/test-report.h"

struct test_name {
	const struct reported_test *test;
	const char *file; /* "" if the report names none */
	struct strings parts;
	size_t path_end;   /* the parts before this are the file's */
	size_t class_end;  /* and before this, of a class that may start with the file's */
	size_t case_start; /* from here on they tell its cases apart */
};

struct test_names {
	struct test_name *v;
	size_t n, cap;
};

struct test_name test_name_of(struct ctx *ctx, const struct reported_test *test);
/* Returns its extension, which is no part. */
const char *parts_add_path(struct strings *parts, struct ctx *ctx, const char *path);
/* Returns where its case starts among the parts, or their end. */
size_t parts_add_name(struct strings *parts, struct ctx *ctx, struct span name);
/* How many parts at the end of `path` are those before `end`. */
size_t parts_overlap(const struct strings *path, const struct strings *parts, size_t end);

#endif
