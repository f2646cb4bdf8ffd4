/* TAP version 13, a test per node. A node that is unmet but does not fail the run is TODO. */
#include "common/report/report.h"
#include "common/text/escape.h"

static void put_begin(struct buf *out, const struct style *style)
{
	(void)style;
	buf_puts(out, "TAP version 13\n");
}

/* In double quotes with JSON's escapes, which every TAP reader's subset of YAML takes. */
static void put_diagnostics(struct buf *out, const struct verdict *verdict)
{
	buf_printf(out, "  ---\n  status: %s\n  findings:\n", status_name(verdict->status));
	VEC_EACH (finding, &verdict->findings) {
		buf_printf(out, "    -\n      severity: %s\n      line: %u\n      rule: ",
			   severity_name(finding->severity), (unsigned)finding->line);
		put_yaml_quoted(out, finding->rule);
		buf_puts(out, "\n      path: ");
		put_yaml_quoted(out, finding->path);
		buf_puts(out, "\n      message: ");
		put_yaml_quoted(out, finding->message);
		buf_putc(out, '\n');
	}
	buf_puts(out, "  ...\n");
}

static void put_report(struct buf *out, const struct style *style, const struct report *report,
		       size_t before)
{
	(void)style;
	VEC_EACH (verdict, &report->verdicts) {
		const bool unmet =
			verdict->status == STATUS_BLOCK || verdict->status == STATUS_WAIT;
		const char *note = verdict_note(out->ctx, verdict);

		/* Ids and node names hold no '#', so neither can pose as a directive. */
		buf_printf(out, "%sok %zu - %s%s%s", unmet || verdict->fails ? "not " : "",
			   ++before, report->item ? report->item : "", report->item ? " " : "",
			   verdict->node);
		if (!verdict->fails && verdict->status != STATUS_PASS) {
			buf_puts(out, unmet ? " # TODO " : " # SKIP ");
			put_terminal(out, *note ? note : status_name(verdict->status));
		}
		buf_putc(out, '\n');
		if (verdict->findings.n)
			put_diagnostics(out, verdict);
	}
}

static void put_end(struct buf *out, const struct style *style, const struct totals *totals)
{
	(void)style;
	buf_printf(out, "1..%zu%s\n", totals->verdicts,
		   totals->verdicts ? "" : " # SKIP nothing to check");
}

const struct format format_tap = { "tap", put_begin, put_report, NULL, put_end };
