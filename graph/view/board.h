/* The rows of the board, and its formats. */
#ifndef LOOP_GRAPH_VIEW_BOARD_H
#define LOOP_GRAPH_VIEW_BOARD_H

#include "common/page/page.h"
#include "common/text/json.h"
#include "graph/change/branches.h"
#include "graph/edit/ending.h"

enum group {
	GROUP_NEEDS_YOU,
	GROUP_IN_PROGRESS,
	GROUP_SHIPPED,
	GROUP_IDLE,
	GROUP_COUNT
};

extern const struct group_info {
	const char *name, *title;
} groups[GROUP_COUNT];

struct card {
	const char *id, *title, *ref, *node, *phase;
	enum group group;
	struct strings phases;
	const char *rail; /* for each phase: '=' done, '>' current, '-' skipped, '.' ahead */
	size_t tasks_done, tasks_open;
	int64_t time;
	struct ending_event ended;
	struct strings attention; /* why it needs a person */
	struct strings waits_on;  /* those who could move it on; none if that is anybody */
	const char *gate;         /* at which an approver is awaited; NULL if none is */
	bool is_archived;         /* on the default branch, so the board leaves it out */
	bool is_mine, is_local;
	const char *waits_for; /* in words; for an item that has ended, how */
	struct strings findings;
	json_t *details; /* NULL unless the board wants those */
};

struct board {
	struct card *v;
	size_t n, cap;
	const char *me; /* whose cards are marked as theirs; may be NULL */
	int64_t now;
	bool wants_details;
};

/* A card for each item, by group and then newest first. One that cannot be read is a warning. */
int board_build(struct board *out, struct branches *branches, struct endings *endings);
/* Drops the cards that do not wait on board->me. */
void board_keep_mine(struct board *board);
/* "5m", "3h", "12d" */
const char *card_age(struct ctx *ctx, const struct board *board, const struct card *card);

void board_rows(struct page *page, const struct board *board);
void board_cards(struct page *page, const struct board *board, const struct repo *repo);
void board_json(struct buf *out, const struct board *board);

#endif
