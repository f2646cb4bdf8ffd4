/* One object for one report, an array otherwise. */
#include "common/report/next.h"
#include "common/report/report.h"

static const struct json_break breaks[] = {
	{ "nodes", .before_each = "\n  " },
	{ "findings", .before_each = "\n    " },
	{ "next", .before_key = "\n  " },
	{ 0 },
};

json_t *findings_json(const struct findings *findings)
{
	json_t *list = json_array();

	VEC_EACH (finding, findings)
		json_array_append_new(
			list, json_pack("{s:s,s:s,s:o,s:I,s:o,s:o}", "rule", finding->rule,
					"severity", severity_name(finding->severity), "path",
					json_from(finding->path), "line", (json_int_t)finding->line,
					"message", json_from(finding->message), "subject",
					json_from(finding->subject)));
	return list;
}

/* `kind` is the key of its name: "node" or "hook". */
static json_t *verdict_json(struct ctx *ctx, const char *kind, const struct verdict *verdict)
{
	const char *note = verdict_note(ctx, verdict);
	struct strings messages = { 0 };
	json_t *json;

	if (*note)
		strings_add(ctx, &messages, note);
	VEC_EACH (finding, &verdict->findings)
		strings_add(ctx, &messages, finding_line(ctx, finding, ""));
	json = json_pack("{s:s,s:s,s:s?,s:b,s:o,s:o,s:s*}", kind, verdict->node, "status",
			 status_name(verdict->status), "outcome", verdict->outcome, "forced",
			 verdict->forced, "messages", json_from_list(&messages), "findings",
			 findings_json(&verdict->findings), "via", verdict->via);
	if (verdict->by)
		json_object_set_new(json, "by", json_from(verdict->by));
	if (verdict->reason)
		json_object_set_new(json, "reason", json_from(verdict->reason));
	return json;
}

static json_t *item_json(struct ctx *ctx, const struct report *report)
{
	const struct strings next = next_lines(ctx, &report->next);
	json_t *nodes = json_array(), *json;

	VEC_EACH (verdict, &report->verdicts)
		json_array_append_new(nodes, verdict_json(ctx, "node", verdict));
	json = json_pack("{s:o,s:s?,s:b,s:s?,s:{s:I,s:I},s:o,s:o}", "workItem",
			 json_from(report->item), "currentNode", report->position, "ok", report->ok,
			 "phase", report->phase, "tasks", "done", (json_int_t)report->tasks_done,
			 "open", (json_int_t)report->tasks_open, "nodes", nodes, "next",
			 json_from_list(&next));
	if (report->detail)
		json_object_set_new(json, "detail", json_from(report->detail));
	return json;
}

static void put_report(struct buf *out, const struct style *style, const struct report *report,
		       size_t before)
{
	(void)style;
	(void)before;
	if (report->item)
		put_json(out, item_json(out->ctx, report), breaks);
	else
		put_json(out, verdict_json(out->ctx, "hook", report->verdicts.v), breaks);
}

static void put_begin(struct buf *out, const struct style *style)
{
	buf_puts(out, style->many ? "[" : "");
}

static void put_end(struct buf *out, const struct style *style, const struct totals *totals)
{
	buf_puts(out, style->many ? "]\n" : totals->reports ? "\n" : "");
}

const struct format format_json = { "json", put_begin, put_report, ",\n", put_end };
