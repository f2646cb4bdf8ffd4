#include "graph/view/details.h"

static const char *time_at(struct ctx *ctx, json_t *object)
{
	const char *at = text_at(object, "at");

	return ctx_format(ctx, "%.10s %.5s", at, strlen(at) > 11 ? at + 11 : "");
}

static const char *text_or(json_t *object, const char *key, const char *otherwise)
{
	return json_text_at(object, key) ? text_at(object, key) : otherwise;
}

static void put_approval(struct page *page, json_t *approval)
{
	const char *relay = json_text_at(approval, "relayedBy");

	page_row(page, text_at(approval, "gate"), text_at(approval, "by"),
		 time_at(page->ctx, approval),
		 ctx_format(page->ctx, "%s%s%s",
			    json_is_true(json_at(approval, "signed")) ? "verified" : "none",
			    relay ? "; relayed by " : "", relay ? relay : ""),
		 text_at(approval, "standing"), NULL);
}

static void put_requirement(struct page *page, json_t *requirement)
{
	const char *gaps = joined_at(page->ctx, requirement, "gaps");
	struct buf results = BUF(page->ctx);
	json_t *each;
	size_t i;

	json_array_foreach (json_at(requirement, "rows"), i, each)
		buf_printf(&results, "%s: %s\n", text_at(each, "id"),
			   text_or(each, "result", "no result"));
	json_array_foreach (json_at(requirement, "tests"), i, each)
		buf_printf(&results, "%s: %s\n", text_at(each, "name"),
			   text_or(each, "outcome", "not reported"));
	buf_puts(&results, gaps);
	page_row(page, text_at(requirement, "id"), text_at(requirement, "text"), NULL);
	page_phrase(page, *gaps ? ROLE_BAD : NULL, buf_text(&results));
}

static void put_run(struct page *page, json_t *run)
{
	const char *outcome = text_at(run, "outcome"), *counts = text_at(run, "counts");

	page_row(page, text_or(run, "row", "Tests"), NULL);
	page_phrase(
		page, json_text_at(run, "command") ? ROLE_CODE : NULL,
		text_or(run, "command",
			json_is_true(json_at(run, "byHand")) ? "by hand" : "its shipped proof"));
	page_phrase(page, str_eq(outcome, OUTCOME_PASS) ? NULL : ROLE_BAD,
		    ctx_format(page->ctx, "%s%s%s", outcome, *counts ? ": " : "", counts));
	page_phrase(page, NULL, text_at(run, "by"));
	page_phrase(page, NULL, time_at(page->ctx, run));
}

void details_page(struct page *page, json_t *details)
{
	static const struct {
		const char *key, *title, *headings, *if_none;
		void (*put_row)(struct page *page, json_t *row);
	} tables[] = {
		{ "approvals", "Approvals", "Gate|By|When (UTC)|Signature|State",
		  "No approval is recorded.", put_approval },
		{ "requirements", "Requirements", "Id|Requirement|Tests and results",
		  "No requirement has an id.", put_requirement },
		{ "runs", "Last runs", "Row|Command|Outcome|By|When (UTC)", "No run is recorded.",
		  put_run },
	};

	for (size_t i = 0; i < COUNT_OF(tables); i++) {
		json_t *rows = json_at(details, tables[i].key);

		if (!json_array_size(rows)) {
			page_paragraph(page, "%s", tables[i].if_none)->role = ROLE_DIM;
			continue;
		}
		page_heading(page, 4, "%s", tables[i].title);
		page_table(page, tables[i].headings);
		for (size_t row = 0; row < json_array_size(rows); row++)
			tables[i].put_row(page, json_array_get(rows, row));
	}
}

void details_heading(struct page *page, const char *id, const char *title)
{
	page_add(page, PAGE_HEADING, 3);
	page_phrase(page, ROLE_CODE, id);
	page_phrase(page, NULL, str_eq(title, id) ? "" : ctx_format(page->ctx, " %s", title));
}
