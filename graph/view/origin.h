/* Why a line of code exists: its commit, its work item, and who approved it. */
#ifndef LOOP_GRAPH_VIEW_ORIGIN_H
#define LOOP_GRAPH_VIEW_ORIGIN_H

#include "common/git/history.h"
#include "common/plan/follow.h"
#include "graph/judge/item.h"

struct origin_item {
	struct item *item;
	const char *title;
	const char *task;                        /* that the commit says it does, or NULL */
	struct traced_requirements requirements; /* that task's, or else all */
	struct reviews approvals;                /* the final ones by which the line landed */
	const struct record *waiver; /* that skipped or forced the final gate, or NULL */
};

struct line_origin {
	const struct commit *commit; /* NULL if the line is not committed yet */
	const char *text;
	bool is_judged;      /* false if the commit is older than the policy */
	const char *refusal; /* why the push gate refuses what brought the commit, or NULL */
	VEC(struct origin_item) items;
};

/* `path` is from the top, in the commit `rev`, or in the work tree if that is NULL. */
int line_origin_find(struct line_origin *out, struct ctx *ctx, const struct project *project,
		     const char *rev, const char *path, uint32_t line);

#endif
