#include "graph/standing/next.h"

#include "common/base/path.h"
#include "common/plan/commands.h"
#include "common/text/secret.h"
#include "graph/judge/quick.h"
#include "graph/judge/quorum.h"
#include "graph/judge/runs.h"
#include "graph/standing/due.h"

static bool is_sent_back(const struct item *item, int32_t index)
{
	return findings_have(&item->report.verdicts.v[index].findings, RULE_CHANGES_REQUESTED) ||
	       item->decided[index].review == REVIEW_CHANGES;
}

bool node_awaits_approver(const struct item *item, int32_t index)
{
	static const enum rule undecided[] = { RULE_RECORD_INVALID, RULE_CHANGED_SINCE_REVIEW,
					       RULE_COUNT };
	const struct verdict *verdict = &item->report.verdicts.v[index];

	return item->graph->nodes.v[index].gate && !is_sent_back(item, index) &&
	       !verdict_is_met(verdict) &&
	       (verdict->status == STATUS_WAIT || verdict_blocked_only_by(verdict, undecided));
}

static bool has_only_invalid_records(const struct verdict *verdict)
{
	return verdict_blocked_only_by(verdict,
				       (const enum rule[]){ RULE_RECORD_INVALID, RULE_COUNT });
}

bool item_is_at_work(const struct item *item)
{
	const struct verdict *verdict = &item->report.verdicts.v[item->position];

	return !item->report.complete && !item->graph->nodes.v[item->position].gate &&
	       verdict->status == STATUS_BLOCK && !has_only_invalid_records(verdict);
}

bool item_needs_agent(const struct item *item)
{
	return item_is_at_work(item) && !item->questions.n &&
	       !findings_have(&item->report.verdicts.v[0].findings, RULE_QUICK_REFUSED);
}

int node_missing_artifact(const char **out, struct item *item, int32_t index)
{
	const struct findings *findings = &item->report.verdicts.v[index].findings;

	*out = NULL;
	/* A section can be missing because neither its own file nor the log has been given it. */
	if (!findings_have(findings, RULE_ARTIFACT_MISSING) &&
	    !findings_have(findings, RULE_SECTION_MISSING))
		return 0;
	VEC_EACH (step, &item->graph->nodes.v[index].exit) {
		struct strings paths;
		struct args args;
		bool runs;

		if (item_step_args(&args, &runs, item, step) < 0)
			return -1;
		for (size_t i = 0; runs && !*out && i < args.operands.n; i++) {
			const char *names = item_home_of(item, &args, args.operands.v[i]);

			if (item_files_match(&paths, &item->files, item->dir, names) < 0)
				return -1;
			if (!paths.n && !strchr(names, '*'))
				*out = ctx_strndup(item->ctx, names, strcspn(names, "|"));
		}
	}
	return 0;
}

const char *gate_to_approve(const struct item *item)
{
	const struct gates due = gates_due(item);
	const int32_t gate = due.n ? due.v[due.n - 1] : graph_final_gate(item->graph);

	return gate == NO_NODE ? NULL : item->graph->nodes.v[gate].id;
}

struct next_step next_at_gate(struct item *item, int32_t gate, const struct strings *people)
{
	const char *who = people->n && people->n <= 3 ? strings_join(item->ctx, people, " or ")
						      : "an approver";
	const struct node *node = &item->graph->nodes.v[gate];
	struct next_step step = { item->remote_flags ? ACTION_REVIEW_THERE : ACTION_REVIEW,
				  { item->id, node->id, who },
				  item->remote_flags };
	struct strings states = { 0 };

	if (node->gate == GATE_SELECTION) {
		item_files_match(&states, &item->files, item->dir, STATE_FILES);
		step.action = states.n || item->proposal ? ACTION_IMPORT : ACTION_SELECT;
	} else if (!people->n && item->project->policy->approvers.n &&
		   gate_bars_authors(item, gate)) {
		step.action = ACTION_ADD_APPROVER;
	} else if (gate == item->position && gates_due(item).n) {
		step.args[1] = gate_to_approve(item);
	}
	return step;
}

/* A verdict knows only the authors that an approval lists. */
static struct strings awaited_by_verdict(const struct item *item, int32_t gate)
{
	const struct decided *decided = &item->decided[gate];
	const struct reviews given =
		decided->review == REVIEW_AWAITED ? decided->approvals : (struct reviews){ 0 };
	const struct strings authors =
		decided->latest ? decided->latest->review.authors : (struct strings){ 0 };

	return gate_awaited(item, gate, &given, &authors);
}

/* A test under a criterion has no box. */
static bool is_reported(const struct item *item, const struct activity *activity)
{
	VEC_EACH (finding, &item->report.verdicts.v[graph_verifier(item->graph)].findings)
		if (activity->criterion && str_eq(finding->subject, activity->name))
			return true;
	return false;
}

/* Running the plan again cannot tick an activity that has no command. */
static struct next_step next_run(struct item *item, const struct plan *plan)
{
	const char *manual = NULL;
	bool runnable = false;

	for (size_t i = 0; !runnable && i < plan->activities.n; i++) {
		const struct activity *activity = &plan->activities.v[i];

		if ((activity->task.done && !is_reported(item, activity)) ||
		    activity->task.optional)
			continue;
		runnable = commands_of_activity(&item->files, plan, activity).steps.n;
		manual = manual ? manual : activity->name;
	}
	return manual && !runnable ? STEP(VERIFY_BY_HAND, item->id, secret_mask(item->ctx, manual))
				   : STEP(VERIFY, item->id);
}

static bool plan_is_to_be_run(const struct plan **plan, struct item *item, int32_t index)
{
	static const enum rule rules[] = { RULE_TASKS_OPEN,       RULE_RESULTS_MISSING,
					   RULE_RESULT_FAILED,    RULE_TICK_WITHOUT_RESULT,
					   RULE_TICK_WITHOUT_RUN, RULE_TESTS_NOT_RUN,
					   RULE_RESULT_UNCLEAR,   RULE_EVIDENCE_STALE,
					   RULE_MANUAL_OVERRIDE,  RULE_TESTS_NONE,
					   RULE_TEST_MISSING,     RULE_COUNT };

	return index == graph_verifier(item->graph) &&
	       verdict_blocked_only_by(&item->report.verdicts.v[index], rules) &&
	       item_plan(plan, item) == 0 && *plan;
}

/* One with a decision keeps its graph. */
static struct next_step next_for_full_graph(struct item *item)
{
	const char *first = graph_first_artifact(item->root->graph);
	struct ctx *ctx = item->ctx;
	const char *base = NULL;

	VEC_EACH (record, &item->records)
		base = record->code.base ? record->code.base : base;
	if (records_have_decision(&item->records) || !first)
		return base ? STEP(RESTART, base, repo_pathspec(ctx, item_repo(item), item->dir))
			    : STEP(NEW_ITEM, NULL);
	return STEP(GROW,
		    path_relative(ctx, path_join(ctx, item->dir, item->graph->roles.requirements),
				  item_repo(item)->prefix),
		    path_relative(
			    ctx,
			    ctx_format(ctx, "%s/%.*s", item->dir, (int)strcspn(first, "|"), first),
			    item_repo(item)->prefix));
}

static struct next_step next_for_author(struct item *item, int32_t index)
{
	static const enum rule mechanical[] = { RULE_NOT_LOCKED, RULE_COUNT };
	static const enum rule untested[] = { RULE_TESTS_NOT_RUN, RULE_COUNT };
	static const enum rule stale[] = { RULE_EVIDENCE_STALE, RULE_COUNT };
	static const enum rule hollow[] = { RULE_TESTS_NONE, RULE_TEST_MISSING, RULE_TEST_VACUOUS,
					    RULE_COUNT };
	const struct verdict *verdict = &item->report.verdicts.v[index];
	const char *id = item->id, *dir = repo_pathspec(item->ctx, item_repo(item), item->dir),
		   *missing;
	const struct record *failed = item_failed_run(item);
	const struct plan *plan;
	const bool runs_plan = plan_is_to_be_run(&plan, item, index),
		   runs_tests = verdict_blocked_only_by(verdict, untested);

	if (item->remote_flags)
		return STEP(LEAVE_TO_AUTHOR, NULL);
	if (findings_have(&verdict->findings, RULE_QUICK_REFUSED))
		return next_for_full_graph(item);
	if (is_sent_back(item, index))
		return STEP(RESUBMIT, id);
	if (verdict_blocked_only_by(verdict, mechanical))
		return STEP(LOCK, id);
	if (verdict_blocked_only_by(verdict, stale))
		return STEP(VERIFY_AGAIN, id);
	if (verdict_blocked_only_by(verdict, hollow))
		return STEP(MEND_TESTS, id,
			    findings_have(&verdict->findings, RULE_TEST_VACUOUS) ? "--red"
										 : "--stale");
	if (failed && (runs_plan || runs_tests))
		return STEP(MEND_CODE, id, secret_mask(item->ctx, run_name(failed)));
	if (runs_tests || runs_plan)
		return runs_tests ? STEP(RUN_TESTS, id) : next_run(item, plan);
	if (node_missing_artifact(&missing, item, index) == 0 && missing)
		return STEP(START, id, missing);
	return verdict->status == STATUS_WAIT ? STEP(WAIT, id, dir) : STEP(WRITE, id, dir);
}

void next_use_one_command(struct next_steps *steps, const struct item *item)
{
	static const enum action shorter[][2] = {
		{ ACTION_WRITE, ACTION_WRITE_CHANGE },
		{ ACTION_MEND_TESTS, ACTION_WRITE_CHANGE },
		{ ACTION_MEND_CODE, ACTION_MEND_CHANGE },
		{ ACTION_MEND_SHIPPED, ACTION_MEND_SHIPPED_CHANGE },
		{ ACTION_VERIFY, ACTION_HAND_OVER },
		{ ACTION_VERIFY_AGAIN, ACTION_HAND_OVER },
		{ ACTION_RUN_TESTS, ACTION_HAND_OVER },
	};

	VEC_EACH (step, steps)
		for (size_t i = 0; item_is_quick(item) && i < COUNT_OF(shorter); i++)
			if (step->action == shorter[i][0] && str_eq(step->args[0], item->id))
				step->action = shorter[i][1];
}

struct next_steps next_at_node(struct item *item, int32_t index)
{
	const struct verdict *verdict = &item->report.verdicts.v[index];
	struct next_steps steps = { 0 };

	if (node_awaits_approver(item, index)) {
		const struct strings people = awaited_by_verdict(item, index);

		next_add(item->ctx, &steps, next_at_gate(item, index, &people));
	} else if (has_only_invalid_records(verdict) && !verdict->forced && !item->remote_flags) {
		VEC_EACH (finding, &verdict->findings)
			if (finding->severity == SEVERITY_ERROR)
				next_add(item->ctx, &steps,
					 STEP(REMOVE_RECORD,
					      repo_pathspec(item->ctx, item_repo(item),
							    finding->path)));
	} else if (!verdict_is_met(verdict)) {
		next_add(item->ctx, &steps, next_for_author(item, index));
	}
	return steps;
}

struct report item_report_with_next(struct item *item, enum fail_on fail_on, int32_t only)
{
	struct report report = item_report(item, fail_on, only);
	int32_t index = item->position;

	/* If it fails on less than everything, say how to get past that. */
	for (size_t i = report.verdicts.n;
	     (fail_on != FAIL_ON_UNMET || only != NO_NODE) && i-- > 0;)
		if (report.verdicts.v[i].fails && report.verdicts.v[i].status == STATUS_BLOCK)
			index = graph_find(item->graph, report.verdicts.v[i].node);
	report.next = next_at_node(item, index);
	next_use_one_command(&report.next, item);
	return report;
}
