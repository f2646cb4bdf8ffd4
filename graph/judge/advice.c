#include "graph/judge/advice.h"

#include "common/base/path.h"
#include "common/plan/commands.h"
#include "common/text/escape.h"
#include "common/text/secret.h"
#include "graph/judge/due.h"
#include "graph/judge/quorum.h"

int advice_missing_artifact(const char **out, struct item *item, int32_t index)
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
			const char *names = args.operands.v[i];

			if (item_files_match(&paths, &item->files, item->dir, names) < 0)
				return -1;
			if (!paths.n && !strchr(names, '*'))
				*out = ctx_strndup(item->ctx, names, strcspn(names, "|"));
		}
	}
	return 0;
}

static const char *typed(const struct item *item, const char *path)
{
	return shell_word(item->ctx, path_relative(item->ctx, path, item_repo(item)->prefix));
}

const char *advice_flags(const struct item *item)
{
	return item->remote_flags ? item->remote_flags : "";
}

const char *advice_to_approve(const struct item *item, int32_t gate)
{
	const struct gates due = gates_due(item);

	if (gate == NO_NODE)
		gate = due.n ? due.v[due.n - 1] : graph_final_gate(item->graph);
	if (gate == NO_NODE)
		return ctx_format(item->ctx, "git loop-review %s", item->id);
	return ctx_format(item->ctx, "git loop-review %s --approve --gate %s%s", item->id,
			  item->graph->nodes.v[gate].id, advice_flags(item));
}

static const char *who_of(struct ctx *ctx, const struct strings *people)
{
	return people->n && people->n <= 3 ? strings_join(ctx, people, " or ") : "an approver";
}

static void advise_selection(struct strings *lines, struct item *item)
{
	struct ctx *ctx = item->ctx;
	struct strings states;

	strings_add(ctx, lines,
		    ctx_format(ctx, "%s chooses the phases",
			       who_of(ctx, &item->project->policy->approvers)));
	if (item_files_match(&states, &item->files, item->dir, STATE_FILES) == 0 && states.n)
		strings_add(ctx, lines,
			    ctx_format(ctx, "git loop-select %s --import%s  # as in %s; or --all",
				       item->id, advice_flags(item), path_base(states.v[0])));
	else
		strings_add(
			ctx, lines,
			ctx_format(
				ctx,
				"git loop-select %s --all%s  # or without --all, for a checklist",
				item->id, advice_flags(item)));
}

struct strings advice_to_review(const struct item *item, int32_t gate, const struct strings *people)
{
	const struct gates due = gates_due(item);
	const int32_t last = gate == item->position && due.n ? due.v[due.n - 1] : gate;
	const struct node *node = &item->graph->nodes.v[last];
	struct ctx *ctx = item->ctx;
	struct strings lines = { 0 };

	if (!people->n && item->project->policy->approvers.n && gate_bars_authors(item, gate))
		strings_add(
			ctx, &lines,
			ctx_format(
				ctx,
				"every approver who could still count at %s wrote a part of it; on the default branch, add an approver to the policy or ease its 'gates'",
				node->id));
	else if (item->remote_flags)
		strings_add_all(ctx, &lines, ctx_format(ctx, "%s reviews it", who_of(ctx, people)),
				ctx_format(ctx, "git loop-review %s --gate %s%s  # shows it",
					   item->id, node->id, item->remote_flags),
				NULL);
	else
		strings_add_all(
			ctx, &lines,
			ctx_format(
				ctx,
				"%s reviews it; 'git loop-review %s' shows it, and --remote needs no checkout",
				who_of(ctx, people), item->id),
			ctx_format(ctx, "%s  # or --request-changes -m <why>",
				   advice_to_approve(item, last)),
			NULL);
	return lines;
}

/* A verdict knows only the authors that an approval lists. */
static struct strings advise_review(const struct item *item, int32_t index)
{
	const struct decided *decided = &item->decided[index];
	const struct reviews none = { 0 }, *given = decided->review == REVIEW_AWAITED
							    ? &decided->approvals
							    : &none;
	const struct strings authors =
		decided->latest ? decided->latest->review.authors : (struct strings){ 0 };
	const struct strings people = gate_awaited(item, index, given, &authors);

	return advice_to_review(item, index, &people);
}

static void advise_invalid(struct strings *lines, struct item *item, const struct verdict *verdict)
{
	struct ctx *ctx = item->ctx;

	strings_add(
		ctx, lines,
		"remove the invalid record; if it is already pushed, an approver's next decision settles it");
	VEC_EACH (finding, &verdict->findings)
		if (finding->severity == SEVERITY_ERROR && lines->n < 4)
			strings_add(ctx, lines,
				    ctx_format(ctx, "git rm -f %s", typed(item, finding->path)));
}

const char *advice_by_hand(const struct item *item, const char *activity)
{
	return ctx_format(item->ctx,
			  "git loop-verify %s --manual %s --outcome pass --evidence <file>",
			  item->id, shell_word(item->ctx, activity));
}

/* Running the plan again cannot tick an activity that has no command. */
static const char *advise_verifying(struct item *item, struct artifact *artifact)
{
	const struct plan *plan = artifact->doc ? plan_read(&item->files, artifact) : NULL;
	const char *manual = NULL;
	bool runnable = !plan || plan_check_size(item->ctx, plan) < 0;

	for (size_t i = 0; !runnable && i < plan->activities.n; i++) {
		const struct activity *activity = &plan->activities.v[i];

		if (activity->task.done || activity->task.optional)
			continue;
		runnable = commands_of_activity(&item->files, plan, activity).steps.n;
		manual = manual ? manual : activity->name;
	}
	if (manual && !runnable)
		return ctx_format(item->ctx, "%s  # once it is done by hand",
				  advice_by_hand(item, secret_mask(item->ctx, manual)));
	return ctx_format(item->ctx, "git loop-verify %s  # runs the plan, on committed code",
			  item->id);
}

static bool plan_is_to_be_run(struct artifact **plan, struct item *item, int32_t index)
{
	static const enum rule rules[] = { RULE_TASKS_OPEN,       RULE_RESULTS_MISSING,
					   RULE_RESULT_FAILED,    RULE_TICK_WITHOUT_RESULT,
					   RULE_TICK_WITHOUT_RUN, RULE_TESTS_NOT_RUN,
					   RULE_RESULT_UNCLEAR,   RULE_EVIDENCE_STALE,
					   RULE_MANUAL_OVERRIDE,  RULE_TESTS_NONE,
					   RULE_TEST_MISSING,     RULE_COUNT };

	return index == graph_verifier(item->graph) &&
	       verdict_blocked_only_by(&item->report.verdicts.v[index], rules) &&
	       item_artifact(plan, item, item->graph->roles.plan) == 0 && *plan;
}

struct strings advice_for(struct item *item, int32_t index)
{
	static const enum rule mechanical[] = { RULE_NOT_LOCKED, RULE_COUNT };
	static const enum rule untested[] = { RULE_TESTS_NOT_RUN, RULE_COUNT };
	static const enum rule stale[] = { RULE_EVIDENCE_STALE, RULE_COUNT };
	static const enum rule hollow[] = { RULE_TESTS_NONE, RULE_TEST_MISSING, RULE_TEST_VACUOUS,
					    RULE_COUNT };
	static const enum rule invalid[] = { RULE_RECORD_INVALID, RULE_COUNT };
	static const enum rule undecided[] = { RULE_RECORD_INVALID, RULE_CHANGED_SINCE_REVIEW,
					       RULE_COUNT };
	const struct verdict *verdict = &item->report.verdicts.v[index];
	const enum gate_kind gate = item->graph->nodes.v[index].gate;
	const bool awaits_person =
		verdict->status == STATUS_WAIT || verdict_blocked_only_by(verdict, undecided);
	const bool is_sent_back = findings_have(&verdict->findings, RULE_CHANGES_REQUESTED);
	struct ctx *ctx = item->ctx;
	const char *advance = ctx_format(ctx, "git loop-advance %s", item->id), *missing;
	const char *again = ctx_format(ctx, "git add %s && %s", typed(item, item->dir), advance);
	struct strings lines = { 0 };
	struct artifact *plan;

	if (verdict_is_met(verdict))
		return lines;
	if (item->remote_flags && (is_sent_back || !gate || !awaits_person))
		strings_add(ctx, &lines, "its author pulls, and carries on");
	else if (is_sent_back)
		strings_add_all(
			ctx, &lines,
			"make the changes requested, commit any code, and hand the item back",
			ctx_format(ctx, "%s --resubmit", again), NULL);
	else if (gate == GATE_SELECTION && awaits_person)
		advise_selection(&lines, item);
	else if (gate == GATE_REVIEW && awaits_person)
		lines = advise_review(item, index);
	else if (verdict_blocked_only_by(verdict, invalid))
		advise_invalid(&lines, item, verdict);
	else if (verdict_blocked_only_by(verdict, mechanical))
		strings_add(ctx, &lines,
			    ctx_format(ctx, "%s  # locks it, when it is final", advance));
	else if (verdict_blocked_only_by(verdict, untested))
		strings_add(ctx, &lines, ctx_format(ctx, "%s  # runs the tests", advance));
	else if (verdict_blocked_only_by(verdict, stale))
		strings_add(
			ctx, &lines,
			ctx_format(
				ctx,
				"git loop-verify %s --stale  # reruns what the changed requirements touch",
				item->id));
	else if (verdict_blocked_only_by(verdict, hollow))
		strings_add_all(ctx, &lines, "correct the tests and commit them, then run",
				ctx_format(ctx, "git loop-verify %s %s", item->id,
					   findings_have(&verdict->findings, RULE_TEST_VACUOUS)
						   ? "--red"
						   : "--stale"),
				NULL);
	else if (plan_is_to_be_run(&plan, item, index))
		strings_add(ctx, &lines, advise_verifying(item, plan));
	else if (advice_missing_artifact(&missing, item, index) == 0 && missing)
		strings_add(ctx, &lines, ctx_format(ctx, "%s  # starts %s", advance, missing));
	else
		strings_add_all(ctx, &lines,
				verdict->status == STATUS_WAIT ? "once the wait is over, run"
							       : "deal with the findings, then run",
				again, NULL);
	return lines;
}
