/* Reads a command's output as it comes, for TAP and for the closing lines of well-known runners. */
#ifndef LOOP_GRAPH_VERIFY_OUTPUT_READER_H
#define LOOP_GRAPH_VERIFY_OUTPUT_READER_H

#include "common/record/run.h"
#include "graph/verify/test-report.h"

/* What the closing lines say. */
struct closing_count {
	bool known;
	bool failed;    /* some tests did */
	bool has_more;  /* some ran that are not counted */
	bool has_rerun; /* pytest has tried one again */
	int64_t passed;
	uint32_t skipped;      /* where the same line says so */
	struct test_counts qa; /* of the checks of QA plans */
};

struct output_reader;

int output_reader_open(struct output_reader **out, struct ctx *ctx);
void output_reader_feed(struct output_reader *reader, struct span output);
/* Adds any TAP to the report. */
struct closing_count output_reader_finish(struct test_report *report, struct output_reader *reader);

#endif
