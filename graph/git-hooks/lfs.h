/* git-lfs installs its pre-push hook only where there is none, so ours must do that work too. */
#ifndef LOOP_GRAPH_GIT_HOOKS_LFS_H
#define LOOP_GRAPH_GIT_HOOKS_LFS_H

#include "common/git/repo.h"

/* Uploads, if the repository uses LFS and the `kept` hook does not. Returns the hook's status. */
int lfs_pre_push(struct ctx *ctx, const struct repo *repo, const char *kept,
		 const struct strings *arguments, struct span input);

#endif
