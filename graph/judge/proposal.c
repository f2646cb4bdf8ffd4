#include "graph/judge/proposal.h"

static bool changes_the_way_to(const struct graph *graph, const struct strings *ids, int32_t gate)
{
	VEC_EACH (id, ids) {
		const int32_t index = graph_find(graph, *id);

		if (index <= gate && (index == NO_NODE || !graph->nodes.v[index].optional))
			return true;
	}
	return false;
}

int32_t proposal_gate(const struct item *item)
{
	const struct graph *graph = item->graph;
	int32_t gate = 0;

	while (gate < (int32_t)graph->nodes.n && graph->nodes.v[gate].gate != GATE_REVIEW)
		gate++;
	if (!item->proposal || gate == (int32_t)graph->nodes.n || graph->nodes.v[gate].opt_in ||
	    item->decided[gate].skip || item->decided[gate].force ||
	    changes_the_way_to(graph, &item->proposal->skip, gate) ||
	    changes_the_way_to(graph, &item->proposal->opt_in, gate))
		return NO_NODE;
	VEC_EACH (record, &item->records)
		if (!record->problem && str_eq(record->outcome, OUTCOME_APPROVED))
			return NO_NODE;
	return gate;
}

const char *proposal_words(const struct item *item)
{
	const struct strings *skip = &item->proposal->skip, *add = &item->proposal->opt_in;
	struct ctx *ctx = item->ctx;

	if (!skip->n && !add->n)
		return "every phase";
	return ctx_format(ctx, "%s%s%s%s%s", skip->n ? "to skip " : "",
			  strings_join(ctx, skip, ", "), skip->n && add->n ? ", and " : "",
			  add->n ? "to add " : "", strings_join(ctx, add, ", "));
}
