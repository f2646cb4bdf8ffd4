#include "graph/board/awaited.h"

#include "common/base/path.h"
#include "graph/judge/advice.h"
#include "graph/judge/quorum.h"
#include "graph/push/approvals.h"
#include "graph/push/gate.h"

static int name_people(struct awaited *out, struct outlook *outlook, const struct reviews *given,
		       const char *me)
{
	struct item *item = outlook->item;
	struct strings authors = { 0 };
	bool known;

	if (gate_bars_authors(item, out->gate) &&
	    outlook_authors(&authors, &known, outlook, out->gate, me) < 0)
		return -1;
	out->role = AWAITS_APPROVER;
	out->people = gate_awaited(item, out->gate, given, &authors);
	out->is_me = me && gate_awaits(item, out->gate, given,
				       policy_person(item->project->policy, me), &authors);
	return 0;
}

/* The new code may also be another item's, or need no approval. Only the push gate can tell. */
static bool push_gate_wants_approval(const struct outlook *outlook)
{
	const struct default_branch *base = &outlook->upstream->default_branch;
	const struct item *item = outlook->item;
	struct reports reports = { 0 };

	if (!base->oid || gate_judge_range(&reports, item->ctx, item_repo(item),
					   ctx_format(item->ctx, "%s..%s", base->oid,
						      item->commit ? item->commit : "HEAD"),
					   base->name) < 0)
		return false;
	VEC_EACH (report, &reports) {
		const bool is_about_it = str_eq(report->item, item->id) ||
					 str_eq(report->item, item->files.name.key) ||
					 str_eq(report->item, path_base(item->id));

		for (size_t i = 0; is_about_it && i < report->verdicts.n; i++) {
			VEC_EACH (finding, &report->verdicts.v[i].findings) {
				const bool is_about_approvals =
					finding_is(finding, RULE_CODE_MOVED) ||
					finding_is(finding, RULE_LANE_UNMET) ||
					finding_is(finding, RULE_ITEM_INCOMPLETE);

				if (is_about_approvals && finding->severity == SEVERITY_ERROR)
					return true;
			}
		}
	}
	return false;
}

int awaited_find(struct awaited *out, struct outlook *outlook, const char *me, bool has_work)
{
	struct item *item = outlook->item;
	const enum gate_kind kind = item->graph->nodes.v[item->position].gate;
	const struct verdict *verdict = &item->report.verdicts.v[item->position];
	const bool is_sent_back = item->decided[item->position].review == REVIEW_CHANGES;
	struct reviews given = { 0 };

	*out = (struct awaited){ .role = AWAITS_AUTHOR, .gate = item->position };
	if (!item->report.complete) {
		if (!kind || is_sent_back ||
		    !(verdict->status == STATUS_WAIT ||
		      findings_have(&verdict->findings, RULE_CHANGED_SINCE_REVIEW)))
			return 0;
		if (kind == GATE_REVIEW && outlook_approvals(&given, outlook, out->gate) < 0)
			return -1;
		return name_people(out, outlook, &given, me);
	}
	if (!has_work || !item_needs_approval(item))
		return 0;
	out->gate = graph_final_gate(item->graph);
	if (outlook_approvals(&given, outlook, out->gate) < 0)
		return -1;
	out->for_new_code =
		gate_shortfall(item, out->gate, &given).text && push_gate_wants_approval(outlook);
	return out->for_new_code ? name_people(out, outlook, &given, me) : 0;
}

struct strings awaited_advice(const struct awaited *awaited, struct item *item)
{
	if (awaited->role == AWAITS_APPROVER &&
	    item->graph->nodes.v[awaited->gate].gate == GATE_REVIEW)
		return advice_to_review(item, awaited->gate, &awaited->people);
	return advice_for(item, item->position);
}
