/* git loop-trace <file>:<line> */
#ifndef LOOP_GRAPH_CMD_TRACE_LINE_H
#define LOOP_GRAPH_CMD_TRACE_LINE_H

#include "graph/cmd/commands.h"

/* The first operand has a colon, which no item's id has. */
int trace_line(struct ctx *ctx, const struct args *args);

#endif
