/* What git gives the push hooks, and what a remote says of its refs. */
#include "graph/git-hooks/git-hooks.h"
#include "t/fuzz/fuzz.h"

void fuzz(struct ctx *ctx, struct span raw)
{
	const struct branch_tips branches = branch_tips_parse(ctx, raw, "refs/heads/");
	struct updates updates;

	updates_read(&updates, ctx, raw, true);
	updates_read(&updates, ctx, raw, false);
	destination_of(&branches, "trunk");
}
