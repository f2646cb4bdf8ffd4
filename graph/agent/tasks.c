#include "graph/agent/tasks.h"

#include "common/spec/ids.h"

bool tasks_are_due(const struct item *item, const struct trace *trace)
{
	VEC_EACH (finding, &item->report.verdicts.v[item->position].findings)
		if (finding_is(finding, RULE_TASKS_OPEN) &&
		    str_eq(finding->path, trace->tasks_path))
			return true;
	return false;
}

const char *task_key(struct ctx *ctx, const struct listed_task *task)
{
	return task->id ? id_key(ctx, task->id) : task_title(ctx, &task->task);
}

bool task_is_open(const struct listed_task *task)
{
	return !task->task.done && !task->task.optional;
}

/* In the list, a task's subtasks follow it at once. */
bool task_has_subtasks(const struct task_list *list, const struct listed_task *task)
{
	return task + 1 < list->v + list->n && task[1].parent == task;
}

static bool lies_in(const struct listed_task *task, const struct listed_task *parent)
{
	while (task && task != parent)
		task = task->parent;
	return task;
}

static bool has_open_subtask(const struct task_list *list, const struct listed_task *task)
{
	for (const struct listed_task *each = task + 1;
	     each < list->v + list->n && lies_in(each, task); each++)
		if (task_is_open(each))
			return true;
	return false;
}

static bool waits_for_another(struct ctx *ctx, const struct map *open,
			      const struct listed_task *task)
{
	for (const struct listed_task *each = task; each; each = each->parent) {
		VEC_EACH (id, &each->dependencies) {
			const struct listed_task *other = map_get(open, id_key(ctx, *id));

			if (other && !lies_in(task, other) && !lies_in(other, each))
				return true;
		}
	}
	return false;
}

const struct listed_task *tasks_next(struct ctx *ctx, const struct task_list *list)
{
	const struct listed_task *first = NULL;
	struct map open = { 0 };

	VEC_EACH (task, list)
		if (task->id && task_is_open(task))
			map_put(ctx, &open, id_key(ctx, task->id), task);
	VEC_EACH (task, list) {
		if (!task_is_open(task) || has_open_subtask(list, task))
			continue;
		if (!waits_for_another(ctx, &open, task))
			return task;
		first = first ? first : task;
	}
	return first;
}
