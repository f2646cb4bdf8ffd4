/* The tests that a run reports, from JUnit XML or TAP. */
#ifndef LOOP_GRAPH_VERIFY_TEST_REPORT_H
#define LOOP_GRAPH_VERIFY_TEST_REPORT_H

#include "common/record/run.h"

/* The name of a test, or of a suite around it. */
struct title {
	const char *text;
	const struct title *outer; /* or NULL */
};

struct reported_test {
	const char *file, *class; /* "" where the report gives none */
	const struct title *title;
	const char *report;  /* the file that lists it; NULL for TAP */
	const char *outcome; /* TEST_PASSED, TEST_FAILED or TEST_SKIPPED */
	bool is_group;       /* it holds other tests, and counts only if it failed */
	bool is_flaky;       /* it passed, but not at first */
};

struct test_report {
	bool exists;
	VEC(struct reported_test) tests;
	struct strings problems; /* why it cannot be believed; each fails the run */
};

/* What a command says beside its report. */
struct retries {
	bool may_count;    /* it exited 0 */
	bool are_unmarked; /* its runner has retried, and lists a failed attempt as a pass */
};

const struct title *title_in(struct ctx *ctx, const struct title *outer, const char *text);
void test_report_add(struct test_report *to, struct ctx *ctx, const struct test_report *more);
/* Of the attempts at one test in one report, keeps only the last if that passed. */
void test_report_settle(struct test_report *report, struct ctx *ctx, struct retries retries);
struct test_counts test_report_count(const struct test_report *report);

#endif
