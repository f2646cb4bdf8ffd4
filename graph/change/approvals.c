#include "graph/change/approvals.h"

#include "graph/change/names.h"
#include "graph/judge/rounds.h"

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

int round_find_undone(struct presence *out, struct ctx *ctx, const struct project *const trees[2],
		      const struct record *round, const char *history, const struct map *settled)
{
	struct grant undo = grant_inverse(ctx, record_grant(ctx, trees[1], round));

	undo.history = history;
	if (trees[0] != trees[1] && grant_follow_renames(&undo, ctx, trees[0]->snapshot, true) < 0)
		return -1;
	out->before = out->after = undo.change.n;
	for (size_t i = 0; i < undo.change.n && (out->before || out->after); i++) {
		const struct file_change *change = &undo.change.v[i];
		struct file_change edit = { .path = change->path };
		struct presence here;

		if (settled && map_get(settled, change->path))
			continue;
		if (file_version_at(&edit.before, ctx, trees[0]->snapshot, edit.path) < 0 ||
		    file_version_at(&edit.after, ctx, trees[1]->snapshot, edit.path) < 0 ||
		    grant_find_in_edit(&here, ctx, trees[1]->snapshot->repo, &undo, change, &edit) <
			    0)
			return -1;
		out->before &= here.before;
		out->after &= here.after;
	}
	return 0;
}
