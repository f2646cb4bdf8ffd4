/* Prints how test runs go, as they go. */
#ifndef LOOP_GRAPH_CMD_RUN_OUTPUT_H
#define LOOP_GRAPH_CMD_RUN_OUTPUT_H

#include "graph/verify/runner.h"

enum run_format {
	RUN_TABLE,
	RUN_TAP,
};

struct run_listener *run_output_open(struct ctx *ctx, enum run_format format);
/* How many runs it has told of. */
size_t run_output_count(const struct run_listener *listener);

#endif
