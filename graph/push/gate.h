/* The push gate, behind pre-push, pre-receive and `git loop-check --range`. */
#ifndef LOOP_GRAPH_PUSH_GATE_H
#define LOOP_GRAPH_PUSH_GATE_H

#include "common/git/branches.h"
#include "common/git/history.h"
#include "graph/judge/project.h"

/* A push of the past, as the audit gives it to the gate. Its branch counts as protected. */
struct past_push {
	struct commits commits;      /* that it brought; if there are none, the gate reads them */
	struct policy_trial trial;   /* in place of the policy of the time, if it has a text */
	struct signature_memo *memo; /* shared by all such pushes */
	const struct map *baseline;  /* of today, which says what landed under milder rules */
	/* Without requireItem any code could land, so that what only a strict rule refuses is let
	 * be. */
	bool asks_only_for_grants;
};

/* The remote before the push. */
struct destination {
	const char *remote;          /* as it is named to `git fetch` */
	const char *url;             /* where the push goes, if that is known */
	struct branch_tips branches; /* whose commits need not all be in this clone */
	const char *branch, *commit; /* its default branch; both NULL if it has none */
	const char *policy; /* the commit whose policy judges; NULL if the remote is empty */
	const struct past_push *past; /* NULL for a push of today */
};

/* `head` is the branch that the remote's HEAD names, or NULL. */
struct destination destination_of(const struct branch_tips *branches, const char *head);

/* What happens to one ref. */
struct update {
	const char *ref;   /* in full; NULL for a range that is bound for no branch in particular */
	const char *tip;   /* any object; NULL for a deletion */
	const char *old;   /* what the ref had, perhaps unknown here; NULL if it is new */
	const char *since; /* the start of a range, or NULL */
};

struct updates {
	struct update *v;
	size_t n, cap;
};

/* False for notes, our own refs and the deletion of anything but a branch. */
bool update_is_judged(const struct update *update);
/*
 * Puts main first and tags last, and turns each tip into its commit. Drops what names no commit,
 * and each tag that brings no commit of its own.
 */
int updates_prepare(struct updates *updates, struct ctx *ctx, struct repo *repo,
		    const struct destination *destination);

struct reports {
	struct report *v;
	size_t n, cap;
};

/*
 * Judges one of the prepared updates of a push, after those before it. Adds a report for each item
 * concerned, and one with the item "" for what concerns none.
 */
int gate_judge(struct reports *out, struct ctx *ctx, struct repo *repo,
	       const struct destination *destination, const struct updates *updates, size_t index);
/* The same for "<a>..<b>", as if it were pushed to the branch `into`, which may be NULL. */
int gate_judge_range(struct reports *out, struct ctx *ctx, struct repo *repo, const char *range,
		     const char *into);

#endif
