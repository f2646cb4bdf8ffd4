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

enum diff_colour {
	COLOUR_NEVER,
	COLOUR_AS_IN_A_PIPE, /* only if git's settings say "always" */
	COLOUR_AS_IN_A_PAGER,
};

/* Those paths of two trees. */
int diff_of_paths(struct diff *out, struct ctx *ctx, const struct repo *repo,
		  const char *const trees[2], const struct strings *paths, enum diff_colour colour);
/* Only the hunks. */
int diff_of_blobs(struct diff *out, struct ctx *ctx, const struct repo *repo,
		  const char *const blobs[2], enum diff_colour colour);

#endif
