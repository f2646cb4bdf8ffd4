#include "common/git/stage.h"

#include <poll.h>

/* Editors hold the index's lock for moments at a time, so a failure is tried again for a while. */
#define TRIES 40
#define PAUSE_MS 50

int index_stage(struct ctx *ctx, const struct repo *repo, struct span entries)
{
	for (int tries = 1;; tries++) {
		struct process git =
			git_command(ctx, repo, "update-index", "--add", "-z", "--index-info", NULL);

		git.input = entries;
		git.dir = repo->work_tree;
		if (git_run(&git, ctx) == 0)
			return 0;
		if (tries == TRIES)
			return fail(ctx, "cannot stage: %s", ctx->error);
		poll(NULL, 0, PAUSE_MS);
	}
}
