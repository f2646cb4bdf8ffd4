#include "graph/agent/drive.h"

#include "common/base/path.h"
#include "common/os/store.h"
#include "graph/agent/drive-round.h"
#include "graph/standing/next.h"
#include "graph/standing/stale.h"
#include "graph/verify/verification.h"

#define MOST_FRUITLESS 2

static size_t count_errors(const struct item *item)
{
	return findings_count(&item->report.verdicts.v[item->position].findings, SEVERITY_ERROR);
}

static bool has_progressed(const struct item *before, const struct item *after)
{
	if (after->position != before->position)
		return after->position > before->position;
	if (after->report.tasks_done != before->report.tasks_done)
		return after->report.tasks_done > before->report.tasks_done;
	return count_errors(after) < count_errors(before);
}

static int require_uninterrupted(struct round *round)
{
	if (!shell_interruption())
		return 0;
	ctx_set_error(round->ctx, FAILURE_REFUSED, "interrupted");
	return with_hint(round->ctx, LEFTOVERS_HINT);
}

/* Goes as far as it can without an agent, and commits that. */
static int go_forward(struct round *round, bool resubmit, const char *subject)
{
	bool is_due, passed, is_committed;
	struct session *session;

	round->has_run = false;
	if (round_open(&session, round) < 0 ||
	    verification_is_due(&is_due, session, resubmit) < 0 ||
	    (is_due && !session->item.questions.n && round_verify(&passed, round, NULL) < 0) ||
	    require_uninterrupted(round) < 0 || round_advance(round, resubmit) < 0)
		return -1;
	return round->is_idle ? 0 : round_commit(&is_committed, round, subject, NULL);
}

static int begin(struct round *round)
{
	struct drive *drive = round->drive;
	const char *subject;
	struct item *item;
	bool is_committed;

	if (round_open(&round->before.session, round) < 0)
		return -1;
	item = &round->before.session->item;
	subject = ctx_format(round->ctx, "docs(%s): reach %s", item->id, item->report.position);
	if (file_lock(drive->ctx, path_join(drive->ctx, item_repo(item)->git_dir, "loop-work-lock"),
		      drive->listener) < 0) {
		ctx_copy_error(round->ctx, drive->ctx);
		return -1;
	}
	if (work_tree_begin(&drive->foreign, item) < 0 || conduct_require_undone(item) < 0)
		return -1;
	if (drive->foreign.has_leftovers) {
		drive->setback = "It was cut short. What it had done is still in the work tree.";
		return drive->listener->say(round->ctx,
					    "carrying on from what the last session has left");
	}
	/* What was sent back is not finished, although it may look so. */
	if ((item_is_sent_back(item) ? round_commit(&is_committed, round, subject, NULL)
				     : go_forward(round, false, subject)) < 0)
		return -1;
	drive->setback = round->setback ? ctx_strdup(drive->ctx, round->setback) : NULL;
	return 0;
}

static int read_changes(struct round *round)
{
	struct item *item = &round->before.session->item;

	if (work_tree_stage(&round->drive->foreign, item) < 0 ||
	    round_look(&round->after, round) < 0 ||
	    work_tree_compare(&round->changed, item, round->before.tree, round->after.tree) < 0)
		return -1;
	VEC_EACH (path, &round->changed)
		round->changed_code |= !roots_holding(&item->project->roots, *path);
	return 0;
}

static int settle(struct round *round)
{
	const char *id = round->drive->id, *node = round->assignment.node->id;
	const bool was_sent_back = item_is_sent_back(&round->before.session->item);
	const bool has_answered = round->changed.n && !round->status;
	bool has_code;

	if (round_settle_tasks(round) < 0)
		return -1;
	if (require_uninterrupted(round) < 0 || round_has_staged_code(&has_code, round) < 0)
		return -1;
	/* Tests run on committed code, so after a refused commit there is nothing to run. */
	if (has_code || (was_sent_back && !has_answered))
		return 0;
	return go_forward(round, was_sent_back, ctx_format(round->ctx, "docs(%s): %s", id, node));
}

static const char *why_fruitless(const struct round *round, const struct item *item)
{
	if (round->setback)
		return round->setback;
	if (round->status)
		return ctx_format(round->ctx, "it ended with status %d", round->status);
	if (!round->changed.n)
		return "it changed nothing";
	VEC_EACH (finding, &item->report.verdicts.v[item->position].findings)
		if (finding->severity == SEVERITY_ERROR && !finding_is(finding, RULE_NOT_LOCKED))
			return finding_line(round->ctx, finding, "");
	return "its changes moved nothing on";
}

/* What a person can do where an agent could not, such as an activity that is done by hand. */
static struct next_steps way_forward(const struct round *round, struct item *item)
{
	const struct assigned_task *task = round->assignment.task;
	const struct next_steps due = next_at_node(item, item->position);
	struct next_steps steps = { 0 };

	if (task && assigned_task_can_be_verified(task))
		next_add(round->ctx, &steps, STEP(VERIFY_TASK, item->id, task->id));
	if (due.n && action_table[due.v[0].action].kind == KIND_RUNS)
		next_add(round->ctx, &steps, due.v[0]);
	next_add(round->ctx, &steps, STEP(WORK_BESIDE, item->id));
	return steps;
}

static int weigh(struct round *round)
{
	struct drive *drive = round->drive;
	struct session *now;
	struct next_steps next;
	const char *why;
	bool progressed;

	if (round_open(&now, round) < 0)
		return -1;
	progressed =
		now->item.questions.n || has_progressed(&round->before.session->item, &now->item);
	why = progressed ? round->setback : why_fruitless(round, &now->item);
	drive->setback = why ? ctx_strdup(drive->ctx, why) : NULL;
	drive->fruitless = progressed ? 0 : drive->fruitless + 1;
	if (drive->fruitless < MOST_FRUITLESS) {
		if (why)
			drive->listener->warn("%s", why);
		return 0;
	}
	next = way_forward(round, &now->item);
	ctx_set_error(
		round->ctx, FAILURE_REFUSED,
		"two sessions in a row made no progress, and %s is at %s; of the last, by %s: %s",
		drive->id, now->item.report.position, round->worker, why);
	return with_next(round->ctx, &next);
}

/* 1 if there was a session, and 0 if none was due. */
static int play(struct round *round)
{
	struct drive *drive = round->drive;

	if (require_uninterrupted(round) < 0 || round_look(&round->before, round) < 0)
		return -1;
	round->assignment = (struct assignment){ .change = &round->before.session->change,
						 .is_unattended = true,
						 .setback = drive->setback };
	if (!item_needs_agent(round->assignment.change->item))
		return 0;
	if (drive->sessions == drive->most_sessions) {
		ctx_set_error(round->ctx, FAILURE_REFUSED,
			      "that was the limit of %u session%s, and %s is at %s",
			      (unsigned)drive->sessions, drive->sessions == 1 ? "" : "s", drive->id,
			      round->assignment.change->item->report.position);
		return with_hint(round->ctx, "git loop-work %s --until-gate  # carries on",
				 drive->id);
	}
	if (assignment_build(&round->assignment) < 0 ||
	    (round->assignment.task && round_require_own_code(round) < 0) ||
	    round_run_harness(round) < 0 || require_uninterrupted(round) < 0 ||
	    read_changes(round) < 0 || round_check_conduct(round) < 0 ||
	    round_remove_own_reviews(round) < 0 || settle(round) < 0 ||
	    require_uninterrupted(round) < 0)
		return -1;
	return weigh(round) < 0 ? -1 : 1;
}

/* Each round has its own memory, and its own handles on the repository. */
static int in_round(struct drive *drive, int (*step)(struct round *round))
{
	struct ctx ctx = { 0 };
	struct round round = { .drive = drive, .ctx = &ctx };
	const int rc = step(&round);

	if (rc < 0)
		require_uninterrupted(&round); /* that is then why it failed */
	return ctx_finish(drive->ctx, &ctx, rc);
}

/* A person must not be asked to review what git has refused to commit. */
static int require_committed(struct round *round)
{
	struct strings staged;

	if (round_look(&round->before, round) < 0 ||
	    work_tree_list_staged(&staged, &round->drive->foreign, &round->before.session->item) <
		    0)
		return -1;
	if (!staged.n)
		return 0;
	ctx_set_error(round->ctx, FAILURE_REFUSED, "%s",
		      round->drive->setback ? round->drive->setback
					    : "some of the work is not committed");
	return with_hint(round->ctx,
			 "all is still staged; see to that, then run: git loop-advance %s --commit",
			 round->drive->id);
}

int drive_to_gate(struct drive *drive)
{
	int rc;

	drive->foreign.ctx = drive->ctx;
	shell_catch_interruptions();
	if (in_round(drive, begin) < 0)
		return -1;
	do
		rc = in_round(drive, play);
	while (rc > 0);
	return rc < 0 ? -1 : in_round(drive, require_committed);
}
