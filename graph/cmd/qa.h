/* The subcommands of git loop-qa. Their first operand is their own name. */
#ifndef LOOP_GRAPH_CMD_QA_H
#define LOOP_GRAPH_CMD_QA_H

#include "common/qa/plan.h"
#include "graph/cmd/commands.h"

int qa_command_new(struct ctx *ctx, const struct args *args);
int qa_command_lint(struct ctx *ctx, const struct args *args);
int qa_command_run(struct ctx *ctx, const struct args *args);
int qa_command_redact(struct ctx *ctx, const struct args *args);

#endif
