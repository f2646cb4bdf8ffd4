/* The files of a work tree, as git sees them. Paths start at the top. */
#ifndef LOOP_GIT_WORK_TREE_H
#define LOOP_GIT_WORK_TREE_H

#include "common/git/repo.h"

/* What `git status` lists. */
struct dirty_file {
	const char *path;
	bool is_staged, is_unstaged, is_untracked, is_conflicted;
};

struct dirty_files {
	struct dirty_file *v;
	size_t n, cap;
};

enum untracked {
	UNTRACKED_FOLDERS, /* a folder without tracked files stands for all that is in it */
	UNTRACKED_FILES,
	UNTRACKED_IN_SUBMODULES, /* as the first, and they make a submodule dirty */
};

int dirty_files_list(struct dirty_files *out, struct ctx *ctx, const struct repo *repo,
		     enum untracked untracked);
/* The files with edits that assume-unchanged or skip-worktree hides from that list. */
int files_list_overlooked(struct strings *out, struct ctx *ctx, const struct repo *repo);

enum file_kind {
	FILES_TRACKED,  /* at or below the paths */
	FILES_UNSTAGED, /* the same: edited, or not tracked */
	FILES_MATCHING, /* the paths are globs, and ignored files count */
	FILES_MATCHING_UNIGNORED,
};

int files_list(struct strings *out, struct ctx *ctx, const struct repo *repo, enum file_kind kind,
	       const struct strings *paths);
/* Whether a sparse checkout leaves the staged file out. */
int path_is_sparse(bool *out, struct ctx *ctx, const struct repo *repo, const char *path);
/* Whether it would keep `git add` from staging the files that the folder has. */
bool folder_is_sparse(struct ctx *ctx, const struct repo *repo, const char *dir);
/* The command that adds a folder to it. */
const char *sparse_add_command(struct ctx *ctx, const struct repo *repo, const char *dir);

#endif
