#include "common/base/path.h"
#include "common/text/escape.h"
#include "graph/view/details.h"

void put_html_element(struct buf *out, const char *tag, const char *attributes, const char *text)
{
	buf_printf(out, "<%s%s%s>", tag, *attributes ? " " : "", attributes);
	put_markup(out, text);
	buf_printf(out, "</%s>", tag);
}

const char *repository_html(struct ctx *ctx, const struct repo *repo)
{
	struct buf name = BUF(ctx);

	put_markup(&name, path_base(repo->work_tree ? repo->work_tree : repo->git_dir));
	return buf_text(&name);
}

static void put_cell(struct buf *out, const char *text)
{
	put_html_element(out, "td", "", text);
}

static void put_time(struct buf *out, const char *at)
{
	put_html_element(out, "td", "class=\"time\"",
			 ctx_format(out->ctx, "%.10s %.5s", at, strlen(at) > 11 ? at + 11 : ""));
}

static void put_approval(struct buf *out, json_t *approval)
{
	const char *relay = json_text_at(approval, "relayedBy");
	const bool is_signed = json_is_true(json_at(approval, "signed"));

	put_cell(out, text_at(approval, "gate"));
	put_cell(out, text_at(approval, "by"));
	put_time(out, text_at(approval, "at"));
	put_cell(out, ctx_format(out->ctx, "%s%s%s", is_signed ? "verified" : "none",
				 relay ? "; relayed by " : "", relay ? relay : ""));
	put_cell(out, text_at(approval, "standing"));
}

static void put_requirement(struct buf *out, json_t *requirement)
{
	const char *gaps = joined_at(out->ctx, requirement, "gaps");
	json_t *each;
	size_t i;

	put_html_element(out, "td", "class=\"time\"", text_at(requirement, "id"));
	put_cell(out, text_at(requirement, "text"));
	buf_puts(out, "<td>");
	json_array_foreach (json_at(requirement, "rows"), i, each)
		put_html_element(out, "div", "",
				 ctx_format(out->ctx, "%s: %s", text_at(each, "id"),
					    json_text_at(each, "result") ? text_at(each, "result")
									 : "no result"));
	json_array_foreach (json_at(requirement, "tests"), i, each)
		put_html_element(out, "div", "",
				 ctx_format(out->ctx, "%s: %s", text_at(each, "name"),
					    json_text_at(each, "outcome") ? text_at(each, "outcome")
									  : "not reported"));
	if (*gaps)
		put_html_element(out, "div", "class=\"bad\"", gaps);
	buf_puts(out, "</td>");
}

static void put_run(struct buf *out, json_t *run)
{
	const char *outcome = text_at(run, "outcome"), *counts = text_at(run, "counts");

	put_cell(out, json_text_at(run, "row") ? text_at(run, "row") : "Tests");
	buf_puts(out, "<td>");
	put_html_element(out, json_text_at(run, "command") ? "code" : "em", "",
			 json_text_at(run, "command") ? text_at(run, "command") : "by hand");
	buf_puts(out, "</td>");
	put_html_element(out, "td", str_eq(outcome, OUTCOME_PASS) ? "" : "class=\"bad\"",
			 ctx_format(out->ctx, "%s%s%s", outcome, *counts ? ": " : "", counts));
	put_cell(out, text_at(run, "by"));
	put_time(out, text_at(run, "at"));
}

void put_details_html(struct buf *out, json_t *details)
{
	static const struct {
		const char *key, *caption, *headings, *if_none;
		void (*put_row)(struct buf *out, json_t *row);
	} tables[] = {
		{ "approvals", "Approvals", "<th>Gate<th>By<th>When (UTC)<th>Signature<th>State",
		  "No approval is recorded.", put_approval },
		{ "requirements", "Requirements", "<th>Id<th>Requirement<th>Tests and results",
		  "No requirement has an id.", put_requirement },
		{ "runs", "Last runs", "<th>Row<th>Command<th>Outcome<th>By<th>When (UTC)",
		  "No run is recorded.", put_run },
	};

	for (size_t i = 0; i < COUNT_OF(tables); i++) {
		json_t *rows = json_at(details, tables[i].key);

		if (!json_array_size(rows)) {
			put_html_element(out, "p", "class=\"dim\"", tables[i].if_none);
			continue;
		}
		buf_printf(
			out,
			"<div class=\"wide\"><table><caption>%s</caption><thead><tr>%s</thead>\n",
			tables[i].caption, tables[i].headings);
		for (size_t row = 0; row < json_array_size(rows); row++) {
			buf_puts(out, "<tr>");
			tables[i].put_row(out, json_array_get(rows, row));
			buf_putc(out, '\n');
		}
		buf_puts(out, "</table></div>\n");
	}
}
