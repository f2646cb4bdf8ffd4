/* git loop-reopen */
#include "common/git/config.h"
#include "graph/cmd/commands.h"
#include "graph/relay/tracker.h"

static int run(struct ctx *ctx, const struct args *args)
{
	const char *id = args->operands.v[0];
	struct identity who;
	struct tracker tracker;
	struct repo *repo;

	if (source_open_repo(&repo, ctx, args) < 0 ||
	    tracker_open(&tracker, ctx, repo, &cli_listener) < 0)
		return -1;
	if (tracker_require(&tracker, id) < 0 || identity_load(&who, ctx, repo) < 0)
		return -1;
	if (!endings_get(&tracker.endings, id)->event.reason)
		return cli_say(ctx, "%s has not been closed", id);
	if (tracker_add_event(
		    &tracker, id,
		    &(struct ending_event){ .at = who.at, .source = "manual", .actor = who.email },
		    NULL) < 0)
		return -1;
	return cli_say(ctx, "next: git loop-sync  # tells the other clones");
}

const struct command reopen_command = {
	.name = "git loop-reopen",
	.summary = "Take back the ending of a work item.",
	.usage = "<id>",
	.options = { repo_options },
	.min_operands = 1,
	.max_operands = 1,
	.run = run,
};
