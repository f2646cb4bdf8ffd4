/* Commits and branches. No verdict on an item reads these; the push gate and the board do. */
#ifndef LOOP_GIT_HISTORY_H
#define LOOP_GIT_HISTORY_H

#include "common/git/changes.h"

struct commit {
	const char *oid, *tree;
	struct strings parents;
	struct span message; /* as UTF-8 */
	/* Of a merge, only what differs from the merge that git would have made, without old ids.
	 */
	struct file_changes changes;
};

struct commits {
	struct commit *v;
	size_t n, cap;
};

/* The commits that `git log <options> <revisions>` lists, parents first. */
int history_read(struct commits *out, struct ctx *ctx, const struct repo *repo,
		 const struct strings *revisions, const struct strings *options);
/* The newest commits outside the list that it builds on. */
int history_bases(struct strings *out, struct ctx *ctx, const struct repo *repo,
		  const struct commits *commits);
/* A commit of the list whose parents a shallow clone has cut off, or NULL. */
int history_find_cut(const char **out, struct ctx *ctx, struct repo *repo,
		     const struct commits *commits);
int history_contains(bool *out, struct ctx *ctx, const struct repo *repo, const char *tip,
		     const char *commit);
/* "1234567 (its subject)" */
const char *commit_name(struct ctx *ctx, const struct commit *commit);

struct default_branch {
	const char *name, *oid; /* NULL if there is none */
	const char *remote;     /* NULL if it is a local branch */
};

/*
 * The remote's default branch as last fetched: its HEAD, else main or master, with origin
 * preferred. Failing that, a bare repository's HEAD, or the local main or master.
 */
int default_branch_find(struct default_branch *out, struct ctx *ctx, struct repo *repo);

#endif
