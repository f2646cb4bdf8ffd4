/* git loop-work */
#include "common/os/file.h"
#include "common/text/escape.h"
#include "graph/agent/assignment.h"
#include "graph/agent/launch.h"
#include "graph/board/ending.h"
#include "graph/cmd/commands.h"
#include "graph/judge/advice.h"

static const struct option options[] = {
	{ .name = "print", .help = "show the command and the assignment, and start nothing" },
	{ .name = "detach", .help = "run it in the item's own worktree, under tmux" },
	{ 0 },
};

struct work {
	struct ctx *ctx;
	struct project project;
	struct item item;
	struct workplace place;
};

static int say_who_is_awaited(struct work *work)
{
	struct item *item = &work->item;
	const struct strings there = advice_for(item, item->position);
	struct strings advice = { 0 };

	if (there.n && work->place.worktree && file_exists(work->place.worktree))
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

static int choose(struct launch *launch, struct work *work)
{
	const struct record *frozen =
		work->item.selection ? work->item.selection : &(struct record){ 0 };
	const char *choice[FACET_COUNT] = { frozen->harness ? frozen->harness : work->place.harness,
					    frozen->model, frozen->effort };
	struct harnesses harnesses;

	if (harnesses_load(&harnesses, work->ctx) < 0)
		return -1;
	launch->harness = harnesses_resolve(choice, &harnesses.warnings, work->ctx, &harnesses);
	launch->model = choice[FACET_MODEL];
	launch->effort = choice[FACET_EFFORT];
	VEC_EACH (warning, &harnesses.warnings)
		cli_tell("warning", *warning);
	if (launch->harness)
		return 0;
	ctx_set_error(work->ctx, false,
		      harnesses.n ? "no harness was chosen, and none is the default"
				  : "no harness is declared on this machine");
	if (harnesses.n)
		ctx_set_hint(work->ctx, "git config loop.defaultHarness %s", harnesses.v[0].name);
	else
		ctx_set_hint(work->ctx,
			     "git config --global loop.harness.<name>.command <command>");
	return 0;
}

static int print(const struct launch *launch, struct ctx *ctx)
{
	if (!launch->harness)
		cli_tell("warning", ctx->error);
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

/* From here on, the item is as its own worktree has it. */
static int enter_worktree(struct work *work, const char *id)
{
	struct setting repo = { "repo", work->place.worktree };
	const struct args args = { &repo, 1, 0, { &id, 1, 0 } };

	return command_open(&work->project, work->ctx, &args) < 0
		       ? -1
		       : command_judge(&work->item, work->ctx, &work->project, &args);
}

static int find_item(struct work *work, const struct args *args)
{
	const bool detach = args_get(args, "detach");
	const char *id = args->operands.n ? args->operands.v[0] : "";
	struct ctx *ctx = work->ctx;

	if (command_open(&work->project, ctx, args) < 0)
		return -1;
	if (repo_require_work_tree(ctx, work->project.snapshot->repo) < 0)
		return -1;
	if (!detach || !id_is_valid(id)) {
		if (command_judge(&work->item, ctx, &work->project, args) < 0)
			return -1;
		id = work->item.id;
	}
	if (!detach || workplace_load(&work->place, ctx, work->project.snapshot->repo, id) < 0)
		return detach ? -1 : 0;
	if (work->place.worktree && file_exists(work->place.worktree))
		return !args_get(args, "print") &&
				       launch_catch_up(&work->place, ctx, &work->project, id) < 0
			       ? -1
			       : enter_worktree(work, id);
	return command_judge(&work->item, ctx, &work->project, args);
}

static int warn_of_other_copy(struct work *work)
{
	const struct repo *repo = work->project.snapshot->repo;
	struct ctx *ctx = work->ctx;
	struct workplace place;

	if (workplace_load(&place, ctx, repo, work->item.id) < 0)
		return -1;
	if (place.worktree && file_exists(place.worktree) &&
	    !str_eq(file_real_path(ctx, place.worktree), file_real_path(ctx, repo->work_tree)))
		cli_tell(
			"warning",
			ctx_format(
				ctx,
				"%s has its own worktree, '%s', and this is another copy; --detach works there",
				work->item.id, place.worktree));
	return 0;
}

static int warn_if_ended(struct work *work)
{
	const char *id = work->item.id, *reason;
	struct endings endings;

	if (endings_load(&endings, work->ctx, work->project.snapshot->repo, ENDINGS) < 0)
		return -1;
	reason = endings_get(&endings, id)->event.reason;
	if (reason)
		cli_tell(
			"warning",
			ctx_format(
				work->ctx,
				"%s has ended as %s, so a sync may release its worktree; 'git loop-reopen %s' takes that back",
				id, reason, id));
	return 0;
}

static int run(struct ctx *ctx, const struct args *args)
{
	const bool detach = args_get(args, "detach") && !args_get(args, "print");
	struct work work = { .ctx = ctx };
	struct launch launch = { .item = &work.item };

	if (find_item(&work, args) < 0 || warn_of_other_copy(&work) < 0)
		return -1;
	if (detach && workplace_is_running(&work.place, ctx))
		return say_where(&work, "a harness is running already");
	if (!assignment_is_due(&work.item))
		return say_who_is_awaited(&work);
	if (assignment_write(&launch.assignment, &work.item) < 0 || choose(&launch, &work) < 0)
		return -1;
	if (args_get(args, "print"))
		return print(&launch, ctx);
	if (!launch.harness)
		return -1;
	if (!detach)
		return warn_if_ended(&work) < 0 ? -1 : launch_here(&launch);
	/* The item's branch may be ahead of this one, so everything is asked again there. */
	if (!work.place.worktree || !file_exists(work.place.worktree))
		return launch_make_worktree(&work.place, &work.item) < 0 ||
				       enter_worktree(&work, work.item.id) < 0
			       ? -1
			       : run(ctx, &(struct args){ &(struct setting){ "detach", "" },
							  1,
							  0,
							  { &work.item.id, 1, 0 } });
	return warn_if_ended(&work) < 0 || launch_detached(&launch, &work.place) < 0
		       ? -1
		       : say_where(&work, ctx_format(ctx, "started %s", launch.harness->name));
}

const struct command work_command = {
	.name = "git loop-work",
	.summary = "Start the item's harness on its current node.",
	.usage = "[<id>] [<options>]",
	.options = { options, repo_options },
	.max_operands = 1,
	.run = run,
};
