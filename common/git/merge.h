/* Three-way merges of text by libgit2, in memory. */
#ifndef LOOP_GIT_MERGE_H
#define LOOP_GIT_MERGE_H

#include "common/base/buf.h"

struct texts {
	struct span *v;
	size_t n, cap;
};

/* As git merges them. False if they conflict. */
bool merge_cleanly(struct span *out, struct ctx *ctx, struct span base, struct span ours,
		   struct span theirs);

/*
 * Every text that merging these may give, perhaps with repeats; none if they conflict. Where both
 * sides only add lines at one place, either order is a result.
 */
struct texts merge_texts(struct ctx *ctx, struct span base, struct span ours, struct span theirs);
/*
 * The reverse: what `theirs` may have been, if merging it into `ours` gave `merged`. These are
 * guesses, for the caller to compare with a known id.
 */
struct texts merge_undo(struct ctx *ctx, struct span base, struct span ours, struct span merged);
/* What git leaves for a person to resolve. p is NULL for binary data. */
struct span merge_with_markers(struct ctx *ctx, struct span base, struct span ours,
			       struct span theirs, const char *const labels[2]);

#endif
