/* The push gate, behind pre-push, pre-receive and `git loop-check --range`. */
#ifndef LOOP_GRAPH_LANDING_EXAMINE_H
#define LOOP_GRAPH_LANDING_EXAMINE_H

#include "common/git/branches.h"
#include "common/git/history.h"
#include "graph/judge/project.h"

/* A push of the past, as the audit gives it to the push gate. Its branch counts as protected. */
struct past_push {
	struct policy_trial trial;   /* in place of the policy of the time, if it has a text */
	struct signature_memo *memo; /* shared by all such pushes */
	struct living_memo *living;  /* likewise */
	const struct map *baseline;  /* of today, which says what landed under milder rules */
	struct map lost; /* a set: the names of the files that the branch has lost so far */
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
	bool is_forecast; /* nothing lands by this verdict, so it may trust cached signatures */
};

/* `head` is the branch that the remote's HEAD names, or NULL. */
struct destination destination_of(const struct branch_tips *branches, const char *head);

/* What happens to one ref. */
struct update {
	const char *ref;   /* in full; NULL for a range that is bound for no branch in particular */
	const char *tip;   /* any object; NULL for a deletion */
	const char *old;   /* what the ref had, perhaps unknown here; NULL if it is new */
	const char *since; /* the start of a range, or NULL */
	struct commits commits; /* that it brings; if there are none, they are read */
	bool is_staged;         /* its tip stands for the index */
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

#endif
