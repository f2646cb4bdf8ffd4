/* The board as one page that needs nothing else. Its frame is templates/board.html. */
#include "common/base/timestamp.h"
#include "common/text/escape.h"
#include "graph/edit/template.h"
#include "graph/model/embedded.h"
#include "graph/view/board.h"
#include "graph/view/details.h"

static void put_element(struct buf *out, const char *tag, const char *class, const char *text)
{
	put_html_element(out, tag, ctx_format(out->ctx, "class=\"%s\"", class), text);
}

static void put_rail(struct buf *out, const struct card *card)
{
	static const char marks[] = "=>-.";
	static const char *const states[] = { "done", "current", "skipped", "ahead" };

	buf_puts(out, "<div class=\"rail\" role=\"img\" aria-label=\"Phase: ");
	put_markup(out, card->phase);
	buf_puts(out, "\">");
	for (size_t i = 0; i < card->phases.n; i++) {
		const char *state = states[strchr(marks, card->rail[i]) - marks];

		buf_printf(out, "<i class=\"%s\" title=\"", state);
		put_markup(out, card->phases.v[i]);
		buf_printf(out, ": %s\">", state);
		put_markup(out, card->phases.v[i]);
		buf_puts(out, "</i>");
	}
	buf_puts(out, "</div>\n");
}

static void put_card(struct buf *out, const struct board *board, const struct card *card)
{
	const size_t tasks = card->tasks_done + card->tasks_open;
	struct ctx *ctx = out->ctx;

	buf_printf(out, "<article%s><h3>", card->ended.reason ? " class=\"ended\"" : "");
	put_element(out, "code", "id", card->id);
	buf_putc(out, ' ');
	put_element(out, "bdi", "title", str_eq(card->title, card->id) ? "" : card->title);
	buf_puts(out, "</h3>\n");
	put_rail(out, card);
	buf_puts(out, "<p>");
	put_element(out, "span", "flag",
		    card->group < GROUP_SHIPPED ? ctx_format(ctx, "waits for %s", card->waits_for)
						: card->waits_for);
	buf_putc(out, ' ');
	if (card->group < GROUP_SHIPPED && card->waits_on.n)
		put_element(out, "span", "facts",
			    ctx_format(ctx, "Waiting on %s ",
				       strings_join(ctx, &card->waits_on, ", ")));
	put_element(
		out, "span", "facts",
		ctx_format(ctx, "%s%s · %s · %s ago", card->node,
			   tasks ? ctx_format(ctx, " · %zu of %zu tasks", card->tasks_done, tasks)
				 : "",
			   card->ref, card_age(ctx, board, card)));
	buf_puts(out, "</p>\n");
	if (card->findings.n)
		buf_printf(out, "<details><summary>%zu finding%s</summary><ul>\n", card->findings.n,
			   card->findings.n == 1 ? "" : "s");
	VEC_EACH (finding, &card->findings)
		put_element(out, "li", "finding", *finding);
	buf_printf(
		out,
		"%s<details class=\"more\"><summary>Approvals, requirements and runs</summary>\n%s</details></article>\n",
		card->findings.n ? "</ul></details>" : "", card->details);
}

static void put_groups(struct buf *out, const struct board *board)
{
	for (enum group group = 0; group < GROUP_COUNT; group++) {
		size_t count = 0;

		VEC_EACH (card, board)
			count += card->group == group;
		buf_printf(out, "<section id=\"%s\"><h2>%s <span class=\"count\">%zu</span></h2>\n",
			   groups[group].name, groups[group].title, count);
		VEC_EACH (card, board)
			if (card->group == group)
				put_card(out, board, card);
		buf_puts(out, "</section>\n");
	}
	buf_printf(out, "<footer>As of %s</footer>\n", time_text(out->ctx, board->now));
}

void board_html(struct buf *out, const struct board *board, const struct repo *repo)
{
	struct buf body = BUF(out->ctx);

	put_groups(&body, board);
	buf_put(out, template_fill(out->ctx, template_shipped("board.html"),
				   (const struct setting[]){
					   { "repository", repository_html(out->ctx, repo) },
					   { "style", template_shipped("details.css") },
					   { "groups", buf_text(&body) },
					   { 0 } }));
}
