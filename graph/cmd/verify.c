/* git loop-verify */
#include <stdlib.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/plan/commands.h"
#include "common/spec/writer.h"
#include "graph/edit/session.h"
#include "graph/judge/advice.h"
#include "graph/push/patch-ids.h"
#include "graph/verify/evidence.h"
#include "graph/verify/write-results.h"

static const struct option options[] = {
	{ .name = "dry-run", .help = "show what would run" },
	{ .name = "only", .arg = "<row>", .many = true, .help = "run only that row's activities" },
	{ .name = "no-write", .help = "run everything and record nothing, as for CI" },
	{ .name = "timeout",
	  .arg = "<seconds>",
	  .help = "for each command; " AS_TEXT(DEFAULT_TIMEOUT_S) " by default" },
	{ .name = "manual", .arg = "<row>", .help = "record an activity that was done by hand" },
	{ .name = "outcome",
	  .arg = "<outcome>",
	  .choices = "pass|fail",
	  .help = "how that went: pass or fail" },
	{ .name = "evidence",
	  .arg = "<file>",
	  .help = "what shows it; it is copied into the item" },
	{ .name = "format", .arg = "<format>", .choices = "table|tap", .help = "table or tap" },
	{ 0 },
};

#define TESTS "Tests"

struct verification {
	struct session session;
	const struct args *args;
	struct artifact *plan; /* NULL if there is none */
	struct strings credentials;
	struct test_run bring_up, tear_down;
	struct test_runs runs; /* the activities, then the test commands */
	struct record code;    /* only its lists of code */
};

static bool is_wanted(const struct activity *activity, const char *row)
{
	VEC_EACH (id, &activity->ids)
		if (str_ieq(*id, row))
			return true;
	return str_ieq(activity->name, row);
}

/* A row stands for each of its activities. By hand, it stands for one: the likeliest. */
static int choose_activities(struct verification *verification, const struct plan *plan,
			     const struct strings *rows)
{
	struct item *item = &verification->session.item;
	const bool manual = args_get(verification->args, "manual");
	struct strings names = { 0 }, found = { 0 };

	if (plan_check_size(item->ctx, plan) < 0)
		return -1;
	VEC_EACH (activity, &plan->activities) {
		const struct test_run run = {
			.name = activity->name,
			.commands = commands_of_activity(&item->files, plan, activity),
			.digest = plan_activity_digest(item->ctx, plan, activity)
		};
		bool wanted = !rows->n;

		strings_add(item->ctx, &names, activity->name);
		VEC_EACH (row, rows) {
			wanted |= is_wanted(activity, *row);
			if (is_wanted(activity, *row))
				strings_add(item->ctx, &found, *row);
		}
		if (wanted && manual && verification->runs.n && str_ieq(activity->name, rows->v[0]))
			verification->runs.n = 0;
		if (wanted && !(manual && verification->runs.n))
			VEC_PUSH(item->ctx, &verification->runs, run);
	}
	VEC_EACH (row, rows)
		if (!strings_have(&found, *row))
			return fail(item->ctx, "%s has no activity '%s'; it has: %s",
				    plan->artifact->entry.path, *row,
				    names.n ? strings_join(item->ctx, &names, "; ") : "none");
	return 0;
}

static int choose_runs(struct verification *verification)
{
	struct item *item = &verification->session.item;
	const struct strings rows =
		args_all(item->ctx, verification->args,
			 args_get(verification->args, "manual") ? "manual" : "only");
	struct strings tests = { 0 };
	const char *name = TESTS;

	if (item_artifact(&verification->plan, item, item->graph->roles.plan) < 0)
		return -1;
	if (verification->plan && !verification->plan->doc)
		return refuse(item->ctx, "%s:1: %s", verification->plan->entry.path,
			      verification->plan->problem ? verification->plan->problem
							  : "it has a merge conflict");
	if (verification->plan) {
		const struct plan *plan = plan_read(&item->files, verification->plan);
		const struct environment environment = commands_of_environment(&item->files, plan);

		verification->bring_up =
			(struct test_run){ .name = BRING_UP, .commands = environment.bring_up };
		verification->tear_down =
			(struct test_run){ .name = "Tear-down", .commands = environment.tear_down };
		verification->credentials = environment.credentials;
		VEC_EACH (step, &environment.by_hand)
			cli_tell(
				"warning",
				ctx_format(
					item->ctx,
					"the plan's %s cannot be run as it is written, and is left to you",
					*step));
		if (!plan->activities.n)
			cli_tell("warning",
				 ctx_format(item->ctx,
					    "%s has no boxes under 'Verification activities'",
					    verification->plan->entry.path));
		if (choose_activities(verification, plan, &rows) < 0)
			return -1;
	}
	for (int32_t index = 0; !rows.n && index < (int32_t)item->graph->nodes.n; index++)
		if (runner_test_command(item, index))
			strings_add_once(item->ctx, &tests, runner_test_command(item, index));
	VEC_EACH (run, &verification->runs)
		if (str_ieq(run->name, TESTS))
			name = "testCommand"; /* each needs a section of its own in the evidence */
	for (size_t i = 0; i < tests.n; i++)
		VEC_PUSH(item->ctx, &verification->runs,
			 (struct test_run){
				 .name = i ? ctx_format(item->ctx, "%s (%zu)", name, i + 1) : name,
				 .commands = { &tests.v[i], 1, 0 } });
	if (verification->runs.n || (verification->plan && args_get(verification->args, "dry-run")))
		return 0;
	ctx_set_error(item->ctx, true, "'%s' has nothing to verify: %s", item->id,
		      verification->plan
			      ? "its plan lists no 'Verification activities'"
			      : "it has no testing plan, and no test command is declared");
	return with_hint(item->ctx,
			 "%sset 'testCommand' in " POLICY_PATH
			 "\ngit loop-check %s  # what the item needs now",
			 verification->plan ? "list them there as '- [ ] T1: `<command>`', or "
					    : "",
			 item->id);
}

/* A plan is executable content. */
static int require_approval(struct item *item)
{
	const int32_t producer = graph_producer(item->graph, item->graph->roles.plan);
	struct strings advice;
	int32_t gate = NO_NODE;

	for (int32_t index = producer + 1; index < (int32_t)item->graph->nodes.n; index++) {
		const struct verdict *verdict = &item->report.verdicts.v[index];

		if (item->graph->nodes.v[index].gate != GATE_REVIEW)
			continue;
		if (item->decided[index].review == REVIEW_APPROVED ||
		    (gate == NO_NODE && verdict->status == STATUS_SKIP && verdict->by))
			return 0;
		gate = gate == NO_NODE ? index : gate;
	}
	advice = advice_for(item, item->position);
	ctx_set_error(item->ctx, true, "the plan of '%s' is not run: %s", item->id,
		      gate == NO_NODE ? "the graph has no gate that approves it"
		      : item->decided[gate].review == REVIEW_LAPSED
			      ? "its approval has lapsed, since the specs have changed"
			      : "no approval of it stands");
	return with_hint(item->ctx, "%s",
			 advice.n
				 ? strings_join(item->ctx, &advice, "\n")
				 : ctx_format(item->ctx, "git loop-review %s --approve", item->id));
}

static const char *by_hand(struct ctx *ctx, const struct item *item, const struct test_run *run)
{
	return ctx_format(ctx, "no command; record it with: %s", advice_by_hand(item, run->name));
}

static int show(struct item *item, const struct test_run *run)
{
	VEC_EACH (command, &run->commands)
		if (cli_say(item->ctx, "%s: %s", run->name, *command) < 0)
			return -1;
	return run->commands.n || !run->digest
		       ? 0
		       : cli_say(item->ctx, "%s: (%s)", run->name, by_hand(item->ctx, item, run));
}

static int dry_run(struct verification *verification)
{
	struct item *item = &verification->session.item;

	if (verification->plan && require_approval(item) < 0)
		cli_tell("warning", item->ctx->error);
	if (show(item, &verification->bring_up) < 0)
		return -1;
	VEC_EACH (run, &verification->runs)
		if (show(item, run) < 0)
			return -1;
	return show(item, &verification->tear_down);
}

static int run_all(struct verification *verification, struct runner *runner)
{
	bool up;

	if (verification->bring_up.commands.n &&
	    runner_try(runner, &verification->bring_up, false) < 0)
		return -1;
	up = !verification->bring_up.commands.n ||
	     str_eq(verification->bring_up.outcome, OUTCOME_PASS);
	VEC_EACH (run, &verification->runs) {
		const char *why = shell_interruption() ? "interrupted"
				  : !up                ? "bring-up failed"
				  : !run->commands.n
					  ? by_hand(runner->ctx, &verification->session.item, run)
					  : NULL;

		if ((why ? runner_skip(runner, run, why) : runner_try(runner, run, false)) < 0)
			return -1;
	}
	return 0;
}

static int execute(struct verification *verification, uint32_t timeout_s, bool tap)
{
	struct ctx *ctx = verification->session.ctx;
	struct runner runner;
	int rc;

	runner_open(&runner, ctx, verification->session.repo, timeout_s, tap);
	VEC_EACH (name, &verification->credentials)
		redactor_add(&runner.shell->redactor, ctx, getenv(*name));
	if (tap && cli_say(ctx, "TAP version 13") < 0)
		return -1;
	rc = run_all(verification, &runner);
	if ((verification->tear_down.commands.n &&
	     runner_try(&runner, &verification->tear_down, true) < 0) ||
	    rc < 0)
		return -1;
	return tap ? cli_say(ctx, "1..%zu", runner.count) : 0;
}

static int enter(struct verification *verification, const struct test_run *run)
{
	struct item *item = &verification->session.item;
	const bool planned = run->digest || run == &verification->bring_up;

	if (!run->outcome || ledger_enter(item, &verification->session.who, run) < 0)
		return run->outcome ? -1 : 0;
	for (int32_t index = 0; index < (int32_t)item->graph->nodes.n; index++) {
		struct record record = verification->code;

		record.kind = RECORD_RUN;
		record.node = item->graph->nodes.v[index].id;
		record.outcome = run->outcome;
		record.command = run->commands.n ? test_run_command(item->ctx, run) : NULL;
		record.row = planned ? run->name : NULL;
		record.digest = run->digest;
		record.reason = !run->commands.n
					? ctx_format(item->ctx, "by hand; see %s", run->evidence)
				: *run->detail ? run->detail
					       : NULL;
		if ((planned ? index == graph_verifier(item->graph)
			     : run != &verification->tear_down &&
				       str_eq(record.command, runner_test_command(item, index))) &&
		    edit_record(item, &verification->session.who, &record) < 0)
			return -1;
	}
	return 0;
}

/* The commands may have run for long, and no lock was held meanwhile. */
static int write_down(struct verification *verification)
{
	struct session *session = &verification->session;
	const char *digest = verification->plan ? verification->plan->digest : NULL;
	struct artifact *plan;

	if (session_judge(session, verification->args, true) < 0 ||
	    item_artifact(&plan, &session->item, session->item.graph->roles.plan) < 0)
		return -1;
	if (digest && !(plan && str_eq(plan->digest, digest)))
		return refuse(session->ctx,
			      "the plan changed while it ran, so nothing was recorded");
	if ((args_get(verification->args, "manual") &&
	     evidence_take_file(verification->runs.v, &session->item,
				args_get(verification->args, "evidence"),
				&verification->credentials) < 0) ||
	    enter(verification, &verification->bring_up) < 0)
		return -1;
	VEC_EACH (run, &verification->runs)
		if (evidence_take_report(run, &session->item) < 0 || enter(verification, run) < 0)
			return -1;
	if (enter(verification, &verification->tear_down) < 0)
		return -1;
	session->silent = str_eq(args_get(verification->args, "format"), "tap");
	return session_finish(session);
}

/* Better now than after an hour of tests. */
static int require_writable(struct verification *verification)
{
	struct item *item = &verification->session.item;
	struct artifact *evidence;

	if (item_files_read(&evidence, &item->files,
			    path_join(item->ctx, item->dir, EVIDENCE_FILE)) < 0 ||
	    (verification->plan && writer_require_staged(&item->files, verification->plan) < 0) ||
	    writer_require_staged(&item->files, evidence) < 0 ||
	    identity_load(&verification->session.who, item->ctx) < 0)
		return -1;
	return code_list(&verification->code, item);
}

static int status_of_run(const struct verification *verification)
{
	bool failed = str_eq(verification->bring_up.outcome, OUTCOME_FAIL), ran = false;

	VEC_EACH (run, &verification->runs) {
		failed |= str_eq(run->outcome, OUTCOME_FAIL);
		ran |= run->outcome != NULL;
	}
	if (shell_interruption())
		return 128 + shell_interruption();
	return failed || !ran ? EXIT_REFUSED : EXIT_FINE;
}

static int check_usage(uint64_t *timeout_s, struct ctx *ctx, const struct args *args)
{
	const char *timeout = args_get(args, "timeout");

	*timeout_s = DEFAULT_TIMEOUT_S;
	if (timeout && (!str_to_number(timeout_s, timeout, 1000000) || !*timeout_s))
		return fail(ctx, "--timeout takes a whole number of seconds, at least 1");
	if (!args_get(args, "manual") != !args_get(args, "outcome") ||
	    !args_get(args, "manual") != !args_get(args, "evidence"))
		return fail(
			ctx,
			"--manual <row>, --outcome pass|fail and --evidence <file> go together");
	if (args_at_most_one(ctx, args, "manual only") < 0 ||
	    args_at_most_one(ctx, args, "manual format") < 0)
		return -1;
	return args_at_most_one(ctx, args, "manual dry-run") < 0
		       ? -1
		       : args_at_most_one(ctx, args, "manual no-write");
}

static int run_command(struct ctx *ctx, const struct args *args)
{
	const bool write = !args_get(args, "no-write"), manual = args_get(args, "manual");
	struct verification verification = { .session.ctx = ctx, .args = args };
	struct item *item = &verification.session.item;
	uint64_t timeout_s;

	if (check_usage(&timeout_s, ctx, args) < 0 ||
	    source_open_repo(&verification.session.repo, ctx, args) < 0)
		return -1;
	if (repo_require_work_tree(ctx, verification.session.repo) < 0)
		return -1;
	if (session_judge(&verification.session, args, false) < 0 || choose_runs(&verification) < 0)
		return -1;
	if (args_get(args, "dry-run"))
		return dry_run(&verification);
	if ((verification.plan && require_approval(item) < 0) ||
	    (!manual && runner_require_committed(item, false) < 0) ||
	    (write && require_writable(&verification) < 0))
		return -1;
	if (manual) {
		verification.runs.v[0].commands.n = 0;
		verification.runs.v[0].outcome = args_get(args, "outcome");
		verification.runs.v[0].detail = "";
	}
	if ((!manual && execute(&verification, (uint32_t)timeout_s,
				str_eq(args_get(args, "format"), "tap")) < 0) ||
	    (write && write_down(&verification) < 0))
		return -1;
	return status_of_run(&verification);
}

const struct command verify_command = {
	.name = "git loop-verify",
	.summary = "Run the testing plan, and record how it went.",
	.usage = "[<id>] [<options>]",
	.options = { options, repo_options },
	.max_operands = 1,
	.run = run_command,
};
