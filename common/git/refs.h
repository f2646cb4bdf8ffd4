/* Refs, by their full names. */
#ifndef LOOP_GIT_REFS_H
#define LOOP_GIT_REFS_H

#include "common/git/repo.h"

struct ref {
	const char *name, *oid;
	const char *target; /* of a symbolic one; else NULL */
};

struct refs {
	struct ref *v;
	size_t n, cap;
};

/* Adds those below a folder such as "refs/heads/", sorted by name. */
int refs_list(struct refs *out, struct ctx *ctx, const struct repo *repo, const char *folder);
/* Fails unless the ref is at `old`, or for NULL is not there. */
int ref_move(struct ctx *ctx, const struct repo *repo, const char *name, const char *old,
	     const char *new);
int refs_delete(struct ctx *ctx, const struct repo *repo, const struct strings *names);
bool ref_name_is_valid(struct ctx *ctx, const struct repo *repo, const char *name);

#endif
