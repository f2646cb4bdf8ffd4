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

/* A member that is 0 asks for nothing. Each NULL among the commits is passed over. */
struct history_query {
	struct strings tips, stops; /* what one of the first has, and none of the second */
	struct strings paths; /* only those that change one of these, on any side of a merge */
	const char *only;     /* only those that add ("A") or delete ("D") a file there */
	const char *words;    /* only those that are no merge, and whose message has this */
	size_t most;          /* only the newest */
	bool everywhere;      /* the tips are all refs, and all that they have been */
	bool without_changes;
	bool by_folders; /* folders count among the changes; a side that a merge dropped is left out
			  */
};

/* Parents first. */
int history_read(struct commits *out, struct ctx *ctx, const struct repo *repo,
		 const struct history_query *query);
/* Only the ids, added to one set, and their parents' to another unless that is NULL. Commits that
 * this clone lacks are passed over. */
int history_list(struct map *commits, struct map *parents, struct ctx *ctx, const struct repo *repo,
		 const struct history_query *query);
/* One commit, without its changes or its parents. out->tree is NULL for any other object. */
int commit_read(struct commit *out, struct ctx *ctx, struct repo *repo, const char *oid);
/* The last commit to change a line, or NULL if none has yet; and that line. `rev` may be NULL. */
int history_blame(const char **out, const char **text, struct ctx *ctx, const struct repo *repo,
		  const char *rev, const char *path, uint32_t line);

/* "<a>..<b>", in which HEAD may be left out; or only "<b>". */
struct range {
	const char *start, *end; /* as they were typed; `start` is NULL if there are no dots */
};

struct range range_split(struct ctx *ctx, const char *typed);
/* Fails, saying so, if the name leads to no commit. */
int commit_named(const char **out, struct ctx *ctx, struct repo *repo, const char *name);

/* The newest commit that all of these contain; NULL if there is none. */
int history_fork(const char **out, struct ctx *ctx, const struct repo *repo,
		 const struct strings *commits);
int history_fork_of(const char **out, struct ctx *ctx, const struct repo *repo, const char *a,
		    const char *b);
/* The newest ancestor of the commit that the local branch has ever been at, by its reflog; or NULL.
 */
int history_last_had(const char **out, struct ctx *ctx, const struct repo *repo, const char *branch,
		     const char *commit);
/* The newest commits outside the list that it builds on. */
int history_bases(struct strings *out, struct ctx *ctx, const struct repo *repo,
		  const struct commits *commits);
/* A commit of the list whose parents a shallow clone has cut off, or NULL. */
int history_find_cut(const char **out, struct ctx *ctx, struct repo *repo,
		     const struct commits *commits);
int history_contains(bool *out, struct ctx *ctx, const struct repo *repo, const char *tip,
		     const char *commit);

/* A commit on a branch's own line, with all that came to the branch by it. */
struct arrival {
	const struct commit *commit;
	const char *from;       /* the parent that the branch was at; NULL for a first commit */
	struct commits brought; /* parents first, so itself last */
};

struct arrivals {
	struct arrival *v;
	size_t n, cap;
};

/*
 * Oldest first. `commits` are as history_read() lists them for one tip. The line follows first
 * parents, but the second of each merge in the set `turns`.
 */
struct arrivals history_arrivals(struct ctx *ctx, const struct commits *commits,
				 const struct map *turns);

/* "1234567 (its subject)" */
const char *commit_name(struct ctx *ctx, const struct commit *commit);

struct span commit_subject(const struct commit *commit);
bool commit_is_merge(const struct commit *commit);

#endif
