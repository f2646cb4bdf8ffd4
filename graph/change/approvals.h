/* Final approvals, and which of them a landing replays in what order. */
#ifndef LOOP_GRAPH_CHANGE_APPROVALS_H
#define LOOP_GRAPH_CHANGE_APPROVALS_H

#include "graph/change/replay.h"
#include "graph/judge/item.h"

/* A final approval that has not landed. */
struct approval {
	const struct item *item;
	const struct record *record;
	const struct record *landed; /* the last round of its item that has landed, or NULL */
	size_t position;             /* of the commit that brings it; the caller's numbering */
	const char *carrier;         /* that commit's tree, or NULL */
	void *owner;                 /* the caller's */
	bool chosen; /* set by the caller, for one approval of each item that grants */
	bool replayed, placed;
};

struct approvals {
	struct approval **v;
	size_t n, cap;
};

/*
 * Those to replay, by position: the chosen ones and the earlier rounds of their own item that they
 * build on, less those that another includes. None comes before one that it builds on.
 */
struct approvals approvals_arrange(struct ctx *ctx, const struct approvals *all);
/*
 * The change of an approval or a run. If it includes the round `landed`, which may be NULL, it
 * starts where that one ends. Only the paths that are code under `project`.
 */
struct file_changes change_to_land(struct ctx *ctx, const struct project *project,
				   const struct record *record, const struct record *landed);
/* The whole change that a record lists, as a grant. */
struct grant record_grant(struct ctx *ctx, const struct project *project,
			  const struct record *record);
struct grant approval_grant(struct ctx *ctx, const struct project *project,
			    const struct approval *approval);
/*
 * Whether all of a round's change is out of each of two trees. The paths in `settled` are passed
 * over, for an earlier round answers for those. `history` is as a grant has it.
 */
int round_find_undone(struct presence *out, struct ctx *ctx, const struct project *const trees[2],
		      const struct record *round, const char *history, const struct map *settled);

#endif
