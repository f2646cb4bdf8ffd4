/* The worktree and the tmux session of a detached harness, noted under the git directory. */
#ifndef LOOP_GRAPH_AGENT_WORKPLACE_H
#define LOOP_GRAPH_AGENT_WORKPLACE_H

#include "common/git/repo.h"

struct workplace {
	const char *note; /* the file that says what we made */
	bool exists;
	const char *worktree; /* NULL unless we made it */
	const char *socket, *session;
	const char *harness; /* that was last started there */
};

int workplace_load(struct workplace *out, struct ctx *ctx, const struct repo *repo, const char *id);
int workplace_save(const struct workplace *place, struct ctx *ctx);
bool workplace_is_running(const struct workplace *place, struct ctx *ctx);
/* Fails, and touches nothing, if the worktree holds work that no branch has. */
int workplace_release(const struct workplace *place, struct ctx *ctx, const struct repo *repo);

#endif
