#include "graph/verify/test-report.h"

#include "common/base/map.h"

const struct title *title_in(struct ctx *ctx, const struct title *outer, const char *text)
{
	struct title *title = NEW(ctx, struct title);

	*title = (struct title){ text, outer };
	return title;
}

void test_report_add(struct test_report *to, struct ctx *ctx, const struct test_report *more)
{
	to->exists |= more->exists;
	VEC_EACH (test, &more->tests)
		VEC_PUSH(ctx, &to->tests, *test);
	VEC_EACH (problem, &more->problems)
		strings_add(ctx, &to->problems, *problem);
}

static const char *key_of(struct ctx *ctx, const struct reported_test *test)
{
	struct buf key = BUF(ctx);

	buf_printf(&key, "%s\n%s", test->file, test->class);
	for (const struct title *title = test->title; title; title = title->outer)
		buf_printf(&key, "\n%s", title->text);
	return buf_text(&key);
}

void test_report_settle(struct test_report *report, struct ctx *ctx, struct retries retries)
{
	bool *is_retried = ctx_zalloc(ctx, report->tests.n, sizeof(*is_retried));
	struct map last = { 0 };
	size_t kept = 0;

	for (size_t i = report->tests.n; retries.may_count && i-- > 0;) {
		struct reported_test *test = &report->tests.v[i];
		const char *key = key_of(ctx, test);
		struct reported_test *final = map_get(&last, key);

		if (!final)
			map_put(ctx, &last, key, test);
		else if (str_eq(final->outcome, TEST_PASSED) &&
			 (retries.are_unmarked || str_eq(test->outcome, TEST_FAILED)))
			is_retried[i] = final->is_flaky = true;
	}
	for (size_t i = 0; i < report->tests.n; i++)
		if (!is_retried[i])
			report->tests.v[kept++] = report->tests.v[i];
	report->tests.n = kept;
}

struct test_counts test_report_count(const struct test_report *report)
{
	struct test_counts counts = { .known = report->exists };

	VEC_EACH (test, &report->tests) {
		counts.failed += str_eq(test->outcome, TEST_FAILED);
		counts.passed += !test->is_group && str_eq(test->outcome, TEST_PASSED);
		counts.skipped += !test->is_group && str_eq(test->outcome, TEST_SKIPPED);
	}
	return counts;
}
