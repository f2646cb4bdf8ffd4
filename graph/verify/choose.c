/* What a verification runs, and whether it may. */
#include "common/plan/commands.h"
#include "common/plan/proof.h"
#include "common/text/secret.h"
#include "graph/edit/review.h"
#include "graph/judge/quick.h"
#include "graph/judge/references.h"
#include "graph/standing/next.h"
#include "graph/verify/proofs.h"
#include "graph/verify/task.h"
#include "graph/verify/verification.h"

#define TESTS "Tests"

static bool is_wanted(const struct activity *activity, const char *row)
{
	VEC_EACH (id, &activity->ids)
		if (str_ieq(*id, row))
			return true;
	return str_ieq(activity->name, row);
}

static void warn_if_unconnected(const struct session *session, const char *name,
				const struct procedure *procedure)
{
	if (procedure->unconnected)
		session->listener->warn(
			"%s: `%s` is not run; if it should be, put a comma, 'and' or 'then' before it",
			name, secret_mask(session->ctx, procedure->unconnected));
}

static void add_activity(struct verification *verification, const struct proof *proof,
			 const struct activity *activity)
{
	const struct plan *plan = proof->trace->plan;
	struct item *item = &verification->session->item;
	struct test_run run = {
		.name = activity->name,
		.procedure = commands_of_activity(&item->files, plan, activity),
		.digest = proof_with_scripts(proof, activity,
					     plan_activity_digest(item->ctx, plan, activity)),
		.structure = proof_with_scripts(proof, activity,
						plan_activity_structure(item->ctx, plan, activity)),
		.is_test = true,
		.is_inline = activity->criterion,
		.is_once =
			activity->criterion && plan_row(item->ctx, plan, activity->name)->is_once,
		.cited = proof_cited_tests(proof, activity),
		.facts = { .red = verification->is_red,
			   .requirements = proof_requirements(proof, activity) }
	};

	if (!verification->hand_outcome) {
		warn_if_unconnected(verification->session, run.name, &run.procedure);
		VEC_PUSH(item->ctx, &verification->runs, run);
		return;
	}
	/* By hand, a row stands for one activity: the one of that very name, else the first. */
	run.has_command = run.procedure.steps.n;
	run.procedure = (struct procedure){ 0 };
	run.outcome = verification->hand_outcome;
	run.detail = "";
	if (str_ieq(activity->name, verification->rows.v[0]))
		verification->runs.n = 0;
	if (!verification->runs.n)
		VEC_PUSH(item->ctx, &verification->runs, run);
}

/* A linter passes without the item's code, and should. It is told apart by citing no requirement.
 */
static void keep_those_that_cite(struct test_runs *runs)
{
	size_t kept = 0;

	for (size_t i = 0; i < runs->n; i++)
		if (runs->v[i].facts.requirements.n)
			runs->v[kept++] = runs->v[i];
	if (kept)
		runs->n = kept;
}

static int choose_activities(struct verification *verification, const struct plan *plan)
{
	struct ctx *ctx = verification->session->ctx;
	struct item *item = &verification->session->item;
	struct strings names = { 0 }, found = { 0 };
	struct trace trace;
	struct proof proof;

	if (item_trace(&trace, item) < 0)
		return -1;
	proof = proof_open(&item->files, &trace, &item->records);
	VEC_EACH (activity, &plan->activities) {
		const size_t found_before = found.n;

		strings_add(ctx, &names, activity->name);
		VEC_EACH (row, &verification->rows)
			if (is_wanted(activity, *row))
				strings_add(ctx, &found, *row);
		if (!verification->rows.n || found.n > found_before)
			add_activity(verification, &proof, activity);
	}
	if (verification->is_red && !verification->rows.n)
		keep_those_that_cite(&verification->runs);
	VEC_EACH (row, &verification->rows)
		if (!strings_have(&found, *row) && !strchr(*row, ':'))
			return fail(ctx, "%s has no activity '%s'; it has: %s",
				    plan->artifact->entry.path, *row,
				    names.n ? strings_join(ctx, &names, "; ") : "none");
	return 0;
}

static void warn_if_left(const struct session *session, const char *name,
			 const struct procedure *procedure)
{
	warn_if_unconnected(session, name, procedure);
	if (procedure->incomplete)
		session->listener->warn(
			"the plan's %s cannot be run as it is written, and is left to you: %s",
			name,
			secret_mask(session->ctx,
				    strings_join(session->ctx, &procedure->unrun, "; ")));
}

static int read_plan(struct verification *verification)
{
	struct session *session = verification->session;
	const struct plan *plan = verification->plan;
	const struct environment environment = commands_of_environment(&session->item.files, plan);

	verification->bring_up =
		(struct test_run){ .name = BRING_UP, .procedure = environment.bring_up };
	verification->tear_down = (struct test_run){ .name = "Tear-down",
						     .procedure = environment.tear_down,
						     .is_tear_down = true };
	verification->credentials = environment.credentials;
	verification->reports = environment.reports;
	warn_if_left(session, "bring-up", &environment.bring_up);
	warn_if_left(session, "tear-down", &environment.tear_down);
	if (!plan->activities.n)
		session->listener->warn("%s has no boxes under 'Verification activities'",
					plan->artifact->entry.path);
	return choose_activities(verification, plan);
}

static void add_test_commands(struct verification *verification)
{
	const struct item *item = &verification->session->item;
	const struct strings commands = item_test_commands(item);
	const char *name = TESTS;

	VEC_EACH (run, &verification->runs)
		if (str_ieq(run->name, TESTS))
			name = "testCommand"; /* each needs a section of its own in the evidence */
	for (size_t i = 0; i < commands.n; i++) {
		struct test_run run = { .name = name, .is_test = true };

		VEC_PUSH(item->ctx, &run.procedure.steps,
			 (struct shell_step){ commands.v[i], NULL });

		if (i)
			run.name = ctx_format(item->ctx, "%s (%zu)", name, i + 1);
		VEC_PUSH(item->ctx, &verification->runs, run);
	}
}

static bool is_asked_for(const struct verification *verification, const struct shipped *shipped)
{
	const struct item *item = &verification->session->item;

	VEC_EACH (row, &verification->rows)
		if (str_eq(reference_key(item->ctx, item->project, *row), shipped->stated->key))
			return true;
	return !verification->rows.n;
}

static int add_proofs(struct verification *verification)
{
	struct change *change = &verification->session->change;
	struct bearing bearing = { 0 };
	struct map approved = { 0 };

	if (change_try_read(change) < 0 ||
	    (change->is_read && change_bearing_at(&bearing, change, change->base) < 0))
		return -1;
	VEC_EACH (problem, &bearing.problems)
		verification->session->listener->warn(
			"%s [%s]", finding_line(change->ctx, problem, change->repo->prefix),
			problem->rule);
	VEC_EACH (shipped, &bearing.touched) {
		struct test_run run = proof_run_of(change->ctx, *shipped);
		struct project beneath = *change->at_tip;
		bool is_approved;

		if (!run.procedure.steps.n || !is_asked_for(verification, *shipped))
			continue;
		beneath.policy = bearing.before->policy;
		if (prover_is_approved(&is_approved, change->ctx, &approved,
				       (*shipped)->prover->is_beneath ? &beneath : bearing.before,
				       (*shipped)->prover) < 0)
			return -1;
		if (!is_approved)
			proof_leave_unproved(&run, NOT_APPROVED);
		if (verification->hand_outcome)
			run = (struct test_run){ run.name,
						 .has_command = true,
						 .shipped = *shipped,
						 .facts = run.facts,
						 .outcome = verification->hand_outcome,
						 .detail = "" };
		VEC_PUSH(change->ctx, &verification->runs, run);
	}
	if (verification->rows.n && !verification->runs.n)
		return fail(
			change->ctx,
			"'%s' has no row '%s', and touches no such requirement; 'git loop-verify %s --dry-run' lists them",
			change->item->id, verification->rows.v[0], change->item->id);
	return 0;
}

static const char *command_by_hand(const struct item *item, const char *activity)
{
	return next_command(item->ctx, STEP(VERIFY_BY_HAND, item->id, activity));
}

static int require_commands(const struct verification *verification)
{
	struct ctx *ctx = verification->session->ctx;

	VEC_EACH (run, &verification->runs) {
		if (run->procedure.steps.n)
			continue;
		ctx_set_error(ctx, FAILURE_REFUSED, "task %s is tested by %s, which has no command",
			      verification->task, run->name);
		return with_hint(ctx, "%s  # then tick the task yourself",
				 command_by_hand(&verification->session->item, run->name));
	}
	return 0;
}

int verification_choose(struct verification *verification)
{
	struct item *item = &verification->session->item;
	struct artifact *file;

	if (item_artifact(&file, item, item->graph->roles.plan) < 0 ||
	    item_plan(&verification->plan, item) < 0)
		return -1;
	if (file && !file->doc)
		return refuse(item->ctx, "%s:1: %s", file->entry.path,
			      file->problem ? file->problem : "it has a merge conflict");
	if (verification->task && task_rows(&verification->rows, item, verification->task) < 0)
		return -1;
	if (verification->plan && read_plan(verification) < 0)
		return -1;
	if (verification->task && !verification->rows.n)
		verification->runs.n = 0;
	if (!verification->rows.n && !verification->is_red)
		add_test_commands(verification);
	if (verification->task)
		return task_keep_own_tests(&verification->runs, item, verification->task) < 0
			       ? -1
			       : require_commands(verification);
	if (verification->is_red || (verification->hand_outcome && verification->runs.n))
		return 0;
	return add_proofs(verification);
}

int verification_refuse_empty(const struct verification *verification)
{
	const struct item *item = &verification->session->item;
	const bool has_plan = verification->plan;

	if (verification->task) {
		ctx_set_error(
			item->ctx, FAILURE_REFUSED,
			"task %s names no row of the testing plan, and no test command is declared",
			verification->task);
		return with_hint(
			item->ctx,
			"add '_Test:_ <row>' to the task, or set 'testCommand' in " POLICY_PATH);
	}

	ctx_set_error(item->ctx, FAILURE_REFUSED, "'%s' has nothing to verify: %s", item->id,
		      has_plan ? "its plan lists no 'Verification activities'"
			       : "it has no testing plan, and no test command is declared");
	return with_hint(item->ctx,
			 "%sset 'testCommand' in " POLICY_PATH
			 "\ngit loop-check %s  # what the item needs now",
			 has_plan ? "list them there as '- [ ] T1: `<command>`', or " : "",
			 item->id);
}

const char *verification_by_hand(const struct verification *verification,
				 const struct test_run *run)
{
	const struct item *item = &verification->session->item;

	return ctx_format(item->ctx, "no command; record it with: %s",
			  command_by_hand(item, run->name));
}

static int require_approval(struct item *item)
{
	const struct plan *plan;
	const char *why = "no approval of it stands";
	struct next_steps next;
	int32_t gate = NO_NODE;

	if (item_plan(&plan, item) < 0)
		return -1;
	if (!plan || item_is_quick(item)) /* there, whoever asks for the run answers for it */
		return 0;
	for (int32_t index = item_plan_producer(item, plan) + 1;
	     index < (int32_t)item->graph->nodes.n; index++) {
		const struct verdict *verdict = &item->report.verdicts.v[index];

		if (item->graph->nodes.v[index].gate != GATE_REVIEW)
			continue;
		if (item->decided[index].review == REVIEW_APPROVED ||
		    (gate == NO_NODE && verdict->status == STATUS_SKIP && verdict->by))
			return 0;
		gate = gate == NO_NODE ? index : gate;
	}
	next = next_at_node(item, item->position);
	if (!next.n && gate_to_approve(item))
		next_add(item->ctx, &next, STEP(APPROVE, item->id, gate_to_approve(item)));
	if (gate == NO_NODE)
		why = "the graph has no gate that approves it";
	else if (item->decided[gate].review == REVIEW_LAPSED)
		why = "its approval has lapsed, since the specs have changed";
	ctx_set_error(item->ctx, FAILURE_REFUSED, "the plan of '%s' is not run: %s", item->id, why);
	return with_next(item->ctx, &next);
}

/* A branch can list whom it likes, so the policy and the graph are the default branch's. */
int plan_require_approval(struct item *own, const struct default_branch *base)
{
	struct project home, trusted = *own->project;
	struct ctx *ctx = own->ctx;
	const struct root *root;
	struct item item;

	if (require_approval(own) < 0)
		return -1;
	if (!base->oid || project_open_rev(&home, ctx, item_repo(own), base->oid) < 0 ||
	    !home.policy->present)
		return 0;
	trusted.policy = home.policy;
	root = roots_holding(&home.roots, own->dir);
	if (item_open(&item, ctx, &trusted, own->id) < 0)
		return -1;
	item.root = root ? root : item.root;
	if (item_judge(&item) < 0)
		return -1;
	if (require_approval(&item) == 0)
		return 0;
	ctx_set_error(
		ctx, FAILURE_REFUSED,
		"the plan of '%s' is not run: it is approved by this branch's settings, and not by those of '%s'",
		item.id, base->name);
	return with_hint(ctx,
			 "git diff %.12s -- :/" SETTINGS_DIR
			 "  # land that first, or have an approver of '%s' approve the plan",
			 base->oid, base->name);
}

int verification_require_approval(struct session *session)
{
	return plan_require_approval(&session->item, &session->change.upstream->default_branch);
}
