/*
 * The negative control. Each activity runs in a fresh worktree without the item's code. One that
 * fails there runs again in a fresh worktree with the code, so that a missing dependency cannot
 * pass for a red test.
 */
#include "common/git/worktrees.h"
#include "graph/judge/rounds.h"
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

static int plan_red_round(struct red_round *round, struct verification *verification)
{
	const struct item *item = &verification->session->item;
	struct ctx *ctx = item->ctx;
	struct file_changes changes = { 0 };
	bool has_code = false;

	if (repo_resolve(&round->head, ctx, item_repo(item), "HEAD", "commit") < 0)
		return -1;
	round->commit = verification->code.base;
	if (round->commit && round->head &&
	    changes_of_revs(&changes, ctx, item_repo(item), round->commit, round->head) < 0)
		return -1;
	VEC_EACH (change, &changes) {
		if (policy_is_test_file(item->project->policy, change->path) ||
		    !project_is_code(item->project, change->path))
			strings_add(ctx, &round->from_head, change->path);
		else
			has_code = true;
	}
	if (has_code)
		return 0;
	ctx_set_error(ctx, FAILURE_REFUSED, "'%s' has no code to take away: %s", item->id,
		      round->commit
			      ? ctx_format(ctx,
					   "since %.7s, only specs and test files have changed",
					   round->commit)
			      : "no commit comes before its work");
	return with_hint(ctx, "commit the code first; 'tests' in " POLICY_PATH
			      " says which files are tests");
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
static int leave_out_landed(struct verification *verification)
{
	const struct item *item = &verification->session->item;
	struct test_runs *runs = &verification->runs;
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
	if (kept)
		return 0;
	ctx_set_error(item->ctx, FAILURE_REFUSED,
		      "every row of '%s' has landed with its requirements as they are", item->id);
	return with_hint(item->ctx,
			 "git loop-verify %s --red --only <row>  # the one that tests the new code",
			 item->id);
}

/* Why the run says nothing about its tests; NULL if it does. `control` may be NULL. */
static const char *why_inconclusive(const struct verification *verification,
				    const struct test_run *run, const struct test_run *control)
{
	struct ctx *ctx = verification->session->ctx;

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
		"it fails with the item's code too (%s); a temporary worktree has only what is committed, so Bring-up must install the rest",
		control->detail);
}

static int conclude(struct verification *verification, struct runner *runner,
		    const struct test_runs *controls)
{
	const struct test_run *next = controls->v;

	VEC_EACH (run, &verification->runs) {
		const struct test_run *control = str_eq(run->outcome, OUTCOME_FAIL) ? next++ : NULL;
		const char *why = why_inconclusive(verification, run, control);

		if (why) {
			verification->is_inconclusive |= run->procedure.steps.n > 0;
			run->outcome = NULL;
		}
		if ((why ? runner->listener->skipped(runner->listener, run, why)
			 : runner_tell(runner, run)) < 0)
			return -1;
	}
	return 0;
}

int verification_execute_red(struct verification *verification, struct runner *runner)
{
	struct red_round without = { 0 }, with = { 0 };
	struct ctx *ctx = verification->session->ctx;

	if (plan_red_round(&without, verification) < 0 ||
	    (!verification->rows.n && leave_out_landed(verification) < 0))
		return -1;
	without.runs = verification->runs;
	if (run_round(&without, verification, runner) < 0)
		return -1;
	with.commit = without.head;
	VEC_EACH (run, &verification->runs)
		if (str_eq(run->outcome, OUTCOME_FAIL))
			VEC_PUSH(ctx, &with.runs,
				 (struct test_run){ .name = run->name,
						    .procedure = run->procedure,
						    .digest = run->digest,
						    .structure = run->structure,
						    .is_test = true,
						    .facts.red = true });
	if (run_round(&with, verification, runner) < 0)
		return -1;
	if (str_eq(without.bring_up.outcome, OUTCOME_FAIL) &&
	    runner_tell(runner, &without.bring_up) < 0)
		return -1;
	return conclude(verification, runner, &with.runs);
}
