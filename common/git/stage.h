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
int blob_store(const char **out, struct ctx *ctx, const struct repo *repo, struct span text);
/* Stores the tree that has each path as it is `after`, and all else as `tree` has it. */
int tree_with_changes(const char **out, struct ctx *ctx, const struct repo *repo, const char *tree,
		      const struct file_changes *changes);
/* As `git add --all` of these paths from the top. */
int index_add(struct ctx *ctx, const struct repo *repo, const struct strings *paths);
/* Deletes a file, and stages that. */
int index_remove(struct ctx *ctx, const struct repo *repo, const char *path);
/* Only so that plumbing does not take files that were written for modified. */
void index_refresh(struct ctx *ctx, const struct repo *repo);
/*
 * Commits those paths as the work tree has them, or for NULL all that is staged. The user's hooks
 * and signing apply. A refusal has what git and its hooks printed.
 */
int commit_make(struct ctx *ctx, const struct repo *repo, const char *message,
		const struct strings *trailers, const struct strings *paths);

enum committer {
	BY_THE_USER, /* signed, if git's settings say so */
	BY_ANYBODY,  /* the user if git knows one, and never signed */
	BY_NOBODY,   /* always the same, so that the same content makes the same commit */
};

/* Stores a commit. No ref moves, and no hook runs. A parent that is NULL is left out. */
int commit_store(const char **out, struct ctx *ctx, const struct repo *repo, const char *tree,
		 const struct strings *parents, const char *message, enum committer committer);

#endif
