#include "graph/verify/weigh.h"

#include "common/record/record.h"
#include "common/text/utf8.h"

#define MOST_TESTS_NAMED 20

struct weighing {
	struct ctx *ctx;
	struct test_run *run;
	const struct runner *runner;
	const struct run_result *result;
	const char *failure;
};

static const char *redacted(const struct weighing *weighing, const char *text)
{
	return redact(weighing->ctx, &weighing->runner->shell->redactor, span_of(text));
}

static void remark(struct weighing *weighing, const char *text)
{
	if (weighing->run->remarks.n < MOST_TESTS_NAMED)
		strings_add(weighing->ctx, &weighing->run->remarks, redacted(weighing, text));
}

static void fail_for(struct weighing *weighing, const char *failure)
{
	if (!weighing->failure)
		weighing->failure = failure;
}

/* A run without the item's code is red only if it really fails. */
static void breach(struct weighing *weighing, enum rule rule, const char *failure, const char *text)
{
	const enum severity severity = weighing->runner->severities[rule];

	if (severity == SEVERITY_OFF || weighing->run->facts.red)
		return;
	remark(weighing, ctx_format(weighing->ctx, "%s [%s]", text, rule_table[rule].name));
	if (severity == SEVERITY_ERROR)
		fail_for(weighing, failure);
}

static void weigh_report(struct weighing *weighing)
{
	const struct test_report *report = &weighing->result->report;

	VEC_EACH (problem, &report->problems) {
		remark(weighing, *problem);
		fail_for(weighing, "a bad report");
	}
	VEC_EACH (test, &report->tests) {
		if (!str_eq(test->outcome, TEST_FAILED))
			continue;
		if (!weighing->run->facts.red)
			remark(weighing,
			       ctx_format(weighing->ctx, "'%s' failed",
					  span_excerpt(weighing->ctx, span_of(test->name), 200)));
		fail_for(weighing, "by its report");
	}
}

static void look_for_cited(struct weighing *weighing)
{
	const struct test_report *report = &weighing->result->report;
	struct test_run *run = weighing->run;
	struct ctx *ctx = weighing->ctx;

	if (!run->facts.counts.known && !weighing->result->expects_report) {
		remark(weighing,
		       "the tests that it cites cannot be checked: it printed no TAP, and the plan lists no Reports");
		return;
	}
	VEC_EACH (test, &run->cited) {
		const char *outcome = test_report_find(ctx, report, test->name);

		VEC_PUSH(ctx, &run->facts.tests, (struct named_value){ test->name, outcome });
		if (str_eq(outcome, TEST_PASSED) ||
		    (test->is_shared && str_eq(outcome, TEST_ABSENT)))
			continue;
		breach(weighing, RULE_TEST_MISSING, "a cited test did not pass",
		       ctx_format(
			       ctx, "the cited test '%s' is %s%s", test->name, outcome,
			       report->exists
				       ? " in the report"
				       : ", as no report was written; its command must write one that matches Reports"));
	}
}

/* For the trace, where the row cites none. */
static void keep_few_tests(struct weighing *weighing)
{
	const struct test_report *report = &weighing->result->report;
	struct ctx *ctx = weighing->ctx;

	for (size_t i = 0; report->tests.n <= MOST_TESTS_NAMED && i < report->tests.n; i++) {
		const struct reported_test *test = &report->tests.v[i];
		const char *name = span_excerpt(ctx, span_of(redacted(weighing, test->name)), 200);

		if (!test->is_group && *name && !utf8_find_invalid(span_of(name)))
			VEC_PUSH(ctx, &weighing->run->facts.tests,
				 (struct named_value){ name, test->outcome });
	}
}

void weigh_run(struct test_run *run, const struct runner *runner, const struct run_result *result)
{
	struct weighing weighing = { runner->ctx, run, runner, result, result->failure };
	struct test_counts *counts = &run->facts.counts;
	struct strings details = { 0 };

	if (!result->report.problems.n)
		*counts = test_report_count(&result->report);
	/* One tool may report no test, while another that writes no report has run some. */
	if (test_counts_are_none(*counts) && result->closing.executed > (int64_t)counts->skipped)
		*counts = (struct test_counts){ 0 };
	else if (!result->report.exists && !result->failure)
		counts->known = result->closing.known && result->closing.executed <= 0;
	weigh_report(&weighing);
	if (result->closing.failed && run->facts.red)
		fail_for(&weighing, "by its output");
	else if (result->closing.failed && !weighing.failure)
		breach(&weighing, RULE_STATUS_MASKED, "by its output",
		       "it exits 0, but its runner says that tests failed");
	if (test_counts_are_none(*counts) && !result->failure)
		breach(&weighing, RULE_TESTS_NONE, "no test ran", "it executed no test");
	if (run->cited.n && !result->failure && !result->report.problems.n)
		look_for_cited(&weighing);
	else if (!run->cited.n && run->digest)
		keep_few_tests(&weighing);

	/* Its TAP or JUnit counts scenarios, which hides a check that was skipped in one that
	 * passed. */
	if (result->closing.qa.known)
		*counts = result->closing.qa;
	if (weighing.failure)
		strings_add(runner->ctx, &details, weighing.failure);
	if (counts->known)
		strings_add(runner->ctx, &details, test_counts_text(runner->ctx, *counts));
	run->detail = strings_join(runner->ctx, &details, "; ");
	run->outcome = weighing.failure ? OUTCOME_FAIL : OUTCOME_PASS;
}
