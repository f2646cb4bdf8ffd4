/* git loop-advance */
#include "graph/edit/advance.h"
#include "graph/cmd/run-output.h"
#include "graph/cmd/writing.h"

static const struct option options[] = {
	{ .name = "resubmit", .help = "hand the item back to the gate that requested changes" },
	{ 0 },
};

static int run_tests(struct record *record, void *data)
{
	const struct session *session = data;
	struct shell_step step = { record->command, NULL };
	struct test_run tests = { .name = "Tests",
				  .procedure.steps = { &step, 1, 0 },
				  .is_test = true };
	struct runner *runner = runner_open(session->ctx, session->repo, DEFAULT_TIMEOUT_S,
					    run_output_open(session->ctx, RUN_TABLE));

	runner->severities = session->project.policy->severities;
	if (runner_run(runner, &tests) < 0)
		return -1;
	record->outcome = tests.outcome;
	record->run = tests.facts;
	return 0;
}

static int run(struct ctx *ctx, const struct args *args)
{
	struct session session;
	struct advance advance = { .session = &session,
				   .item = command_item(args),
				   .resubmit = args_get(args, "resubmit"),
				   .run_tests = run_tests,
				   .data = &session };

	if (writing_open(&session, ctx, args) < 0 || advance_item(&advance) < 0 ||
	    writing_finish(&session, FINISH_USUAL) < 0)
		return -1;
	return advance.tests_failed ? EXIT_REFUSED : EXIT_FINE;
}

const struct command advance_command = {
	.name = "git loop-advance",
	.summary = "Lock what is finished, and start what comes next.",
	.usage = "[<id>] [<options>]",
	.options = { options, repo_options },
	.max_operands = 1,
	.run = run,
};
