#include "graph/push/approvals.h"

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

const struct record *item_last_approval(const struct item *item)
{
	for (size_t i = item->records.n; i-- > 0;)
		if (record_is_final_approval(item, &item->records.v[i]))
			return &item->records.v[i];
	return NULL;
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

static void mark_with_own_rounds(const struct map *by_name, struct approval *approval)
{
	if (approval->replayed)
		return;
	approval->replayed = true;
	VEC_EACH (name, &approval->record->code.builds_on) {
		struct approval *earlier = map_get(by_name, *name);

		if (earlier && earlier->item == approval->item)
			mark_with_own_rounds(by_name, earlier);
	}
}

static void place(struct approvals *out, struct ctx *ctx, const struct map *by_name,
		  struct approval *approval)
{
	if (!approval || !approval->replayed || approval->placed)
		return;
	approval->placed = true;
	VEC_EACH (name, &approval->record->code.builds_on)
		place(out, ctx, by_name, map_get(by_name, *name));
	VEC_PUSH(ctx, out, approval);
}

static int compare_approvals(const void *a, const void *b)
{
	const struct approval *x = *(struct approval *const *)a, *y = *(struct approval *const *)b;
	const int by_time = strcmp(x->record->at, y->record->at);

	if (x->position != y->position)
		return x->position < y->position ? -1 : 1;
	return by_time ? by_time : strcmp(x->record->path, y->record->path);
}

struct approvals approvals_arrange(struct ctx *ctx, const struct approvals *all)
{
	struct approvals candidates = { 0 }, arranged = { 0 };
	struct map by_name = { 0 };

	VEC_EACH (each, all) {
		(*each)->replayed = (*each)->placed = false;
		map_put(ctx, &by_name, approval_name(ctx, (*each)->record), *each);
	}
	VEC_EACH (each, all)
		if ((*each)->chosen)
			mark_with_own_rounds(&by_name, *each);
	VEC_EACH (each, all)
		if ((*each)->replayed)
			VEC_PUSH(ctx, &candidates, *each);
	VEC_EACH (each, &candidates) {
		VEC_EACH (name, &(*each)->record->code.includes) {
			struct approval *included = map_get(&by_name, *name);

			if (included)
				included->replayed = false;
		}
	}
	VEC_SORT(&candidates, compare_approvals);
	VEC_EACH (each, &candidates)
		place(&arranged, ctx, &by_name, *each);
	return arranged;
}

struct file_changes change_to_land(struct ctx *ctx, const struct project *project,
				   const struct record *record, const struct record *landed)
{
	struct file_changes rest = { 0 };
	struct map earlier = { 0 }, later = { 0 };

	if (!landed || !strings_have(&record->code.includes, approval_name(ctx, landed)))
		return project_code_of(ctx, project, &record->code.change);
	VEC_EACH (change, &landed->code.change)
		map_put(ctx, &earlier, change->path, change);
	VEC_EACH (change, &record->code.change) {
		const struct file_change *first = map_get(&earlier, change->path);
		const struct file_version before = first ? first->after : change->before;

		map_add(ctx, &later, change->path);
		if (!file_version_equal(before, change->after))
			VEC_PUSH(ctx, &rest,
				 (struct file_change){ change->path, before, change->after });
	}
	VEC_EACH (undone, &landed->code.change)
		if (!map_get(&later, undone->path))
			VEC_PUSH(ctx, &rest,
				 (struct file_change){ undone->path, undone->after,
						       undone->before });
	return project_code_of(ctx, project, &rest);
}

struct grant record_grant(struct ctx *ctx, const struct project *project,
			  const struct record *record)
{
	return approval_grant(ctx, project, &(struct approval){ .record = record });
}

struct grant approval_grant(struct ctx *ctx, const struct project *project,
			    const struct approval *approval)
{
	const struct recorded_code *code = &approval->record->code;

	return (struct grant){ .kind = GRANT_APPROVAL,
			       .change = change_to_land(ctx, project, approval->record,
							approval->landed),
			       .base = code->base,
			       .carrier = approval->carrier,
			       .owner = approval->owner };
}
