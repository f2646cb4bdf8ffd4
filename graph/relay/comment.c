/* The one comment: the verdict, what was not taken as a decision, and the first screen of each
 * review. */
#include "common/text/escape.h"
#include "common/text/secret.h"
#include "graph/judge/proposal.h"
#include "graph/relay/relay.h"
#include "graph/view/review.h"

#define LONGEST_VERDICT 8000
#define LONGEST_NOTE 300
#define MOST_IGNORED 10
#define ROOM_AROUND_A_VIEW 1200

/* Whole lines, up to that many bytes once they are escaped. */
static void put_fence(struct page *page, const char *language, struct span text, size_t limit)
{
	struct buf shown = BUF(page->ctx);

	put_terminal_lines(&shown, span_of(secret_mask(page->ctx, span_dup(page->ctx, text))));
	if (shown.n > limit) {
		const char *end = span_find_last((struct span){ shown.p, limit }, '\n');

		shown.n = end ? (size_t)(end - shown.p) : 0;
		buf_puts(&shown, "\n...");
	}
	page_code(page, language, buf_span(&shown));
}

static void put_label(struct page *page, const char *text)
{
	page_add(page, PAGE_PARAGRAPH, 0);
	page_phrase(page, ROLE_STRONG, text);
}

static void put_verdict(struct page *page, const struct relay *relay)
{
	const struct style style = {
		.many = true, .of_commits = true, .strict = true, .prefix = ""
	};
	struct buf text = BUF(page->ctx);

	put_label(page, ctx_format(page->ctx, "This %s.", relay->status.description));
	page_phrase(page, NULL, ctx_format(page->ctx, " (git-loop, at %.7s)", relay->head));
	if (!project_protects(&relay->project, relay->pull.base))
		page_phrase(
			page, NULL,
			ctx_format(
				page->ctx,
				" That branch is not under 'protected' in the policy, so the status is named %s.",
				relay->status.context));
	VEC_EACH (each, &relay->verdicts) {
		struct report report = *each;
		bool is_told_below = false;

		/* An unfinished item has its own part, which says what it needs. */
		for (size_t i = 0; i < relay->items.n; i++)
			is_told_below |=
				relay->standings[i].node &&
				!relay->standings[i].change->item->report.complete &&
				str_eq(relay->items.v[i],
				       project_id_meant(page->ctx, &relay->project, report.item));
		if (str_eq(relay->status.state, "pending"))
			report.next.n = 0;
		if (is_told_below)
			VEC_KEEP(finding, &report.verdicts.v[0].findings,
				 !finding_is(finding, RULE_ITEM_INCOMPLETE) &&
					 !finding_is(finding, RULE_AWAITING_REVIEW));
		if (report.verdicts.v[0].findings.n)
			format_table.report(&text, &style, &report, 0);
	}
	if (text.n)
		put_fence(page, "text", buf_span(&text), LONGEST_VERDICT);
}

/* The forge keeps a request for changes that was answered by a comment, or in a clone. */
static void put_forge_requests(struct page *page, const struct relay *relay)
{
	const struct remarks *remarks = &relay->pull.remarks;
	struct map seen = { 0 };

	for (size_t i = remarks->n; str_eq(relay->status.state, "success") && i-- > 0;) {
		const struct remark *remark = &remarks->v[i];

		if ((remark->kind == REMARK_APPROVAL || remark->kind == REMARK_REQUEST) &&
		    remark->login && map_add(page->ctx, &seen, remark->login) &&
		    remark->kind == REMARK_REQUEST && !remark->is_dismissed)
			page_paragraph(
				page,
				"The forge may still refuse the merge, until %.40s approves here too or their request for changes is dismissed.",
				remark->login);
	}
}

static void put_ignored(struct page *page, const struct relay *relay)
{
	const size_t count = relay->ignored.n;

	if (count)
		put_label(page, "These grant nothing:");
	for (size_t i = count > MOST_IGNORED ? count - MOST_IGNORED : 0; i < count; i++) {
		const struct remark *remark = relay->ignored.v[i].remark;

		page_entry(page, 0, "The %s by %.40s, on %.10s at %.8s UTC: %s",
			   remark->kind == REMARK_COMMENT ? "comment" : "review",
			   remark->login ? remark->login : "somebody", remark->at, remark->at + 11,
			   span_excerpt(page->ctx, span_of(relay->ignored.v[i].why), LONGEST_NOTE));
	}
}

static void put_unpushed(struct page *page, const struct relay *relay)
{
	const struct pull_request *pull = &relay->pull;
	const unsigned long long number = pull->number;
	struct ctx *ctx = page->ctx;
	struct buf script = BUF(ctx);

	if (!relay->why_not_pushed || !relay->news.n)
		return;
	put_label(page, "Decided, but not recorded:");
	put_fence(page, "text", span_of(strings_join(ctx, &relay->news, "\n")), 1000);
	page_paragraph(
		page,
		"git-loop cannot push to this pull request, since %s. An approver can record that, in a clone:",
		relay->why_not_pushed);
	buf_printf(&script, "git fetch origin pull/%llu/head && git switch -c pr-%llu FETCH_HEAD\n",
		   number, number);
	buf_printf(
		&script,
		"git loop-review %s  # or git loop-select\ngit commit -m 'Record the decision'\n",
		relay->items.v[0]);
	buf_printf(&script, "git push %s %s\n",
		   pull->is_from_fork && pull->head_url ? shell_word(ctx, pull->head_url)
							: "origin",
		   shell_word(ctx, ctx_format(ctx, "HEAD:%s", pull->head_branch)));
	put_fence(page, "sh", buf_span(&script), 2000);
	page_paragraph(page,
		       "Or push that branch to this repository, and open a pull request from it.");
}

static void put_selection(struct page *page, const struct relay *relay, const struct item *item)
{
	struct strings nodes = { 0 };

	VEC_EACH (set, &item->graph->skip_sets)
		strings_add(page->ctx, &nodes, set->name);
	VEC_EACH (node, &item->graph->nodes)
		if (node->skippable && !item_requires(item, node))
			strings_add(page->ctx, &nodes, node->id);
	page_paragraph(
		page,
		"An approver chooses the phases of %s. In place of the last word below, write '--skip <step>' for each to leave out, of: %s.",
		item->id, strings_join(page->ctx, &nodes, ", "));
	if (item->proposal)
		page_paragraph(page, "%s proposes %s. To choose that, comment:", item->proposal->by,
			       proposal_words(item));
	else
		page_paragraph(page, "To keep the usual ones, comment:");
	page_code(page, NULL,
		  span_of(ctx_format(
			  page->ctx, "/loop select %s%s%s", relay->items.n > 1 ? item->id : "",
			  relay->items.n > 1 ? " " : "", item->proposal ? "--import" : "--all")));
}

/* Without `asks`, it stays as the summary of what was approved. */
static int put_review(struct buf *out, const struct relay *relay,
		      const struct review_subject *subject, bool asks, size_t limit)
{
	const struct change *change = subject->change;
	struct ctx *ctx = out->ctx;
	struct review_view view = { .subject = subject,
				    .is_summary = !asks,
				    .links = forge_files_url(relay->forge, &relay->pull,
							     relay->head) };
	struct page body = { .ctx = ctx }, end = { .ctx = ctx };

	if (review_view_build(&view) < 0)
		return -1;
	page_heading(&body, 3, "%s: %s%s%s", subject->item->id, view.title,
		     asks ? ", for review at " : "", asks ? subject->name : "");
	if (subject->is_final && change->base) {
		page_entry(&body, 0, "code: ");
		page_phrase(&body, NULL, counted(ctx, change->code.change.n, "file"))->link =
			forge_compare_url(relay->forge, &relay->pull, change->base, relay->head);
	}
	review_view_first_screen(&body, &view);
	if (!page_write_markdown(out, &body,
				 limit > ROOM_AROUND_A_VIEW ? limit - ROOM_AROUND_A_VIEW : 0))
		page_paragraph(
			&end,
			"This is cut short, and a decision is about all of it. The rest is in: git loop-review %s --remote",
			subject->item->id);
	if (asks) {
		page_paragraph(&end, "To decide, review this pull request as usual, or comment:");
		page_code(&end, NULL,
			  span_of(ctx_format(ctx, "/loop approve %s %s", subject->name,
					     subject->seen)));
	}
	page_write_markdown(out, &end, SIZE_MAX);
	return 0;
}

static void put_author_steps(struct page *page, const struct standing *standing)
{
	const struct strings advice = next_lines(page->ctx, &standing->next);
	const struct item *item = standing->change->item;
	struct buf findings = BUF(page->ctx);

	page_paragraph(page, "%s is %s, and waits for its author:", item->id,
		       standing_words(standing));
	VEC_EACH (finding, &item->report.verdicts.v[item->position].findings)
		if (finding->severity == SEVERITY_ERROR)
			buf_printf(&findings, "%s\n", finding_line(page->ctx, finding, ""));
	if (findings.n)
		put_fence(page, "text", buf_span(&findings), 1500);
	put_fence(page, "text", span_of(strings_join(page->ctx, &advice, "\n")), 1000);
}

/* `out` is to stay within `limit`. */
static int put_item(struct buf *out, const struct relay *relay, const struct standing *standing,
		    size_t limit)
{
	struct item *item = standing->change->item;
	struct page page = { .ctx = out->ctx };
	struct review_subject subject;
	bool has_review = false;

	if (item->graph->nodes.v[item->position].gate == GATE_SELECTION) {
		put_selection(&page, relay, item);
	} else {
		has_review = review_subject_find(&subject, standing->change, NULL) == 0;
		if (!has_review && item->ctx->failure != FAILURE_REFUSED)
			return -1;
		if (standing->turn == ACTOR_AUTHOR && !standing->is_complete)
			put_author_steps(&page, standing);
		else if (!has_review)
			page_paragraph(&page, "%s is %s.", item->id, standing_words(standing));
	}
	page_write_markdown(out, &page, SIZE_MAX);
	return has_review ? put_review(out, relay, &subject, standing->node, limit) : 0;
}

int relay_write_comment(struct relay *relay)
{
	const size_t count = relay->items.n;
	struct page head = { .ctx = relay->ctx };
	struct buf out = BUF(relay->ctx);

	put_verdict(&head, relay);
	put_forge_requests(&head, relay);
	put_ignored(&head, relay);
	put_unpushed(&head, relay);
	if (relay->items_left_out)
		page_paragraph(
			&head,
			"%zu more of its work items are neither shown nor decided here; use: git loop-review <id> --remote",
			relay->items_left_out);
	buf_printf(&out, COMMENT_MARK "\n" ASKED_MARK " %s -->\n",
		   strings_join(relay->ctx, &relay->asked, " "));
	page_write_markdown(&out, &head, SIZE_MAX);
	for (size_t i = 0; i < count; i++) {
		const size_t left =
			out.n < LONGEST_FORGE_COMMENT ? LONGEST_FORGE_COMMENT - out.n : 0;

		if (put_item(&out, relay, &relay->standings[i], out.n + left / (count - i)) < 0)
			return -1;
	}
	relay->comment = buf_text(&out);
	return 0;
}
