#include "graph/judge/rounds.h"

#include "common/base/path.h"

bool record_is_final_approval(const struct item *item, const struct record *record)
{
	const int32_t final = graph_final_gate(item->graph);

	return final != NO_NODE && record->kind == RECORD_REVIEW && !record->problem &&
	       str_eq(record->node, item->graph->nodes.v[final].id) &&
	       str_eq(record->outcome, OUTCOME_APPROVED);
}

bool record_is_final_decision(const struct item *item, const struct record *record)
{
	if (record->kind != RECORD_FORCE)
		return record_is_final_approval(item, record);
	return record->code.change.n && str_eq(record->standing, STANDS) &&
	       graph_find(item->graph, record->node) == graph_final_gate(item->graph);
}

bool path_may_grant(const char *path)
{
	const char *name = path_base(path);

	return str_ends(name, ".yaml") && (strstr(name, "-review-") || strstr(name, "-force-"));
}

const struct record *item_last_decision(const struct item *item)
{
	for (size_t i = item->records.n; i-- > 0;)
		if (record_is_final_decision(item, &item->records.v[i]))
			return &item->records.v[i];
	return NULL;
}

struct reviews item_rounds(const struct item *item)
{
	struct reviews rounds = { 0 };
	struct map built_on = { 0 };

	for (size_t i = item->records.n; i-- > 0;) {
		const struct record *record = &item->records.v[i];

		if (!record_is_final_decision(item, record) ||
		    (rounds.n && !map_get(&built_on, approval_name(item->ctx, record))))
			continue;
		VEC_EACH (name, &record->code.builds_on)
			map_add(item->ctx, &built_on, *name);
		VEC_PUSH(item->ctx, &rounds, record);
	}
	return rounds;
}

bool item_needs_approval(const struct item *item)
{
	const int32_t final = graph_final_gate(item->graph);
	const struct record *last = item_last_decision(item);

	if (final == NO_NODE || item->report.verdicts.v[final].status == STATUS_SKIP)
		return false;
	return !item->decided[final].force || (last && last >= item->decided[final].force);
}

const char *approval_name(struct ctx *ctx, const struct record *record)
{
	return path_join(ctx, record->item, path_base(record->path));
}

int project_has_record(bool *out, struct ctx *ctx, const struct project *project,
		       const struct record *record)
{
	const struct project *home;
	struct entry entry = { 0 };

	if (project_locate_item(&home, ctx, project, record->owner) < 0)
		return -1;
	if (home && snapshot_find(&entry, ctx, home->snapshot,
				  ctx_format(ctx, "%s/" RECORDS_DIR "/%s",
					     project_item_dir(ctx, home, record->owner),
					     path_base(record->path))) < 0)
		return -1;
	*out = entry.mode;
	return 0;
}

const char *item_gate_before_code(const struct item *item, bool needs_all)
{
	const int32_t final = graph_final_gate(item->graph);
	const int32_t end = final == NO_NODE || needs_all ? (int32_t)item->graph->nodes.n
							  : item->graph->nodes.v[final].changes;

	for (int32_t index = 0; index < end; index++)
		if (item->graph->nodes.v[index].gate && !item->decided[index].approved_once &&
		    !verdict_is_met(&item->report.verdicts.v[index]))
			return item->graph->nodes.v[index].id;
	return NULL;
}
