#include "graph/verify/task.h"

#include "common/plan/proof.h"
#include "common/spec/amend.h"
#include "common/spec/ids.h"
#include "common/spec/writer.h"

static int find_task(const struct listed_task **out, struct trace *trace, struct item *item,
		     const char *id)
{
	struct strings ids = { 0 };

	if (item_trace(trace, item) < 0)
		return -1;
	if (!trace->tasks_path)
		return fail(item->ctx, "'%s' has no list of tasks", item->id);
	VEC_EACH (listed, &trace->task_list) {
		*out = listed;
		if (listed->id && str_eq(id_key(item->ctx, listed->id), id_key(item->ctx, id)))
			return 0;
		if (listed->id)
			strings_add(item->ctx, &ids, listed->id);
	}
	return fail(item->ctx, "%s has no task '%s'; it has: %s", trace->tasks_path, id,
		    ids.n ? strings_join(item->ctx, &ids, ", ") : "none with a number");
}

struct strings task_list_rows(const struct trace *trace, const struct listed_task *task)
{
	struct strings rows = { 0 };

	VEC_EACH (id, &task->tests)
		if (trace->plan && trace->plan->rows.n &&
		    ids_are_kin(*id, trace->plan->rows.v[0].id))
			strings_add_once(trace->ctx, &rows, *id);
	return rows;
}

struct requirements task_requirements(const struct trace *trace, const struct listed_task *task)
{
	const struct coverage coverage = trace_tasks(trace);
	struct requirements served = { 0 };

	VEC_EACH (requirement, trace->requirements) {
		const struct citers citers = coverage_of(trace->ctx, &coverage, *requirement);
		bool is_served = false;

		for (const struct listed_task *each = task; each; each = each->parent)
			VEC_EACH (citer, &citers)
				is_served |= *citer == each;
		if (is_served)
			VEC_PUSH(trace->ctx, &served, *requirement);
	}
	return served;
}

static bool belongs_to(struct ctx *ctx, const struct cited_test *test,
		       const struct requirements *served)
{
	VEC_EACH (requirement, served)
		if (test_is_cited_for(ctx, test, *requirement))
			return true;
	return !served->n || !test->requirements.n;
}

int task_keep_own_tests(struct test_runs *runs, struct item *item, const char *task)
{
	const struct listed_task *listed;
	struct requirements served;
	struct trace trace;

	if (find_task(&listed, &trace, item, task) < 0)
		return -1;
	served = task_requirements(&trace, listed);
	VEC_EACH (run, runs) {
		const size_t all = run->cited.n;

		VEC_KEEP(test, &run->cited, belongs_to(item->ctx, test, &served));
		run->is_partial = run->cited.n < all;
	}
	return 0;
}

int task_rows(struct strings *out, struct item *item, const char *task)
{
	const struct listed_task *listed;
	struct trace trace;

	if (find_task(&listed, &trace, item, task) < 0)
		return -1;
	*out = task_list_rows(&trace, listed);
	return 0;
}

int task_require_staged(struct item *item)
{
	struct artifact *file;

	if (item_artifact(&file, item, item->graph->roles.tasks) < 0)
		return -1;
	return file ? writer_require_staged(&item->files, file) : 0;
}

int task_mark(struct item *item, size_t index, bool done)
{
	const struct task *task;
	struct artifact *file;
	struct trace trace;
	struct edit edit;

	if (item_trace(&trace, item) < 0)
		return -1;
	if (index >= trace.task_list.n)
		return fail(item->ctx, "the tasks of '%s' have changed meanwhile; try again",
			    item->id);
	task = &trace.task_list.v[index].task;
	if (task->done == done)
		return 0;
	if (item_files_read(&file, &item->files, trace.tasks_path) < 0)
		return -1;
	edit = (struct edit){ doc_offset(file->doc, task->mark.p), task->mark.n, done ? "x" : " " };
	return amend(&item->files, file, &(struct edits){ &edit, 1, 0 });
}

int task_set_done(struct session *session, const char *task, bool done)
{
	const struct listed_task *listed;
	struct trace trace;

	if (find_task(&listed, &trace, &session->item, task) < 0)
		return -1;
	session_note(session, "task %s is %s", listed->id,
		     done ? "ticked" : "not ticked, as its tests did not pass");
	return task_mark(&session->item, (size_t)(listed - trace.task_list.v), done);
}
