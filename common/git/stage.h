/* Writes to the index, and writes trees, always through git. */
#ifndef LOOP_GIT_STAGE_H
#define LOOP_GIT_STAGE_H

#include "common/git/changes.h"
#include "common/git/repo.h"

/* Stages entries of the form "<mode> <id>\t<path>\0", all or none. */
int index_stage(struct ctx *ctx, const struct repo *repo, struct span entries);
/* The first of the paths that has a clean filter by the attributes of `tree`; else *out is NULL. */
int tree_find_filtered(const char **out, struct ctx *ctx, const struct repo *repo, const char *tree,
		       const struct strings *paths);
/* Stores the tree that has each path as it is `after`, and all else as `tree` has it. */
int tree_with_changes(const char **out, struct ctx *ctx, const struct repo *repo, const char *tree,
		      const struct file_changes *changes);

#endif
