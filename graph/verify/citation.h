/* Finds the tests that a plan cites in a report. */
#ifndef LOOP_GRAPH_VERIFY_CITATION_H
#define LOOP_GRAPH_VERIFY_CITATION_H

#include "graph/verify/cited-file.h"

struct test_index;

struct found_test {
	/* TEST_PASSED, TEST_FAILED, TEST_SKIPPED, TEST_ABSENT or TEST_AMBIGUOUS */
	const char *outcome;
	/* Citations to paste in its place: of each that fits, or of the nearest if none does. */
	struct strings others;
	bool lacks_file; /* it cites one, and the report names none */
};

const struct test_index *test_index_of(struct ctx *ctx, const struct test_report *report,
				       const struct run_place *place);
struct found_test test_index_find(const struct test_index *index, const char *cited);

#endif
