#include "graph/verify/runner.h"

#include "common/record/record.h"

static void pass_on_progress(void *data, uint64_t elapsed_ms)
{
	const struct runner *runner = data;

	runner->listener->running(runner->listener, runner->current, elapsed_ms);
}

struct runner *runner_open(struct ctx *ctx, const struct repo *repo, uint32_t timeout_s,
			   struct run_listener *listener)
{
	struct runner *runner = NEW(ctx, struct runner);
	struct process model = repo_process(ctx, repo);

	model.dir = repo->work_tree;
	*runner = (struct runner){ .ctx = ctx,
				   .shell = shell_open(ctx, &model, timeout_s),
				   .listener = listener };
	runner->shell->data = runner;
	runner->shell->progress = listener->running ? pass_on_progress : NULL;
	return runner;
}

bool test_run_is_in_plan(const struct test_run *run)
{
	return run->digest || str_eq(run->name, BRING_UP);
}

const char *test_run_command(struct ctx *ctx, const struct test_run *run)
{
	return strings_join(ctx, &run->commands, " && ");
}

static int execute(const struct execution **out, struct runner *runner, const char *command)
{
	const bool is_activity = runner->current->digest;
	struct execution *execution = is_activity ? map_get(&runner->done, command) : NULL;

	if (!execution) {
		execution = NEW(runner->ctx, struct execution);
		if (shell_run(execution, runner->shell, command) < 0)
			return -1;
		if (is_activity)
			map_put(runner->ctx, &runner->done, command, execution);
	}
	*out = execution;
	return 0;
}

int runner_run(struct runner *runner, struct test_run *run)
{
	struct ctx *ctx = runner->ctx;
	struct buf output = BUF(ctx);
	bool interrupted = false;

	runner->current = run;
	run->detail = "";
	for (size_t i = 0; i < run->commands.n && (run->is_tear_down || !*run->detail); i++) {
		const char *command = run->commands.v[i];
		const struct execution *execution;

		if (execute(&execution, runner, command) < 0)
			return -1;
		buf_printf(&output, "$ %s\n%s%s",
			   redact(ctx, &runner->shell->redactor, span_of(command)),
			   execution->output,
			   *execution->output && !str_ends(execution->output, "\n") ? "\n" : "");
		interrupted |= execution->interrupted;
		if (execution->interrupted)
			run->detail = "interrupted";
		else if (execution->timed_out)
			run->detail = ctx_format(ctx, "timed out after %u s",
						 (unsigned)runner->shell->timeout_s);
		else if (execution->status)
			run->detail = ctx_format(ctx, "exit status %d", execution->status);
	}
	run->output = buf_text(&output);
	if (!interrupted)
		run->outcome = *run->detail ? OUTCOME_FAIL : OUTCOME_PASS;
	return runner->listener->finished(
		runner->listener, run,
		redact(ctx, &runner->shell->redactor, span_of(test_run_command(ctx, run))));
}
