#include "graph/standing/due.h"

static bool is_open_gate(const struct item *item, int32_t index)
{
	return item->graph->nodes.v[index].gate == GATE_REVIEW &&
	       !verdict_is_met(&item->report.verdicts.v[index]);
}

static bool stands_in_the_way(const struct item *item, int32_t index)
{
	static const enum rule passable[] = { RULE_NOT_LOCKED, RULE_CHANGES_REQUESTED, RULE_COUNT };
	static const enum rule at_a_gate[] = { RULE_RECORD_INVALID, RULE_CHANGED_SINCE_REVIEW,
					       RULE_CHANGES_REQUESTED, RULE_COUNT };
	const struct verdict *verdict = &item->report.verdicts.v[index];

	if (is_open_gate(item, index))
		return verdict->status == STATUS_BLOCK &&
		       !verdict_blocked_only_by(verdict, at_a_gate);
	return !verdict_is_met(verdict) && !verdict_blocked_only_by(verdict, passable);
}

int32_t gates_first_obstacle(const struct item *item, int32_t end)
{
	for (int32_t index = 0; index < end; index++)
		if (stands_in_the_way(item, index))
			return index;
	return NO_NODE;
}

/* Under a quorum, some may have renewed it already. */
static bool needs_renewing(const struct decided *decided)
{
	return decided->review == REVIEW_LAPSED || (decided->review == REVIEW_AWAITED &&
						    decided->approvals.n && decided->approved_once);
}

struct gates gates_due(const struct item *item)
{
	const int32_t terminal = (int32_t)item->graph->nodes.n - 1;
	const int32_t obstacle = gates_first_obstacle(item, terminal);
	struct gates due = { 0 };
	int32_t last = NO_NODE;

	for (int32_t index = 0; index < (obstacle == NO_NODE ? terminal : obstacle); index++) {
		if (item->graph->nodes.v[index].gate == GATE_REVIEW &&
		    item->report.verdicts.v[index].status != STATUS_SKIP)
			last = index;
		if (!is_open_gate(item, index))
			continue;
		if (due.n && !needs_renewing(&item->decided[index]))
			break;
		VEC_PUSH(item->ctx, &due, index);
	}
	if (!due.n && obstacle == NO_NODE && last != NO_NODE)
		VEC_PUSH(item->ctx, &due, last);
	return due;
}
