/* Final approvals, and which of them a landing replays in what order. */
#ifndef LOOP_GRAPH_PUSH_APPROVALS_H
#define LOOP_GRAPH_PUSH_APPROVALS_H

#include "graph/judge/item.h"
#include "graph/push/replay.h"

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

bool record_is_final_approval(const struct item *item, const struct record *record);
/* The same, or a force of the final gate that counts and lists a change. */
bool record_is_final_decision(const struct item *item, const struct record *record);
/* Whether a file is named as such a record would be. */
bool path_may_grant(const char *path);
/* False if the graph has no final gate, or if that was skipped, or forced with no change listed. */
bool item_needs_approval(const struct item *item);
/* The last valid one, whether it stands or not; or NULL. */
const struct record *item_last_approval(const struct item *item);
const struct record *item_last_decision(const struct item *item);
/* The last final decision, then each earlier one of the item that it builds on. */
struct reviews item_rounds(const struct item *item);
/* "<item>/<file name>", as other records name it. */
const char *approval_name(struct ctx *ctx, const struct record *record);
/* Whether that tree has the record, in its item's folder or in the archive. */
int project_has_record(bool *out, struct ctx *ctx, const struct project *project,
		       const struct record *record);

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

#endif
