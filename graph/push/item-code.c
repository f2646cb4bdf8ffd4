#include "graph/push/item-code.h"

#include "common/base/path.h"
#include "common/git/branches.h"
#include "common/git/patch-id.h"
#include "common/spec/message.h"
#include "common/text/escape.h"
#include "graph/push/approvals.h"
#include "graph/push/claims.h"

/* The work that is not on a protected branch yet. */
struct branch_work {
	struct ctx *ctx;
	struct item *item;
	struct repo *repo;
	struct project rules; /* says what is code and what is protected, as the push gate will */
	struct default_branch default_branch;
	struct commits commits; /* the last one stands for the index */
	const char *base;       /* NULL if there is nothing before the work */
	struct project *at_base, *staged;
};

static int list_protected_tips(struct strings *out, struct branch_work *work)
{
	const struct default_branch *fallback = &work->default_branch;
	struct branch_tips tips;
	const char *current = NULL;

	if (branch_tips_read(&tips, work->ctx, work->repo, fallback->remote) < 0)
		return -1;
	/* Without a remote, what is committed on a protected branch has not been through the gate.
	 */
	if (!fallback->remote && repo_branch(&current, work->ctx, work->repo) < 0)
		return -1;
	VEC_EACH (tip, &tips)
		if (project_protects(&work->rules, tip->name) && !str_eq(tip->name, current))
			strings_add(work->ctx, out, tip->oid);
	if (!out->n && fallback->oid && !str_eq(fallback->name, current))
		strings_add(work->ctx, out, fallback->oid);
	return 0;
}

static int refuse_shallow(struct branch_work *work, const char *cut)
{
	const char *remote = work->default_branch.remote ? work->default_branch.remote : "origin";
	struct ctx *ctx = work->ctx;

	ctx_set_error(
		ctx, FAILURE_REFUSED,
		"this clone is shallow and lacks what came before %.7s, so it cannot tell which code is new",
		cut);
	return with_hint(
		ctx, "git fetch --unshallow %s %s", shell_word(ctx, remote),
		shell_word(ctx, ctx_format(ctx, "+refs/heads/*:refs/remotes/%s/*", remote)));
}

static int read_commits(struct branch_work *work, const struct strings *protected)
{
	static const char *const heads[] = { "HEAD", "MERGE_HEAD" };
	struct commit index = { .oid = "", .message = span_of("") };
	struct strings revisions = { 0 };
	struct ctx *ctx = work->ctx;
	const char *oid;

	for (size_t i = 0; i < COUNT_OF(heads); i++) {
		if (repo_resolve(&oid, ctx, work->repo, heads[i], "commit") < 0)
			return -1;
		if (oid)
			strings_add(ctx, &index.parents, oid);
	}
	VEC_EACH (parent, &index.parents)
		strings_add(ctx, &revisions, *parent);
	VEC_EACH (tip, protected)
		revisions_exclude(ctx, &revisions, *tip);
	if (index.parents.n && history_read(&work->commits, ctx, work->repo, &revisions, NULL) < 0)
		return -1;
	if (history_find_cut(&oid, ctx, work->repo, &work->commits) < 0)
		return -1;
	if (oid)
		return refuse_shallow(work, oid);
	if (repo_staged_tree(&index.tree, ctx, work->repo) < 0)
		return -1;
	VEC_PUSH(ctx, &work->commits, index);
	return 0;
}

/* With no protected branch to leave, the work starts at the first commit that names or changes the
 * item. */
static const char *before_first_commit(const struct branch_work *work)
{
	const struct item *item = work->item;

	VEC_EACH (commit, &work->commits) {
		const struct mentions mentions = message_mentions(work->ctx, commit->message);
		bool is_first = !*commit->oid || strings_have(&mentions.trailers, item->id) ||
				strings_have(&mentions.scopes, item->id);

		VEC_EACH (change, &commit->changes)
			is_first |= path_below(change->path, item->dir) != NULL;
		if (is_first)
			return commit->parents.n ? commit->parents.v[0] : NULL;
	}
	return NULL;
}

/* Where first parents lead out of the work: a commit of the branch that it was started from. */
static const char *first_parent_fork(const struct branch_work *work)
{
	const char *at = "";

	for (size_t i = work->commits.n; at && i-- > 0;) {
		const struct commit *commit = &work->commits.v[i];

		if (str_eq(commit->oid, at))
			at = commit->parents.n ? commit->parents.v[0] : NULL;
	}
	return at;
}

/* Work that has merged several protected branches is measured from the one that it was started
 * from. */
static int choose_base(struct branch_work *work, const struct strings *protected)
{
	const char *fork = first_parent_fork(work);
	struct strings bases;
	bool has_fork = false;

	if (!protected->n) {
		work->base = before_first_commit(work);
		return 0;
	}
	if (history_bases(&bases, work->ctx, work->repo, &work->commits) < 0)
		return -1;
	work->base = bases.n ? bases.v[0] : NULL;
	for (size_t i = 0; fork && bases.n > 1 && !has_fork && i < bases.n; i++) {
		if (history_contains(&has_fork, work->ctx, work->repo, bases.v[i], fork) < 0)
			return -1;
		work->base = bases.v[i];
	}
	return 0;
}

static int open_work(struct branch_work *work, struct item *item)
{
	struct strings protected = { 0 };
	struct ctx *ctx = item->ctx;

	*work = (struct branch_work){ .ctx = ctx, .item = item, .repo = item_repo(item) };
	if (default_branch_find(&work->default_branch, ctx, work->repo) < 0)
		return -1;
	if (!work->default_branch.remote ||
	    project_open_rev(&work->rules, ctx, work->repo, work->default_branch.oid) < 0)
		work->rules = *item->project;
	else if (project_follow_adoption(&work->rules, ctx, item->project) < 0)
		return -1;
	if (list_protected_tips(&protected, work) < 0 || read_commits(work, &protected) < 0 ||
	    choose_base(work, &protected) < 0)
		return -1;
	if (project_at(&work->at_base, ctx, item->project,
		       work->base ? work->base : repo_empty_tree(work->repo)) < 0)
		return -1;
	return project_at(&work->staged, ctx, item->project,
			  work->commits.v[work->commits.n - 1].tree);
}

static void find_carrier(struct approval *approval, const struct branch_work *work)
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
static int add_unlanded(struct approvals *out, struct branch_work *work, const struct item *item,
			bool grants)
{
	struct approval *last = NULL;

	VEC_EACH (record, &item->records) {
		struct approval *approval;
		bool landed;

		if (!record_is_final_approval(item, record) || !record->code.known)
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

static int list_other_approvals(struct approvals *out, struct branch_work *work)
{
	const struct projects before = { &work->at_base, 1, 0 };
	struct strings ids;

	if (claims_changed_items(&ids, work->ctx, work->staged, &before) < 0)
		return -1;
	VEC_EACH (id, &ids) {
		struct item *other = NEW(work->ctx, struct item);

		if (str_eq(*id, work->item->id))
			continue;
		if (item_open(other, work->ctx, work->staged, *id) < 0 || item_judge(other) < 0)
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
static int change_above(struct file_changes *out, struct branch_work *work,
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
			    !project_is_code(&work->rules, change.path))
				continue;
			if (tip.tree && file_version_at(&change.before, ctx, &tip, change.path) < 0)
				return -1;
			if (file_version_at(&change.after, ctx, work->staged->snapshot,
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
static int stack_holds(bool *out, struct branch_work *work, const struct file_changes *whole,
		       const struct approvals *beneath, const struct file_changes *change)
{
	const struct commit *index = &work->commits.v[work->commits.n - 1];
	struct replay replay = { .repo = work->repo,
				 .old = work->at_base->snapshot,
				 .diff = whole,
				 .tip = index->parents.n ? index->parents.v[0] : NULL };
	struct mismatches mismatches;

	VEC_EACH (approval, beneath)
		VEC_PUSH(work->ctx, &replay.grants,
			 approval_grant(work->ctx, &work->rules, *approval));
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

		if (str_eq(other->item, record->item) &&
		    (other->seq >= record->seq ||
		     changes_equal(&other->code.change, &record->code.change)))
			return true;
	}
	return false;
}

/* If the stack does not hold, this record covers all of it, so that approving again always helps.
 */
static int stack_on_others(struct recorded_code *code, struct branch_work *work)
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
static int build_on_landed_round(struct recorded_code *code, struct branch_work *work)
{
	const struct item *item = work->item;
	bool landed = false;

	for (size_t i = item->records.n; !landed && i-- > 0;) {
		const struct record *record = &item->records.v[i];

		if (record_is_final_approval(item, record) &&
		    project_has_record(&landed, work->ctx, work->at_base, record) < 0)
			return -1;
		if (landed)
			strings_add(work->ctx, &code->builds_on, approval_name(work->ctx, record));
	}
	return 0;
}

int item_code_now(struct recorded_code *out, struct item *item)
{
	struct file_changes all = { 0 };
	struct branch_work work;

	if (open_work(&work, item) < 0)
		return -1;
	if (changes_between(&all, work.ctx, work.repo, "", work.at_base->snapshot->tree,
			    work.staged->snapshot->tree) < 0)
		return -1;
	*out = (struct recorded_code){ .known = true,
				       .change = project_code_of(work.ctx, &work.rules, &all),
				       .base = work.base };
	VEC_SORT(&out->change, compare_changes);
	if (build_on_landed_round(out, &work) < 0)
		return -1;
	return stack_on_others(out, &work);
}

int item_code_was_run(bool *out, struct item *item, const struct recorded_code *now,
		      const struct record *run)
{
	struct grant ran = { .kind = GRANT_APPROVAL,
			     .change = run->code.change,
			     .base = run->code.base };
	struct replay replay = { .repo = item_repo(item),
				 .diff = &now->change,
				 .grants = { &ran, 1, 0 } };
	struct ctx *ctx = item->ctx;
	struct mismatches mismatches;
	struct snapshot staged;
	const char *id;

	if (!run->code.known) {
		if (patch_id(&id, ctx, replay.repo, &now->change) < 0)
			return -1;
		*out = strings_have(&run->code.whole_ids, id) ||
		       (!now->change.n && run->version == 1);
		return 0;
	}
	/* A path that `now` leaves alone was, at its base, as it is in the index. */
	if (repo_staged_tree(&id, ctx, replay.repo) < 0 ||
	    repo_resolve(&replay.tip, ctx, replay.repo, "HEAD", "commit") < 0)
		return -1;
	snapshot_of_tree(&staged, ctx, replay.repo, id, "the index");
	replay.old = &staged;
	if (replay_check(&mismatches, ctx, &replay) < 0)
		return -1;
	*out = !mismatches.n;
	return 0;
}
