/* Branches, and which of them is the default. */
#ifndef LOOP_GIT_BRANCHES_H
#define LOOP_GIT_BRANCHES_H

#include "common/git/repo.h"

struct branch_tip {
	const char *name, *oid; /* such as "main" */
};

struct branch_tips {
	struct branch_tip *v;
	size_t n, cap;
};

/* A remote's branches as last fetched; the local ones if `remote` is NULL. */
int branch_tips_read(struct branch_tips *out, struct ctx *ctx, const struct repo *repo,
		     const char *remote);
/* From lines of "<id>\t<ref>", those whose ref starts with `prefix`. */
struct branch_tips branch_tips_parse(struct ctx *ctx, struct span refs, const char *prefix);
/* The id, or NULL. */
const char *branch_tips_find(const struct branch_tips *tips, const char *name);

/* The full names of the local and remote-tracking branches that have that path, newest first. */
int branches_having(struct strings *out, struct ctx *ctx, struct repo *repo, const char *path);

/* The remote of the default branch, else origin, else the first. *out is NULL if there is none. */
int remote_find_usual(const char **out, struct ctx *ctx, struct repo *repo);

struct default_branch {
	const char *name, *oid; /* NULL if there is none */
	const char *remote;     /* NULL if it is a local branch */
};

/*
 * The remote's default branch as last fetched: its HEAD, else main or master, with origin
 * preferred. Failing that, a bare repository's HEAD, or the local main or master.
 */
int default_branch_find(struct default_branch *out, struct ctx *ctx, struct repo *repo);
/* The same, and all the branches of its remote, or the local ones. */
int default_branch_find_all(struct default_branch *out, struct branch_tips *tips, struct ctx *ctx,
			    struct repo *repo);

#endif
