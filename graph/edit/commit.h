/* Commits through git itself, so that the user's hooks and signing apply. */
#ifndef LOOP_GRAPH_EDIT_COMMIT_H
#define LOOP_GRAPH_EDIT_COMMIT_H

#include "graph/judge/item.h"

/* The trailer by which a commit says which task it does. */
#define TASK_TRAILER "Loop-Task"

/* As `git add --all` of these paths from the top. */
int commit_stage(struct ctx *ctx, const struct repo *repo, const struct strings *paths);
/*
 * Commits those paths as the work tree has them, or for NULL all that is staged. The message names
 * the item, and the task if that is not NULL. A refusal has what git and its hooks printed.
 */
int commit_make(struct item *item, const char *message, const char *task,
		const struct strings *paths);

#endif
