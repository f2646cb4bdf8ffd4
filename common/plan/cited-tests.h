/* The tests that a trace table names: "file::name" or "Scenario: title". */
#ifndef LOOP_PLAN_CITED_TESTS_H
#define LOOP_PLAN_CITED_TESTS_H

#include "common/base/str.h"

#define SCENARIO "Scenario:"

struct cited_test {
	const char *name;
	struct strings requirements; /* that stand in its row of the table */
	bool is_shared;              /* it may run in any one of several activities */
};

struct cited_tests {
	struct cited_test *v;
	size_t n, cap;
};

/* Such as "sums.test.js". */
bool is_script_test_file(struct span text);
/* Where the file of a citation ends: at "::", or at the " > " that Vitest prints. Else NULL. */
const char *cited_file_end(struct span text);
/* Adds the names in one cell. */
void cited_tests_read(struct strings *out, struct ctx *ctx, struct span cell);

#endif
