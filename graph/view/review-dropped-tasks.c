/* No approval binds the tasks before the last, so the view says which have gone since they were
 * locked. */
#include "common/markdown/section.h"
#include "common/markdown/task.h"
#include "graph/view/review.h"

/* Its words without its number, so that renumbering and rewrapping drop nothing. */
static const char *key_of(struct ctx *ctx, const struct task *task)
{
	return heading_key(ctx, task->text);
}

static bool is_draft(const struct doc *doc)
{
	return yaml_get(&doc->front.keys, "status") && !doc_is_locked(doc);
}

/* `known` is a set of the keys that need no mention. */
static int note_missing(struct review_view *view, struct map *known, const char *path,
			struct file_version version)
{
	struct artifact earlier = {
		.entry = { .path = path, .oid = version.oid, .mode = version.mode }
	};
	struct item *item = view->subject->item;
	struct tasks tasks;

	if (!version.mode || !map_add(item->ctx, known, version.oid))
		return 0;
	if (item_files_parse(&item->files, &earlier) < 0)
		return -1;
	if (!earlier.doc || is_draft(earlier.doc))
		return 0;
	tasks = tasks_read(item->ctx, earlier.doc);
	VEC_EACH (task, &tasks)
		if (!text_is_placeholder(task->text) &&
		    map_add(item->ctx, known, key_of(item->ctx, task)))
			review_view_note(view, "task", NULL, 0,
					 "a task was dropped or reworded: %s",
					 task_title(item->ctx, task));
	return 0;
}

int review_view_add_dropped_tasks(struct review_view *view)
{
	const struct change *branch = view->subject->change;
	struct item *item = view->subject->item;
	struct map known = { 0 };
	struct artifact *file;
	struct tasks tasks;

	if (item_artifact(&file, item, item->graph->roles.tasks) < 0)
		return -1;
	if (!file || !file->doc || !file->entry.oid)
		return 0;
	map_add(item->ctx, &known, file->entry.oid);
	tasks = tasks_read(item->ctx, file->doc);
	VEC_EACH (task, &tasks) {
		map_add(item->ctx, &known, key_of(item->ctx, task));
		if (!task->done && task->optional)
			review_view_note(view, "task", file->entry.path, task->item->first,
					 "an optional task is not done: %s",
					 task_title(item->ctx, task));
	}
	VEC_EACH (commit, &branch->commits) {
		VEC_EACH (change, &commit->changes) {
			if (!str_eq(change->path, file->entry.path))
				continue;
			if (note_missing(view, &known, change->path, change->before) < 0 ||
			    note_missing(view, &known, change->path, change->after) < 0)
				return -1;
		}
	}
	return 0;
}
