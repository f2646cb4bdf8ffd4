/* For people: the position, the findings that matter now, and what to type. */
#include "common/report/next.h"
#include "common/report/report.h"
#include "common/text/escape.h"

#define MOST_OF_A_RULE 8

static void put_coloured(struct buf *out, const struct style *style, const char *colour,
			 const char *text)
{
	if (style->colour)
		buf_printf(out, "\033[%sm", colour);
	put_terminal(out, text);
	if (style->colour)
		buf_puts(out, "\033[m");
}

static void put_position(struct buf *out, const struct style *style, const struct report *report)
{
	put_coloured(out, style, "1", report->item);
	/* That the item is complete would read as a verdict on the commits. */
	if (style->of_commits && (report->complete || !*report->position)) {
		buf_puts(out, ":\n");
		return;
	}
	buf_puts(out, report->complete ? ": " : ": at ");
	put_terminal(out, report->position);
	if (report->tasks_done + report->tasks_open)
		buf_printf(out, " (%zu of %zu tasks done)", report->tasks_done,
			   report->tasks_done + report->tasks_open);
	buf_putc(out, '\n');
}

static void put_node(struct buf *out, const struct style *style, const struct report *report,
		     const struct verdict *verdict)
{
	static const char *const colours[] = { "32", "31", "33", "2" };
	const char *note = verdict_note(out->ctx, verdict);

	buf_puts(out, str_eq(verdict->node, report->position) ? "> " : "  ");
	put_coloured(out, style, verdict->ahead ? "2" : colours[verdict->status],
		     ctx_format(out->ctx, "%-5s", status_name(verdict->status)));
	buf_puts(out, "  ");
	put_terminal(out, verdict->node);
	if (*note) {
		buf_puts(out, "  ");
		put_coloured(out, style, "2", ctx_format(out->ctx, "(%s)", note));
	}
	buf_putc(out, '\n');
}

static void put_findings(struct buf *out, const struct style *style, const struct verdict *verdict)
{
	const char *rule = NULL;
	size_t run = 0, hidden = 0;

	VEC_EACH (finding, &verdict->findings) {
		if (finding->repeat || (verdict->ahead && !finding->claim))
			continue;
		run = str_eq(rule, finding->rule) ? run + 1 : 1;
		rule = finding->rule;
		if (run > MOST_OF_A_RULE && style->many) {
			hidden++;
			continue;
		}
		put_terminal(out, finding_line(out->ctx, finding, style->prefix));
		buf_putc(out, ' ');
		put_coloured(out, style, finding->severity == SEVERITY_ERROR ? "31" : "33",
			     ctx_format(out->ctx, "[%s%s]", finding->rule,
					finding->severity == SEVERITY_WARNING ? ", warning" : ""));
		buf_putc(out, '\n');
	}
	if (hidden)
		buf_printf(out, "... and %zu more at %s\n", hidden, verdict->node);
}

/* Nodes that work has not reached share one line, unless somebody has decided on them. */
static void put_nodes(struct buf *out, const struct style *style, const struct report *report)
{
	struct strings ahead = { 0 };

	VEC_EACH (verdict, &report->verdicts) {
		if (verdict->ahead && !verdict->by && !verdict->via &&
		    verdict->status != STATUS_PASS)
			strings_add(out->ctx, &ahead, verdict->node);
		else
			put_node(out, style, report, verdict);
	}
	if (ahead.n > 1)
		buf_printf(out, "  later  %s and %zu more\n", ahead.v[0], ahead.n - 1);
	else if (ahead.n)
		buf_printf(out, "  later  %s\n", ahead.v[0]);
}

static bool blocks(const struct report *report)
{
	VEC_EACH (verdict, &report->verdicts)
		VEC_EACH (finding, &verdict->findings)
			if (finding->severity == SEVERITY_ERROR && !verdict->forced &&
			    (!verdict->ahead || finding->claim))
				return true;
	return false;
}

static void put_report(struct buf *out, const struct style *style, const struct report *report,
		       size_t before)
{
	const struct strings next = next_lines(out->ctx, &report->next);

	(void)before;
	if (report->item && *report->item)
		put_position(out, style, report);
	if (style->terse && !blocks(report))
		return;
	if (report->item && !style->many && !style->brief)
		put_nodes(out, style, report);
	VEC_EACH (verdict, &report->verdicts)
		put_findings(out, style, verdict);
	if (report->detail)
		put_terminal_lines(out, span_of(report->detail));
	VEC_EACH (line, &next) {
		put_coloured(out, style, "1", line == next.v ? "next: " : "      ");
		put_terminal(out, *line);
		buf_putc(out, '\n');
	}
	if (style->terse)
		buf_putc(out, '\n');
}

static void put_end(struct buf *out, const struct style *style, const struct totals *totals)
{
	if (!style->many)
		return;
	buf_printf(out, "%s%zu work item%s checked, %zu failing\n", totals->reports ? "\n" : "",
		   totals->reports, totals->reports == 1 ? "" : "s", totals->failed);
	if (totals->legacy)
		buf_printf(out, "%zu more in the baseline, which %s not checked\n", totals->legacy,
			   totals->legacy == 1 ? "is" : "are");
}

const struct format format_table = { "table", NULL, put_report, "\n", put_end };
