/* A branch's history as a row of pushes, each of which is given to the push gate again. */
#ifndef LOOP_GRAPH_LANDING_PAST_H
#define LOOP_GRAPH_LANDING_PAST_H

#include "graph/landing/push.h"
#include "graph/landing/timeline.h"

struct past {
	/* Set by the caller. */
	struct ctx *ctx;
	struct repo *repo;
	const char *range; /* "<a>..<b>", or "<b>" for all of its history */
	struct policy_trial trial;

	const char *start, *end; /* commits; `start` is not itself judged */
	bool has_policy;         /* at `end`, or on trial */
	size_t left_out;         /* commits that are older than the policy */
	size_t done, total;      /* the other commits */

	struct timeline timeline;
	size_t position; /* the arrival with which the next push begins */
	struct past_push known;
	const char *branch;
	const char *policy; /* the last commit whose policy could be read */
	/* It has an `oid` only for another protected branch, which takes backports from it. */
	struct default_branch home;
};

int past_open(struct past *past);
/* Judges the next push, while `done` is less than `total`. It and any failure are in `ctx`. */
int past_next(struct push *out, struct ctx *ctx, struct past *past);
/* Judges only the push that brought a commit. out->tip is NULL if that is left out. */
int past_find(struct push *out, struct past *past, const char *commit);

#endif
