/*
 * The negative control. Each activity runs in a fresh worktree without the item's code. One that
 * fails there runs again in a fresh worktree with the code, so that a missing dependency cannot
 * pass for a red test.
 */
#include "common/git/worktrees.h"
#include "graph/judge/rounds.h"
#include "graph/verify/proofs.h"
#include "graph/verify/verification.h"

/* What one worktree holds, and what runs there. */
struct red_round {
	const char *commit;
	struct strings from_head; /* paths that are taken from `head` */
	const char *head;
	struct test_runs runs;
	struct test_run bring_up;
};

static int run_in(struct red_round *round, const struct verification *verification,
		  struct runner *runner)
{
	struct test_run tear_down = verification->tear_down;
	int rc = 0;

	round->bring_up = verification->bring_up;
	if (runner_execute(runner, &round->bring_up) < 0)
		return -1;
	VEC_EACH (run, &round->runs)
		if (!rc && !shell_interruption() && str_eq(round->bring_up.outcome, OUTCOME_PASS) &&
		    run->procedure.steps.n)
			rc = runner_execute(runner, run);
	return runner_execute(runner, &tear_down) < 0 ? -1 : rc;
}

/* The worktree lasts as long as the session's context, and goes after what still runs in it. */
static int run_round(struct red_round *round, const struct verification *verification,
		     const struct runner *model)
{
	struct ctx *ctx = verification->session->ctx;
	struct repo *scratch = NEW(ctx, struct repo);
	struct runner *runner;
	int rc;

	if (!round->runs.n || shell_interruption())
		return 0;
	if (scratch_tree_open(scratch, ctx, verification->session->repo, round->commit) < 0 ||
	    scratch_tree_take(ctx, scratch, round->head, &round->from_head) < 0)
		return -1;
	runner = verification_open_runner(verification, scratch, model->shell->timeout_s,
					  model->listener);
	rc = run_in(round, verification, runner);
	shell_end_all(runner->shell);
	return rc;
}

/* *has_code says whether anything is left to take away. */
static int plan_red_round(struct red_round *round, bool *has_code,
			  struct verification *verification)
{
	const struct item *item = &verification->session->item;
	struct file_changes changes = { 0 };
	struct ctx *ctx = item->ctx;

	*has_code = false;
	if (verification_note_code(verification) < 0)
		return -1;
	round->head = verification->session->change.tip;
	round->commit = verification->code.base;
	if (round->commit &&
	    changes_of_revs(&changes, ctx, item_repo(item), round->commit, round->head) < 0)
		return -1;
	VEC_EACH (change, &changes) {
		if (policy_is_test_file(item->project->policy, change->path) ||
		    !project_is_code(item->project, change->path))
			strings_add(ctx, &round->from_head, change->path);
		else
			*has_code = true;
	}
	return 0;
}

static const char *why_no_code(struct ctx *ctx, const struct red_round *round)
{
	return round->commit ? ctx_format(ctx, "since %.7s, only specs and test files have changed",
					  round->commit)
			     : "no commit comes before its work";
}

static bool is_same_proof(const struct record *record, const struct test_run *run)
{
	if (record->kind != RECORD_RUN || record->problem || !str_eq(record->row, run->name) ||
	    !(str_eq(record->digest, run->digest) || str_eq(record->structure, run->structure)))
		return false;
	VEC_EACH (each, &run->facts.requirements)
		if (!record->run.is_vague &&
		    !str_eq(named_value_of(&record->run.requirements, each->name), each->value))
			return false;
	return true;
}

/* In a follow-up, what an earlier round has proved rightly passes without the new code. */
static int leave_out_landed(struct test_runs *runs, const struct verification *verification)
{
	const struct item *item = &verification->session->item;
	struct project *base;
	size_t kept = 0;

	if (project_at(&base, item->ctx, item->project, verification->code.base) < 0)
		return -1;
	VEC_EACH (run, runs) {
		bool landed = false;

		VEC_EACH (record, &item->records)
			if (!landed && is_same_proof(record, run) &&
			    project_has_record(&landed, item->ctx, base, record) < 0)
				return -1;
		if (!landed)
			runs->v[kept++] = *run;
	}
	runs->n = kept;
	return 0;
}

/* Why the run says nothing about its tests; NULL if it does. `control` may be NULL. */
static const char *why_inconclusive(struct ctx *ctx, const struct test_run *run,
				    const struct test_run *control)
{
	if (!run->procedure.steps.n)
		return "it has no command";
	if (str_eq(run->outcome, OUTCOME_PASS) ||
	    (control && str_eq(control->outcome, OUTCOME_PASS)))
		return NULL;
	if (shell_interruption())
		return "interrupted";
	if (!control || !control->outcome)
		return "bring-up failed in the temporary worktree";
	return ctx_format(
		ctx,
		"it fails with the item's code too (%s); a temporary worktree has only what is committed, so the command or Bring-up must install the rest",
		control->detail);
}

static struct test_run red_copy(const struct test_run *run)
{
	return (struct test_run){ .name = run->name,
				  .procedure = run->procedure,
				  .digest = run->digest,
				  .structure = run->structure,
				  .is_test = true,
				  .is_inline = run->is_inline,
				  .facts = { .red = true,
					     .requirements = run->facts.requirements } };
}

/* Each run comes to an outcome, or is unproved, with the reason as its detail. */
static int run_red(struct red_round *without, const struct verification *verification,
		   struct runner *runner)
{
	struct red_round with = { .commit = without->head };
	struct ctx *ctx = verification->session->ctx;
	size_t next = 0;

	if (run_round(without, verification, runner) < 0)
		return -1;
	VEC_EACH (run, &without->runs)
		if (str_eq(run->outcome, OUTCOME_FAIL))
			VEC_PUSH(ctx, &with.runs, red_copy(run));
	if (run_round(&with, verification, runner) < 0 ||
	    (str_eq(without->bring_up.outcome, OUTCOME_FAIL) &&
	     runner_tell(runner, &without->bring_up) < 0))
		return -1;
	VEC_EACH (run, &without->runs) {
		const char *why = why_inconclusive(
			ctx, run, str_eq(run->outcome, OUTCOME_FAIL) ? &with.runs.v[next++] : NULL);

		if (why)
			proof_leave_unproved(run, why);
	}
	return 0;
}

static int tell(struct runner *runner, const struct test_run *run)
{
	return str_eq(run->outcome, OUTCOME_UNPROVED)
		       ? runner->listener->skipped(runner->listener, run, run->detail)
		       : runner_tell(runner, run);
}

int verification_execute_red(struct verification *verification, struct runner *runner)
{
	const char *id = verification->session->item.id;
	struct ctx *ctx = verification->session->ctx;
	struct red_round round = { 0 };
	bool has_code;

	if (plan_red_round(&round, &has_code, verification) < 0)
		return -1;
	if (!has_code) {
		ctx_set_error(ctx, FAILURE_REFUSED, "'%s' has no code to take away: %s", id,
			      why_no_code(ctx, &round));
		return with_hint(ctx, "commit the code first; 'tests' in " POLICY_PATH
				      " says which files are tests");
	}
	if (!verification->rows.n && leave_out_landed(&verification->runs, verification) < 0)
		return -1;
	if (!verification->runs.n) {
		ctx_set_error(ctx, FAILURE_REFUSED,
			      "every row of '%s' has landed with its requirements as they are", id);
		return with_hint(
			ctx,
			"git loop-verify %s --red --only <row>  # the one that tests the new code",
			id);
	}
	round.runs = verification->runs;
	if (run_red(&round, verification, runner) < 0)
		return -1;
	VEC_EACH (run, &verification->runs) {
		if (tell(runner, run) < 0)
			return -1;
		if (!str_eq(run->outcome, OUTCOME_UNPROVED))
			continue;
		verification->is_inconclusive |= run->procedure.steps.n > 0;
		run->outcome = NULL;
	}
	return 0;
}

int verification_try_without(struct verification *verification, struct runner *runner)
{
	struct ctx *ctx = verification->session->ctx;
	struct red_round round = { 0 };
	bool has_code;

	VEC_EACH (run, &verification->runs)
		if (run->facts.requirements.n && !run->is_once &&
		    str_eq(run->outcome, OUTCOME_PASS))
			VEC_PUSH(ctx, &round.runs, red_copy(run));
	if (!round.runs.n)
		return 0;
	if (plan_red_round(&round, &has_code, verification) < 0 ||
	    (round.commit && leave_out_landed(&round.runs, verification) < 0) ||
	    (has_code && run_red(&round, verification, runner) < 0))
		return -1;
	/* A pass without its red run would be taken for all that is asked. */
	if (shell_interruption())
		return fail(ctx, "the tests were interrupted; nothing was written");
	VEC_EACH (run, &round.runs) {
		if (!has_code)
			proof_leave_unproved(run, why_no_code(ctx, &round));
		VEC_PUSH(ctx, &verification->runs, *run);
		if (has_code && tell(runner, run) < 0)
			return -1;
	}
	return 0;
}
