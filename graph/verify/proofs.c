#include "graph/verify/proofs.h"

#include <stdlib.h>

#include "common/git/worktrees.h"
#include "graph/judge/binding.h"
#include "graph/judge/rounds.h"
#include "graph/verify/citation.h"
#include "graph/verify/weigh.h"

/* The plan's line about credentials is prose, of which only such words name a variable. */
static bool is_variable(const char *word)
{
	return strlen(word) > 3 && is_upper(*word) && !str_eq(word, "NONE") &&
	       !word[strspn(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789")];
}

void proof_leave_unproved(struct test_run *run, const char *why)
{
	run->outcome = OUTCOME_UNPROVED;
	run->detail = why;
}

struct test_run proof_run_of(struct ctx *ctx, const struct shipped *shipped)
{
	struct test_run run = { .name = shipped->stated->id,
				.is_test = true,
				.shipped = shipped,
				.facts.proves = shipped->stated->id };

	VEC_EACH (row, &shipped->rows)
		for (size_t i = 0; proof_row_is_repeatable(row) && i < row->steps.n; i++)
			VEC_PUSH(ctx, &run.procedure.steps, row->steps.v[i]);
	VEC_EACH (name, &shipped->prover->environment.credentials) {
		const char *value = getenv(*name);

		if (is_variable(*name) && !(value && *value))
			proof_leave_unproved(
				&run, ctx_format(ctx, "it needs %s, which is not set", *name));
	}
	return run;
}

static int has_final_approval(bool *out, struct ctx *ctx, const struct project *project,
			      const char *key)
{
	struct item *item;

	if (item_find(&item, ctx, project, project_id_meant(ctx, project, key)) < 0)
		return -1;
	for (size_t i = 0; item && !*out && i < item->records.n; i++)
		if (record_is_final_approval(item, &item->records.v[i]) &&
		    bindings_hold(out, item, graph_final_gate(item->graph),
				  &item->records.v[i].content) < 0)
			return -1;
	return 0;
}

int prover_is_approved(bool *out, struct ctx *ctx, struct map *known, const struct project *project,
		       const struct stating_item *prover)
{
	bool *answer = map_get(known, prover->key);
	struct ctx scratch = { 0 };

	if (!answer) {
		map_put(ctx, known, prover->key, answer = NEW(ctx, bool));
		if (ctx_finish(ctx, &scratch,
			       has_final_approval(answer, &scratch, project, prover->key)) < 0)
			return -1;
	}
	*out = *answer;
	return 0;
}

/* Whether the reports of this run have each test that the row cites, so that it need not run. */
static bool answer_from_reports(struct test_run *part, struct runner *runner)
{
	VEC_EACH (test, &part->cited) {
		const char *outcome = NULL;

		VEC_EACH (result, &runner->reported) {
			struct found_test found;

			if (!(*result)->index)
				(*result)->index = test_index_of(runner->ctx, &(*result)->report,
								 &(*result)->place);
			found = test_index_find((*result)->index, test->name);
			if (!found.lacks_file && (str_eq(found.outcome, TEST_FAILED) ||
						  (!outcome && str_eq(found.outcome, TEST_PASSED))))
				outcome = found.outcome;
		}
		if (!str_eq(outcome, TEST_PASSED))
			return false;
	}
	part->outcome = OUTCOME_PASS;
	part->detail = "the cited test, in a report of this run";
	return part->cited.n;
}

/* Up to its first row that fails. */
static int run_proof(struct runner *runner, struct test_run *run)
{
	VEC_EACH (row, &run->shipped->rows) {
		struct test_run part = { run->name, .procedure.steps = row->steps, .digest = "",
					 .is_test = true, .shipped = run->shipped };

		if (!proof_row_is_repeatable(row))
			continue;
		VEC_EACH (test, &row->tests)
			VEC_PUSH(runner->ctx, &part.cited, (struct cited_test){ .name = *test });
		if (!answer_from_reports(&part, runner)) {
			part.outcome = NULL;
			if (runner_execute(runner, &part) < 0)
				return -1;
		}
		run->outcome = part.outcome;
		run->detail = part.detail;
		run->output = part.output;
		run->remarks = part.remarks;
		if (!str_eq(part.outcome, OUTCOME_PASS))
			break;
	}
	return 0;
}

static const char *bring_up_of(struct ctx *ctx, const struct test_run *run)
{
	return test_run_command(
		ctx, &(struct test_run){ .procedure = run->shipped->prover->environment.bring_up });
}

static bool is_due(const struct test_run *run)
{
	return run->shipped && !run->outcome && !shell_interruption();
}

/* Those that need this bring-up, which has been run, or none. */
static int run_within(struct runner *runner, struct test_runs *runs, const struct test_run *up)
{
	const char *command = test_run_command(runner->ctx, up);

	VEC_EACH (run, runs) {
		const char *needed = is_due(run) ? bring_up_of(runner->ctx, run) : NULL;

		if (!needed || (*needed && !str_eq(needed, command)))
			continue;
		if (*needed && !str_eq(up->outcome, OUTCOME_PASS)) {
			run->outcome = up->outcome;
			run->detail = "its bring-up failed";
			run->output = up->output;
		} else {
			runner->reports.globs = run->shipped->prover->environment.reports;
			if (run_proof(runner, run) < 0)
				return -1;
		}
		if (runner->tells_proofs && proof_tell(runner, run) < 0)
			return -1;
	}
	return 0;
}

int proofs_run(struct runner *runner, struct test_runs *runs, const struct test_run *up)
{
	VEC_EACH (run, runs)
		for (size_t i = 0;
		     run->shipped && i < run->shipped->prover->environment.credentials.n; i++)
			redactor_add(&runner->shell->redactor, runner->ctx,
				     getenv(run->shipped->prover->environment.credentials.v[i]));
	if (run_within(runner, runs, up ? up : &(struct test_run){ 0 }) < 0)
		return -1;
	for (size_t i = 0; !up && i < runs->n; i++) {
		const struct environment *environment =
			is_due(&runs->v[i]) ? &runs->v[i].shipped->prover->environment : NULL;
		struct test_run bring_up = { .name = BRING_UP },
				tear_down = { .name = "Tear-down", .is_tear_down = true };
		int rc;

		if (!environment)
			continue;
		bring_up.procedure = environment->bring_up;
		tear_down.procedure = environment->tear_down;
		runner->done = (struct map){
			0
		}; /* the same command may go otherwise in another environment */
		rc = runner_execute(runner, &bring_up) < 0 ? -1
							   : run_within(runner, runs, &bring_up);
		if (runner_execute(runner, &tear_down) < 0 || rc < 0)
			return -1;
	}
	return 0;
}

static int open_scratch_runner(struct runner **out, const struct runner *model, const char *commit)
{
	struct repo *scratch = NEW(model->ctx, struct repo);

	if (scratch_tree_open(scratch, model->ctx, model->reports.repo, commit) < 0)
		return -1;
	*out = runner_open(model->ctx, scratch, model->shell->timeout_s, model->listener);
	(*out)->severities = model->severities;
	return 0;
}

/*
 * A temporary worktree has only what is committed, so everything may fail there. It says something
 * only if a run that passed here passes there too.
 */
static int scratch_can_tell(bool *out, const struct runner *model, const struct test_runs *runs,
			    const struct test_run *own_bring_up, const char *tip)
{
	struct test_run control = { 0 }, bring_up = *own_bring_up;
	struct runner *runner;
	int rc;

	*out = false;
	VEC_EACH (run, runs)
		if (!control.name && run->procedure.steps.n && str_eq(run->outcome, OUTCOME_PASS))
			control = *run;
	if (!control.name)
		return 0;
	if (open_scratch_runner(&runner, model, tip) < 0)
		return -1;
	control = (struct test_run){ control.name, control.procedure, .shipped = control.shipped };
	if (control.shipped)
		rc = proofs_run(runner, &(struct test_runs){ &control, 1, 0 }, NULL);
	else
		rc = runner_execute(runner, &bring_up) < 0 ? -1 : runner_execute(runner, &control);
	shell_end_all(runner->shell);
	*out = str_eq(control.outcome, OUTCOME_PASS);
	return rc;
}

int proofs_try_at_base(struct runner *runner, struct test_runs *runs,
		       const struct test_run *own_bring_up, const struct change *change)
{
	const char *base = change->base;
	struct test_runs again = { 0 };
	bool fails_there = false, can_tell = false;
	struct ctx *ctx = runner->ctx;
	struct runner *there;
	size_t next = 0;

	VEC_EACH (run, runs)
		if (run->shipped && str_eq(run->outcome, OUTCOME_FAIL))
			VEC_PUSH(ctx, &again, proof_run_of(ctx, run->shipped));
	if (!again.n || !base || shell_interruption())
		return 0;
	if (open_scratch_runner(&there, runner, base) < 0 || proofs_run(there, &again, NULL) < 0)
		return -1;
	shell_end_all(there->shell);
	VEC_EACH (run, &again)
		fails_there |= str_eq(run->outcome, OUTCOME_FAIL);
	if (fails_there && scratch_can_tell(&can_tell, runner, runs, own_bring_up, change->tip) < 0)
		return -1;
	VEC_EACH (run, runs) {
		if (!run->shipped || !str_eq(run->outcome, OUTCOME_FAIL) ||
		    !str_eq(again.v[next++].outcome, OUTCOME_FAIL))
			continue;
		if (can_tell)
			proof_leave_unproved(
				run,
				ctx_format(
					ctx,
					"it fails without this change too, in a fresh checkout of %.7s",
					base));
		else
			strings_add(
				ctx, &run->remarks,
				"whether it held before this change cannot be told: nothing passes in a temporary worktree, so Bring-up must install what is not committed");
	}
	return 0;
}

int proof_tell(struct runner *runner, struct test_run *run)
{
	if (!run->outcome || str_eq(run->outcome, OUTCOME_UNPROVED))
		return runner->listener->skipped(
			runner->listener, run,
			run->outcome ? ctx_format(runner->ctx, "unproved: %s", run->detail)
				     : "interrupted");
	if (str_eq(run->outcome, OUTCOME_FAIL))
		strings_add(runner->ctx, &run->remarks,
			    ctx_format(runner->ctx, "this does not hold: %s [requirement-broken]",
				       run->shipped->text));
	return runner_tell(runner, run);
}
