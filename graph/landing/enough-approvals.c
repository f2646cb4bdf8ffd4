/* The verdict counts the people who have approved. Here they must have approved what lands. */
#include "graph/judge/quorum.h"
#include "graph/landing/landing.h"

/* Whether the landing goes as well with `other` in the place of `chosen`. */
static int grants_the_same(bool *out, struct landing *landing, struct approval *chosen,
			   struct approval *other, size_t mismatches)
{
	struct mismatches found;
	int rc;

	*out = changes_equal(&chosen->record->code.change, &other->record->code.change);
	if (*out)
		return 0;
	chosen->chosen = false;
	other->chosen = true;
	rc = landing_replay(&found, landing, 0);
	other->chosen = false;
	chosen->chosen = true;
	*out = rc == 0 && found.n <= mismatches;
	return rc;
}

static int check_item(struct landing *landing, struct approval *chosen, size_t mismatches)
{
	const int32_t final = graph_final_gate(chosen->item->graph);
	struct pushed_item *pushed = chosen->owner;
	struct push *push = landing->push;
	const struct sink sink = push_sink(push, &pushed->notes);
	struct reviews agreeing = { 0 };
	struct shortfall lack;

	if (!gate_quorums(chosen->item, &chosen->item->graph->nodes.v[final]).n)
		return 0;
	VEC_EACH (other, &landing->approvals) {
		bool same;

		if ((*other)->item != chosen->item || !str_eq((*other)->record->standing, STANDS))
			continue;
		if (grants_the_same(&same, landing, chosen, *other, mismatches) < 0)
			return -1;
		if (same)
			VEC_PUSH(push->ctx, &agreeing, (*other)->record);
	}
	lack = gate_shortfall(chosen->item, final, &agreeing);
	if (!lack.text)
		return 0;
	report_finding(&sink, lack.lane ? RULE_LANE_UNMET : RULE_ITEM_INCOMPLETE,
		       lack.lane ? pushed->lane_path : chosen->record->path, 1,
		       lack.lane ? lack.lane : chosen->record->node,
		       "for this code %s %s; its other approvals are of other code",
		       chosen->record->node, lack.text);
	push_advise(push, &pushed->notes, STEP(APPROVE, chosen->item->id, chosen->record->node));
	return 0;
}

int landing_check_quorums(struct landing *landing, size_t mismatches)
{
	VEC_EACH (approval, &landing->approvals)
		if ((*approval)->chosen && check_item(landing, *approval, mismatches) < 0)
			return -1;
	return 0;
}
