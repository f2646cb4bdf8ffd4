/* Reads the Test Anything Protocol, a line at a time, among whatever else a command prints. */
#ifndef LOOP_GRAPH_VERIFY_TAP_H
#define LOOP_GRAPH_VERIFY_TAP_H

#include "graph/verify/test-report.h"

struct tap_reader {
	struct ctx *ctx;
	struct test_report report;
	bool has_version, has_plan, has_number, bailed_out;
	uint64_t planned, points;   /* outside subtests */
	VEC(struct title *) groups; /* that are open, from the outermost */
	size_t block_indent;        /* of the YAML block that we are in, or 0 */
	bool follows_test;
};

void tap_read_line(struct tap_reader *reader, struct span line);
/* Adds what was read, if it was TAP: there was a version, a plan or a numbered test. */
void tap_finish(struct test_report *out, struct tap_reader *reader);

#endif
