/* The subcommands of git-loop, and what they share. */
#ifndef LOOP_GRAPH_CMD_COMMANDS_H
#define LOOP_GRAPH_CMD_COMMANDS_H

#include "common/cli/cli.h"
#include "common/cli/source.h"
#include "graph/judge/item.h"

#define COMMAND(name) extern const struct command name##_command;
#include "graph/cmd/commands.def"
#undef COMMAND

/* Opens the repository, the snapshot and the project that the options choose. */
int command_open(struct project *out, struct ctx *ctx, const struct args *args);
/* Judges the item that the first operand names, or else the branch. */
int command_judge(struct item *out, struct ctx *ctx, const struct project *project,
		  const struct args *args);

/* By the name after "loop-"; NULL if there is none. */
const struct command *command_named(const char *name);
struct strings command_names(struct ctx *ctx);

#endif
