/* The grants of one push, while its code is held to them. */
#ifndef LOOP_GRAPH_LANDING_LANDING_H
#define LOOP_GRAPH_LANDING_LANDING_H

#include "graph/landing/push.h"

/* A grant, and the commit after which it is replayed. */
struct placed_grant {
	struct grant grant; /* its owner is a pushed_item, or NULL */
	size_t position;
};

struct placed_grants {
	struct placed_grant *v;
	size_t n, cap;
};

struct landing {
	struct push *push;
	struct grants merged;        /* what other protected branches bring */
	struct placed_grants others; /* commits, repeats, reverts and approvals of format 1 */
	struct approvals approvals;  /* of format 2, that this branch has never had */
	struct map held;             /* paths at which no conflict is excused */
};

/* landing.c: replays all of the grants. It stops at `most` mismatches; 0 is for MOST_MISMATCHES. */
int landing_replay(struct mismatches *out, struct landing *landing, size_t most);
/* optional-lane.c: grants the code that belongs to no item, if all of it fits a lane. */
int landing_grant_lane(struct landing *landing);
/* enough-approvals.c: under a quorum, only those approvals count that grant this very code. */
int landing_check_quorums(struct landing *landing, size_t mismatches);
/* unspent.c: fills in `approvals`, and chooses the last standing one of each item. */
int landing_find_approvals(struct landing *landing);

/* format-1.c: these three are for records that do not list their change. */
int format_1_grant(struct landing *landing, struct pushed_item *pushed);
int format_1_lists_commits(bool *out, struct landing *landing, struct pushed_item *item,
			   const struct record *run);
int format_1_lists_change(bool *out, struct ctx *ctx, struct repo *repo,
			  const struct record *record, const struct file_changes *change);

/* repeats.c: grants the earlier approvals that the push lands again, or takes back. */
int landing_grant_repeats(struct landing *landing);
/* repeats.c: whether a later approval that the branch has took a part of this one out. */
int landing_was_overruled(bool *out, struct landing *landing, const struct record *record);

/* run-stale.c: `replay` is the landing's own, and `grants` are its grants with their positions. */
int landing_check_run(struct landing *landing, const struct replay *replay,
		      const struct placed_grants *grants, struct pushed_item *item);

/* refusal.c */
int landing_report(struct landing *landing, const struct mismatches *mismatches);

#endif
