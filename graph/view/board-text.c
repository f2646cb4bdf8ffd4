/* The board for a terminal, and as JSON. */
#include "common/base/timestamp.h"
#include "common/text/escape.h"
#include "common/text/width.h"
#include "graph/view/board.h"

enum {
	ID,
	TITLE,
	RAIL,
	NODE,
	TASKS,
	AGE,
	REF,
	WAIT,
	COLUMNS
};

#define WIDEST_TITLE 48

static const char *cell_of(struct ctx *ctx, const struct board *board, const struct card *card,
			   size_t column)
{
	const size_t tasks = card->tasks_done + card->tasks_open;
	struct buf out = BUF(ctx);

	if (column == TASKS && tasks)
		buf_printf(&out, "%zu/%zu", card->tasks_done, tasks);
	else if (column == AGE)
		buf_puts(&out, card_age(ctx, board, card));
	else if (column == RAIL)
		buf_printf(&out, "[%s]", card->rail);
	else if (column == WAIT && card->group >= GROUP_SHIPPED)
		put_terminal(&out, ctx_format(ctx, "(%s)", card->waits_for));
	else
		put_terminal(&out,
			     (const char *[COLUMNS]){ card->id, card->title, "", card->node, "-",
						      "", card->ref, card->waits_for }[column]);
	return buf_text(&out);
}

static void put_line(struct buf *out, const struct board *board, const char *colour,
		     const char *text)
{
	if (board->colour && colour)
		buf_printf(out, "\033[%sm", colour);
	put_fitted(out, text, board->width ? board->width : SIZE_MAX, false);
	buf_puts(out, board->colour && colour ? "\033[m\n" : "\n");
}

/* Where one line is too narrow for a card, it takes two. */
static void put_card(struct buf *out, const struct board *board, const struct card *card,
		     const size_t *widths, bool fits)
{
	const char *colour = card->ended.reason ? "2" : NULL;
	struct ctx *ctx = out->ctx;
	struct buf line = BUF(ctx);
	const char *cells[COLUMNS];

	for (size_t column = 0; column < COLUMNS; column++) {
		cells[column] = cell_of(ctx, board, card, column);
		buf_puts(&line, "  ");
		put_fitted(&line, cells[column], widths[column], column != WAIT);
	}
	if (fits) {
		put_line(out, board, colour, buf_text(&line));
		return;
	}
	put_line(out, board, colour, ctx_format(ctx, "  %s  %s", cells[ID], cells[TITLE]));
	put_line(out, board, colour,
		 ctx_format(ctx, "    %s  %s  %s  %s  %s", cells[RAIL], cells[TASKS], cells[AGE],
			    cells[WAIT], cells[REF]));
}

void board_table(struct buf *out, const struct board *board)
{
	size_t widths[COLUMNS] = { 0 }, total = 0;

	for (size_t column = 0; column < COLUMNS; column++) {
		VEC_EACH (card, board) {
			const size_t width = text_width(cell_of(out->ctx, board, card, column));

			widths[column] = width > widths[column] ? width : widths[column];
		}
		if (column == TITLE && board->width && widths[column] > WIDEST_TITLE)
			widths[column] = WIDEST_TITLE;
		total += 2 + widths[column];
	}
	VEC_EACH (card, board) {
		if (card == board->v || card[-1].group != card->group) {
			buf_puts(out, card == board->v ? "" : "\n");
			put_line(out, board, card->group == GROUP_NEEDS_YOU ? "1;33" : "1",
				 groups[card->group].title);
		}
		put_card(out, board, card, widths, !board->width || total <= board->width);
	}
}

static json_t *card_json(struct ctx *ctx, const struct card *card)
{
	const char *waits_for = card->group < GROUP_SHIPPED ? card->waits_for : NULL;

	return json_pack(
		"{s:s,s:s,s:s,s:s,s:o,s:o,s:o,s:o,s:o,s:o,s:s,s:{s:I,s:I}}", "workItem", card->id,
		"group", groups[card->group].name, "currentNode", card->node, "phase", card->phase,
		"ref", json_from(card->ref), "ended", ending_event_json(&card->ended), "attention",
		json_from_list(&card->attention), "title", json_from(card->title), "waitsFor",
		json_from(waits_for), "waitsOn", json_from_list(&card->waits_on), "updated",
		time_text(ctx, card->time), "tasks", "done", (json_int_t)card->tasks_done, "open",
		(json_int_t)card->tasks_open);
}

void board_json(struct buf *out, const struct board *board)
{
	json_t *list = json_array();

	VEC_EACH (card, board)
		json_array_append_new(list, card_json(out->ctx, card));
	put_json_lines(out, list, NULL);
}
