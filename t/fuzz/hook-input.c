/* What git gives the push hooks. */
#include "graph/git-hooks/git-hooks.h"
#include "t/fuzz/fuzz.h"

void fuzz(struct ctx *ctx, struct span raw)
{
	struct updates updates;

	updates_read(&updates, ctx, raw, true);
	updates_read(&updates, ctx, raw, false);
}
