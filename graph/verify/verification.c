#include "graph/verify/verification.h"

#include <stdlib.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/worktrees.h"
#include "common/spec/digest.h"
#include "common/spec/writer.h"
#include "graph/judge/noted.h"
#include "graph/judge/quick.h"
#include "graph/judge/rounds.h"
#include "graph/verify/by-hand.h"
#include "graph/verify/evidence.h"
#include "graph/verify/proofs.h"
#include "graph/verify/task.h"
#include "graph/verify/write-results.h"

int verification_recover(struct session *session)
{
	if (writer_was_killed(session->ctx, session->repo) && session_lock(session) < 0)
		return -1;
	session_unlock(session);
	return scratch_trees_sweep(session->ctx, session->repo);
}

int verification_note_code(struct verification *verification)
{
	struct change *change = &verification->session->change;

	if (verification->code.known)
		return 0;
	if (change_read(change) < 0)
		return -1;
	verification->code = change->code;
	return 0;
}

int verification_prepare_writing(struct verification *verification)
{
	struct item *item = &verification->session->item;
	struct artifact *evidence, *plan;

	if (item_files_read(&evidence, &item->files,
			    path_join(item->ctx, item->dir, EVIDENCE_FILE)) < 0)
		return -1;
	if (item_artifact(&plan, item, item->graph->roles.plan) < 0 ||
	    (plan && writer_require_staged(&item->files, plan) < 0))
		return -1;
	if (writer_load_unfiltered(&item->files, evidence) < 0 ||
	    session_identify(verification->session) < 0)
		return -1;
	if (verification->task && task_require_staged(item) < 0)
		return -1;
	return verification_note_code(verification);
}

struct runner *verification_open_runner(const struct verification *verification, struct repo *repo,
					uint32_t timeout_s, struct run_listener *listener)
{
	struct runner *runner = runner_open(verification->session->ctx, repo, timeout_s, listener);

	runner->severities = verification->session->project.policy->severities;
	runner->reports.globs = verification->reports;
	runner->reports.change = repo->is_scratch ? NULL : &verification->code.change;
	VEC_EACH (name, &verification->credentials)
		redactor_add(&runner->shell->redactor, runner->ctx, getenv(*name));
	return runner;
}

/* NULL if it can be run. */
static const char *why_skipped(const struct verification *verification, const struct test_run *run)
{
	const struct test_run *bring_up = &verification->bring_up;

	if (shell_interruption())
		return "interrupted";
	if (bring_up->procedure.steps.n && !str_eq(bring_up->outcome, OUTCOME_PASS))
		return "bring-up failed";
	return run->procedure.steps.n ? NULL : verification_by_hand(verification, run);
}

static int run_all(struct verification *verification, struct runner *runner)
{
	if (verification->bring_up.procedure.steps.n &&
	    runner_run(runner, &verification->bring_up) < 0)
		return -1;
	VEC_EACH (run, &verification->runs) {
		const char *why = why_skipped(verification, run);

		if (run->shipped)
			continue;
		if (why && runner->listener->skipped(runner->listener, run, why) < 0)
			return -1;
		if (!why && runner_run(runner, run) < 0)
			return -1;
	}
	return proofs_run(runner, &verification->runs, &verification->bring_up);
}

int verification_execute(struct verification *verification, struct runner *runner)
{
	const int rc = run_all(verification, runner);

	if (verification->tear_down.procedure.steps.n &&
	    runner_run(runner, &verification->tear_down) < 0)
		return -1;
	if (rc < 0 || proofs_run(runner, &verification->runs, NULL) < 0 ||
	    proofs_try_at_base(runner, &verification->runs, &verification->bring_up,
			       &verification->session->change) < 0)
		return -1;
	VEC_EACH (run, &verification->runs)
		if (run->shipped && proof_tell(runner, run) < 0)
			return -1;
	return item_is_quick(&verification->session->item)
		       ? verification_try_without(verification, runner)
		       : 0;
}

/* The end of the output, within an equal share of half of what the evidence file may hold. */
static const char *share_of_output(struct ctx *ctx, const char *output, size_t runs)
{
	const size_t most_bytes = LIMIT_ARTIFACT_BYTES / 2 / runs,
		     most_lines = LIMIT_BLOCKS / 2 / runs;
	const char *end = output + strlen(output), *start = end;
	size_t lines = 0;

	for (const char *at = end; at > output; at--) {
		if (at[-1] == '\n') {
			start = at;
			lines++;
		}
		if (lines > most_lines || (size_t)(end - at) > most_bytes)
			return ctx_format(ctx, "[output cut: only its end is kept]\n%s", start);
	}
	return output;
}

/* Those that came to an outcome, in the order in which they ran. A part of a row is no pass of it.
 */
static struct test_runs finished_runs(const struct verification *verification)
{
	struct ctx *ctx = verification->session->ctx;
	struct test_runs finished = { 0 };

	if (verification->bring_up.outcome)
		VEC_PUSH(ctx, &finished, verification->bring_up);
	VEC_EACH (run, &verification->runs)
		if (run->outcome && !(run->is_partial && str_eq(run->outcome, OUTCOME_PASS)))
			VEC_PUSH(ctx, &finished, *run);
	if (verification->tear_down.outcome)
		VEC_PUSH(ctx, &finished, verification->tear_down);
	VEC_EACH (run, &finished)
		if (run->output)
			run->output = share_of_output(ctx, run->output, finished.n);
	return finished;
}

/* What the plan lists is recorded at the plan's node, and a test command at each node that wants
 * it. */
static void add_records(struct records *out, const struct verification *verification,
			const struct test_run *run)
{
	const struct item *item = &verification->session->item;
	const bool in_plan = test_run_is_in_plan(run);
	struct record record = { .kind = RECORD_RUN,
				 .run = run->facts,
				 .code = verification->code };

	record.outcome = run->outcome;
	record.row = in_plan ? run->name : NULL;
	record.digest = run->digest;
	record.structure = run->structure;
	if (run->procedure.steps.n) {
		record.command = run->shipped ? NULL : test_run_command(item->ctx, run);
		record.reason = *run->detail ? run->detail : NULL;
	} else {
		record.reason = ctx_format(item->ctx, "by hand; see %s", run->evidence);
	}
	for (int32_t index = 0; index < (int32_t)item->graph->nodes.n; index++) {
		const bool wanted =
			in_plan || run->shipped
				? index == graph_verifier(item->graph)
				: str_eq(record.command, item_test_command(item, index));

		record.node = item->graph->nodes.v[index].id;
		if (wanted)
			VEC_PUSH(item->ctx, out, record);
	}
}

/* The commands may have run for long, and no lock was held meanwhile. */
static int lock_and_read_again(struct verification *verification)
{
	struct session *session = verification->session;
	struct item *item = &session->item;
	const int32_t end =
		verification->plan ? item_plan_producer(item, verification->plan) + 1 : 0;
	struct bindings before, after;

	if (bindings_now(&before, item, end) < 0 || session_lock(session) < 0 ||
	    session_judge(session, item->id) < 0 || bindings_now(&after, item, end) < 0)
		return -1;
	if (!bindings_equal(&before, &after))
		return refuse(session->ctx,
			      "the plan changed while it ran, so nothing was recorded");
	return 0;
}

/* So that a rerun after the final approval is not taken for an edit of what was reviewed. */
static int note_written_files(struct record *run, struct item *item)
{
	struct bindings all;

	if (!item_last_decision(item))
		return 0;
	if (noted_files_now(&all, item, graph_final_gate(item->graph)) < 0)
		return -1;
	VEC_EACH (file, &all)
		if (!file->blob) /* it is new, or has changed */
			VEC_PUSH(item->ctx, &run->review.files, *file);
	run->review.notes_files = true;
	return edit_store_bindings(item, &run->review.files);
}

int verification_record(struct verification *verification)
{
	struct session *session = verification->session;
	struct item *item = &session->item;
	struct records records = { 0 };
	struct test_runs finished;

	if (lock_and_read_again(verification) < 0)
		return -1;
	if (verification->hand_outcome && by_hand_check(verification->runs.v, session) < 0)
		return -1;
	if (verification->hand_outcome &&
	    evidence_take_file(verification->runs.v, item, verification->hand_evidence,
			       &verification->credentials) < 0)
		return -1;
	VEC_EACH (run, &verification->runs)
		if (evidence_take_report(run, item) < 0)
			return -1;
	if (verification->task && !shell_interruption() &&
	    task_set_done(session, verification->task, verification_passed(verification)) < 0)
		return -1;
	finished = finished_runs(verification);
	if (results_write(item, &session->who, &finished) < 0)
		return -1;
	VEC_EACH (run, &finished)
		if (!run->is_tear_down)
			add_records(&records, verification, run);
	if (records.n && !verification->hand_outcome &&
	    note_written_files(&records.v[records.n - 1], item) < 0)
		return -1;
	return records.n ? edit_runs(item, &session->who, &records) : item_judge(item);
}

bool verification_passed(const struct verification *verification)
{
	bool failed = str_eq(verification->bring_up.outcome, OUTCOME_FAIL), ran = false;

	VEC_EACH (run, &verification->runs) {
		failed |= str_eq(run->outcome, run->facts.red ? OUTCOME_PASS : OUTCOME_FAIL);
		ran |= run->outcome != NULL;
	}
	return ran && !failed && !verification->is_inconclusive;
}
