/* Sets a repository up for agents' tools, beside what the user has in the same files. */
#ifndef LOOP_GRAPH_AGENT_INSTALL_H
#define LOOP_GRAPH_AGENT_INSTALL_H

#include "common/git/repo.h"

#define AGENT_TOOLS "claude|cursor|codex|generic"

struct agent_setup {
	struct ctx *ctx;
	const struct repo *repo;
	struct strings tools; /* to remove: none means all */

	struct strings news;
	struct strings written; /* from the top */
};

/* Each is safe to repeat. If a file cannot be read, nothing is written. */
int agent_tools_install(struct agent_setup *setup);
int agent_tools_uninstall(struct agent_setup *setup);

/* install-harness.c: the ready harness of that name, in the clone's own configuration. */
int ready_harness_add(struct agent_setup *setup, const char *name);
int ready_harness_remove(struct agent_setup *setup, const char *name);

#endif
