/*
 * A task is done when a session has changed code and the task's tests pass. Without a change of
 * code there must be something else to go by: see is_plausible().
 */
#include "graph/agent/drive-round.h"
#include "graph/agent/tasks.h"
#include "graph/verify/task.h"

/* A task that was open before the session, and that it was given or has ticked. */
struct claim {
	size_t index; /* in the list as it is after the session */
	struct assigned_task task;
	bool is_ticked, is_plausible;
};

struct claims {
	struct claim *v;
	size_t n, cap;
};

/* The keys of the tasks that were done before the session, and the rows that test those. */
struct earlier_work {
	struct map tasks, rows;
};

static int read_earlier_work(struct earlier_work *out, struct round *round)
{
	struct trace trace;

	*out = (struct earlier_work){ 0 };
	if (item_trace(&trace, &round->before.session->item) < 0)
		return -1;
	VEC_EACH (task, &trace.task_list) {
		const struct strings rows = task_list_rows(&trace, task);

		if (!task->task.done)
			continue;
		map_add(round->ctx, &out->tasks, task_key(round->ctx, task));
		VEC_EACH (row, &rows)
			map_add(round->ctx, &out->rows, *row);
	}
	return 0;
}

/*
 * A test that has passed for an earlier task says nothing about this one. But a test of its own can
 * show that earlier code has done it, and a task that serves no requirement may need no code.
 */
static bool is_plausible(const struct round *round, const struct earlier_work *earlier,
			 const struct trace *trace, const struct claim *claim)
{
	const struct listed_task *task = &trace->task_list.v[claim->index];
	const struct strings rows = task_list_rows(trace, task);
	const bool can_be_verified = assigned_task_can_be_verified(&claim->task);
	const bool has_code = round->assignment.diff;

	if (!claim->is_ticked && (round->status || !can_be_verified))
		return false;
	if (round->changed_code)
		return true;
	if (claim->is_ticked && task_has_subtasks(&trace->task_list, task))
		return has_code;
	VEC_EACH (row, &rows)
		if (has_code && can_be_verified && !map_get(&earlier->rows, *row))
			return true;
	return has_code && claim->is_ticked && !claim->task.criteria.n;
}

static int list_claims(struct claims *out, struct round *round)
{
	const struct assigned_task *given = round->assignment.task;
	struct item *item = &round->after.session->item;
	struct earlier_work earlier;
	struct trace trace;

	if (read_earlier_work(&earlier, round) < 0 || item_trace(&trace, item) < 0)
		return -1;
	for (size_t i = 0; i < trace.task_list.n; i++) {
		const struct listed_task *task = &trace.task_list.v[i];
		const char *key = task_key(round->ctx, task);
		struct claim claim = { .index = i, .is_ticked = task->task.done };

		if (map_get(&earlier.tasks, key) ||
		    (!claim.is_ticked && !(given && str_eq(key, given->key))))
			continue;
		if (assigned_task_read(&claim.task, item, &trace, task) < 0)
			return -1;
		claim.is_plausible = is_plausible(round, &earlier, &trace, &claim);
		VEC_PUSH(round->ctx, out, claim);
	}
	return 0;
}

/* So that no commit says that a task is done before that is shown. */
static int take_back_ticks(struct round *round, const struct claims *claims)
{
	struct session *session;

	if (round_open(&session, round) < 0 || session_lock(session) < 0 ||
	    session_judge(session, round->drive->id) < 0)
		return -1;
	VEC_EACH (claim, claims) {
		const bool stands =
			claim->is_plausible && !assigned_task_can_be_verified(&claim->task);

		if (claim->is_ticked && !stands &&
		    task_mark(&session->item, claim->index, false) < 0)
			return -1;
		if (claim->is_ticked && !claim->is_plausible)
			round->setback = ctx_format(
				round->ctx,
				"'%s' was ticked, but no code was changed for it; if it needs none, a person can tick it",
				claim->task.title);
	}
	return session_write(session, &session->item.files);
}

/* A task whose subtasks are done needs no session. */
static int finish_parents(struct round *round)
{
	for (bool passed = true; passed && !shell_interruption();) {
		const struct listed_task *next;
		struct assigned_task task;
		struct session *session;
		struct trace trace;

		if (round_open(&session, round) < 0 || item_trace(&trace, &session->item) < 0)
			return -1;
		next = tasks_next(round->ctx, &trace.task_list);
		if (!next || !task_has_subtasks(&trace.task_list, next) || !next[1].task.done)
			return 0;
		if (assigned_task_read(&task, &session->item, &trace, next) < 0)
			return -1;
		if (assigned_task_can_be_verified(&task)
			    ? round_verify(&passed, round, task.id) < 0
			    : session_lock(session) < 0 ||
				      task_mark(&session->item, (size_t)(next - trace.task_list.v),
						true) < 0 ||
				      session_write(session, &session->item.files) < 0)
			return -1;
	}
	return 0;
}

static const char *subject_of(const struct round *round)
{
	const struct assignment *assignment = &round->assignment;
	const char *what = assignment->is_sent_back ? "answer the review" : assignment->node->id;
	const char *type = assignment->task ? "feat" : "fix";

	return ctx_format(round->ctx, "%s(%s): %s", round->status ? "wip" : type, round->drive->id,
			  assignment->task ? assignment->task->title : what);
}

int round_settle_tasks(struct round *round)
{
	const struct assigned_task *given = round->assignment.task;
	struct claims claims = { 0 };
	bool is_committed = true, has_code, passed;

	if (list_claims(&claims, round) < 0 || (claims.n && take_back_ticks(round, &claims) < 0))
		return -1;
	if (round_has_staged_code(&has_code, round) < 0)
		return -1;
	if ((round->changed_code || has_code) &&
	    round_commit(&is_committed, round, subject_of(round), given ? given->id : NULL) < 0)
		return -1;
	VEC_EACH (claim, &claims)
		if (is_committed && !shell_interruption() && claim->is_plausible &&
		    assigned_task_can_be_verified(&claim->task) &&
		    round_verify(&passed, round, claim->task.id) < 0)
			return -1;
	return is_committed && given ? finish_parents(round) : 0;
}
