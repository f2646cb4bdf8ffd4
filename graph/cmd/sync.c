/* git loop-sync */
#include "graph/board/reconcile.h"
#include "graph/cmd/commands.h"

#define INCOMING "refs/loop/incoming/"
#define TRIES 8

static const struct option options[] = {
	{ .name = "event",
	  .arg = "<payload.json>",
	  .help = "act on a GitHub issues or pull_request event" },
	{ 0 },
};

/* *out is NULL if there is none. */
static int choose_remote(const char **out, const struct tracker *tracker, const struct args *args)
{
	struct process git = git_command(tracker->ctx, "remote", NULL);
	struct strings names;

	*out = args->operands.n ? args->operands.v[0] : tracker->branches.base.remote;
	if (*out)
		return 0;
	if (git_run(&git, tracker->ctx) < 0)
		return -1;
	names = strings_split(tracker->ctx, git.out, '\n');
	*out = strings_have(&names, "origin") ? "origin" : names.n ? names.v[0] : NULL;
	return 0;
}

static int pull(struct endings *theirs, struct tracker *tracker, const char *remote)
{
	struct ctx *ctx = tracker->ctx;
	struct process git =
		git_command(ctx, "fetch", "--quiet", "--no-tags", "--prune", "--no-prune-tags",
			    "--no-write-fetch-head", "--no-recurse-submodules", "--refmap=", "--",
			    remote, "+" ENDINGS "*:" INCOMING "*", NULL);
	struct process tidy = git_command(ctx, "update-ref", "--stdin", NULL);
	struct buf orders = BUF(ctx);

	if (git_run(&git, ctx) < 0)
		return fail(ctx, "cannot fetch from '%s': %s", remote, ctx->error);
	if (endings_load(theirs, ctx, tracker->branches.repo, INCOMING) < 0)
		return -1;
	VEC_EACH (each, &theirs->all) {
		const struct ending *ours = endings_get(&tracker->endings, (*each)->id);
		const bool was_ended = ours->event.reason;

		if (endings_merge(&tracker->endings, *each) < 0 ||
		    (was_ended != (ours->event.reason != NULL) &&
		     cli_say(ctx, "%s was %s elsewhere", ours->id,
			     was_ended ? "reopened" : "closed") < 0))
			return -1;
		buf_printf(&orders, "delete " INCOMING "%s\n", ours->id);
	}
	tidy.input = buf_span(&orders);
	return orders.n ? git_run(&tidy, ctx) : 0;
}

/* Never by force: if another clone was quicker, its events are taken in first. */
static int push(struct endings *theirs, struct tracker *tracker, const char *remote)
{
	struct ctx *ctx = tracker->ctx;

	for (int tries = 1;; tries++) {
		struct process git = git_command(ctx, "push", "--quiet", "--no-follow-tags",
						 "--recurse-submodules=no", "--", remote, NULL);
		const size_t words = git.argv.n;

		VEC_EACH (ours, &tracker->endings.all) {
			const struct ending *other = endings_get(theirs, (*ours)->id);

			if ((*ours)->is_commit && !str_eq((*ours)->oid, other->oid))
				strings_add(ctx, &git.argv,
					    ctx_format(ctx, "%s" ENDINGS "%s",
						       other->oid && !other->is_commit ? "+" : "",
						       other->id));
		}
		if (git.argv.n == words || git_run(&git, ctx) == 0)
			return cli_say(ctx, "in step with %s", remote);
		if (tries == TRIES || !span_find(git.err, "rejected]"))
			return fail(ctx, "cannot push to '%s': %s", remote, ctx->error);
		if (pull(theirs, tracker, remote) < 0)
			return -1;
	}
}

static int run(struct ctx *ctx, const struct args *args)
{
	const char *event = args_get(args, "event"), *remote;
	struct endings theirs;
	struct tracker tracker;
	struct map before = { 0 };

	if (tracker_open(&tracker, ctx, args) < 0 || choose_remote(&remote, &tracker, args) < 0 ||
	    (remote && pull(&theirs, &tracker, remote) < 0))
		return -1;
	VEC_EACH (ending, &tracker.endings.all)
		if ((*ending)->event.reason)
			map_add(ctx, &before, (*ending)->id);
	tracker.cleans_later = true;
	if (event ? reconcile_event(&tracker, event) < 0
		  : reconcile_git(&tracker) < 0 || reconcile_forge(&tracker) < 0)
		return -1;
	VEC_EACH (ending, &tracker.endings.all)
		if ((*ending)->event.reason &&
		    tracker_clean_up(&tracker, (*ending)->id, &(*ending)->event,
				     !map_get(&before, (*ending)->id)) < 0)
			return -1;
	return remote ? push(&theirs, &tracker, remote)
		      : cli_say(ctx, "there is no remote to exchange endings with");
}

const struct command sync_command = {
	.name = "git loop-sync",
	.summary = "Exchange endings with a remote, and learn of others from git and the forge.",
	.usage = "[<remote>] [--event <payload.json>]",
	.options = { options, repo_options },
	.max_operands = 1,
	.run = run,
};
