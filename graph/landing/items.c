/* Whether each item with code in the push is far enough along for that. */
#include "graph/judge/rounds.h"
#include "graph/landing/push.h"

static int find_undecided(const char **out, struct push *push, const struct pushed_item *pushed,
			  const struct item *item)
{
	const bool needs_all = push->is_import && push->is_protected;
	struct project *then;
	struct item earlier;

	*out = item_gate_before_code(item, needs_all);
	if (!*out || !push->is_import || !pushed->last_record)
		return 0;
	/* A revert may since have taken the decision away together with the code. */
	if (push_project_at(&then, push, pushed->last_record->oid) < 0 ||
	    item_read(&earlier, push->ctx, then, pushed->id) < 0)
		return -1;
	*out = item_gate_before_code(&earlier, needs_all);
	return 0;
}

/* An invalid record that has landed cannot be removed, so a decision must settle it. */
static int waits_for_settling(bool *out, struct push *push, const struct verdict *verdict)
{
	*out = false;
	VEC_EACH (finding, &verdict->findings)
		if (!*out && finding_is(finding, RULE_RECORD_INVALID) &&
		    claims_had_file(out, push->ctx, &push->before, finding->path, NULL) < 0)
			return -1;
	return 0;
}

/* Says why the item's position is not met, and what to type about it. */
static int explain(struct push *push, struct pushed_item *pushed, struct item *item)
{
	const struct verdict *verdict = &item->report.verdicts.v[item->position];
	bool settle;

	if (waits_for_settling(&settle, push, verdict) < 0)
		return -1;
	VEC_EACH (finding, &verdict->findings)
		if (finding->severity != SEVERITY_WARNING && (!finding->claim || settle))
			findings_add(push->ctx, &pushed->notes.findings, finding);
	push_advise_folder(push, pushed);
	if (settle && !item->graph->nodes.v[item->position].gate)
		push_advise(push, &pushed->notes, STEP(APPROVE, item->id));
	else
		push_advise(push, &pushed->notes, STEP(CHECK, item->id));
	if (pushed->presumed == pushed->commits.v[0]->commit && !push->tip->policy->require_item)
		push_advise(push, &pushed->notes, STEP(OPT_OUT, pushed->presumed->oid));
	return 0;
}

static bool is_strict(const struct finding *finding)
{
	const enum rule rule = rule_named(finding->rule);

	return rule != RULE_COUNT && rule_table[rule].lenient_severity != rule_table[rule].severity;
}

/* Where the plan is run, a tick that no run bears out is news. */
static void pass_on_unearned_ticks(struct push *push, struct pushed_item *pushed)
{
	if (!records_last_run(&pushed->item->records))
		return;
	VEC_EACH (verdict, &pushed->item->report.verdicts)
		VEC_EACH (finding, &verdict->findings)
			if (finding->severity == SEVERITY_WARNING && is_strict(finding))
				findings_add(push->ctx, &pushed->notes.findings, finding);
}

static int check_item(struct push *push, struct pushed_item *pushed)
{
	const struct pushed_commit *first = pushed->commits.v[0];
	const char *commit = commit_name(push->ctx, first->commit), *path = first->code.v[0].path,
		   *undecided;
	const struct sink sink = push_sink(push, &pushed->notes);
	struct item *item = pushed_item_judged(pushed);

	/* What was asked of it then, it has met. Only a required lane asks again. */
	if (pushed->has_landed && !pushed->lane && !item_is_sent_back(item))
		return 0;
	if (find_undecided(&undecided, push, pushed, item) < 0)
		return -1;
	if (pushed->lane && !item->report.complete) {
		report_finding(&sink, RULE_LANE_UNMET, pushed->lane_path, 1, pushed->lane->name,
			       "this file puts '%s' in the lane '%s', where it has yet to pass %s",
			       pushed->id, pushed->lane->name, item->report.position);
	} else if (undecided) {
		report_finding(&sink, RULE_CODE_UNAPPROVED, path, 1, undecided,
			       "commit %s is code for '%s', and nobody has decided its %s yet",
			       commit, pushed->id, undecided);
	} else if (push->is_protected && !push->is_import && !item->report.complete) {
		report_finding(
			&sink, RULE_ITEM_INCOMPLETE, path, 1, item->report.position,
			"commit %s is code for '%s', which must pass every step before it reaches '%s'",
			commit, pushed->id, push->name);
	} else {
		if (push->is_protected)
			pass_on_unearned_ticks(push, pushed);
		return 0;
	}
	pushed->is_held = true;
	return explain(push, pushed, item);
}

int push_check_items(struct push *push)
{
	VEC_EACH (pushed, &push->items)
		if ((*pushed)->commits.n && check_item(push, *pushed) < 0)
			return -1;
	return 0;
}
