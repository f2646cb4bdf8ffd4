/* Talking to a remote. */
#ifndef LOOP_GIT_REMOTE_H
#define LOOP_GIT_REMOTE_H

#include "common/git/branches.h"
#include "common/git/repo.h"

/* The remote of the default branch, else origin, else the first. *out is NULL if there is none. */
int remote_find_usual(const char **out, struct ctx *ctx, struct repo *repo);
/* Where it fetches from. */
int remote_url(const char **out, struct ctx *ctx, const struct repo *repo, const char *remote);
/* Asks it for its branches, and for the one that its HEAD names; *head is NULL if none is. */
int remote_ask(struct branch_tips *out, const char **head, struct ctx *ctx, const struct repo *repo,
	       const char *remote);
/* Fetches all of its branches, and gives those that it has now. */
int remote_fetch_branches(struct branch_tips *out, struct ctx *ctx, struct repo *repo,
			  const char *remote);
/* Fetches the objects of one ref. */
int remote_fetch_ref(struct ctx *ctx, const struct repo *repo, const char *remote, const char *ref);
/* Makes the refs in our folder `to` the same as those in its folder `from`. */
int remote_mirror_refs(struct ctx *ctx, const struct repo *repo, const char *remote,
		       const char *from, const char *to);
/* Fetches what a shallow clone lacks. */
int remote_unshallow(struct ctx *ctx, const struct repo *repo, const char *remote);
/* Notes which is its default branch. */
int remote_set_head(struct ctx *ctx, const struct repo *repo, const char *remote,
		    const char *branch);
/*
 * A `lease`, which may be NULL, is "<ref>:<commit>", and holds the ref to that commit. The failure
 * is a refusal if the remote turned a ref down, and has all that git and its hooks printed.
 */
int remote_push(struct ctx *ctx, const struct repo *repo, const char *remote,
		const struct strings *refspecs, const char *lease);
/* With `follows`, a branch that is pushed gets that as its upstream. */
int remote_push_branch(struct ctx *ctx, const struct repo *repo, const char *remote,
		       const char *refspec, bool follows);

#endif
