/* git loop-work */
#include "graph/agent/work.h"
#include "common/text/escape.h"
#include "graph/agent/assignment.h"
#include "graph/board/ending.h"
#include "graph/cmd/commands.h"
#include "graph/judge/advice.h"
#include "graph/push/stale-runs.h"

static const struct option options[] = {
	{ .name = "print", .help = "show the command and the assignment, and start nothing" },
	{ .name = "detach", .help = "run it in the item's own worktree, under tmux" },
	{ 0 },
};

static int say_who_is_awaited(struct work *work)
{
	struct item *item = &work->item;
	const struct strings there = advice_for(item, item->position);
	struct strings advice = { 0 };

	if (there.n && work_has_worktree(work))
		strings_add(work->ctx, &advice,
			    ctx_format(work->ctx, "cd %s",
				       shell_word(work->ctx, work->place.worktree)));
	VEC_EACH (line, &there)
		strings_add(work->ctx, &advice, *line);
	if (cli_say(item->ctx, "%s %s%s, so nothing is started", item->id,
		    item->report.complete ? "is " : "waits at ", item->report.position) < 0)
		return -1;
	VEC_EACH (line, &advice)
		if (cli_say(item->ctx, "%s%s", line == advice.v ? "next: " : "      ", *line) < 0)
			return -1;
	return EXIT_FINE;
}

static int print(const struct launch *launch, struct ctx *ctx)
{
	if (!launch->harness)
		cli_warn("%s", ctx->error);
	else if (cli_say(ctx, "%s <assignment>", launch_line(launch)) < 0 ||
		 cli_say(ctx, "%s", "") < 0)
		return -1;
	return cli_write(ctx, span_of(launch->assignment));
}

static int say_where(const struct work *work, const char *what)
{
	struct ctx *ctx = work->ctx;

	if (cli_say(ctx, "%s in %s", what, work->place.worktree) < 0)
		return -1;
	return cli_say(ctx, "next: tmux -S %s attach -t %s", shell_word(ctx, work->place.socket),
		       work->place.session);
}

static int warn_if_ended(struct work *work)
{
	const char *id = work->item.id, *reason;
	struct endings endings;

	if (endings_load(&endings, work->ctx, work->project.snapshot->repo, ENDINGS) < 0)
		return -1;
	reason = endings_get(&endings, id)->event.reason;
	if (reason)
		cli_warn(
			"%s has ended as %s, so a sync may release its worktree; 'git loop-reopen %s' takes that back",
			id, reason, id);
	return 0;
}

enum mode {
	PRINT,
	HERE,
	DETACHED,
};

/* An assignment says this itself. */
static int warn_of_stale_runs(struct work *work)
{
	const char *warning;

	if (item_describe_stale_runs(&warning, &work->item) < 0)
		return -1;
	if (warning)
		cli_warn("%s", warning);
	return 0;
}

static int start(struct work *work, enum mode mode)
{
	struct launch launch = { .item = &work->item };
	struct ctx *ctx = work->ctx;

	if (mode == DETACHED && workplace_is_running(&work->place, ctx))
		return say_where(work, "a harness is running already");
	if (!assignment_is_due(&work->item))
		return warn_of_stale_runs(work) < 0 ? -1 : say_who_is_awaited(work);
	if (assignment_write(&launch.assignment, &work->item) < 0 ||
	    work_choose_harness(&launch, work) < 0)
		return -1;
	if (mode == PRINT)
		return print(&launch, ctx);
	if (!launch.harness)
		return -1;
	if (mode == DETACHED && !work_has_worktree(work))
		return work_make_worktree(work) < 0 ? -1 : start(work, mode);
	if (warn_if_ended(work) < 0)
		return -1;
	if (mode == HERE)
		return launch_here(&launch);
	if (launch_detached(&launch, &work->place) < 0)
		return -1;
	return say_where(work, ctx_format(ctx, "started %s", launch.harness->name));
}

static int run(struct ctx *ctx, const struct args *args)
{
	const bool detach = args_get(args, "detach"), prints = args_get(args, "print");
	struct work work = { .ctx = ctx, .listener = &cli_listener };
	int rc;

	if (command_open(&work.project, ctx, args) < 0 ||
	    repo_require_work_tree(ctx, work.project.snapshot->repo) < 0)
		return -1;
	if (detach)
		rc = work_find_detached(&work, command_item(args),
					prints ? LEAVE_WORKTREE : CATCH_UP_WORKTREE);
	else
		rc = work_find_here(&work, command_item(args));
	if (rc < 0 || work_warn_of_other_copy(&work) < 0)
		return -1;
	if (prints)
		return start(&work, PRINT);
	return start(&work, detach ? DETACHED : HERE);
}

const struct command work_command = {
	.name = "git loop-work",
	.summary = "Start the item's harness on its current node.",
	.usage = "[<id>] [<options>]",
	.options = { options, repo_options },
	.max_operands = 1,
	.run = run,
};
