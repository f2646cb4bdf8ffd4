/* One update of one ref as the push gate sees it, and the steps of push_examine(). */
#ifndef LOOP_GRAPH_LANDING_PUSH_H
#define LOOP_GRAPH_LANDING_PUSH_H

#include "common/report/next.h"
#include "graph/change/approvals.h"
#include "graph/judge/claims.h"
#include "graph/landing/examine.h"
#include "graph/living/bearing.h"

/* What is said about one item, or about no item in particular. */
struct push_notes {
	struct findings findings;
	struct buf detail;
	struct next_steps next;
};

/* A work item that the push names or changes. */
struct pushed_item {
	const char *id;
	/* The first and last commit that change its folder, and the last that adds a record. May be
	 * NULL. */
	const struct commit *first, *last, *last_record;
	VEC(struct pushed_commit *) commits; /* those with its code */
	const struct commit *presumed;       /* the first of them that does not name it, or NULL */

	/* Set by push_judge_item(). */
	bool located;
	const struct project *home; /* where it is read from; NULL if there is no such item */
	const char *home_commit;    /* NULL if that is the tip */
	struct item *item;
	/* Of a backport: the item as the default branch has it, with all of its approvals. Else
	 * NULL. */
	struct item *landed;

	bool has_landed; /* the default branch has its last final decision, and that one's code */
	/* Set by push_weigh_rounds(). */
	bool is_reverted; /* the push takes the code of that decision back, and may do so */
	const struct record *kept_round; /* then the last one whose code stays; or NULL */

	const struct record
		*landed_round;   /* its last final approval that the branch has, or NULL */
	const struct lane *lane; /* the first required lane that its code is in, or NULL */
	const char *lane_path;   /* the path that puts it there */
	bool grants_commits;     /* it needs no final approval, and this is where it first lands */
	bool lands_again;        /* by an approval that the push does not bring */
	bool is_held;            /* it is refused already, so its code is not looked at */
	struct push_notes notes;
};

struct pushed_commit {
	const struct commit *commit;
	size_t position;
	struct file_changes code;
	VEC(struct pushed_item *) items; /* that it belongs to */
	bool opts_out;                   /* "Loop-Item: none" */
	bool names_unknown;              /* a trailer that names no item */
	const char *reverts; /* for the audit: the commit of which it is a pure revert; or NULL */
	/* Set while the landing is judged. */
	bool is_granted;
	const char *lane; /* the optional one that lets it through; or NULL */
	const char *patch_id;
};

struct push {
	struct ctx *ctx;
	struct repo *repo;
	const struct destination *destination;
	const struct update *update;
	const char *name; /* of the branch or ref, for messages */
	bool is_protected;
	bool is_import; /* the remote has no default branch and no protected one */

	/* Trees, all under the remote's policy. */
	struct project *tip;
	struct project *old; /* what the ref has; NULL if it is new, or that is not in this clone */
	const char *old_commit;
	const char *default_commit; /* the default branch, as far as this clone knows it; or NULL */

	/* Set by push_read_commits(). */
	struct commits commits;
	struct pushed_commit *pushed; /* one for each of those */
	struct map record_carriers;   /* by a record's file name, the first commit that adds it */
	struct strings bases;         /* the newest commits that those build on */
	struct projects before;       /* their trees */
	bool rewrites;                /* a protected branch loses commits */
	const char *start;            /* where the landing of code starts from; NULL for nothing */

	/* Set by push_apply_lanes(). */
	struct project *at_start;
	struct file_changes diff; /* of code, from `start` to the tip */

	const char *why_no_lane; /* why the code that belongs to no item fits none, or NULL */
	struct map unpublished;  /* see push_is_published() */
	bool knows_published;
	struct living_memo own_living, *living; /* the second is what is used */

	struct map by_id, changed; /* its items; and as a set, those whose folders it changes */
	VEC(struct pushed_item *) items;
	struct push_notes general;
};

/*
 * Judges one of the prepared updates of a push, after those before it. out->tip is NULL if there
 * was nothing to judge.
 */
int push_examine(struct push *out, struct ctx *ctx, struct repo *repo,
		 const struct destination *destination, const struct updates *updates,
		 size_t index);
/* range.c: the same for "<a>..<b>", as if it were pushed to the branch `into`, which may be NULL.
 */
int push_examine_range(struct push *out, struct ctx *ctx, struct repo *repo, const char *range,
		       const char *into);

/* push.c */
struct pushed_item *push_item(struct push *push, const char *id);
/* Sets `home`, and `item` unless there is no home. */
int push_judge_item(struct push *push, struct pushed_item *pushed);
/* The item, archived or not, in whose folder the path lies; else NULL. */
const char *push_folder_owner(struct push *push, const char *path);
/* That folder. */
const char *push_folder_of(struct push *push, const char *path);
/* The item whose record, or signature of one, lies at `path`; else NULL. */
const char *push_record_owner(struct push *push, const char *path);
/* Appends what differs in the spec folders, from that tree to the tip. */
int push_spec_changes(struct file_changes *out, struct push *push, const struct project *then);
/* The first commit that adds the record, or NULL. */
struct pushed_commit *push_carrier(const struct push *push, const struct record *record);
/* Whether the protected branch had the record, or what the commits build on had. */
int push_had_record(bool *out, struct push *push, const struct record *record);
/* Whether a branch of the remote has the commit, so that it should not be rewritten. */
int push_is_published(bool *out, struct push *push, const struct commit *commit);
/* The tree of a commit under the remote's policy; the empty tree for NULL. */
int push_project_at(struct project **out, struct push *push, const char *commit);
/* The failure for a commit that must be fetched first. `branch` may be NULL. */
int push_fail_unfetched(struct push *push, const char *what, const char *oid, const char *branch);

/* notes.c */
struct sink push_sink(struct push *push, struct push_notes *notes);
void push_advise(struct push *push, struct push_notes *notes, struct next_step step);
/* Its first error, or NULL if the push gate accepts it. */
const struct finding *push_refusal(const struct push *push);
/* A path from the top, as the argument of a step. */
const char *push_pathspec(struct push *push, const char *path);
/* The last commit that changes the path, or NULL. */
const struct pushed_commit *push_last_change(const struct push *push, const char *path);
/* "commit 1234567 (subject)" for that one, or else for the tip. */
const char *push_blame(struct push *push, const char *path);
/* How to replace a commit: in place if it is unpublished, else by a squash on a new branch. */
int push_advise_replacing(struct push *push, struct push_notes *notes, const struct commit *commit,
			  const char *how);
/* How to get back the folder of an item, which the commands that move it on need. */
void push_advise_folder(struct push *push, struct pushed_item *pushed);
/* Adds the lines that nobody granted. */
void push_show_mismatch(struct push_notes *notes, const struct mismatch *mismatch,
			const char *branch);
/* Adds what to type about false claims. */
void claims_advise(struct next_steps *next, const struct item *item,
		   const struct findings *findings);

/* The steps, each in the file of its name. */
int push_read_commits(struct push *push, const struct updates *earlier);
int push_verify_signatures(struct push *push);
int push_check_states(struct push *push);
int push_weigh_rounds(struct push *push);
int push_check_claims(struct push *push);
int push_check_secrets(struct push *push);
int push_check_records(struct push *push);
int push_check_settings(struct push *push);
int push_check_plans(struct push *push);
int push_check_landed_specs(struct push *push);
int push_check_takeovers(struct push *push); /* in-force.c */
int push_check_in_force(struct push *push);
int push_check_living_documents(struct push *push);
int push_check_spec_files(struct push *push);
int push_attribute(struct push *push);
int push_apply_lanes(struct push *push);
int push_check_items(struct push *push);
int push_check_objections(struct push *push);
int push_check_landing(struct push *push);

/* The item whose decisions count: as the default branch has it, for a backport. */
struct item *pushed_item_judged(const struct pushed_item *pushed);
/* rounds.c: sets `has_landed`. */
int push_find_landed(struct push *push, struct pushed_item *pushed);
/* rounds.c: the commits with code that name the item, in the history of these commits. */
int push_read_named_commits(struct commits *out, struct push *push, const struct strings *tips,
			    const char *id);
/* apply-lanes.c: holds the item to each required lane that has a path of that change. */
int push_apply_lanes_to(struct push *push, struct pushed_item *pushed,
			const struct file_changes *change);
/* attribute.c: reports code that belongs to no item, where the policy requires one. */
int push_report_unnamed(struct push *push, const struct commit *commit, const char *path,
			uint32_t line);
/* commits.c: a free grant for what each protected branch that was merged in brings to `start`. */
int push_grant_merged_branches(struct grants *out, struct push *push, const char *start);

#endif
