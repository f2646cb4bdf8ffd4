#include "graph/verify/tap.h"

#include <stdlib.h>

/* The first '#' that is not escaped starts a directive, or a comment such as "# time=3ms". */
static struct reported_test read_description(struct ctx *ctx, struct span text, bool ok)
{
	struct reported_test test = { .place = "", .outcome = ok ? TEST_PASSED : TEST_FAILED };
	struct buf name = BUF(ctx);
	struct span directive;

	for (; text.n && *text.p != '#'; text = span_from(text, 1)) {
		text = span_from(text, *text.p == '\\' && is_one_of(span_at(text, 1), "#\\"));
		buf_putc(&name, *text.p);
	}
	directive = span_skip(text, "# ");
	if (span_istarts(directive, "todo") || (ok && span_istarts(directive, "skip")))
		test.outcome = TEST_SKIPPED;
	test.name = span_dup(ctx, span_trim(buf_span(&name)));
	return test;
}

static bool read_test(struct tap_reader *reader, struct span text, size_t indent)
{
	const bool ok = !span_starts(text, "not ");
	struct reported_test test;
	size_t digits;

	text = span_from(text, ok ? 0 : strlen("not "));
	if (!span_starts(text, "ok") || (text.n > 2 && text.p[2] != ' '))
		return false;
	text = span_from(text, 3);
	digits = text.n - span_skip(text, "0123456789").n;
	/* Where tests have numbers, a bare "ok" is something else, as from `prove -v`. */
	if (!digits && (reader->has_number || span_starts(text, " ")))
		return false;
	if (digits && !reader->has_number) {
		reader->has_number = true;
		reader->report.tests.n = reader->points = 0;
	}
	test = read_description(reader->ctx, span_skip(span_from(text, digits), " -"), ok);
	test.is_group = reader->last_indent > indent;
	reader->last_indent = indent;
	reader->points += !indent;
	VEC_PUSH(reader->ctx, &reader->report.tests, test);
	return true;
}

static void read_plan(struct tap_reader *reader, struct span text, size_t indent)
{
	const struct span number = span_from(text, strlen("1..")),
			  rest = span_skip(number, "0123456789");

	if (rest.n == number.n || (span_trim(rest).n && !span_starts(span_trim(rest), "#")))
		return;
	reader->last_indent = indent;
	reader->has_plan |= !indent;
	if (!indent)
		reader->planned += strtoul(span_dup(reader->ctx, number), NULL, 10);
}

void tap_read_line(struct tap_reader *reader, struct span line)
{
	const struct span text = span_skip(line, " ");
	const size_t indent = line.n - text.n;
	const bool follows_test = reader->follows_test;

	reader->follows_test = false;
	if (reader->block_indent && (indent >= reader->block_indent || !text.n)) {
		if (indent == reader->block_indent &&
		    span_eq(text, "type: 'suite'")) /* node's, even if empty */
			reader->report.tests.v[reader->report.tests.n - 1].is_group = true;
		if (indent == reader->block_indent && span_eq(text, "..."))
			reader->block_indent = 0;
		return;
	}
	reader->block_indent = follows_test && span_eq(text, "---") ? indent : 0;
	if (indent % 4) /* a subtest is indented by four spaces */
		return;
	if (span_starts(text, "1.."))
		read_plan(reader, text, indent);
	else if (span_starts(text, "Bail out!"))
		reader->bailed_out = true;
	else if (span_starts(line, "TAP version "))
		reader->has_version = true;
	else
		reader->follows_test = read_test(reader, text, indent);
}

void tap_finish(struct test_report *out, struct tap_reader *reader)
{
	struct test_report *report = &reader->report;
	struct ctx *ctx = reader->ctx;

	report->exists = reader->has_version || reader->has_plan || reader->has_number;
	if (!report->exists)
		return;
	if (reader->bailed_out)
		strings_add(ctx, &report->problems, "the TAP output bails out");
	else if (reader->has_version && !reader->has_plan)
		strings_add(ctx, &report->problems,
			    "the TAP output has no plan, so it may have been cut short");
	else if (reader->points < reader->planned)
		strings_add(ctx, &report->problems,
			    ctx_format(ctx, "the TAP output plans %llu tests, and has %llu",
				       (unsigned long long)reader->planned,
				       (unsigned long long)reader->points));
	test_report_add(out, ctx, report);
}
