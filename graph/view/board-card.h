/* Works out what the board says of one item. */
#ifndef LOOP_GRAPH_VIEW_BOARD_CARD_H
#define LOOP_GRAPH_VIEW_BOARD_CARD_H

#include "graph/change/change.h"
#include "graph/view/board.h"

struct card_source {
	struct repo *repo; /* this thread's handle */
	const struct branches *branches;
	const struct upstream *upstream; /* its rules are not set if there is no default branch */
	const struct branch_item *item;
	const char *me;
	bool wants_details;
};

/* The card must have its id, and its ending if it has one. */
int card_describe(struct card *card, struct ctx *ctx, const struct card_source *source);

#endif
