/* What differs between two trees. */
#ifndef LOOP_GIT_CHANGES_H
#define LOOP_GIT_CHANGES_H

#include "common/git/snapshot.h"

/* A file at one time. Where the path does not exist, it has the mode 0 and no id. */
struct file_version {
	uint32_t mode;
	const char *oid;
};

struct file_change {
	const char *path;
	struct file_version before, after;
};

struct file_changes {
	struct file_change *v;
	size_t n, cap;
};

bool file_version_equal(struct file_version a, struct file_version b);
/* Whether it is neither absent, nor a link, nor a submodule. */
bool file_version_is_file(struct file_version version);
/* What a tree has at `path`. A folder counts as nothing. */
int file_version_at(struct file_version *out, struct ctx *ctx, struct snapshot *tree,
		    const char *path);

/* Appends the files that differ below `dir`, which the trees stand for. NULL is the empty tree. */
int changes_between(struct file_changes *out, struct ctx *ctx, struct repo *repo, const char *dir,
		    const char *old_tree, const char *new_tree);
/* All that differs between two commits or trees. `before` may be NULL, for nothing. */
int changes_of_revs(struct file_changes *out, struct ctx *ctx, struct repo *repo,
		    const char *before, const char *after);
/* NULL if the path is not among them. */
const struct file_change *changes_find(const struct file_changes *changes, const char *path);
/* Whether two lists have the same changes in the same order. */
bool changes_equal(const struct file_changes *a, const struct file_changes *b);
struct strings changes_paths(struct ctx *ctx, const struct file_changes *changes);
/* Adds each to a map, by its path. */
void changes_index(struct map *by_path, struct ctx *ctx, const struct file_changes *changes);

struct rename {
	const char *from, *to;
};

struct renames {
	struct rename *v;
	size_t n, cap;
};

/* Appends what git takes for renames between two commits or trees, as a merge does. */
int renames_between(struct renames *out, struct ctx *ctx, const struct repo *repo,
		    const char *before, const char *after);

#endif
