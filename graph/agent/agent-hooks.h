/* The hooks of Claude Code, Codex and Cursor. The first two send events of one form. */
#ifndef LOOP_GRAPH_AGENT_AGENT_HOOKS_H
#define LOOP_GRAPH_AGENT_AGENT_HOOKS_H

#include "common/text/json.h"

bool agent_event_is_cursors(json_t *event);
/* Where the agent works; NULL if the event does not say. */
const char *agent_event_folder(json_t *event);

/* Each sets *answer, which the caller owns, or leaves it NULL if there is nothing to say. */

/* Sends an agent that wants to stop back to work, unless it is getting nowhere. */
int agent_hook_stop(json_t **answer, struct ctx *ctx, json_t *event);
/* Denies a shell command that makes a person's decision. */
int agent_hook_guard(json_t **answer, struct ctx *ctx, json_t *event);

#endif
