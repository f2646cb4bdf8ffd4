/*
 * Takes an item to its next human gate: a fresh session of a harness for each node or task, and in
 * between the verifying, advancing and committing. It never decides a gate, and never pushes.
 */
#ifndef LOOP_GRAPH_AGENT_DRIVE_H
#define LOOP_GRAPH_AGENT_DRIVE_H

#include "graph/agent/drive-work-tree.h"
#include "graph/edit/session.h"
#include "graph/verify/runner.h"

#define DEFAULT_MOST_SESSIONS 50
#define DEFAULT_SESSION_TIMEOUT_S 3600

struct drive {
	struct ctx *ctx;
	const struct listener *listener; /* hears each step, and what the agent prints */
	struct run_listener *tests;
	const char *top, *id;      /* of the work tree, and of the item */
	const char *usual_harness; /* where the item has chosen none; may be NULL */
	uint32_t most_sessions, timeout_s;

	/* Kept from one session to the next. */
	struct foreign_files foreign;
	struct map warned;            /* a set of the warnings about settings that were given */
	uint32_t sessions, fruitless; /* all of them, and the last ones in a row without progress */
	const char *setback;          /* why the last one did not count, or NULL */
};

/* Succeeds once the item needs something other than an agent. A refusal says why it gave up. */
int drive_to_gate(struct drive *drive);

#endif
