/* A list of tasks as work to hand out. */
#ifndef LOOP_GRAPH_AGENT_TASKS_H
#define LOOP_GRAPH_AGENT_TASKS_H

#include "graph/judge/item.h"

/* Whether the item is held up by open tasks, in the file that the graph has for those. */
bool tasks_are_due(const struct item *item, const struct trace *trace);
/* What tells it from the others: its number, or else its title. */
const char *task_key(struct ctx *ctx, const struct listed_task *task);
bool task_is_open(const struct listed_task *task);
bool task_has_subtasks(const struct task_list *list, const struct listed_task *task);
/*
 * The first open task that waits for nothing: its subtasks are done, and so is all that it and its
 * parents depend on. If a cycle leaves none, the first that is open. NULL if all are done.
 */
const struct listed_task *tasks_next(struct ctx *ctx, const struct task_list *list);

#endif
