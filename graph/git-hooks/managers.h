/* Tools that write git's hooks themselves, and would write over ours. */
#ifndef LOOP_GRAPH_GIT_HOOKS_MANAGERS_H
#define LOOP_GRAPH_GIT_HOOKS_MANAGERS_H

#include "common/git/repo.h"

/* commit-msg or pre-push, as it is in the folder of hooks. */
struct hook_file {
	struct ctx *ctx;
	const struct repo *repo;
	const char *dir, *name;
	struct span text; /* empty if there is no such file */
};

struct manager {
	const char *name;
	bool (*owns)(const struct hook_file *hook);
	/* Whether its settings have it run ours. */
	bool (*runs_ours)(const struct hook_file *hook);
	/* What to add so that it does: "to <file>:", and the lines. */
	const char *(*recipe)(const struct hook_file *hook);
};

/* NULL if none has the hook. */
const struct manager *manager_of(const struct hook_file *hook);
/* Empty if it cannot be read. */
struct span hook_text(struct ctx *ctx, const char *path);

#endif
