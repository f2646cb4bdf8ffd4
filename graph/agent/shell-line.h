/* Splits a line of shell into its simple commands, well enough to tell a command from a mention. */
#ifndef LOOP_GRAPH_AGENT_SHELL_LINE_H
#define LOOP_GRAPH_AGENT_SHELL_LINE_H

#include "common/base/str.h"

/* Each is without its quotes, and has its here-document. A substitution is a command of its own. */
struct strings shell_line_commands(struct ctx *ctx, const char *line);

#endif
