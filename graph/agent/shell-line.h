/* Splits a line of shell into its simple commands, well enough to tell a command from a mention. */
#ifndef LOOP_GRAPH_AGENT_SHELL_LINE_H
#define LOOP_GRAPH_AGENT_SHELL_LINE_H

#include "common/base/str.h"

struct shell_commands {
	struct strings **v;
	size_t n, cap;
};

/*
 * Each is a list of words without their quotes, and none of those is empty. A here-document is one
 * more word. A substitution is a command of its own.
 */
struct shell_commands shell_line_commands(struct ctx *ctx, const char *line);

#endif
