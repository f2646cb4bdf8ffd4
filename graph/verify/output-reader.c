#include "graph/verify/output-reader.h"

#include <stdlib.h>

#include "common/base/limits.h"
#include "common/text/pattern.h"
#include "graph/verify/tap.h"

#define LONGEST_LINE 1024 /* the rest of a line is not read */

enum effect {
	ADDS_COUNT, /* the number in the pattern's group; none without one */
	ADDS_NONE,
	TAKES_COUNT, /* of those that an earlier line has counted, so many were skipped */
	ADDS_SOME,   /* and it does not say how many */
	SHOWS_ONE,   /* that has passed, whatever was skipped before it */
	RETRIES,     /* so what failed before may have passed since */
	FAILS,
	COUNTS_QA,  /* the group has the four numbers of a QA plan */
	VOIDS_NEXT, /* the next line that would add some adds none */
};

#define GO_JSON "\\{\"Time\":.*\"Output\":\""

/* The first that matches decides. */
static const struct closing_line {
	const char *pattern;
	enum effect effect;
} closing_lines[] = {
	/* pytest */
	{ "=* ?(?:\\d+ \\w+, )*?[1-9]\\d* (?:failed|errors?)\\b.* in [\\d.]+s", FAILS },
	{ "=* ?[\\d/]+ tests? collected\\b.* in [\\d.]+s", ADDS_COUNT },
	{ "=* ?(?:\\d+ \\w+, )*?(\\d+) (?:passed|failed|xpassed)\\b.* in [\\d.]+s", ADDS_COUNT },
	{ "=* ?(?:no tests ran|(?:\\d+ (?:skipped|deselected|xfailed|warnings?),? ?)+) in [\\d.]+s",
	  ADDS_COUNT },
	/* unittest */
	{ "FAILED \\((?:failures|errors)=", FAILS },
	{ "Ran (\\d+) tests? in [\\d.]+s", ADDS_COUNT },
	{ "OK \\(skipped=(\\d+)", TAKES_COUNT },
	/* go test */
	{ "FAIL\t\\S+", FAILS },
	{ "testing: warning: no tests to run", VOIDS_NEXT },
	{ "(?:" GO_JSON ")?--- SKIP: ", VOIDS_NEXT },
	{ "(?:" GO_JSON ")?--- PASS: ", SHOWS_ONE },
	{ "(?:ok |\\?  ) \t.*\\[no (?:tests to run|test files)\\]", ADDS_COUNT },
	{ "ok  \t\\S+\t", ADDS_SOME },
	{ GO_JSON "FAIL\\\\t", FAILS },
	{ GO_JSON "(?:ok |\\?  ) \\\\t.*\\[no (?:tests to run|test files)\\]", ADDS_COUNT },
	{ GO_JSON "ok  \\\\t", ADDS_SOME },
	/* gotestsum, which counts a test beside its subtests */
	{ "DONE \\d+ runs, ", RETRIES },
	{ "DONE (?:0 tests|(\\d+) tests?, \\1 skipped) in ", ADDS_NONE },
	{ "DONE \\d+ tests?\\b.* in ", ADDS_SOME },
	/* mocha */
	{ "  (\\d+) passing \\(\\d+m?[sm]\\)$", ADDS_COUNT },
	{ "  [1-9]\\d* failing$", FAILS },
	/* JUnit's console */
	{ "\\[ +(\\d+) tests successful +\\]$", ADDS_COUNT },
	{ "\\[ +[1-9]\\d* (?:tests|containers) failed +\\]$", FAILS },
	/* nextest */
	{ " +Summary \\[.*\\] [\\d/]+ tests? run: .*\\b[1-9]\\d* (?:failed|timed out)", FAILS },
	{ " +Summary \\[.*\\] \\d+ tests? run: (\\d+) passed", ADDS_COUNT },
	/* cargo */
	{ "test result: FAILED\\.", FAILS },
	{ "test result: \\w+\\. (\\d+) passed", ADDS_COUNT },
	/* Jest and Vitest */
	{ " *Test(?:s| Suites| Files):? +[1-9]\\d* failed", FAILS },
	{ " *Tests:? +(?:\\d+ \\w+(?:,| \\|) )*(\\d+) passed", ADDS_COUNT },
	{ " *Tests:? +(?:no tests|\\d+ (?:skipped|todo|total))", ADDS_COUNT },
	{ "No test(?:s| files) found", ADDS_COUNT },
	/* node --test */
	{ "(?:#|ℹ) fail +[1-9]\\d*$", FAILS },
	{ "(?:#|ℹ) pass +(\\d+)$", ADDS_COUNT },
	/* git loop-qa run */
	{ "(?:warning: )?QA checks: (\\d+ passed, \\d+ failed, \\d+ skipped, \\d+ by hand)$",
	  COUNTS_QA },
	/* prove, which counts what is skipped too */
	{ "Result: FAIL$", FAILS },
	{ "Files=\\d+, Tests=0,", ADDS_NONE },
	{ "Files=\\d+, Tests=\\d+,", ADDS_SOME },
};

struct output_reader {
	struct tap_reader tap;
	struct line_pattern *patterns[COUNT_OF(closing_lines)];
	struct closing_count count;
	bool voids_next;
	char line[LONGEST_LINE + 1];
	size_t length, total;
	bool in_escape; /* within a sequence that sets a colour */
};

int output_reader_open(struct output_reader **out, struct ctx *ctx)
{
	*out = NEW(ctx, struct output_reader);
	(*out)->tap.ctx = ctx;
	for (size_t i = 0; i < COUNT_OF(closing_lines); i++)
		if (line_pattern_open(&(*out)->patterns[i], ctx, closing_lines[i].pattern) < 0)
			return -1;
	return 0;
}

static void count_qa(struct test_counts *counts, struct span numbers)
{
	uint32_t *const each[] = { &counts->passed, &counts->failed, &counts->skipped,
				   &counts->by_hand };
	struct span number;

	counts->known = true;
	for (size_t i = 0; i < COUNT_OF(each) && span_split(&number, &numbers, ','); i++)
		*each[i] += (uint32_t)strtoul(number.p, NULL, 10);
}

static void count_line(struct output_reader *reader, enum effect effect, struct span group)
{
	const int64_t number = group.n && group.n < 10 ? strtol(group.p, NULL, 10) : 0;

	if (effect == COUNTS_QA) {
		count_qa(&reader->count.qa, group);
		return;
	}
	reader->count.known = true;
	reader->count.failed = effect == FAILS || (reader->count.failed && effect != RETRIES);
	if (effect == SHOWS_ONE)
		reader->count.has_more = true;
	else if (effect == ADDS_SOME || effect == FAILS || effect == RETRIES)
		reader->count.has_more |= !reader->voids_next;
	else if (effect != ADDS_NONE)
		reader->count.passed += effect == TAKES_COUNT ? -number : number;
	reader->voids_next = effect == VOIDS_NEXT;
}

static uint32_t number_before(struct span line, const char *word)
{
	const char *end = span_find(line, word), *start = end;

	while (start && start > line.p && is_digit(start[-1]) && end - start < 9)
		start--;
	return start ? (uint32_t)strtoul(start, NULL, 10) : 0;
}

static void end_line(struct output_reader *reader)
{
	const struct span line = { reader->line, reader->length };
	struct span group;

	reader->line[reader->length] = '\0';
	reader->length = 0;
	reader->in_escape = false;
	if (line.n < 2)
		return;
	tap_read_line(&reader->tap, line);
	for (size_t i = 0; i < COUNT_OF(closing_lines); i++) {
		if (line_pattern_match(&group, reader->patterns[i], line)) {
			count_line(reader, closing_lines[i].effect, group);
			reader->count.skipped += closing_lines[i].effect == ADDS_COUNT
							 ? number_before(line, " skipped") +
								   number_before(line, " xfailed")
							 : 0;
			reader->count.has_rerun |= span_find(line, " rerun") != NULL;
			return;
		}
	}
}

void output_reader_feed(struct output_reader *reader, struct span output)
{
	if (reader->total > LIMIT_REPORT_BYTES)
		return;
	reader->total += output.n;
	for (size_t i = 0; i < output.n; i++) {
		const char c = output.p[i];

		if (c == '\n' || c == '\r')
			end_line(reader);
		else if (c == '\033' || reader->in_escape)
			reader->in_escape = !is_alpha(c);
		else if (reader->length < LONGEST_LINE)
			reader->line[reader->length++] = c;
	}
}

struct closing_count output_reader_finish(struct test_report *report, struct output_reader *reader)
{
	struct ctx *ctx = reader->tap.ctx;
	struct test_report tap = { 0 };

	end_line(reader);
	tap_finish(&tap, &reader->tap);
	if (reader->total > LIMIT_REPORT_BYTES) {
		reader->count.known = false;
		tap.problems.n = 0;
		if (tap.exists)
			strings_add(ctx, &tap.problems,
				    ctx_format(ctx, "the TAP output is over the limit of %zu MiB",
					       LIMIT_REPORT_BYTES >> 20));
	}
	test_report_add(report, ctx, &tap);
	return reader->count;
}
