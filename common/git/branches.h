/* Branches, and which of them is the default. */
#ifndef LOOP_GIT_BRANCHES_H
#define LOOP_GIT_BRANCHES_H

#include "common/git/refs.h"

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
/* The id, or NULL. */
const char *branch_tips_find(const struct branch_tips *tips, const char *name);
/* The local and the remote-tracking ones, without those that are symbolic. */
int branch_refs_list(struct refs *out, struct ctx *ctx, const struct repo *repo);

struct default_branch {
	const char *name, *oid; /* NULL if there is none */
	const char *remote;     /* NULL if it is a local branch */
};

/*
 * On a server, HEAD. Elsewhere the remote's default branch as last fetched: its HEAD, else main or
 * master, with origin preferred. Failing that, the local main or master.
 */
int default_branch_find(struct default_branch *out, struct ctx *ctx, struct repo *repo);

#endif
