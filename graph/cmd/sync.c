/* git loop-sync */
#include "graph/relay/sync.h"
#include "graph/cmd/commands.h"

static const struct option options[] = {
	{ .name = "event",
	  .arg = "<payload.json>",
	  .help = "act on a GitHub issues or pull_request event" },
	{ 0 },
};

static int run(struct ctx *ctx, const struct args *args)
{
	struct tracker tracker;
	struct repo *repo;

	if (source_open_repo(&repo, ctx, args) < 0 ||
	    tracker_open(&tracker, ctx, repo, &cli_listener) < 0)
		return -1;
	return sync_endings(&tracker, args->operands.n ? args->operands.v[0] : NULL,
			    args_get(args, "event"));
}

const struct command sync_command = {
	.name = "git loop-sync",
	.summary = "Exchange endings with a remote, and learn of others from git and the forge.",
	.usage = "[<remote>] [--event <payload.json>]",
	.options = { options, repo_options },
	.max_operands = 1,
	.run = run,
};
