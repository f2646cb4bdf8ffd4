/* The board as a page: a row for each item on a terminal, and a card in HTML. And as JSON. */
#include "common/base/timestamp.h"
#include "graph/view/board.h"
#include "graph/view/details.h"
#include "graph/view/document.h"

void board_rows(struct page *page, const struct board *board)
{
	struct ctx *ctx = page->ctx;

	VEC_EACH (card, board) {
		const size_t tasks = card->tasks_done + card->tasks_open;

		if (card == board->v || card[-1].group != card->group)
			page_heading(page, 1, "%s", groups[card->group].title)->role =
				card->group == GROUP_NEEDS_YOU ? ROLE_URGENT : NULL;
		page_row(page, card->id, card->title, ctx_format(ctx, "[%s]", card->rail),
			 card->node,
			 tasks ? ctx_format(ctx, "%zu/%zu", card->tasks_done, tasks) : "-",
			 card_age(ctx, board, card), card->ref,
			 card->group < GROUP_SHIPPED ? card->waits_for
						     : ctx_format(ctx, "(%s)", card->waits_for),
			 NULL)
			->role = card->ended.reason ? ROLE_DIM : NULL;
	}
}

static void put_rail(struct page *page, const struct card *card)
{
	static const char marks[] = "=>-.";
	static const char *const states[] = { "done", "current", "skipped", "ahead" };

	page_add(page, PAGE_STRIP, 0)->role = "rail";
	for (size_t i = 0; i < card->phases.n; i++)
		page_phrase(page, states[strchr(marks, card->rail[i]) - marks], card->phases.v[i]);
}

static void put_card(struct page *page, const struct board *board, const struct card *card)
{
	const size_t tasks = card->tasks_done + card->tasks_open;
	const bool is_open = card->group < GROUP_SHIPPED;
	struct ctx *ctx = page->ctx;

	page_add(page, PAGE_PART, PART_CARD)->role = card->ended.reason ? ROLE_DIM : NULL;
	details_heading(page, card->id, card->title);
	put_rail(page, card);
	page_paragraph(page, "%s%s", is_open ? "waits for " : "", card->waits_for)->role =
		card->group == GROUP_NEEDS_YOU ? ROLE_URGENT : NULL;
	if (is_open && card->waits_on.n)
		page_paragraph(page, "Waiting on %s", strings_join(ctx, &card->waits_on, ", "))
			->role = ROLE_DIM;
	page_paragraph(page, "%s%s · %s · %s ago", card->node,
		       tasks ? ctx_format(ctx, " · %zu of %zu tasks", card->tasks_done, tasks) : "",
		       card->ref, card_age(ctx, board, card))
		->role = ROLE_DIM;
	if (card->findings.n) {
		page_add(page, PAGE_PART, PART_FOLD);
		page_phrase(page, NULL, counted(ctx, card->findings.n, "finding"));
		VEC_EACH (finding, &card->findings)
			page_entry(page, 0, "%s", *finding);
		page_add(page, PAGE_PART_END, PART_FOLD);
	}
	page_add(page, PAGE_PART, PART_FOLD)->role = "more";
	page_phrase(page, NULL, "Approvals, requirements and runs");
	details_page(page, card->details);
	page_add(page, PAGE_PART_END, PART_FOLD);
	page_add(page, PAGE_PART_END, PART_CARD);
}

void board_cards(struct page *page, const struct board *board, const struct repo *repo)
{
	page_heading(page, 1, "Work items of %s", repository_name(repo))->role = "filtered";
	for (enum group group = 0; group < GROUP_COUNT; group++) {
		size_t count = 0;

		VEC_EACH (card, board)
			count += card->group == group;
		page_add(page, PAGE_PART, PART_SECTION)->anchor = groups[group].name;
		page_heading(page, 2, "%s ", groups[group].title);
		page_phrase(page, ROLE_DIM, ctx_format(page->ctx, "%zu", count));
		VEC_EACH (card, board)
			if (card->group == group)
				put_card(page, board, card);
		page_add(page, PAGE_PART_END, PART_SECTION);
	}
	page_paragraph(page, "As of %s", time_text(page->ctx, board->now))->role = ROLE_DIM;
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
