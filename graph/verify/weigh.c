#include "graph/verify/weigh.h"

#include "common/record/record.h"
#include "common/text/utf8.h"
#include "graph/verify/citation.h"

#define MOST_TESTS_NAMED 20

struct weighing {
	struct ctx *ctx;
	struct test_run *run;
	const struct runner *runner;
	const struct run_result *result;
	const char *failure;
	size_t flaky;
	size_t cited_passes;
	bool lacks_files; /* a cited one could not be checked */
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
		const bool has_failed = str_eq(test->outcome, TEST_FAILED);
		const bool is_flaky = test->is_flaky && !test->is_group && !has_failed;

		if ((has_failed || is_flaky) && !weighing->run->facts.red)
			remark(weighing,
			       ctx_format(
				       weighing->ctx, "'%s' %s",
				       span_excerpt(weighing->ctx, span_of(test->title->text), 200),
				       has_failed ? "failed" : "is flaky: it passed on a retry"));
		weighing->flaky += is_flaky;
		if (has_failed)
			fail_for(weighing, "by its report");
	}
}

static const char *why_not_found(const struct weighing *weighing, const struct found_test *found)
{
	struct ctx *ctx = weighing->ctx;
	const char *others = strings_join(ctx, &found->others, "`, `");

	if (!weighing->result->report.exists)
		return "is absent, as no report was written; its command must write one that matches Reports";
	if (str_eq(found->outcome, TEST_AMBIGUOUS))
		return ctx_format(ctx, "fits several tests; cite one of `%.1000s`", others);
	if (found->others.n)
		return ctx_format(ctx, "is absent from the report; the nearest there: `%.1000s`",
				  others);
	return ctx_format(ctx, "is %s in the report", found->outcome);
}

static void look_for_cited(struct weighing *weighing)
{
	const struct test_report *report = &weighing->result->report;
	const struct test_index *index =
		test_index_of(weighing->ctx, report, &weighing->result->place);
	const bool can_look = weighing->result->expects_report || report->tests.n ||
			      test_counts_are_none(weighing->run->facts.counts);
	struct test_run *run = weighing->run;
	struct ctx *ctx = weighing->ctx;

	if (!can_look)
		remark(weighing,
		       "the tests that it cites cannot be checked: it printed no TAP, and the plan lists no Reports");
	VEC_EACH (test, &run->cited) {
		const struct found_test found = test_index_find(index, test->name);
		const bool has_passed = str_eq(found.outcome, TEST_PASSED);

		VEC_PUSH(ctx, &run->facts.tests,
			 (struct named_value){ test->name,
					       can_look ? found.outcome : TEST_UNCHECKED });
		weighing->cited_passes += has_passed;
		weighing->lacks_files |= has_passed && found.lacks_file;
		if (can_look && !has_passed &&
		    !(test->is_shared && str_eq(found.outcome, TEST_ABSENT)))
			breach(weighing, RULE_TEST_MISSING, "a cited test did not pass",
			       ctx_format(ctx, "the cited test '%s' %s", test->name,
					  why_not_found(weighing, &found)));
	}
}

/* For the trace, where the row cites none. */
static void keep_few_tests(struct weighing *weighing)
{
	const struct test_report *report = &weighing->result->report;
	struct ctx *ctx = weighing->ctx;

	for (size_t i = 0; report->tests.n <= MOST_TESTS_NAMED && i < report->tests.n; i++) {
		const struct reported_test *test = &report->tests.v[i];
		const char *name =
			span_excerpt(ctx, span_of(redacted(weighing, test->title->text)), 200);

		if (!test->is_group && *name && !utf8_find_invalid(span_of(name)))
			VEC_PUSH(ctx, &weighing->run->facts.tests,
				 (struct named_value){ name, test->outcome });
	}
}

/* By its report, else by the closing lines of its runner. */
static struct test_counts count_tests(const struct run_result *result)
{
	const struct closing_count *closing = &result->closing;
	const struct test_counts reported = test_report_count(&result->report), unknown = { 0 };
	/* One tool may report no test, while another that writes no report has run some. */
	const bool has_others = closing->passed > (int64_t)reported.skipped ||
				(closing->has_more && !reported.skipped);

	if (result->report.problems.n)
		return unknown;
	if (reported.known && (!test_counts_are_none(reported) || !has_others))
		return reported;
	if (!closing->known || closing->has_more || result->failure)
		return unknown;
	return (struct test_counts){ .known = true,
				     .skipped = closing->skipped,
				     .passed =
					     closing->passed > 0 ? (uint32_t)closing->passed : 0 };
}

/* What a pass rests on. */
static const char *strength_of(const struct weighing *weighing)
{
	if (weighing->cited_passes)
		return ctx_format(weighing->ctx, "the cited test%s%s",
				  weighing->cited_passes > 1 ? "s" : "",
				  weighing->lacks_files ? ", by name alone" : "");
	return weighing->run->facts.counts.known ? "a count of tests" : "an exit status only";
}

static const char *detail_of(const struct weighing *weighing)
{
	const struct test_run *run = weighing->run;
	struct ctx *ctx = weighing->ctx;
	struct strings details = { 0 };

	if (weighing->failure)
		strings_add(ctx, &details, weighing->failure);
	else if (run->is_test && !run->facts.red)
		strings_add(ctx, &details, strength_of(weighing));
	if (run->facts.counts.known)
		strings_add(ctx, &details, test_counts_text(ctx, run->facts.counts));
	if (weighing->flaky)
		strings_add(ctx, &details, ctx_format(ctx, "%zu flaky", weighing->flaky));
	else if (weighing->result->closing.has_rerun && !weighing->failure)
		strings_add(ctx, &details, "flaky");
	return strings_join(ctx, &details, "; ");
}

/* Where a row cites tests for a requirement or a task and has a report, those decide, and not the
 * rest of its suite. */
static void weigh_cited(struct test_run *part)
{
	size_t passed = 0;

	VEC_EACH (test, &part->facts.tests) {
		passed += str_eq(test->value, TEST_PASSED);
		if (part->cited.n && !str_is_listed(test->value, TEST_PASSED " " TEST_UNCHECKED))
			part->outcome = OUTCOME_FAIL;
	}
	if (part->cited.n && passed == part->cited.n && str_eq(part->outcome, OUTCOME_FAIL)) {
		part->outcome = OUTCOME_PASS;
		part->detail = "the cited test, although others failed";
		part->remarks.n = 0;
	}
}

void weigh_run(struct test_run *run, const struct runner *runner, const struct run_result *result)
{
	struct weighing weighing = { runner->ctx, run, runner, result, .failure = result->failure };
	struct test_counts *counts = &run->facts.counts;

	*counts = count_tests(result);
	weigh_report(&weighing);
	if (result->closing.failed && run->facts.red)
		fail_for(&weighing, "by its output");
	else if (result->closing.failed && !weighing.failure)
		breach(&weighing, RULE_STATUS_MASKED, "by its output",
		       "it exits 0, but its runner says that tests failed");
	if (test_counts_are_none(*counts) && !result->failure)
		breach(&weighing, RULE_TESTS_NONE, "no test ran", "it executed no test");
	if (run->cited.n &&
	    (!result->failure || ((run->shipped || run->is_partial) && result->report.tests.n)) &&
	    !result->report.problems.n)
		look_for_cited(&weighing);
	else if (!run->cited.n && run->digest)
		keep_few_tests(&weighing);

	/* Its TAP or JUnit counts scenarios, which hides a check that was skipped in one that
	 * passed. */
	if (result->closing.qa.known)
		*counts = result->closing.qa;
	run->detail = detail_of(&weighing);
	run->outcome = weighing.failure ? OUTCOME_FAIL : OUTCOME_PASS;
	if (run->shipped || run->is_partial)
		weigh_cited(run);
}
