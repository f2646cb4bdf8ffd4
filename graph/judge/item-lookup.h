/* The work item that a person means, and what to tell them if there is none. */
#ifndef LOOP_GRAPH_JUDGE_ITEM_LOOKUP_H
#define LOOP_GRAPH_JUDGE_ITEM_LOOKUP_H

#include "graph/judge/item-ids.h"

/* By an id, the end of a key, or a path. Fails, saying what to do, if there is none. */
int project_item_named(const char **out, struct ctx *ctx, const struct project *project,
		       const char *typed);
/*
 * The one item whose id is a whole part of the branch name, or in a numbered graph the one whose
 * number starts the last part. Else *out is NULL.
 */
int project_item_of_branch(const char **out, struct ctx *ctx, const struct project *project,
			   const char *branch);
/* The same among the items in the archives. */
int project_archived_item_of_branch(const char **out, struct ctx *ctx,
				    const struct project *project, const char *branch);
/* The same for the current branch, and a failure if there is none. */
int project_current_item(const char **out, struct ctx *ctx, const struct project *project);
/* The failure for a snapshot without any item. */
int project_fail_empty(struct ctx *ctx, const struct project *project);
/* If the default branch has a policy and this snapshot has none, says so in a hint. */
bool project_hint_if_before_policy(struct ctx *ctx, const struct project *project);
/* The spec folders, quoted, for a message. */
const char *project_spec_dirs_text(struct ctx *ctx, const struct project *project);

#endif
