/* git loop-verify */
#include "common/base/limits.h"
#include "graph/change/uncommitted.h"
#include "graph/cmd/run-output.h"
#include "graph/cmd/writing.h"
#include "graph/verify/all.h"
#include "graph/verify/verification.h"

static const struct option options[] = {
	{ .name = "all",
	  .help = "run the proof of every requirement in force, and record nothing" },
	{ .name = "dry-run", .help = "show what would run" },
	{ .name = "only", .arg = "<row>", .many = true, .help = "run only that row's activities" },
	{ .name = "stale",
	  .help = "run only what has no pass on this code and these requirements" },
	{ .name = "red", .help = "run without the item's code, and expect failure" },
	{ .name = "task", .arg = "<n>", .help = "run that task's tests, and tick it if they pass" },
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

/* Standard output has only what would run. */
static int show(const struct verification *verification, const struct test_run *run)
{
	struct ctx *ctx = verification->session->ctx;

	if (run->digest && !run->procedure.steps.n &&
	    cli_say(ctx, "%s: (%s)", run->name, verification_by_hand(verification, run)) < 0)
		return -1;
	VEC_EACH (step, &run->procedure.steps)
		if (cli_say(ctx, "%s: %s", run->name, step->text) < 0)
			return -1;
	VEC_EACH (why, &run->procedure.unrun)
		cli_warn("%s: not run: %s", run->name, *why);
	return 0;
}

static int dry_run(const struct verification *verification)
{
	struct item *item = &verification->session->item;

	if (verification->plan && verification_require_approval(verification->session) < 0)
		cli_warn("%s", item->ctx->error);
	if (show(verification, &verification->bring_up) < 0)
		return -1;
	VEC_EACH (run, &verification->runs)
		if (show(verification, run) < 0)
			return -1;
	return show(verification, &verification->tear_down);
}

static int execute(struct verification *verification, uint32_t timeout_s, enum run_format format)
{
	struct session *session = verification->session;
	struct ctx *ctx = session->ctx;
	struct run_listener *output = run_output_open(ctx, format);
	struct runner *runner =
		verification_open_runner(verification, session->repo, timeout_s, output);

	if (format == RUN_TAP && cli_say(ctx, "TAP version 13") < 0)
		return -1;
	if ((verification->is_red ? verification_execute_red(verification, runner)
				  : verification_execute(verification, runner)) < 0)
		return -1;
	return format == RUN_TAP ? cli_say(ctx, "1..%zu", run_output_count(output)) : 0;
}

static int verify(struct verification *verification, const struct args *args, uint32_t timeout_s)
{
	const bool writes = !args_get(args, "no-write"), by_hand = verification->hand_outcome;
	const enum run_format format =
		str_eq(args_get(args, "format"), "tap") ? RUN_TAP : RUN_TABLE;
	struct session *session = verification->session;

	if (verification->plan && verification_require_approval(session) < 0)
		return -1;
	if (!by_hand &&
	    uncommitted_refuse(&session->item, writes ? MUST_BE_COMMITTED : MAY_BE_UNTRACKED,
			       session->listener) < 0)
		return -1;
	if (writes && verification_prepare_writing(verification) < 0)
		return -1;
	if (verification->is_red && verification_note_code(verification) < 0)
		return -1;
	if (!by_hand && execute(verification, timeout_s, format) < 0)
		return -1;
	if (writes &&
	    (verification_record(verification) < 0 ||
	     writing_finish(session, format == RUN_TAP ? FINISH_SILENT : FINISH_USUAL) < 0))
		return -1;
	if (shell_interruption())
		return 128 + shell_interruption();
	return verification_passed(verification) ? EXIT_FINE : EXIT_REFUSED;
}

static int sum_up(struct ctx *ctx, const struct all_proofs *all, const struct run_listener *output,
		  enum run_format format)
{
	size_t passed = 0, broken = 0;

	VEC_EACH (run, &all->runs) {
		passed += str_eq(run->outcome, OUTCOME_PASS);
		broken += str_eq(run->outcome, OUTCOME_FAIL);
	}
	if ((format == RUN_TAP && cli_say(ctx, "1..%zu", run_output_count(output)) < 0) ||
	    cli_say(ctx,
		    "%s%s in force: %zu proved, %zu broken, %zu not run, %zu without a command to run again",
		    format == RUN_TAP ? "# " : "",
		    counted(ctx, all->runs.n + all->without_command, "requirement"), passed, broken,
		    all->runs.n - passed - broken, all->without_command) < 0 ||
	    (broken && format == RUN_TABLE &&
	     cli_say(ctx,
		     "next: git loop-new <id>  # an item that mends the code, proves the requirement anew, or supersedes it") <
		     0))
		return -1;
	if (shell_interruption())
		return 128 + shell_interruption();
	return broken ? EXIT_REFUSED : EXIT_FINE;
}

static int verify_all(struct session *session, const struct args *args, uint32_t timeout_s)
{
	const enum run_format format =
		str_eq(args_get(args, "format"), "tap") ? RUN_TAP : RUN_TABLE;
	struct ctx *ctx = session->ctx;
	struct all_proofs all;
	struct runner *runner;

	VEC_EACH (option, args)
		if (!str_is_listed(option->name, "all format timeout dry-run no-write repo"))
			return fail(ctx, "--%s does not go with --all", option->name);
	if (args->operands.n)
		return fail(ctx, "--all is about every work item, so name none");
	if (session_read(session) < 0 || all_proofs_choose(&all, ctx, &session->project) < 0)
		return -1;
	for (size_t i = 0; args_get(args, "dry-run") && i < all.runs.n; i++)
		if (cli_say(ctx, "%s: %s", all.runs.v[i].name,
			    test_run_command(ctx, &all.runs.v[i])) < 0)
			return -1;
	if (args_get(args, "dry-run"))
		return 0;
	runner = runner_open(ctx, session->repo, timeout_s, run_output_open(ctx, format));
	runner->severities = session->project.policy->severities;
	runner->tells_proofs = true;
	if (format == RUN_TAP && cli_say(ctx, "TAP version 13") < 0)
		return -1;
	VEC_EACH (run, &all.runs)
		if (run->outcome && proof_tell(runner, run) < 0)
			return -1;
	return proofs_run(runner, &all.runs, NULL) < 0
		       ? -1
		       : sum_up(ctx, &all, runner->listener, format);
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
	if (args_at_most_one(ctx, args, "manual only task") < 0 ||
	    args_at_most_one(ctx, args, "manual stale red task") < 0 ||
	    args_at_most_one(ctx, args, "manual format") < 0 ||
	    args_at_most_one(ctx, args, "manual dry-run") < 0)
		return -1;
	return args_at_most_one(ctx, args, "manual no-write");
}

static int run_command(struct ctx *ctx, const struct args *args)
{
	const bool is_dry = args_get(args, "dry-run");
	struct session session;
	struct verification verification = {
		.session = &session,
		.rows = args_all(ctx, args, args_get(args, "manual") ? "manual" : "only"),
		.task = args_get(args, "task"),
		.only_stale = args_get(args, "stale"),
		.is_red = args_get(args, "red"),
		.hand_outcome = args_get(args, "outcome"),
		.hand_evidence = args_get(args, "evidence")
	};
	uint64_t timeout_s;
	struct repo *repo;

	if (check_usage(&timeout_s, ctx, args) < 0 || source_open_repo(&repo, ctx, args) < 0 ||
	    session_open(&session, ctx, repo, &cli_listener) < 0)
		return -1;
	if (args_get(args, "all"))
		return verify_all(&session, args, (uint32_t)timeout_s);
	if (!is_dry && verification_recover(&session) < 0)
		return -1;
	if (session_judge(&session, command_item(args)) < 0 ||
	    verification_choose(&verification) < 0)
		return -1;
	if (!verification.runs.n && !(verification.plan && is_dry))
		return verification_refuse_empty(&verification);
	if (verification.only_stale && verification_keep_stale(&verification) < 0)
		return -1;
	if (verification.only_stale && !verification.runs.n)
		return cli_say(ctx, str_eq(args_get(args, "format"), "tap")
					    ? "1..0 # SKIP nothing is stale"
					    : "nothing is stale");
	return is_dry ? dry_run(&verification) : verify(&verification, args, (uint32_t)timeout_s);
}

const struct command verify_command = {
	.name = "git loop-verify",
	.summary = "Run the testing plan, and record how it went.",
	.usage = "[<id> | --all] [<options>]",
	.options = { options, repo_options },
	.max_operands = 1,
	.run = run_command,
};
