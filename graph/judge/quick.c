#include "graph/judge/quick.h"

#include "common/base/path.h"

void item_choose_graph(struct item *item, const struct records *records)
{
	bool is_quick =
		item->root->allows_quick &&
		entries_find(&item->files.entries,
			     path_join(item->ctx, item->dir, quick_graph->roles.requirements));

	for (size_t i = records->n; i-- > 0;)
		if (!records->v[i].problem && record_is_decision(&records->v[i]))
			is_quick = records->v[i].graph;
	item->graph = is_quick ? quick_graph : item->root->graph;
}

bool item_is_quick(const struct item *item)
{
	return item->graph == quick_graph;
}

/* A node that only the graphs of other roots have is asked of no item here. */
static bool is_left_out(const struct item *item, const char *node)
{
	return graph_find(quick_graph, node) == NO_NODE &&
	       graph_find(item->root->graph, node) != NO_NODE;
}

static const char *gate_left_out(const struct item *item, const struct quorums *quorums)
{
	VEC_EACH (quorum, quorums)
		if (is_left_out(item, quorum->node))
			return quorum->node;
	return NULL;
}

const char *quick_obstacle(const struct item *item)
{
	const struct policy *policy = item->project->policy;
	const char *gate = gate_left_out(item, &policy->gates),
		   *plan = item->root->graph->roles.plan;

	if (!item->root->allows_quick || item->demands.full_graph)
		return "the policy does not say 'quick: true'";
	if (plan && entries_find(&item->files.entries, path_join(item->ctx, item->dir, plan)))
		return ctx_format(item->ctx, "it has %s, which only the full graph runs", plan);
	VEC_EACH (node, &policy->require)
		if (is_left_out(item, *node))
			return ctx_format(item->ctx, "the policy requires %s", *node);
	VEC_EACH (node, &item->demands.nodes)
		if (graph_find(quick_graph, *node) == NO_NODE)
			return ctx_format(item->ctx,
					  "a lane or the policy requires %s for its code", *node);
	gate = gate ? gate : gate_left_out(item, &item->demands.quorums);
	return gate ? ctx_format(item->ctx, "the policy's 'gates' require %s", gate) : NULL;
}

bool quick_report_obstacle(const struct sink *sink, const struct item *item)
{
	const char *why = item_is_quick(item) ? quick_obstacle(item) : NULL;

	if (why)
		report_finding(sink, RULE_QUICK_REFUSED,
			       path_join(item->ctx, item->dir, quick_graph->roles.requirements), 1,
			       "", "this cannot be a one-file item, since %s", why);
	return why;
}
