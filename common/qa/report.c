/* The results of a QA plan as the report that is committed. */
#include "common/page/page.h"
#include "common/qa/results.h"

static const char *trimmed(struct ctx *ctx, const char *text)
{
	return span_dup(ctx, span_trim(span_of(text ? text : "")));
}

/* A heading does not end in punctuation. */
static const char *issue_title(struct ctx *ctx, const char *id, const char *name)
{
	struct span title = span_of(ctx_format(ctx, "%s, %s", id, name));

	while (title.n && is_one_of(title.p[title.n - 1], ".,;:! "))
		title.n--;
	return span_dup(ctx, title);
}

static void put_gaps(struct page *page, const struct qa_results *results)
{
	struct map seen = { 0 };

	page_heading(page, 2, "Setup gaps");
	VEC_EACH (result, results)
		VEC_EACH (check, &result->checks)
			if (check->verdict.status == QA_NEED_INFO &&
			    map_add(page->ctx, &seen, check->verdict.reason))
				page_entry(page, 0, "%s: %s", check->verdict.kind,
					   trimmed(page->ctx, check->verdict.reason));
	if (!seen.n)
		page_paragraph(page, "None.");
}

/* A server error or a lost connection is worst, and an edge case is less than a main flow. */
static const char *severity_of(const struct qa_check *check)
{
	if (check->step != STEP_DATABASE && (!*check->actual || *check->actual == '5'))
		return "critical";
	return check->step == STEP_EDGE ? "medium" : "high";
}

static void put_fact(struct page *page, const char *label, const char *text)
{
	page_add(page, PAGE_ENTRY, 0);
	page_phrase(page, ROLE_STRONG, label);
	page_phrase(page, NULL, ctx_format(page->ctx, " %s", trimmed(page->ctx, text)));
}

static void put_issues(struct page *page, const struct qa_results *results)
{
	unsigned count = 0;

	page_heading(page, 2, "Issues");
	VEC_EACH (result, results) {
		VEC_EACH (check, &result->checks) {
			if (check->verdict.status != QA_FAIL)
				continue;
			page_heading(page, 3, "QA-%03u: %s", ++count,
				     issue_title(page->ctx, result->id, check->name));
			put_fact(page, "Severity:", severity_of(check));
			if (check->sent)
				put_fact(page, "Sent:", check->sent);
			put_fact(page,
				 "Expected:", *check->expected ? check->expected : "an answer");
			put_fact(page, "Actual:",
				 ctx_format(page->ctx, "%s (%s)", check->actual,
					    check->verdict.reason));
			if (!check->picture.p || !check->attachment)
				continue;
			page_add(page, PAGE_PARAGRAPH, 0);
			page_phrase(page, ROLE_IMAGE, "The page after the failure")->link =
				check->attachment;
		}
	}
	if (!count)
		page_paragraph(page, "None.");
}

static void put_result(struct page *page, const struct qa_result *result)
{
	struct ctx *ctx = page->ctx;

	page_heading(page, 3, "%s: %s (%s)", result->id, trimmed(ctx, result->title),
		     qa_status_name(result->status));
	if (*result->blocked_by)
		page_paragraph(page, "Blocked by %s.", result->blocked_by);
	page_table(page, "Check|Status|Sent|Expected|Actual|Note");
	VEC_EACH (check, &result->checks) {
		const char *note = trimmed(ctx, check->verdict.reason);

		page_row(page, trimmed(ctx, check->name),
			 qa_status_text(ctx, check->verdict.status, check->verdict.kind),
			 trimmed(ctx, check->sent), trimmed(ctx, check->expected),
			 trimmed(ctx, check->actual), NULL);
		page_phrase(page, NULL, *note || !check->attachment ? note : "see")->link =
			check->attachment;
	}
}

void qa_put_report(struct buf *out, const struct qa_results *results, const char *plan,
		   const char *at)
{
	struct page page = { .ctx = out->ctx };

	page_heading(&page, 1, "Test Report");
	page_heading(&page, 2, "Summary");
	page_entry(&page, 0, "Plan: %s", plan);
	page_entry(&page, 0, "Run: %s", at);
	page_entry(&page, 0, "Scenarios: %s", qa_summary(page.ctx, results));
	page_entry(&page, 0, "%s", qa_checks_summary(page.ctx, results));
	put_gaps(&page, results);
	put_issues(&page, results);
	page_heading(&page, 2, "Results");
	VEC_EACH (result, results)
		put_result(&page, result);
	page_write_markdown_file(out, &page);
}
