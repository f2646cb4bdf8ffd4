/* Nothing stores what is in force, so what would come into force has to be fit to land. */
#include "graph/judge/quick.h"
#include "graph/judge/rounds.h"
#include "graph/landing/push.h"

/* Its last final decision, if the item is at the tip and that is from a time that asked for this.
 */
static const struct record *decision_to_check(const struct pushed_item *pushed)
{
	const struct record *last =
		pushed->item && pushed->last && !pushed->home_commit && !pushed->landed
			? item_last_decision(pushed->item)
			: NULL;

	return last && !last->predates_proofs ? last : NULL;
}

/* What it supersedes, proves anew or removes must still be in force, and has lanes of its own. */
static int check_takeovers(struct push *push, struct pushed_item *pushed,
			   const struct record *decision)
{
	struct bearing bearing = { pushed->item, push->at_start, &(struct file_changes){ 0 },
				   decision->review.removes, .memo = push->living };

	if (bearing_find(&bearing) < 0)
		return -1;
	VEC_EACH (problem, &bearing.problems) {
		findings_add(push->ctx, &pushed->notes.findings, problem);
		push_advise(push, &pushed->notes,
			    STEP(CORRECT, push_pathspec(push, problem->path)));
	}
	return push_apply_lanes_to(push, pushed, &bearing.taken_over);
}

int push_check_takeovers(struct push *push)
{
	for (size_t i = 0; push->is_protected && i < push->items.n; i++) {
		struct pushed_item *pushed = push->items.v[i];
		const struct record *decision = decision_to_check(pushed);
		const struct sink sink = push_sink(push, &pushed->notes);

		if (decision && push_carrier(push, decision) &&
		    check_takeovers(push, pushed, decision) < 0)
			return -1;
		if (pushed->item && !pushed->home_commit && !pushed->landed &&
		    !pushed->has_landed &&
		    (pushed->commits.n || (decision && push_carrier(push, decision))) &&
		    pushed->item->report.complete && quick_report_obstacle(&sink, pushed->item))
			push_advise(
				push, &pushed->notes,
				STEP(RESTART, push->start, push_pathspec(push, pushed->item->dir)));
	}
	return 0;
}

/* The replay asks for the code of an approval that the push brings. One that came earlier must have
 * left it here. */
static int check_item(struct push *push, struct pushed_item *pushed, const struct record *decision)
{
	const struct sink sink = push_sink(push, &pushed->notes);
	const struct item *item = pushed->item;
	struct stating_item *now, *then;
	struct presence undone = { 0 };
	bool had;

	if (push_had_record(&had, push, decision) < 0)
		return -1;
	if (!had && item->report.complete)
		return 0;
	if (living_read_item(&now, push->ctx, push->tip, pushed->id) < 0 ||
	    living_read_item(&then, push->ctx, push->at_start, pushed->id) < 0)
		return -1;
	if (!now->is_in_force || (had && then->is_in_force))
		return 0;
	if (had && round_find_undone(&undone, push->ctx,
				     (const struct project *[]){ push->tip, push->tip }, decision,
				     push->default_commit, NULL) < 0)
		return -1;
	if (!item->report.complete) {
		report_finding(
			&sink, RULE_ITEM_INCOMPLETE, decision->path, 1, item->report.position,
			"this approval would put the requirements of '%s' in force, and the item has yet to pass %s",
			pushed->id, item->report.position);
		push_advise(push, &pushed->notes, STEP(CHECK, pushed->id));
	} else if (undone.after) {
		report_finding(
			&sink, RULE_CODE_MOVED, decision->path, 1, pushed->id,
			"this approval would put the requirements of '%s' in force, and '%s' lacks its code",
			pushed->id, push->name);
		push_advise(push, &pushed->notes, STEP(APPROVE, pushed->id));
	}
	return 0;
}

int push_check_in_force(struct push *push)
{
	VEC_EACH (pushed, &push->items) {
		const struct record *decision =
			(*pushed)->is_held ? NULL : decision_to_check(*pushed);

		if (decision && check_item(push, *pushed, decision) < 0)
			return -1;
	}
	return 0;
}
