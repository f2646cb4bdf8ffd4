/* The code of an item's change, where the approved work of others lies beneath it. */
#include "graph/change/approvals.h"
#include "graph/change/change.h"
#include "graph/judge/claims.h"
#include "graph/judge/rounds.h"

static void find_carrier(struct approval *approval, const struct change *work)
{
	VEC_EACH (commit, &work->commits) {
		approval->position = (size_t)(commit - work->commits.v);
		VEC_EACH (change, &commit->changes)
			if (str_eq(change->path, approval->record->path))
				approval->carrier = commit->tree;
		if (approval->carrier)
			return;
	}
}

/* Adds the item's final approvals that the base lacks. If `grants`, the last standing one is
 * chosen. */
static int add_unlanded(struct approvals *out, struct change *work, const struct item *item,
			bool grants)
{
	struct approval *last = NULL;

	VEC_EACH (record, &item->records) {
		struct approval *approval;
		bool landed;

		if (!record_is_final_decision(item, record) || !record->code.known)
			continue;
		if (project_has_record(&landed, work->ctx, work->at_base, record) < 0)
			return -1;
		if (landed)
			continue;
		approval = NEW(work->ctx, struct approval);
		*approval = (struct approval){ .item = item, .record = record };
		find_carrier(approval, work);
		VEC_PUSH(work->ctx, out, approval);
		if (str_eq(record->standing, STANDS))
			last = approval;
	}
	if (last)
		last->chosen = grants;
	return 0;
}

static int list_other_approvals(struct approvals *out, struct change *work)
{
	const struct projects before = { &work->at_base, 1, 0 };
	struct strings ids;

	if (claims_changed_items(&ids, work->ctx, work->at_tip, &before) < 0)
		return -1;
	VEC_EACH (id, &ids) {
		struct item *other = NEW(work->ctx, struct item);

		if (str_eq(*id, work->item->id))
			continue;
		if (item_read(other, work->ctx, work->at_tip, *id) < 0)
			return -1;
		if (add_unlanded(out, work, other,
				 other->report.complete && item_needs_approval(other)) < 0)
			return -1;
	}
	return 0;
}

/* An earlier approval of this item stays in force if another item's was stacked on it. */
static void choose_own_beneath(struct ctx *ctx, const struct approvals *all,
			       const struct item *item)
{
	VEC_EACH (own, all)
		VEC_EACH (other, all)
			if ((*own)->item == item && (*other)->item != item && (*other)->chosen &&
			    strings_have(&(*other)->record->code.builds_on,
					 approval_name(ctx, (*own)->record)))
				(*own)->chosen = true;
}

static int compare_changes(const void *a, const void *b)
{
	return strcmp(((const struct file_change *)a)->path, ((const struct file_change *)b)->path);
}

/* `whole`, but each path that an approval beneath has changed starts from that one's tip. */
static int change_above(struct file_changes *out, struct change *work,
			const struct file_changes *whole, const struct approvals *beneath)
{
	struct ctx *ctx = work->ctx;
	struct map done = { 0 };

	for (size_t i = beneath->n; i-- > 0;) {
		const struct approval *approval = beneath->v[i];
		struct snapshot tip;

		snapshot_of_tree(&tip, ctx, work->repo, approval->carrier, "");
		VEC_EACH (theirs, &approval->record->code.change) {
			struct file_change change = { theirs->path, .before = theirs->after };

			if (!map_add(ctx, &done, change.path) ||
			    !project_is_code(&work->upstream->rules, change.path))
				continue;
			if (tip.tree && file_version_at(&change.before, ctx, &tip, change.path) < 0)
				return -1;
			if (file_version_at(&change.after, ctx, work->at_tip->snapshot,
					    change.path) < 0)
				return -1;
			if (!file_version_equal(change.before, change.after))
				VEC_PUSH(ctx, out, change);
		}
	}
	VEC_EACH (change, whole)
		if (!map_get(&done, change->path))
			VEC_PUSH(ctx, out, *change);
	VEC_SORT(out, compare_changes);
	return 0;
}

/* Whether the approvals beneath and then `change` would land as the work is now. */
static int stack_holds(bool *out, struct change *work, const struct file_changes *whole,
		       const struct approvals *beneath, const struct file_changes *change)
{

	struct replay replay = {
		.repo = work->repo, .old = work->at_base->snapshot, .diff = whole, .tip = work->tip
	};
	struct mismatches mismatches;

	VEC_EACH (approval, beneath)
		VEC_PUSH(work->ctx, &replay.grants,
			 approval_grant(work->ctx, &work->upstream->rules, *approval));
	VEC_PUSH(work->ctx, &replay.grants,
		 (struct grant){ .kind = GRANT_APPROVAL, .change = *change });
	if (replay_check(&mismatches, work->ctx, &replay) < 0)
		return -1;
	*out = !mismatches.n;
	return 0;
}

/* Whether an approval beneath is of the same item, and came later or has the same change. */
static bool is_beneath(const struct record *record, const struct approvals *beneath)
{
	VEC_EACH (approval, beneath) {
		const struct record *other = (*approval)->record;

		if (str_eq(other->owner, record->owner) &&
		    (other->seq >= record->seq ||
		     changes_equal(&other->code.change, &record->code.change)))
			return true;
	}
	return false;
}

/* If the stack does not hold, this record covers all of it, so that approving again always helps.
 */
static int stack_on_others(struct recorded_code *code, struct change *work)
{
	struct approvals all = { 0 }, beneath;
	struct file_changes above = { 0 };
	struct ctx *ctx = work->ctx;
	bool holds = false;

	if (list_other_approvals(&all, work) < 0)
		return -1;
	if (add_unlanded(&all, work, work->item, false) < 0)
		return -1;
	choose_own_beneath(ctx, &all, work->item);
	beneath = approvals_arrange(ctx, &all);
	if (beneath.n && (change_above(&above, work, &code->change, &beneath) < 0 ||
			  stack_holds(&holds, work, &code->change, &beneath, &above) < 0))
		return -1;
	if (holds)
		code->change = above;
	VEC_EACH (each, &all) {
		const char *name = approval_name(ctx, (*each)->record);

		if (holds && (*each)->replayed)
			strings_add(ctx, &code->builds_on, name);
		else if (!holds || !is_beneath((*each)->record, &beneath))
			strings_add(ctx, &code->includes, name);
	}
	return 0;
}

/* A branch that has neither round yet needs both. */
static int build_on_landed_round(struct recorded_code *code, struct change *work)
{
	const struct item *item = work->item;
	bool landed = false;

	for (size_t i = item->records.n; !landed && i-- > 0;) {
		const struct record *record = &item->records.v[i];

		if (record_is_final_decision(item, record) &&
		    project_has_record(&landed, work->ctx, work->at_base, record) < 0)
			return -1;
		if (landed)
			strings_add(work->ctx, &code->builds_on, approval_name(work->ctx, record));
	}
	return 0;
}

static int list_removed_items(struct change *work)
{
	struct map seen = { 0 };

	VEC_EACH (change, &work->all) {
		const char *id = change->after.mode ? NULL
						    : project_folder_owner(work->ctx, work->at_base,
									   change->path);
		const struct project *home;

		if (!id || !map_add(work->ctx, &seen, id))
			continue;
		if (project_locate_item(&home, work->ctx, work->at_tip, id) < 0)
			return -1;
		if (!home)
			strings_add(work->ctx, &work->removes, project_item_key(work->at_base, id));
	}
	return 0;
}

int change_find_code(struct change *work)
{
	work->code = (struct recorded_code){ .known = true,
					     .change = project_code_of(
						     work->ctx, &work->upstream->rules, &work->all),
					     .base = work->base };
	VEC_SORT(&work->code.change, compare_changes);
	if (build_on_landed_round(&work->code, work) < 0 || list_removed_items(work) < 0)
		return -1;
	return stack_on_others(&work->code, work);
}

int change_compare(struct mismatches *out, const struct change *work, const struct record *record,
		   size_t most)
{
	struct grant seen = { .kind = GRANT_APPROVAL,
			      .change = record->code.change,
			      .base = record->code.base };
	/* A path that the work leaves alone was, at its base, as it is at its end. */
	const struct replay replay = { .repo = work->repo,
				       .old = work->at_tip->snapshot,
				       .diff = &work->code.change,
				       .grants = { &seen, 1, 0 },
				       .tip = work->tip,
				       .start = work->at_base->snapshot->tree,
				       .keeps_texts = most == SIZE_MAX,
				       .most_mismatches = most };

	return replay_check(out, work->ctx, &replay);
}
