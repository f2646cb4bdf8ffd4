/* The subcommands of git-loop, and what they share. */
#ifndef LOOP_GRAPH_CMD_COMMANDS_H
#define LOOP_GRAPH_CMD_COMMANDS_H

#include "common/cli/cli.h"
#include "common/cli/source.h"
#include "common/report/next.h"
#include "graph/judge/item.h"

#define COMMAND(name, users) extern const struct command name##_command;
#include "graph/cmd/commands.def"
#undef COMMAND

/* Opens the repository, the snapshot and the project that the options choose. */
int command_open(struct project *out, struct ctx *ctx, const struct args *args);
/* The item as the first operand names it; NULL leaves it to the branch. */
const char *command_item(const struct args *args);

/* By the name after "loop-"; NULL if there is none. */
const struct command *command_named(const char *name);
struct strings command_names(struct ctx *ctx);
/* Each command with its summary, under a heading that says who uses it. */
void put_command_list(struct buf *out);
/* Prints them after "next:". */
int command_say_next(struct ctx *ctx, const struct next_steps *steps);

#endif
