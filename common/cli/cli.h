/* What every executable's main() shares. Only this layer and the commands on it print. */
#ifndef LOOP_CLI_CLI_H
#define LOOP_CLI_CLI_H

#include "common/base/listener.h"
#include "common/cli/options.h"

#define MOST_OPTION_TABLES 4

struct command {
	const char *name; /* as it is typed: "git loop-check" */
	const char *summary;
	const char *usage; /* what follows the name */
	const struct option *options[MOST_OPTION_TABLES];
	size_t min_operands, max_operands;
	/* Returns an exit status, or -1 with the reason in the context. */
	int (*run)(struct ctx *ctx, const struct args *args);
};

/* Parses what follows the program's name, runs the command and returns the exit status. */
int cli_main(const struct command *command, int argc, char *const *argv);

/* Writes to standard output as it is. */
int cli_write(struct ctx *ctx, struct span text);
/* Writes a line there, with control characters made visible. */
int cli_say(struct ctx *ctx, const char *format, ...) PRINTF_LIKE(2, 3);
int cli_say_lines(struct ctx *ctx, const struct strings *lines);
/* "<label>: <text>" on standard error, the same way; each line gets the label. */
void cli_tell(const char *label, const char *text);
void cli_warn(const char *format, ...) PRINTF_LIKE(1, 2);
/* Prints through cli_say() and cli_warn(). */
extern const struct listener cli_listener;
/* Prints the context's failure and its hint. */
void cli_complain(const struct ctx *ctx);
/* Prints the question and reads one line, which is trimmed. *out is NULL at the end of the input.
 */
int cli_ask(const char **out, struct ctx *ctx, const char *question);
bool cli_wants_colour(int fd);

#endif
