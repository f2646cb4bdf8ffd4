#include "graph/verify/test-report.h"

#include "common/base/path.h"
#include "common/plan/cited-tests.h"

void test_report_add(struct test_report *to, struct ctx *ctx, const struct test_report *more)
{
	to->exists |= more->exists;
	VEC_EACH (test, &more->tests)
		VEC_PUSH(ctx, &to->tests, *test);
	VEC_EACH (problem, &more->problems)
		strings_add(ctx, &to->problems, *problem);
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

/* "test_a[x-1]" is a case of "test_a". */
static struct span without_case(const char *name)
{
	const char *bracket = strchr(name, '[');

	return bracket && bracket > name && str_ends(name, "]")
		       ? span_trim(span_between(name, bracket))
		       : span_of(name);
}

static bool is_in_word(char c)
{
	return is_alnum(c) || (c & 0x80);
}

/* Letter case, spaces and punctuation aside, so that "test_logs_in" ends with "Logs in". */
static bool ends_with_title(struct span name, struct span title)
{
	size_t letters = 0;

	for (;; name.n--, title.n--, letters++) {
		while (title.n && !is_in_word(title.p[title.n - 1]))
			title.n--;
		if (!title.n)
			return letters && (!name.n || !is_in_word(name.p[name.n - 1]) ||
					   is_upper(name.p[name.n]));
		while (name.n && !is_in_word(name.p[name.n - 1]))
			name.n--;
		if (!name.n || to_lower(name.p[name.n - 1]) != to_lower(title.p[title.n - 1]))
			return false;
	}
}

/* Runners put the suite before the name: "suite > name", "module::name", "Class.name". */
static bool ends_with_name(struct span name, const char *wanted)
{
	const size_t length = strlen(wanted);

	if (name.n < length || !span_eq(span_from(name, name.n - length), wanted))
		return false;
	return name.n == length || is_one_of(name.p[name.n - length - 1], " :./");
}

static bool has_part(const char *text, const char *part)
{
	for (const char *at = text; *part && (at = strstr(at, part)); at++) {
		const char before = (char)(at > text ? at[-1] : ' '), after = at[strlen(part)];

		if (!is_in_word(before) && before != '_' && !is_in_word(after) && after != '_')
			return true;
	}
	return false;
}

/* "file::Class::name", taken apart. */
struct citation {
	const char *stem;      /* of the file: no folder, no extension */
	struct strings groups; /* classes or suites */
	const char *name;
};

static struct citation read_citation(struct ctx *ctx, const char *cited)
{
	const char *end = strstr(cited, "::");
	const char *file = path_base(ctx_strndup(ctx, cited, (size_t)(end - cited))),
		   *dot = strrchr(file, '.');
	struct citation citation = { .stem = dot ? ctx_strndup(ctx, file, (size_t)(dot - file))
						 : file };

	for (cited = end + 2; (end = strstr(cited, "::")); cited = end + 2)
		strings_add(ctx, &citation.groups, ctx_strndup(ctx, cited, (size_t)(end - cited)));
	citation.name = cited;
	return citation;
}

static bool is_cited(const struct reported_test *test, const struct citation *citation)
{
	const char *name = citation->name;

	if (!ends_with_name(span_of(test->name), name) &&
	    !ends_with_name(without_case(test->name), name))
		return false;
	for (size_t i = 0; *test->place && i < citation->groups.n; i++)
		if (!has_part(test->place, citation->groups.v[i]) &&
		    !has_part(test->name, citation->groups.v[i]))
			return false;
	return !*test->place || !*citation->stem || has_part(test->place, citation->stem);
}

const char *test_report_find(struct ctx *ctx, const struct test_report *report, const char *cited)
{
	struct span title = span_of(cited);
	const bool is_scenario = span_eat(&title, SCENARIO);
	const struct citation citation =
		is_scenario ? (struct citation){ 0 } : read_citation(ctx, cited);
	const char *worst = TEST_ABSENT;

	VEC_EACH (test, &report->tests) {
		if (test->is_group ||
		    !(is_scenario ? ends_with_title(without_case(test->name), title)
				  : is_cited(test, &citation)))
			continue;
		if (str_eq(test->outcome, TEST_FAILED))
			return TEST_FAILED;
		if (!str_eq(worst, TEST_SKIPPED))
			worst = test->outcome;
	}
	return worst;
}
