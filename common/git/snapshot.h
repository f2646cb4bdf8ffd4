/* One view of a repository's files: the index, a commit or the work tree. */
#ifndef LOOP_GIT_SNAPSHOT_H
#define LOOP_GIT_SNAPSHOT_H

#include "common/base/map.h"
#include "common/git/repo.h"

enum snapshot_kind {
	SNAPSHOT_INDEX,
	SNAPSHOT_TREE,
	SNAPSHOT_WORKTREE,
};

struct snapshot {
	enum snapshot_kind kind;
	struct ctx *ctx;   /* holds what is remembered below */
	struct repo *repo; /* NULL for loose files outside any repository */
	const char *name;  /* "the index", for messages */
	const char *tree;
	struct map trees; /* by id */
	/* Of the index or the work tree: every file at or below `listed`, sorted by path. */
	struct entries files;
	struct strings listed;
	unsigned listings;
};

void snapshot_of_index(struct snapshot *out, struct repo *repo);
void snapshot_of_worktree(struct snapshot *out, struct ctx *ctx, struct repo *repo);
void snapshot_of_tree(struct snapshot *out, struct ctx *ctx, struct repo *repo, const char *tree,
		      const char *name);
int snapshot_of_rev(struct snapshot *out, struct ctx *ctx, struct repo *repo, const char *rev);
/* The index, or HEAD where there is no work tree. */
int snapshot_of_usual(struct snapshot *out, struct ctx *ctx, struct repo *repo);
/* The same view through another thread's handle. `snapshot` must not change meanwhile. */
void snapshot_clone(struct snapshot *out, struct repo *repo, const struct snapshot *snapshot);

/* Announces paths that will be asked for, so that git is asked once. Never needed. */
int snapshot_expect(struct ctx *ctx, struct snapshot *snapshot, const struct strings *paths);
/* The file or folder at `path`. Only a commit's folders have ids. */
int snapshot_find(struct entry *out, struct ctx *ctx, struct snapshot *snapshot, const char *path);
/* Every file below `dir`, sorted by path. */
int snapshot_list(struct entries *out, struct ctx *ctx, struct snapshot *snapshot, const char *dir);
/* The names of the folders in `dir`, sorted. */
int snapshot_folders(struct strings *out, struct ctx *ctx, struct snapshot *snapshot,
		     const char *dir);
/* Reads a regular file that is not conflicted. */
int snapshot_read(struct object *out, struct ctx *ctx, struct snapshot *snapshot,
		  const struct entry *entry, size_t limit);
/* Its first `count` bytes, or all if it has fewer. */
int snapshot_read_start(struct span *out, struct ctx *ctx, struct snapshot *snapshot,
			const struct entry *entry, size_t count);
/* A small file of settings. out->p is NULL if it is absent; a link or a conflict fails. */
int snapshot_read_settings(struct span *out, struct ctx *ctx, struct snapshot *snapshot,
			   const char *path);

int snapshot_read_long_settings(struct span *out, struct ctx *ctx, struct snapshot *snapshot,
				const char *path, size_t limit);
/* Where `path` is on disk. */
const char *snapshot_disk_path(struct ctx *ctx, const struct snapshot *snapshot, const char *path);
bool entry_is_file(const struct entry *entry);
/* In a list sorted by path. NULL if absent. */
const struct entry *entries_find(const struct entries *entries, const char *path);
/* The same, where a path with files below it is a folder. */
struct entry entries_lookup(struct ctx *ctx, const struct entries *entries, const char *path);
/* A view of part of the list. */
struct entries entries_below(struct ctx *ctx, const struct entries *all, const char *dir);
void entries_sort(struct entries *entries);

#endif
