#include "graph/judge/legacy.h"

#include "common/base/path.h"

bool baseline_lists(const struct policy *policy, const struct item *item)
{
	return map_get(&policy->baseline, item->files.name.key) ||
	       map_get(&policy->baseline, item->files.name.folder);
}

bool item_has_decision(const struct item *item)
{
	return records_have_decision(&item->records);
}

bool item_is_legacy(const struct item *item)
{
	return baseline_lists(item->project->policy, item) && !item_has_decision(item);
}

int project_item_is_legacy(bool *out, struct ctx *ctx, const struct project *project,
			   const char *id)
{
	struct item item;

	*out = false;
	if (!project->policy->baseline.n)
		return 0;
	if (item_open(&item, ctx, project, id) < 0 ||
	    (baseline_lists(project->policy, &item) &&
	     records_load(&item.records, &item.files, item.dir) < 0))
		return -1;
	*out = item_is_legacy(&item);
	return 0;
}

const char *item_baseline_entry(const struct item *item)
{
	for (size_t i = item->records.n; i-- > 0;)
		if (!item->records.v[i].problem && record_is_decision(&item->records.v[i]))
			return path_join(item->ctx, item->records.v[i].item,
					 path_base(item->records.v[i].path));
	return NULL;
}

static const enum severity *severities_of_the_past(struct ctx *ctx, const struct policy *policy)
{
	enum severity *severities = memcpy(ctx_alloc(ctx, sizeof(policy->lenient)), policy->lenient,
					   sizeof(policy->lenient));

	severities[RULE_RESULT_FAILED] = severities[RULE_TESTS_NOT_RUN] =
		severities[RULE_RESULTS_MISSING] = SEVERITY_WARNING;
	return severities;
}

/* A one-file item has no decision before its runs. */
static bool needs_decision(const struct graph *graph)
{
	VEC_EACH (node, &graph->nodes)
		if (node->gate && !node->optional && !node->opt_in)
			return graph != quick_graph;
	return false;
}

const enum severity *item_choose_severities(const struct item *item)
{
	const struct policy *policy = item->project->policy;
	const struct map *baseline =
		policy->later_baseline ? policy->later_baseline : &policy->baseline;
	const char *entry = baseline->n ? item_baseline_entry(item) : NULL;

	if (entry && map_get(baseline, entry))
		return severities_of_the_past(item->ctx, policy);
	return item_has_decision(item) || !needs_decision(item->graph) ? policy->severities
								       : policy->lenient;
}

const char *legacy_take_up_command(struct ctx *ctx, const struct graph *graph, const char *id)
{
	return ctx_format(ctx,
			  graph->nodes.v[0].gate == GATE_SELECTION ? "git loop-select %s --all"
								   : "git loop-review %s",
			  id);
}
