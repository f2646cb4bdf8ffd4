/* Commits. No verdict on an item reads these; the push gate and the board do. */
#ifndef LOOP_GIT_HISTORY_H
#define LOOP_GIT_HISTORY_H

#include "common/git/changes.h"

struct commit {
	const char *oid, *tree;
	const char *author; /* an address, or "" */
	int64_t authored_at, committed_at;
	struct strings parents;
	struct span message; /* as UTF-8 */
	/* Of a merge, only the files that differ from every parent, as changed from the first. */
	struct file_changes changes;
};

struct commits {
	struct commit *v;
	size_t n, cap;
};

/* The commits that `git log <options> <revisions>` lists, parents first. */
int history_read(struct commits *out, struct ctx *ctx, const struct repo *repo,
		 const struct strings *revisions, const struct strings *options);
/* Only the ids, added to one set, and their parents' to another unless that is NULL. */
int history_list(struct map *commits, struct map *parents, struct ctx *ctx, const struct repo *repo,
		 const struct strings *revisions);
/* Adds "^<commit>", unless that is NULL. */
void revisions_exclude(struct ctx *ctx, struct strings *revisions, const char *commit);
/* The newest commit that all of these contain; NULL if there is none. */
int history_fork(const char **out, struct ctx *ctx, const struct repo *repo,
		 const struct strings *commits);
int history_fork_of(const char **out, struct ctx *ctx, const struct repo *repo, const char *a,
		    const char *b);
/* The newest commits outside the list that it builds on. */
int history_bases(struct strings *out, struct ctx *ctx, const struct repo *repo,
		  const struct commits *commits);
/* A commit of the list whose parents a shallow clone has cut off, or NULL. */
int history_find_cut(const char **out, struct ctx *ctx, struct repo *repo,
		     const struct commits *commits);
int history_contains(bool *out, struct ctx *ctx, const struct repo *repo, const char *tip,
		     const char *commit);
/* A commit on a branch's line of first parents, with all that came to the branch by it. */
struct arrival {
	const struct commit *commit;
	struct commits brought; /* parents first, so itself last */
};

struct arrivals {
	struct arrival *v;
	size_t n, cap;
};

/* Oldest first. `commits` are as history_read() lists them for one tip. */
struct arrivals history_arrivals(struct ctx *ctx, const struct commits *commits);

/* "1234567 (its subject)" */
const char *commit_name(struct ctx *ctx, const struct commit *commit);

struct span commit_subject(const struct commit *commit);
bool commit_is_merge(const struct commit *commit);

#endif
