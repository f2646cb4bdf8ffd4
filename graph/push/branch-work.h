/* The work that is not on a protected branch yet, as this clone knows those. */
#ifndef LOOP_GRAPH_PUSH_BRANCH_WORK_H
#define LOOP_GRAPH_PUSH_BRANCH_WORK_H

#include "common/git/branches.h"
#include "common/git/history.h"
#include "graph/judge/project.h"

/* What the push gate will go by. */
struct upstream {
	struct default_branch default_branch;
	struct project rules; /* says what is code, what is protected and who must approve */
	struct branch_tips all, protected; /* beside the default branch */
};

/* `project` is the one at hand, which stands in where no remote has a policy. */
int upstream_read(struct upstream *out, struct ctx *ctx, const struct project *project);

struct branch_work {
	struct ctx *ctx;
	const struct upstream *upstream;
	const struct project *project;
	const char *item;   /* whose work it is; may be NULL */
	const char *commit; /* where it ends; NULL for the index */

	/* Set by branch_work_read(). */
	struct repo *repo;
	struct commits commits; /* the last one has no id, and stands for the index */
	const char *base;       /* NULL if there is nothing before the work */
	struct project *at_base, *staged;
	struct file_changes all; /* from the base to the end, code or not */
};

/* Refuses in a shallow clone that lacks the base. */
int branch_work_read(struct branch_work *work);
/* The last real commit, or NULL if there is none. */
const char *branch_work_head(const struct branch_work *work);

#endif
