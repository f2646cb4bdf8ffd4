#include "graph/push/item-code.h"

#include "common/base/path.h"
#include "common/git/patch-id.h"
#include "graph/push/approvals.h"
#include "graph/push/claims.h"

static void find_carrier(struct approval *approval, const struct item_work *work)
{
	VEC_EACH (commit, &work->branch.commits) {
		approval->position = (size_t)(commit - work->branch.commits.v);
		VEC_EACH (change, &commit->changes)
			if (str_eq(change->path, approval->record->path))
				approval->carrier = commit->tree;
		if (approval->carrier)
			return;
	}
}

/* Adds the item's final approvals that the base lacks. If `grants`, the last standing one is
 * chosen. */
static int add_unlanded(struct approvals *out, struct item_work *work, const struct item *item,
			bool grants)
{
	struct approval *last = NULL;

	VEC_EACH (record, &item->records) {
		struct approval *approval;
		bool landed;

		if (!record_is_final_decision(item, record) || !record->code.known)
			continue;
		if (project_has_record(&landed, work->branch.ctx, work->branch.at_base, record) < 0)
			return -1;
		if (landed)
			continue;
		approval = NEW(work->branch.ctx, struct approval);
		*approval = (struct approval){ .item = item, .record = record };
		find_carrier(approval, work);
		VEC_PUSH(work->branch.ctx, out, approval);
		if (str_eq(record->standing, STANDS))
			last = approval;
	}
	if (last)
		last->chosen = grants;
	return 0;
}

static int list_other_approvals(struct approvals *out, struct item_work *work)
{
	const struct projects before = { &work->branch.at_base, 1, 0 };
	struct strings ids;

	if (claims_changed_items(&ids, work->branch.ctx, work->branch.staged, &before) < 0)
		return -1;
	VEC_EACH (id, &ids) {
		struct item *other = NEW(work->branch.ctx, struct item);

		if (str_eq(*id, work->item->id))
			continue;
		if (item_open(other, work->branch.ctx, work->branch.staged, *id) < 0 ||
		    item_judge(other) < 0)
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
static int change_above(struct file_changes *out, struct item_work *work,
			const struct file_changes *whole, const struct approvals *beneath)
{
	struct ctx *ctx = work->branch.ctx;
	struct map done = { 0 };

	for (size_t i = beneath->n; i-- > 0;) {
		const struct approval *approval = beneath->v[i];
		struct snapshot tip;

		snapshot_of_tree(&tip, ctx, work->branch.repo, approval->carrier, "");
		VEC_EACH (theirs, &approval->record->code.change) {
			struct file_change change = { theirs->path, .before = theirs->after };

			if (!map_add(ctx, &done, change.path) ||
			    !project_is_code(&work->branch.upstream->rules, change.path))
				continue;
			if (tip.tree && file_version_at(&change.before, ctx, &tip, change.path) < 0)
				return -1;
			if (file_version_at(&change.after, ctx, work->branch.staged->snapshot,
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
static int stack_holds(bool *out, struct item_work *work, const struct file_changes *whole,
		       const struct approvals *beneath, const struct file_changes *change)
{

	struct replay replay = { .repo = work->branch.repo,
				 .old = work->branch.at_base->snapshot,
				 .diff = whole,
				 .tip = branch_work_head(&work->branch) };
	struct mismatches mismatches;

	VEC_EACH (approval, beneath)
		VEC_PUSH(
			work->branch.ctx, &replay.grants,
			approval_grant(work->branch.ctx, &work->branch.upstream->rules, *approval));
	VEC_PUSH(work->branch.ctx, &replay.grants,
		 (struct grant){ .kind = GRANT_APPROVAL, .change = *change });
	if (replay_check(&mismatches, work->branch.ctx, &replay) < 0)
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
static int stack_on_others(struct recorded_code *code, struct item_work *work)
{
	struct approvals all = { 0 }, beneath;
	struct file_changes above = { 0 };
	struct ctx *ctx = work->branch.ctx;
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
static int build_on_landed_round(struct recorded_code *code, struct item_work *work)
{
	const struct item *item = work->item;
	bool landed = false;

	for (size_t i = item->records.n; !landed && i-- > 0;) {
		const struct record *record = &item->records.v[i];

		if (record_is_final_decision(item, record) &&
		    project_has_record(&landed, work->branch.ctx, work->branch.at_base, record) < 0)
			return -1;
		if (landed)
			strings_add(work->branch.ctx, &code->builds_on,
				    approval_name(work->branch.ctx, record));
	}
	return 0;
}

static int list_removed_items(struct item_work *work)
{
	const struct branch_work *branch = &work->branch;
	struct map seen = { 0 };

	VEC_EACH (change, &branch->all) {
		const char *id =
			change->after.mode
				? NULL
				: project_folder_owner(branch->ctx, branch->at_base, change->path);
		const struct project *home;

		if (!id || !map_add(branch->ctx, &seen, id))
			continue;
		if (project_locate_item(&home, branch->ctx, branch->staged, id) < 0)
			return -1;
		if (!home)
			strings_add(branch->ctx, &work->removes,
				    project_item_key(branch->at_base, id));
	}
	return 0;
}

int item_work_read(struct item_work *out, struct item *item, const struct upstream *upstream)
{
	*out = (struct item_work){ .item = item,
				   .branch = { .ctx = item->ctx,
					       .upstream = upstream,
					       .project = item->project,
					       .item = item->id,
					       .commit = item->commit } };
	if (branch_work_read(&out->branch) < 0)
		return -1;
	out->code = (struct recorded_code){ .known = true,
					    .change = project_code_of(item->ctx, &upstream->rules,
								      &out->branch.all),
					    .base = out->branch.base };
	VEC_SORT(&out->code.change, compare_changes);
	if (build_on_landed_round(&out->code, out) < 0 || list_removed_items(out) < 0)
		return -1;
	return stack_on_others(&out->code, out);
}

int item_work_compare(struct mismatches *out, const struct item_work *work,
		      const struct record *record, size_t most)
{
	struct grant seen = { .kind = GRANT_APPROVAL,
			      .change = record->code.change,
			      .base = record->code.base };
	/* A path that the work leaves alone was, at its base, as it is at its end. */
	const struct replay replay = { .repo = work->branch.repo,
				       .old = work->branch.staged->snapshot,
				       .diff = &work->code.change,
				       .grants = { &seen, 1, 0 },
				       .tip = branch_work_head(&work->branch),
				       .most_mismatches = most };

	return replay_check(out, work->branch.ctx, &replay);
}

int item_work_was_seen(bool *out, const struct item_work *work, const struct record *record)
{
	struct mismatches mismatches;
	const char *id;

	if (!record->code.known) {
		if (patch_id(&id, work->branch.ctx, work->branch.repo, &work->code.change) < 0)
			return -1;
		*out = strings_have(&record->code.whole_ids, id) ||
		       (!work->code.change.n && record->version == 1);
		return 0;
	}
	if (item_work_compare(&mismatches, work, record, 1) < 0)
		return -1;
	*out = !mismatches.n;
	return 0;
}
