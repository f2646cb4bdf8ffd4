#include "graph/verify/tap.h"

#include <stdlib.h>

/* bats does not escape a '#' in a name, so only these words after one end it. */
static bool starts_directive(struct span text)
{
	if (!span_eat(&text, "#"))
		return false;
	text = span_skip(text, " ");
	return span_istarts(text, "skip") || span_istarts(text, "todo") ||
	       span_istarts(text, "time");
}

/* As bats adds it: " in 12ms". */
static struct span without_timing(struct span name)
{
	size_t end = name.n > 2 && span_eq(span_from(name, name.n - 2), "ms") ? name.n - 2 : 0;

	while (end && is_digit(name.p[end - 1]))
		end--;
	if (end > 4 && end + 2 < name.n && span_starts(span_from(name, end - 4), " in "))
		name.n = end - 4;
	return name;
}

/* Takes the name off, and leaves the directive. */
static const char *take_name(struct ctx *ctx, struct span *text)
{
	struct buf name = BUF(ctx);

	for (; text->n && !starts_directive(*text); *text = span_from(*text, 1)) {
		*text = span_from(*text, *text->p == '\\' && is_one_of(span_at(*text, 1), "#\\"));
		buf_putc(&name, *text->p);
	}
	*text = span_skip(*text, "# ");
	return span_dup(ctx, without_timing(span_trim(buf_span(&name))));
}

/* A group's line comes after its subtests, unless it ends with '{'. So it is named once that is
 * read. */
static void open_groups(struct tap_reader *reader, size_t depth)
{
	while (reader->groups.n < depth) {
		struct title *group = NEW(reader->ctx, struct title);

		*group = (struct title){ "", reader->groups.n
						     ? reader->groups.v[reader->groups.n - 1]
						     : NULL };
		VEC_PUSH(reader->ctx, &reader->groups, group);
	}
}

static void add_test(struct tap_reader *reader, struct span text, size_t depth, bool ok)
{
	const bool opens = text.n > 1 && span_eq(span_from(text, text.n - 2), " {");
	struct reported_test test = { .file = "",
				      .class = "",
				      .outcome = ok ? TEST_PASSED : TEST_FAILED };
	const bool closes = !opens && reader->groups.n > depth;

	text.n -= opens;
	if (opens && reader->groups.n > depth)
		reader->groups.n = depth;
	open_groups(reader, depth + 1);
	reader->groups.v[depth]->text = take_name(reader->ctx, &text);
	test.title = reader->groups.v[depth];
	test.is_group = opens || closes;
	reader->groups.n = depth + opens;
	if (span_istarts(text, "todo") || (ok && span_istarts(text, "skip")))
		test.outcome = TEST_SKIPPED;
	VEC_PUSH(reader->ctx, &reader->report.tests, test);
}

static bool read_test(struct tap_reader *reader, struct span text, size_t indent)
{
	const bool ok = !span_starts(text, "not ");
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
		/* Such as "ok 200", from a runner that is none. */
		if (ok && !reader->has_version && !reader->has_plan &&
		    (digits > 1 || *text.p != '1'))
			return false;
		reader->has_number = true;
		reader->report.tests.n = reader->points = 0;
	}
	add_test(reader, span_trim(span_skip(span_from(text, digits), " -")), indent / 4, ok);
	reader->points += !indent;
	return true;
}

static void read_plan(struct tap_reader *reader, struct span text, size_t indent)
{
	const struct span number = span_from(text, strlen("1..")),
			  rest = span_skip(number, "0123456789");

	if (rest.n == number.n || (span_trim(rest).n && !span_starts(span_trim(rest), "#")))
		return;
	open_groups(reader, indent / 4);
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
	else if (span_eq(text, "}") && reader->groups.n > indent / 4)
		reader->groups.n = indent / 4;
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
