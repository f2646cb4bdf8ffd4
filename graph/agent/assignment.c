#include "graph/agent/assignment.h"

#include "common/base/path.h"
#include "common/text/escape.h"
#include "graph/judge/advice.h"
#include "graph/judge/comments.h"
#include "graph/judge/title.h"
#include "graph/push/stale-runs.h"

#define MOST_FINDINGS 40
#define MOST_REVIEWS 5
#define LONGEST_FEEDBACK 8000

bool assignment_is_due(const struct item *item)
{
	return !item->report.complete && !item->graph->nodes.v[item->position].gate &&
	       item->report.verdicts.v[item->position].status == STATUS_BLOCK;
}

const char *assignment_findings(struct item *item)
{
	struct buf out = BUF(item->ctx);
	size_t count = 0;

	for (enum severity severity = SEVERITY_ERROR; severity >= SEVERITY_WARNING; severity--) {
		VEC_EACH (finding, &item->report.verdicts.v[item->position].findings) {
			if (finding->severity != severity ||
			    finding_is(finding, RULE_REVIEW_COMMENT) || count++ >= MOST_FINDINGS)
				continue;
			buf_puts(&out, "- ");
			put_terminal(&out,
				     span_excerpt(item->ctx,
						  span_of(finding_line(item->ctx, finding, "")),
						  400));
			buf_printf(&out, " [%s%s]\n", finding->rule,
				   severity == SEVERITY_WARNING ? ", warning" : "");
		}
	}
	if (count > MOST_FINDINGS)
		buf_printf(&out, "- and %zu more\n", count - MOST_FINDINGS);
	return buf_text(&out);
}

static int put_products(struct buf *out, struct item *item, const struct node *node)
{
	struct ctx *ctx = item->ctx;

	VEC_EACH (step, &node->exit) {
		struct strings wanted;
		struct args args;
		bool runs;

		if (item_step_args(&args, &runs, item, step) < 0)
			return -1;
		wanted = args_all(ctx, &args, "section");
		if (args_get(&args, "results"))
			strings_add(ctx, &wanted, args_get(&args, "results"));
		for (size_t i = 0; runs && step->hook == &validate_artifacts && i < args.operands.n;
		     i++) {
			const struct strings names =
				strings_split(ctx, span_of(args.operands.v[i]), '|');

			put_terminal(out,
				     ctx_format(ctx, "- %s%s%s%s",
						path_join(ctx, item->dir,
							  strings_join(ctx, &names, " or ")),
						wanted.n ? ", with the sections: " : "",
						strings_join(ctx, &wanted, "; "),
						str_eq(args_get(&args, "checkmarks"), "complete")
							? ", with every box done and ticked"
							: ""));
			buf_putc(out, '\n');
		}
	}
	return 0;
}

static void put_feedback(struct buf *out, const struct item *item)
{
	size_t count = 0;

	for (size_t i = item->records.n; i-- > 0 && count < MOST_REVIEWS;) {
		const struct record *record = &item->records.v[i];
		struct span rest, line;

		if (record->problem || record->kind != RECORD_REVIEW || !record->reason)
			continue;
		buf_puts(out, count++ ? "\n" : "\n## Feedback from reviewers, newest first\n\n");
		put_terminal(out, ctx_format(item->ctx, "%.200s, at %.100s (%s):", record->by,
					     record->node, record->outcome));
		buf_putc(out, '\n');
		rest = span_of(record->reason);
		for (const size_t end = out->n + LONGEST_FEEDBACK;
		     out->n < end && span_split(&line, &rest, '\n');) {
			buf_puts(out, "> ");
			put_terminal(out, ctx_strndup(item->ctx, line.p,
						      line.n < LONGEST_FEEDBACK / 4
							      ? line.n
							      : LONGEST_FEEDBACK / 4));
			buf_putc(out, '\n');
		}
		if (rest.n)
			buf_printf(out, "(the rest is in %s)\n", record->path);
	}
}

static int put_comments(struct buf *out, struct item *item)
{
	struct open_comments open;

	if (comments_open(&open, item) < 0)
		return -1;
	if (open.n)
		buf_puts(out, "\n## Comments on single lines\n\n");
	VEC_EACH (each, &open) {
		put_terminal(out, ctx_format(item->ctx, "- %s:%u: %s (%s)", each->comment->path,
					     (unsigned)each->line,
					     span_excerpt(item->ctx, span_of(each->comment->text),
							  LONGEST_FEEDBACK),
					     each->review->by));
		buf_putc(out, '\n');
	}
	return 0;
}

int assignment_write(const char **out, struct item *item)
{
	const struct node *node = &item->graph->nodes.v[item->position];
	const struct strings advice = advice_for(item, item->position);
	struct buf text = BUF(item->ctx);
	const char *title, *stale;

	if (item_title(&title, item) < 0 || item_describe_stale_runs(&stale, item) < 0)
		return -1;
	buf_printf(&text, "# Work item %s: ", item->id);
	put_terminal(&text, title);
	buf_printf(&text, "\n\nIt is at the node %s. ", node->id);
	put_terminal(&text, node->description);
	buf_printf(&text, "\nIts specs are in %s/; read them first.\n\n## What to produce\n\n",
		   item->dir);
	if (put_products(&text, item, node) < 0)
		return -1;
	buf_printf(&text, "\n## Open findings\n\n%s", assignment_findings(item));
	if (stale) {
		put_terminal(&text, ctx_format(item->ctx, "- %s", stale));
		buf_putc(&text, '\n');
	}
	put_feedback(&text, item);
	if (put_comments(&text, item) < 0)
		return -1;
	buf_puts(&text, "\n## What to type\n\n");
	VEC_EACH (line, &advice)
		buf_printf(&text, "%s%s\n", str_after(*line, "git ") ? "    " : "", *line);
	buf_printf(
		&text,
		"\nThis checks it, on what is staged:\n\n    git loop-check %s --node %s\n\n"
		"Commit as you go, and carry on until a person is awaited. Reviews, selections, skips and\n"
		"forces are theirs: never make one, and never edit decisions/ or a 'status:' yourself.\n",
		item->id, node->id);
	*out = buf_text(&text);
	return 0;
}
