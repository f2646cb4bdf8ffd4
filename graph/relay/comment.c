/* The one comment: the verdict, what was not taken as a decision, and the review that is due. */
#include "common/text/escape.h"
#include "common/text/secret.h"
#include "graph/relay/relay.h"
#include "graph/view/review.h"

#define LONGEST_VERDICT 8000
#define LONGEST_NOTE 300
#define MOST_IGNORED 10
#define ROOM_AROUND_A_VIEW 1200

static void put_paragraph(struct buf *out, const char *format, ...) PRINTF_LIKE(2, 3);

/* All of it is text, whoever wrote its parts. */
static void put_paragraph(struct buf *out, const char *format, ...)
{
	va_list args;

	buf_putc(out, '\n');
	va_start(args, format);
	put_markdown(out, ctx_vformat(out->ctx, format, args));
	va_end(args);
	buf_putc(out, '\n');
}

/* Whole lines, up to that many bytes once they are escaped. */
static void put_fence(struct buf *out, const char *language, struct span text, size_t limit)
{
	struct buf shown = BUF(out->ctx);

	put_terminal_lines(&shown, span_of(secret_mask(out->ctx, span_dup(out->ctx, text))));
	if (shown.n > limit) {
		const char *end = memrchr(shown.p, '\n', limit);

		shown.n = end ? (size_t)(end - shown.p) : 0;
		buf_puts(&shown, "\n...");
	}
	buf_putc(out, '\n');
	put_markdown_fence(out, language, buf_span(&shown));
}

static void put_verdict(struct buf *out, const struct relay *relay)
{
	const struct style style = {
		.many = true, .of_commits = true, .strict = true, .prefix = ""
	};
	struct buf text = BUF(out->ctx);

	buf_puts(out, COMMENT_MARK "\n**git-loop**, at ");
	buf_printf(out, "%.7s: ", relay->head);
	put_markdown(out, relay->status.description);
	buf_puts(out, ".\n");
	VEC_EACH (each, &relay->verdicts) {
		struct report report = *each;

		/* Those steps are for a terminal. The ones for here are below. */
		if (str_eq(relay->status.state, "pending"))
			report.next.n = 0;
		if (report.verdicts.v[0].findings.n)
			format_table.report(&text, &style, &report, 0);
	}
	if (text.n)
		put_fence(out, "text", buf_span(&text), LONGEST_VERDICT);
}

static void put_ignored(struct buf *out, const struct relay *relay)
{
	const size_t count = relay->ignored.n;

	if (count)
		buf_puts(out, "\n**These grant nothing:**\n\n");
	for (size_t i = count > MOST_IGNORED ? count - MOST_IGNORED : 0; i < count; i++) {
		const struct remark *remark = relay->ignored.v[i].remark;

		buf_puts(out, "- ");
		put_markdown(out,
			     ctx_format(out->ctx, "The %s by %.40s, on %.10s at %.8s UTC: %s",
					remark->kind == REMARK_COMMENT ? "comment" : "review",
					remark->login ? remark->login : "somebody", remark->at,
					remark->at + 11,
					span_excerpt(out->ctx, span_of(relay->ignored.v[i].why),
						     LONGEST_NOTE)));
		buf_putc(out, '\n');
	}
}

static void put_unpushed(struct buf *out, const struct relay *relay)
{
	const struct pull_request *pull = &relay->pull;
	const unsigned long long number = pull->number;
	struct ctx *ctx = out->ctx;
	struct buf script = BUF(ctx);

	if (!relay->why_not_pushed || !relay->news.n)
		return;
	buf_puts(out, "\n**Decided, but not recorded:**\n");
	put_fence(out, "text", span_of(strings_join(ctx, &relay->news, "\n")), 1000);
	put_paragraph(
		out,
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
	put_fence(out, "sh", buf_span(&script), 2000);
	put_paragraph(out,
		      "Or push that branch to this repository, and open a pull request from it.");
}

static void put_selection(struct buf *out, const struct relay *relay, const struct item *item)
{
	struct buf nodes = BUF(out->ctx);

	VEC_EACH (node, &item->graph->nodes)
		if (node->skippable && !item_requires(item, node))
			buf_printf(&nodes, "%s %s\n", node->opt_in ? "--opt-in" : "--skip",
				   node->id);
	VEC_EACH (set, &item->graph->skip_sets)
		buf_printf(&nodes, "--skip %s\n", set->name);
	put_paragraph(
		out,
		"%s waits for an approver to choose its phases. These options may stand for --all:",
		item->id);
	put_fence(out, "text", buf_span(&nodes), 1500);
	put_paragraph(out, "To keep the usual ones, comment:");
	buf_printf(out, "\n    /loop select %s%s--all\n", relay->items.n > 1 ? item->id : "",
		   relay->items.n > 1 ? " " : "");
}

static int put_review(struct buf *out, const struct relay *relay,
		      const struct review_subject *subject, size_t room)
{
	struct review_view view = { .subject = subject,
				    .where = ctx_format(out->ctx, "pull request %llu",
							(unsigned long long)relay->pull.number) };
	const char *id = subject->item->id;

	if (review_view_build(&view) < 0)
		return -1;
	buf_putc(out, '\n');
	if (!review_view_excerpt(out, &view,
				 room > ROOM_AROUND_A_VIEW ? room - ROOM_AROUND_A_VIEW : 0))
		put_paragraph(
			out,
			"This is cut short, and a decision is about all of it. The rest is among the changed files, and in: git loop-review %s --remote",
			id);
	buf_puts(out, "\n## Decide\n");
	put_paragraph(
		out,
		"Review this pull request as usual, or comment '/loop request-changes' and the reason. To approve %s by a comment:",
		subject->name);
	buf_printf(out, "\n    /loop approve %s %s\n", subject->name, subject->seen);
	return 0;
}

static void put_author_steps(struct buf *out, const struct standing *standing)
{
	const struct strings advice = next_lines(out->ctx, &standing->next);
	const struct item *item = standing->change->item;
	struct buf findings = BUF(out->ctx);

	put_paragraph(out, "%s is %s, and waits for its author:", item->id,
		      standing_words(standing));
	VEC_EACH (finding, &item->report.verdicts.v[item->position].findings)
		if (finding->severity == SEVERITY_ERROR)
			buf_printf(&findings, "%s\n", finding_line(out->ctx, finding, ""));
	if (findings.n)
		put_fence(out, "text", buf_span(&findings), 1500);
	put_fence(out, "text", span_of(strings_join(out->ctx, &advice, "\n")), 1000);
}

static int put_item(struct buf *out, const struct relay *relay, const char *id, size_t room)
{
	struct review_subject subject;
	struct standing standing;
	const size_t start = out->n;
	struct item *item;
	bool is_reviewable;

	if (relay_find_standing(&standing, relay, id) < 0)
		return -1;
	item = standing.change->item;
	if (standing.is_complete || (!standing.node && standing.turn == ACTOR_APPROVER)) {
		put_paragraph(out, "%s is %s.", id, standing_words(&standing));
		return 0;
	}
	if (item->graph->nodes.v[item->position].gate == GATE_SELECTION) {
		put_selection(out, relay, item);
		return 0;
	}
	is_reviewable = standing.node && review_subject_find(&subject, standing.change, NULL) == 0;
	if (standing.node && !is_reviewable && item->ctx->failure != FAILURE_REFUSED)
		return -1;
	if (standing.turn == ACTOR_AUTHOR)
		put_author_steps(out, &standing);
	room -= out->n - start < room ? out->n - start : room;
	return is_reviewable ? put_review(out, relay, &subject, room) : 0;
}

int relay_write_comment(struct relay *relay)
{
	const size_t count = relay->items.n;
	struct buf out = BUF(relay->ctx);

	put_verdict(&out, relay);
	put_ignored(&out, relay);
	put_unpushed(&out, relay);
	if (relay->items_left_out)
		put_paragraph(
			&out,
			"%zu more of its work items are neither shown nor decided here; use: git loop-review <id> --remote",
			relay->items_left_out);
	for (size_t i = 0; i < count; i++) {
		const size_t left =
			out.n < LONGEST_FORGE_COMMENT ? LONGEST_FORGE_COMMENT - out.n : 0;

		if (put_item(&out, relay, relay->items.v[i], left / (count - i)) < 0)
			return -1;
	}
	relay->comment = buf_text(&out);
	return 0;
}
