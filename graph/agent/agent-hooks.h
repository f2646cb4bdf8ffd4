/* The hooks of Claude Code and Cursor, which are told apart by the events that they send. */
#ifndef LOOP_GRAPH_AGENT_AGENT_HOOKS_H
#define LOOP_GRAPH_AGENT_AGENT_HOOKS_H

#include "common/text/json.h"

/* Each sets *answer, which the caller owns, or leaves it NULL if there is nothing to say. */

/* Sends an agent that wants to stop back to work, unless it is getting nowhere. */
int agent_hook_stop(json_t **answer, struct ctx *ctx, json_t *event);
/* Denies a shell command that makes a person's decision. */
int agent_hook_guard(json_t **answer, struct ctx *ctx, json_t *event);

#endif
