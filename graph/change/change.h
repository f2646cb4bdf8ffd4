/* The work that is not on a protected branch yet, as this clone knows those. */
#ifndef LOOP_GRAPH_CHANGE_CHANGE_H
#define LOOP_GRAPH_CHANGE_CHANGE_H

#include "common/git/branches.h"
#include "common/report/next.h"
#include "graph/change/replay.h"
#include "graph/judge/item.h"
#include "graph/living/bearing.h"

/* What the push gate will go by. */
struct upstream {
	struct default_branch default_branch;
	struct project rules;   /* says what is code, what is protected and who must approve */
	struct branch_tips all; /* beside the default branch */
};

/* `project` is the one at hand, which stands in where no remote has a policy. */
int upstream_read(struct upstream *out, struct ctx *ctx, const struct project *project);

struct change {
	/* Set by change_open(). */
	struct ctx *ctx;
	struct repo *repo;
	const struct project *project;
	struct item *item;  /* whose work it is; may be NULL */
	const char *commit; /* where it ends; NULL for the index */
	const struct upstream *upstream;
	VEC(const struct lane *) lanes; /* the required ones that the item's code is in */

	/* Set by change_read(). */
	bool is_read;
	struct next_steps obstacle;   /* what to do if that was refused */
	struct branch_tips protected; /* the branches that it is measured from */
	const char *branch, *head;    /* that are checked out; each may be NULL */
	const char *tip; /* if anything is staged, a commit that is made of the index */
	bool is_staged, is_merging;
	struct commits commits;
	const char *base; /* NULL if there is nothing before the work */
	struct project *at_base, *at_tip;
	struct file_changes all; /* from the base to the tip, code or not */
	/* What a final approval or a run made now would be about. It starts at the base, or where
	 * an approved item beneath it ends. */
	struct recorded_code code;
	struct strings removes; /* the keys of the items whose folders it deletes */

	struct bearing *bearing; /* once change_bearing() has found it */
};

/*
 * Holds a judged item to the upstream's gates and to the lanes of its code, and judges it again if
 * those ask for more. If `upstream` is NULL, it is read.
 */
int change_open(struct change *out, struct item *item, const struct upstream *upstream);
/* The same for the index of a branch that has no item. */
struct change change_without_item(struct ctx *ctx, const struct project *project,
				  const struct upstream *upstream);
/* Refuses in a shallow clone that lacks the base, and while the index has conflicts. */
int change_read(struct change *change);
/* The same, but then it only leaves `is_read` false. */
int change_try_read(struct change *change);

/* Whether the commit names the item, or changes its folder. */
bool commit_is_about(struct ctx *ctx, const struct project *project, const struct commit *commit,
		     const char *id);
/* The item that the newest of its commits names, or else a new one that is staged. Of namesakes,
 * the one that is changed. */
int change_find_item(const char **out, const struct change *change);
bool change_has_staged_code(const struct change *change);
/* For the commit of what is staged, by which its item reaches that node; NULL for its position. */
const char *commit_subject_for(const struct change *change, const char *node);

/* What it means for the requirements in force at that commit, which may be NULL. It must have been
 * read. */
int change_bearing_at(struct bearing *out, const struct change *change, const char *commit);
/* The same at the commit that counts, as bearing_base() has it. It is empty if the change cannot be
 * read. */
int change_bearing(const struct bearing **out, struct change *change);

/* stack.c: sets `code` and `removes` for an item. */
int change_find_code(struct change *change);
/* stack.c: the first `most` paths at which the code is not what a record lists, even after a clean
 * rebase. */
int change_compare(struct mismatches *out, const struct change *change, const struct record *record,
		   size_t most);

/*
 * authors.c: who has authored what a gate decides on: at the final gate the commits of code, and at
 * another those that changed the bound text. `me` stands for what is only staged, and may be NULL.
 * *known is false in a shallow clone.
 */
int change_authors(struct strings *out, bool *known, struct change *change, int32_t gate,
		   const char *me);

#endif
