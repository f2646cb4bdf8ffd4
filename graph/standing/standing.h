/*
 * Where work stands: what is stale, who is awaited, whether it lands, and what comes next. Every
 * command that says one of those reads it here.
 */
#ifndef LOOP_GRAPH_STANDING_STANDING_H
#define LOOP_GRAPH_STANDING_STANDING_H

#include "graph/change/change.h"
#include "graph/landing/push.h"

#define CODE_UNAPPROVED "the final approval does not cover the code as it is now"

struct standing {
	/* Set by the caller. */
	struct change *change;
	const char *me;          /* an address, or NULL */
	bool asks_always;        /* it wants `lands` also for an item that is not complete */
	bool is_merged;          /* it knows that the default branch has the commit */
	const struct push *push; /* the push gate's answer; if it is NULL, that is asked */

	bool lands;       /* the push gate would take it on the branch that it left */
	bool has_landed;  /* by its last final decision */
	bool is_complete; /* nothing is left but to land it */
	const char
		*node; /* that it is at; NULL if it is complete, or only the push gate holds it */
	struct strings stale; /* sentences */
	bool has_stale_runs, is_code_unapproved;
	const struct shipped *broken; /* a requirement in force that its code breaks; or NULL */
	struct findings refusals;     /* the push gate's errors */
	enum actor turn;
	int32_t gate;          /* of this item, at which a decision is awaited; else NO_NODE */
	struct strings people; /* whose decision would help; none if the policy lets anybody */
	bool is_me;
	struct next_steps next;
};

int standing_find(struct standing *standing);
/* "complete", "at <node>" or "held by the push gate". */
const char *standing_words(const struct standing *standing);
/* What the push gate would say if the work were pushed to the branch that `ref` names, without its
 * prefix. */
int standing_forecast(struct push **out, const struct change *change, struct update update);

/* journey.c: the steps by which work lands, or leaves its branch once it has. With a reason to
 * merge `into` in first, only that. */
void journey_land(struct standing *standing, struct branch_tip into, const char *why_catch_up);
/* journey.c: puts the pulling, committing and pushing that the steps need around them. */
int journey_add_git_steps(struct standing *standing);

#endif
