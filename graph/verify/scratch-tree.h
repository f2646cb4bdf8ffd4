/* A temporary worktree. The one in which the user works is never touched. */
#ifndef LOOP_GRAPH_VERIFY_SCRATCH_TREE_H
#define LOOP_GRAPH_VERIFY_SCRATCH_TREE_H

#include "common/git/repo.h"

/* Checks `commit` out, without hooks. It is removed when `ctx` is released. */
int scratch_tree_open(struct repo *out, struct ctx *ctx, const struct repo *repo,
		      const char *commit);
/* Makes these paths as `commit` has them, which may be absent. */
int scratch_tree_take(struct ctx *ctx, const struct repo *scratch, const char *commit,
		      const struct strings *paths);
/* Removes those of a program that was killed. */
int scratch_trees_sweep(struct ctx *ctx, const struct repo *repo);

#endif
