/* What a run record holds beside its outcome and its code. */
#ifndef LOOP_RECORD_RUN_H
#define LOOP_RECORD_RUN_H

#include "common/base/buf.h"
#include "common/text/yaml.h"

#define TEST_PASSED "passed"
#define TEST_FAILED "failed"
#define TEST_SKIPPED "skipped"
#define TEST_ABSENT "absent"
#define TEST_AMBIGUOUS "ambiguous" /* the citation fits several */
#define TEST_UNCHECKED "unchecked" /* there was no report in which to look */

struct named_value {
	const char *name, *value;
};

struct named_values {
	struct named_value *v;
	size_t n, cap;
};

struct test_counts {
	bool known;
	uint32_t passed, failed, skipped;
	uint32_t by_hand; /* of the checks of a QA plan */
};

struct run_facts {
	const char *proves; /* the shipped requirement whose proof this ran, as "<item>:<id>"; or
			       NULL */
	bool red;           /* it ran without the item's code, and was meant to fail */
	bool overrides;     /* an approver has decided it by hand, in place of its command */
	bool is_vague; /* it says neither which requirements it saw, nor whether it overrides */
	struct test_counts counts;
	struct named_values tests;        /* those that the row cites: TEST_PASSED or the like */
	struct named_values requirements; /* that the row cites, by key: their digests */
	/* For each changed file in its coverage, which of the added lines it did not execute. */
	struct named_values uncovered;
	const char *coverage_note; /* why a report of coverage tells nothing; or NULL */
};

/* NULL if there is none of that name. */
const char *named_value_of(const struct named_values *values, const char *name);
void test_counts_add(struct test_counts *sum, struct test_counts more);
bool test_counts_are_none(struct test_counts counts);
/* "3 passed, 1 skipped"; "" if they are not known. */
const char *test_counts_text(struct ctx *ctx, struct test_counts counts);

struct line_numbers {
	uint32_t *v; /* rising */
	size_t n, cap;
};

/* "2, 5-7", or "none". */
const char *line_numbers_text(struct ctx *ctx, const struct line_numbers *lines);
/* The reverse. What is not so is left out. */
struct line_numbers line_numbers_read(struct ctx *ctx, const char *text);

int run_facts_read(struct run_facts *out, struct yaml_file *file, const struct yaml *top);
void put_run_facts(struct buf *out, const struct run_facts *facts);

#endif
