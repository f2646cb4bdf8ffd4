/* Further work trees of a repository. The one in which the user works is never touched. */
#ifndef LOOP_GIT_WORKTREES_H
#define LOOP_GIT_WORKTREES_H

#include "common/git/repo.h"

/* Checks a branch out at `path`. With `start`, the branch is first made, or moved there. */
int worktree_add(struct ctx *ctx, const struct repo *repo, const char *path, const char *branch,
		 const char *start);
/* Fails for one that has uncommitted work. One whose folder is gone is forgotten. */
int worktree_remove(struct ctx *ctx, const struct repo *repo, const char *path);
/* Moves its branch up to that commit, unless it has work of its own in the way. */
void worktree_catch_up(struct ctx *ctx, const struct repo *worktree, const char *commit);
/* The one that has the branch checked out; else *out is NULL. */
int worktree_of_branch(const char **out, struct ctx *ctx, const struct repo *repo,
		       const char *branch);

/* A temporary one with `commit`, made without hooks. It goes when `ctx` is released. */
int scratch_tree_open(struct repo *out, struct ctx *ctx, const struct repo *repo,
		      const char *commit);
/* Makes these paths as `commit` has them, which may be absent. */
int scratch_tree_take(struct ctx *ctx, const struct repo *scratch, const char *commit,
		      const struct strings *paths);
/* Removes those of a program that was killed. */
int scratch_trees_sweep(struct ctx *ctx, const struct repo *repo);

#endif
