#include "graph/verify/runner.h"

#include <stdlib.h>

#include "common/git/work-tree.h"
#include "common/record/record.h"
#include "graph/verify/script.h"
#include "graph/verify/weigh.h"

/* What one command did. */
struct step_result {
	struct execution execution;
	struct test_report report;
	struct closing_count closing;
	struct run_facts coverage;
};

static void pass_on_progress(void *data, uint64_t elapsed_ms)
{
	const struct runner *runner = data;

	runner->listener->running(runner->listener, runner->current, elapsed_ms);
}

static void pass_on_output(void *data, struct span output)
{
	const struct runner *runner = data;

	if (runner->reader)
		output_reader_feed(runner->reader, output);
}

/* After "pip install -e", Python would import the user's work tree from any other too. */
static void prefer_own_code(struct process *model, struct ctx *ctx, const char *top)
{
	const char *given = getenv("PYTHONPATH");

	strings_add(ctx, &model->env,
		    ctx_format(ctx, "PYTHONPATH=%s/src:%s%s%s", top, top, given ? ":" : "",
			       given ? given : ""));
}

struct runner *runner_open(struct ctx *ctx, struct repo *repo, uint32_t timeout_s,
			   struct run_listener *listener)
{
	struct runner *runner = NEW(ctx, struct runner);
	struct process model = repo_plain_process(ctx, repo);

	if (repo->is_scratch)
		prefer_own_code(&model, ctx, repo->work_tree);
	*runner = (struct runner){ .ctx = ctx,
				   .shell = shell_open(ctx, &model, timeout_s),
				   .listener = listener,
				   .reports = { .ctx = ctx, .repo = repo } };
	runner->shell->data = runner;
	runner->shell->read = pass_on_output;
	runner->shell->progress = listener->running ? pass_on_progress : NULL;
	return runner;
}

bool test_run_is_in_plan(const struct test_run *run)
{
	return !run->shipped && (run->digest || str_eq(run->name, BRING_UP));
}

const char *test_run_command(struct ctx *ctx, const struct test_run *run)
{
	struct buf text = BUF(ctx);

	VEC_EACH (step, &run->procedure.steps)
		buf_printf(&text, "%s%s", text.n ? " && " : "", step->text);
	return buf_text(&text);
}

static bool test_counts_equal(struct test_counts a, struct test_counts b)
{
	return a.passed == b.passed && a.failed == b.failed && a.skipped == b.skipped;
}

static int run_step(struct step_result *out, struct runner *runner, const struct shell_step *step)
{
	/* With "!", failing tests are what is wanted. */
	const bool reads_tests =
		runner->current->is_test && (step->shell || !str_after(step->text, "! "));
	const char *text = step->text;
	struct test_report printed = { 0 };
	struct retries retries;

	runner->reader = NULL;
	if (step->shell && script_make_strict(&text, runner->ctx, step) < 0)
		return -1;
	if (reads_tests && (output_reader_open(&runner->reader, runner->ctx) < 0 ||
			    report_files_note(&runner->reports) < 0))
		return -1;
	if (shell_run(&out->execution, runner->shell, step->shell ? step->shell : "sh", text) < 0)
		return -1;
	if (!reads_tests || out->execution.interrupted)
		return 0;
	out->closing = output_reader_finish(&printed, runner->reader);
	retries = (struct retries){ !out->execution.status, out->closing.has_rerun };
	if (report_files_read(&out->report, &out->coverage, &runner->reports, retries) < 0)
		return -1;
	/* A runner that prints TAP and writes a report lists each test in both. */
	if (printed.tests.n &&
	    test_counts_equal(test_report_count(&printed), test_report_count(&out->report)))
		printed.tests.n = 0;
	test_report_add(&out->report, runner->ctx, &printed);
	return 0;
}

/* Only activities whose commands are all the same share what came of them. */
static int run_step_once(const struct step_result **out, struct runner *runner, size_t index)
{
	const struct test_run *run = runner->current;
	const char *key = ctx_format(runner->ctx, "%zu/%zu %s %s", index, run->procedure.steps.n,
				     strings_join(runner->ctx, &runner->reports.globs, " "),
				     test_run_command(runner->ctx, run));
	struct step_result *result = run->digest ? map_get(&runner->done, key) : NULL;

	if (!result) {
		result = NEW(runner->ctx, struct step_result);
		if (run_step(result, runner, &run->procedure.steps.v[index]) < 0)
			return -1;
		if (run->digest)
			map_put(runner->ctx, &runner->done, key, result);
	}
	*out = result;
	return 0;
}

/* NULL if it ended well. */
static const char *failure_of(const struct runner *runner, const struct execution *execution)
{
	if (execution->interrupted)
		return "interrupted";
	if (execution->timed_out)
		return ctx_format(runner->ctx, "timed out after %u s",
				  (unsigned)runner->shell->timeout_s);
	return execution->status ? ctx_format(runner->ctx, "exit status %d", execution->status)
				 : NULL;
}

static void add_coverage(struct test_run *run, struct ctx *ctx, const struct run_facts *coverage)
{
	VEC_EACH (file, &coverage->uncovered)
		VEC_PUSH(ctx, &run->facts.uncovered, *file);
	if (!coverage->coverage_note)
		return;
	run->facts.coverage_note = coverage->coverage_note;
	strings_add(ctx, &run->remarks, coverage->coverage_note);
}

int runner_execute(struct runner *runner, struct test_run *run)
{
	struct run_result all = { 0 };
	struct ctx *ctx = runner->ctx;
	struct buf output = BUF(ctx);
	bool interrupted = false;

	runner->current = run;
	for (size_t i = 0; i < run->procedure.steps.n && (run->is_tear_down || !all.failure); i++) {
		const struct shell_step *step = &run->procedure.steps.v[i];
		const struct step_result *result;
		const char *printed, *failure;

		if (run_step_once(&result, runner, i) < 0)
			return -1;
		printed = result->execution.output;
		buf_printf(&output, "$ %s\n%s%s",
			   redact(ctx, &runner->shell->redactor, span_of(step->text)), printed,
			   *printed && !str_ends(printed, "\n") ? "\n" : "");
		interrupted |= result->execution.interrupted;
		failure = failure_of(runner, &result->execution);
		all.failure = failure ? failure : all.failure;
		test_report_add(&all.report, ctx, &result->report);
		add_coverage(run, ctx, &result->coverage);
		all.closing.known |= result->closing.known;
		all.closing.failed |= result->closing.failed;
		all.closing.has_more |= result->closing.has_more;
		all.closing.has_rerun |= result->closing.has_rerun;
		all.closing.skipped += result->closing.skipped;
		all.closing.passed += result->closing.passed;
		test_counts_add(&all.closing.qa, result->closing.qa);
	}
	all.expects_report = report_files_expect_tests(&runner->reports);
	run->output = buf_text(&output);
	run->detail = "interrupted";
	all.place = (struct run_place){ runner->reports.repo->work_tree,
					.command = test_run_command(ctx, run) };
	if (!interrupted && (run->cited.n || all.report.tests.n) &&
	    files_list(&all.place.tracked, ctx, runner->reports.repo, FILES_TRACKED, &STRINGS("")) <
		    0)
		return -1;
	if (!interrupted)
		weigh_run(run, runner, &all);
	if (!interrupted && all.report.tests.n && !run->shipped)
		VEC_PUSH(ctx, &runner->reported,
			 memcpy(NEW(ctx, struct run_result), &all, sizeof(all)));
	return 0;
}

int runner_tell(struct runner *runner, const struct test_run *run)
{
	const char *command = test_run_command(runner->ctx, run);

	return runner->listener->finished(
		runner->listener, run,
		redact(runner->ctx, &runner->shell->redactor, span_of(command)));
}

int runner_run(struct runner *runner, struct test_run *run)
{
	return runner_execute(runner, run) < 0 ? -1 : runner_tell(runner, run);
}
