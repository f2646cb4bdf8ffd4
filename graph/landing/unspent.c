/* The approvals whose records a push brings. Their changes must come with them. */
#include "common/base/path.h"
#include "graph/judge/rounds.h"
#include "graph/landing/landing.h"

static bool grants_by_approval(const struct pushed_item *pushed)
{
	const struct item *item = pushed->item;

	return item && !pushed->landed && !pushed->is_held && !pushed->home_commit &&
	       item->report.complete && item_needs_approval(item);
}

static bool is_same_round(const struct record *a, const struct record *b)
{
	return str_eq(a->code.base, b->code.base) &&
	       changes_equal(&a->code.change, &b->code.change);
}

/* An approval is spent too if the branch has a later one, or one of the very same change. */
static int add_approvals_of(struct landing *landing, struct pushed_item *pushed)
{
	const struct item *item = pushed->item;
	const struct record *spent = NULL;
	struct approvals new = { 0 };
	struct push *push = landing->push;

	VEC_EACH (record, &item->records) {
		const struct pushed_commit *carrier = push_carrier(push, record);
		struct approval *approval;
		bool had;

		if (!record_is_final_decision(item, record))
			continue;
		if (push_had_record(&had, push, record) < 0)
			return -1;
		if (had) {
			spent = record;
			new.n = 0;
		}
		if (had || !record->code.known || (spent && is_same_round(spent, record)))
			continue;
		approval = NEW(push->ctx, struct approval);
		*approval = (struct approval){ .item = item,
					       .record = record,
					       .landed = spent,
					       .owner = pushed,
					       .position = push->commits.n };
		if (carrier) {
			approval->position = carrier->position;
			approval->carrier = carrier->commit->tree;
		}
		VEC_PUSH(push->ctx, &new, approval);
	}
	pushed->landed_round = spent;
	VEC_EACH (approval, &new)
		VEC_PUSH(push->ctx, &landing->approvals, *approval);
	return 0;
}

/* No commit before an approval's base can have it. *out is NULL if that bounds nothing. */
static int find_oldest_base(const char **out, struct landing *landing, const struct strings *bases)
{
	struct push *push = landing->push;
	struct strings commits;

	*out = NULL;
	if (strings_have(bases, ""))
		return 0;
	if (repo_resolve_all(&commits, push->ctx, push->repo, bases, "commit") < 0)
		return -1;
	VEC_EACH (commit, &commits)
		if (!*commit)
			return 0;
	*out = commits.v[0];
	return commits.n > 1 ? history_fork(out, push->ctx, push->repo, &commits) : 0;
}

/* The file names of the records that the branch had once, and has lost to a revert or a deletion.
 */
static int list_past_records(struct map *out, struct landing *landing)
{
	struct strings revisions = { 0 }, bases = { 0 };
	struct push *push = landing->push;
	struct ctx *ctx = push->ctx;
	struct commits commits;
	const char *oldest;

	if (push->destination->past) {
		*out = push->destination->past->lost;
		return 0;
	}
	VEC_EACH (base, &push->bases)
		strings_add(ctx, &revisions, *base);
	if (push->start)
		strings_add_once(ctx, &revisions, push->start);
	if (push->old_commit && !push->rewrites)
		strings_add_once(ctx, &revisions, push->old_commit);
	VEC_EACH (approval, &landing->approvals)
		strings_add_once(ctx, &bases,
				 (*approval)->record->code.base ? (*approval)->record->code.base
								: "");
	if (!revisions.n || !bases.n ||
	    (revisions.n == 1 && bases.n == 1 && str_eq(revisions.v[0], bases.v[0])))
		return 0;
	if (find_oldest_base(&oldest, landing, &bases) < 0)
		return -1;
	if (history_read(&commits, ctx, push->repo,
			 &(struct history_query){ revisions, STRINGS(oldest),
						  roots_spec_dirs(ctx, &push->tip->roots),
						  .only = "D" }) < 0)
		return -1;
	VEC_EACH (commit, &commits)
		VEC_EACH (change, &commit->changes)
			map_add(ctx, out, path_base(change->path));
	return 0;
}

int landing_find_approvals(struct landing *landing)
{
	struct approvals *approvals = &landing->approvals;
	struct map past = { 0 }, decided = { 0 };
	size_t kept = 0;

	VEC_EACH (pushed, &landing->push->items)
		if (grants_by_approval(*pushed) && add_approvals_of(landing, *pushed) < 0)
			return -1;
	if (list_past_records(&past, landing) < 0)
		return -1;
	for (size_t i = 0; i < approvals->n; i++) {
		const struct record *record = approvals->v[i]->record;
		bool is_spent = false;

		if (map_get(&past, path_base(record->path)) &&
		    landing_was_overruled(&is_spent, landing, record) < 0)
			return -1;
		if (!is_spent)
			approvals->v[kept++] = approvals->v[i];
	}
	approvals->n = kept;
	for (size_t i = kept; i-- > 0;) {
		struct approval *approval = approvals->v[i];

		/* Only the newest counts, and a later one withdraws it even if that has lapsed. */
		approval->chosen = map_add(landing->push->ctx, &decided, approval->item->id) &&
				   str_eq(approval->record->standing, STANDS);
	}
	return 0;
}
