/* The subcommands of git loop-qa. Their first operand is their own name. */
#ifndef LOOP_GRAPH_CMD_QA_H
#define LOOP_GRAPH_CMD_QA_H

#include "common/qa/plan.h"
#include "graph/cmd/commands.h"

int qa_command_new(struct ctx *ctx, const struct args *args);
int qa_command_lint(struct ctx *ctx, const struct args *args);
int qa_command_run(struct ctx *ctx, const struct args *args);
int qa_command_redact(struct ctx *ctx, const struct args *args);
int qa_command_record(struct ctx *ctx, const struct args *args);

/* From the disk. `repo` may be NULL. */
int qa_command_read_plan(const struct qa_plan **out, struct ctx *ctx, const struct repo *repo,
			 const char *path);
/* Fails unless the plan has a scenario with each of these ids. */
int qa_command_require_scenarios(struct ctx *ctx, const struct qa_plan *plan,
				 const struct strings *only);

#endif
