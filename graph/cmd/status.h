/* `git loop` alone: where this branch stands, and what waits on this person. */
#ifndef LOOP_GRAPH_CMD_STATUS_H
#define LOOP_GRAPH_CMD_STATUS_H

#include "common/cli/cli.h"

extern const struct option status_options[];
int status_run(struct ctx *ctx, const struct args *args);

#endif
