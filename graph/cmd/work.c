/* git loop-work */
#include <stdlib.h>

#include "common/base/limits.h"
#include "common/text/escape.h"
#include "graph/agent/assignment.h"
#include "graph/agent/drive.h"
#include "graph/agent/work.h"
#include "graph/cmd/commands.h"
#include "graph/cmd/run-output.h"
#include "graph/edit/ending.h"
#include "graph/edit/handover.h"
#include "graph/standing/next.h"
#include "graph/standing/standing.h"

static const struct option options[] = {
	{ .name = "until-gate",
	  .help = "keep going, a session for each step or task, until a person is awaited" },
	{ .name = "max-sessions",
	  .arg = "<n>",
	  .help = "give up after so many; " AS_TEXT(DEFAULT_MOST_SESSIONS) " by default" },
	{ .name = "timeout",
	  .arg = "<seconds>",
	  .help = "for each of those sessions; " AS_TEXT(DEFAULT_SESSION_TIMEOUT_S) " by default" },
	{ .name = "print", .help = "show the command and the assignment, and start nothing" },
	{ .name = "format",
	  .arg = "<format>",
	  .choices = "markdown|json",
	  .help = "the same, as markdown or json" },
	{ .name = "detach", .help = "run it in the item's own worktree, under tmux" },
	{ 0 },
};

/* While no agent is needed. */
static int find_standing(struct standing *out, struct work *work)
{
	struct next_steps next = { 0 };
	struct identity me = { 0 };

	identity_load(&me, work->ctx, work->change.repo);
	*out = (struct standing){ .change = &work->change, .me = me.email };
	if (standing_find(out) < 0)
		return -1;
	if (out->has_stale_runs)
		cli_warn("%s", out->stale.v[0]);
	if (out->next.n && work_has_worktree(work))
		VEC_PUSH(work->ctx, &next, STEP(ENTER, work->place.worktree));
	VEC_EACH (step, &out->next)
		VEC_PUSH(work->ctx, &next, *step);
	out->next = next;
	return 0;
}

/* Refused means that neither an agent nor an approver can help. */
static int say_who_is_awaited(struct work *work, const char *ending)
{
	struct standing standing;

	if (find_standing(&standing, work) < 0 ||
	    cli_say(work->ctx, "%s %s %s%s", work->item.id, standing.node ? "waits" : "is",
		    standing_words(&standing), ending) < 0 ||
	    command_say_next(work->ctx, &standing.next) < 0)
		return -1;
	return standing.is_complete || standing.turn == ACTOR_APPROVER || work->item.questions.n
		       ? EXIT_FINE
		       : EXIT_REFUSED;
}

static int say_nothing_is_started(struct work *work)
{
	return say_who_is_awaited(work, ", so nothing is started") < 0 ? -1 : EXIT_FINE;
}

static int print_json(struct work *work)
{
	struct assignment assignment = { .change = &work->change };
	struct launch launch = { .item = &work->item };
	const bool is_due = item_needs_agent(&work->item);
	struct buf out = BUF(work->ctx);
	struct standing standing = { 0 };
	struct strings advice;
	json_t *json;

	if (is_due ? assignment_build(&assignment) < 0 || work_choose_harness(&launch, work) < 0
		   : find_standing(&standing, work) < 0)
		return -1;
	advice = next_lines(work->ctx, &standing.next);
	json = is_due ? assignment_json(&assignment)
		      : json_pack("{s:s,s:s,s:o}", "workItem", work->item.id, "node",
				  standing.node ? standing.node : work->item.report.position,
				  "next", json_from_list(&advice));
	json_object_set_new(json, "due", json_boolean(is_due));
	for (enum facet facet = 0; is_due && facet < FACET_COUNT; facet++)
		json_object_set_new(json, facet_names[facet],
				    json_from(launch.worker.names[facet]));
	put_json(&out, json, NULL);
	buf_putc(&out, '\n');
	return cli_write(work->ctx, buf_span(&out));
}

static int prepare(struct launch *out, struct work *work)
{
	struct assignment assignment = { .change = &work->change };

	*out = (struct launch){ .item = &work->item };
	if (assignment_build(&assignment) < 0)
		return -1;
	out->assignment = assignment_text(&assignment);
	return work_choose_harness(out, work);
}

static int print(struct work *work)
{
	struct ctx *ctx = work->ctx;
	struct launch launch;

	if (!item_needs_agent(&work->item))
		return say_nothing_is_started(work);
	if (prepare(&launch, work) < 0)
		return -1;
	if (!launch.worker.harness)
		cli_warn("%s", ctx->error);
	else if (cli_say(ctx, "%s <assignment>", launch_line(&launch)) < 0 ||
		 cli_say(ctx, "%s", "") < 0)
		return -1;
	return cli_write(ctx, span_of(launch.assignment));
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

static int hand_over(struct launch *out, struct work *work)
{
	if (work_start_artifact(work) < 0 || prepare(out, work) < 0 || !out->worker.harness ||
	    warn_if_ended(work) < 0 ||
	    (out->worker.why && cli_say(work->ctx, "%s", out->worker.why) < 0))
		return -1;
	return handover_note(&work->item, out->worker.names);
}

static int start_here(struct work *work)
{
	struct launch launch;

	if (!item_needs_agent(&work->item))
		return say_nothing_is_started(work);
	return hand_over(&launch, work) < 0 ? -1 : launch_here(&launch);
}

static int start_detached(struct work *work)
{
	struct launch launch;
	int status;

	if (hand_over(&launch, work) < 0)
		return -1;
	work->place.harness = launch.worker.usual;
	if (launch_detached(&status, &work->item, launch_script(&launch), &work->place) < 0)
		return -1;
	if (!status)
		return say_where(work,
				 ctx_format(work->ctx, "started %s", launch.worker.harness->name));
	ctx_set_error(work->ctx, FAILURE_TROUBLE,
		      "the harness '%s' stopped at once, with status %d",
		      launch.worker.harness->name, status);
	return with_hint(work->ctx, "git -C %s loop-work %s  # shows why",
			 shell_word(work->ctx, work->place.worktree), work->item.id);
}

/* tmux takes the window away at the end, so all that is printed also goes to a file. */
static int drive_detached(struct work *work, const struct drive *drive)
{
	struct ctx *ctx = work->ctx;
	const char *log = ctx_format(ctx, "%s/loop-work.log", item_repo(&work->item)->git_dir);
	const char *script = ctx_format(
		ctx,
		"cd %s || exit\ngit loop-work %s --until-gate --max-sessions %u --timeout %u 2>&1 | tee -i %s\n",
		shell_word(ctx, work->place.worktree), work->item.id,
		(unsigned)drive->most_sessions, (unsigned)drive->timeout_s, shell_word(ctx, log));
	int status;

	if (launch_detached(&status, &work->item, script, &work->place) < 0 ||
	    say_where(work, "started") < 0)
		return -1;
	return cli_say(ctx, "      tail -f %s  # also says how it ended", shell_word(ctx, log));
}

/* `drive` is NULL for a single session. */
static int detach(struct work *work, const struct drive *drive)
{
	struct worker worker;

	if (workplace_is_running(&work->place, work->ctx))
		return say_where(work, "a harness is running already");
	if (item_needs_agent(&work->item) && !work_has_worktree(work) &&
	    (worker_choose(&worker, &work->item, work->place.harness) < 0 || !worker.harness ||
	     work_make_worktree(work) < 0))
		return -1;
	if (!item_needs_agent(&work->item))
		return say_nothing_is_started(work);
	return drive ? drive_detached(work, drive) : start_detached(work);
}

static int drive_here(struct work *work, struct drive *drive)
{
	struct ctx *ctx = work->ctx;
	struct workplace place;

	drive->top = item_repo(&work->item)->work_tree;
	drive->id = work->item.id;
	drive->tests = run_output_open(ctx, RUN_TABLE);
	if (workplace_load(&place, ctx, item_repo(&work->item), drive->id) < 0 ||
	    warn_if_ended(work) < 0)
		return -1;
	drive->usual_harness = place.harness;
	if (drive_to_gate(drive) < 0) {
		if (!shell_interruption())
			return -1;
		cli_complain(ctx);
		return 128 + shell_interruption();
	}
	if (project_open_dir(&work->project, ctx, drive->top) < 0 ||
	    work_find_here(work, drive->id) < 0)
		return -1;
	return say_who_is_awaited(work, "");
}

static int read_limit(uint32_t *out, struct ctx *ctx, const struct args *args, const char *name)
{
	const char *given = args_get(args, name);
	uint64_t number;

	if (!given)
		return 0;
	if (!args_get(args, "until-gate"))
		return fail(ctx, "--%s goes with --until-gate", name);
	if (!str_to_number(&number, given, 1000000) || !number)
		return fail(ctx, "--%s takes a whole number, at least 1", name);
	*out = (uint32_t)number;
	return 0;
}

static int run(struct ctx *ctx, const struct args *args)
{
	const bool detaches = args_get(args, "detach"), drives = args_get(args, "until-gate");
	const bool prints = args_get(args, "print") || args_get(args, "format");
	struct work work = { .ctx = ctx, .listener = &cli_listener };
	struct drive drive = { .ctx = ctx,
			       .listener = &cli_listener,
			       .most_sessions = DEFAULT_MOST_SESSIONS,
			       .timeout_s = DEFAULT_SESSION_TIMEOUT_S };
	int rc;

	if (args_at_most_one(ctx, args, "print until-gate") < 0 ||
	    args_at_most_one(ctx, args, "format until-gate") < 0 ||
	    read_limit(&drive.most_sessions, ctx, args, "max-sessions") < 0 ||
	    read_limit(&drive.timeout_s, ctx, args, "timeout") < 0)
		return -1;
	if (!prints && getenv(UNATTENDED_VARIABLE))
		return refuse(
			ctx,
			"this is a session that git-loop has started; do its assignment, and end it");
	if (command_open(&work.project, ctx, args) < 0 ||
	    repo_require_work_tree(ctx, work.project.snapshot->repo) < 0)
		return -1;
	if (detaches)
		rc = work_find_detached(&work, command_item(args),
					prints ? LEAVE_WORKTREE : CATCH_UP_WORKTREE);
	else
		rc = work_find_here(&work, command_item(args));
	if (rc < 0 || work_warn_of_other_copy(&work) < 0)
		return -1;
	if (prints)
		return str_eq(args_get(args, "format"), "json") ? print_json(&work) : print(&work);
	if (detaches)
		return detach(&work, drives ? &drive : NULL);
	return drives ? drive_here(&work, &drive) : start_here(&work);
}

const struct command work_command = {
	.name = "git loop-work",
	.summary = "Start an agent on the item's next step, or on all up to the next gate.",
	.usage = "[<id>] [<options>]",
	.options = { options, repo_options },
	.max_operands = 1,
	.run = run,
};
