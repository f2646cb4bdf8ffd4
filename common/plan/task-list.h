/* The tasks of a task list, with what each cites. */
#ifndef LOOP_PLAN_TASK_LIST_H
#define LOOP_PLAN_TASK_LIST_H

#include "common/markdown/task.h"
#include "common/spec/item-files.h"

struct listed_task {
	struct task task;
	const char *id; /* NULL if it has no number */
	struct strings requirements, tests, dependencies;
	bool names_test; /* in any words; or its parent or a subtask does */
	bool serves_all; /* "Requirements: all" */
	struct listed_task *parent;
};

struct task_list {
	struct listed_task *v;
	size_t n, cap;
};

struct task_list task_list_read(struct ctx *ctx, const struct doc *doc);

#endif
