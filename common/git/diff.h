/*
 * git's own diff, for people. The user's settings apply. The repository's attributes and diff
 * programs do not, so that no file can hide itself.
 */
#ifndef LOOP_GIT_DIFF_H
#define LOOP_GIT_DIFF_H

#include "common/git/repo.h"

struct diff {
	struct span text;
	bool is_coloured; /* then it holds no control characters but git's own */
};

/* Whether git's settings ask for a coloured diff. `by_default` is the answer for "auto". */
int diff_wants_colour(bool *out, struct ctx *ctx, const struct repo *repo, bool by_default);
/* Those paths of two trees. */
int diff_of_paths(struct diff *out, struct ctx *ctx, const struct repo *repo,
		  const char *const trees[2], const struct strings *paths, bool colour);
/* Only the hunks. */
int diff_of_blobs(struct diff *out, struct ctx *ctx, const struct repo *repo,
		  const char *const blobs[2], bool colour);

#endif
