/*
 * Which commits a branch has been at. First parents do not say: work that merges the branch in,
 * and is then pushed to it, leaves the branch's past behind a second parent. A wrong guess only
 * joins several pushes into one, which the push gate still judges.
 */
#ifndef LOOP_GRAPH_LANDING_LINE_H
#define LOOP_GRAPH_LANDING_LINE_H

#include "common/git/history.h"

struct line_clues {
	const char *since;   /* a commit that the branch has been at; or NULL */
	const char *branch;  /* its name */
	const char *home;    /* the default branch, whose past it shares until it was cut */
	struct map bases;    /* a set: the commits that final approvals measured their work from */
	struct map carriers; /* a set: the commits that bring a final approval */
};

struct arrivals line_find(struct ctx *ctx, const struct commits *commits,
			  const struct line_clues *clues);

#endif
