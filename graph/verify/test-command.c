#include "graph/verify/test-command.h"

struct test_context {
	const struct session *session;
	struct run_listener *listener;
};

static int run_tests(struct record *record, void *data)
{
	const struct test_context *context = data;
	const struct session *session = context->session;
	struct shell_step step = { record->command, NULL };
	struct test_run tests = { .name = "Tests",
				  .procedure.steps = { &step, 1, 0 },
				  .is_test = true };
	struct runner *runner =
		runner_open(session->ctx, session->repo, DEFAULT_TIMEOUT_S, context->listener);

	runner->severities = session->project.policy->severities;
	if (runner_run(runner, &tests) < 0)
		return -1;
	record->outcome = tests.outcome;
	record->reason = tests.detail;
	record->run = tests.facts;
	return 0;
}

int advance_with_tests(struct advance *advance, struct run_listener *listener)
{
	struct test_context *context = NEW(advance->session->ctx, struct test_context);

	*context = (struct test_context){ advance->session, listener };
	advance->run_tests = run_tests;
	advance->data = context;
	return advance_item(advance);
}
