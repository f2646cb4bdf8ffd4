/* git loop-close */
#include "common/git/config.h"
#include "graph/cmd/commands.h"
#include "graph/relay/tracker.h"

static const struct option options[] = {
	{ .name = "reason",
	  .arg = "<reason>",
	  .choices = "issue-closed|pr-merged|pr-closed",
	  .help = "issue-closed, pr-merged or pr-closed" },
	{ 0 },
};

static int run(struct ctx *ctx, const struct args *args)
{
	struct ending_event event = { .reason = args_get(args, "reason"), .source = "manual" };
	const char *id = args->operands.v[0], *earlier;
	struct identity who;
	struct tracker tracker;
	struct repo *repo;

	if (!event.reason)
		return fail(ctx, "say how it ended: --reason issue-closed, pr-merged or pr-closed");
	if (source_open_repo(&repo, ctx, args) < 0 ||
	    tracker_open(&tracker, ctx, repo, &cli_listener) < 0)
		return -1;
	if (tracker_require(&tracker, id) < 0 || identity_load(&who, ctx, repo) < 0)
		return -1;
	event.at = who.at;
	event.actor = who.email;
	earlier = endings_get(&tracker.endings, id)->event.reason;
	if (earlier) {
		if (cli_say(ctx, "%s has ended already: %s", id, earlier) < 0)
			return -1;
		return tracker_clean_up(&tracker, id, &event, CLOSED_EARLIER);
	}
	if (tracker_add_event(&tracker, id, &event, NULL) < 0)
		return -1;
	return cli_say(ctx, "next: git loop-sync  # tells the other clones");
}

const struct command close_command = {
	.name = "git loop-close",
	.summary = "Note that a work item has ended, so that it asks for nobody.",
	.usage = "<id> --reason <reason>",
	.options = { options, repo_options },
	.min_operands = 1,
	.max_operands = 1,
	.run = run,
};
