/* The tests that a run reports, from JUnit XML or TAP. */
#ifndef LOOP_GRAPH_VERIFY_TEST_REPORT_H
#define LOOP_GRAPH_VERIFY_TEST_REPORT_H

#include "common/record/run.h"

struct reported_test {
	const char *name;
	const char *place; /* its file, class and suite; "" if the report names no file or class */
	const char *outcome; /* TEST_PASSED, TEST_FAILED or TEST_SKIPPED */
	bool is_group;       /* it holds other tests, and counts only if it failed */
};

struct test_report {
	bool exists;
	VEC(struct reported_test) tests;
	struct strings problems; /* why it cannot be believed; each fails the run */
};

void test_report_add(struct test_report *to, struct ctx *ctx, const struct test_report *more);
struct test_counts test_report_count(const struct test_report *report);
/* Of the tests that a citation matches, the worst outcome; TEST_ABSENT if it matches none. */
const char *test_report_find(struct ctx *ctx, const struct test_report *report, const char *cited);

#endif
