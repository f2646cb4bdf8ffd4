#include "graph/judge/legacy.h"

bool baseline_lists(const struct policy *policy, const struct item *item)
{
	return map_get(&policy->baseline, item->files.name.key) ||
	       map_get(&policy->baseline, item->files.name.folder);
}

bool item_has_decision(const struct item *item)
{
	VEC_EACH (record, &item->records)
		if (record->problem || record_is_decision(record))
			return true;
	return false;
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
	     records_load(&item.records, &item.files) < 0))
		return -1;
	*out = item_is_legacy(&item);
	return 0;
}

const char *legacy_take_up_command(struct ctx *ctx, const struct graph *graph, const char *id)
{
	return ctx_format(ctx,
			  graph->nodes.v[0].gate == GATE_SELECTION ? "git loop-select %s --all"
								   : "git loop-review %s",
			  id);
}
