/* Says of a path that does not land why that is, and what to type. */
#include "graph/judge/rounds.h"
#include "graph/landing/landing.h"

/* The last commit to change the path that has no grant, and that no approval came after; or NULL.
 */
static const struct pushed_commit *find_culprit(const struct landing *landing,
						const struct mismatch *mismatch)
{
	const struct push *push = landing->push;

	for (size_t i = push->commits.n; i-- > 0;) {
		const struct pushed_commit *commit = &push->pushed[i];
		bool changes_it = false;

		VEC_EACH (change, &commit->commit->changes)
			changes_it |= str_eq(change->path, mismatch->path);
		if (changes_it && !commit->is_granted)
			return commit;
		if (mismatch->grant && str_eq(commit->commit->tree, mismatch->grant->carrier))
			break;
	}
	return NULL;
}

static bool has_merge(const struct push *push)
{
	VEC_EACH (commit, &push->commits)
		if (commit_is_merge(commit))
			return true;
	return false;
}

/* The item whose approval could cover the path: the commit's, the grant's, or the last with code.
 */
static struct pushed_item *find_item(const struct push *push, const struct mismatch *mismatch,
				     const struct pushed_commit *culprit)
{
	if (culprit && culprit->items.n)
		return culprit->items.v[0];
	VEC_EACH (item, &push->items)
		if (mismatch->grant && mismatch->grant->owner == *item)
			return *item;
	for (size_t i = push->commits.n; i-- > 0;)
		VEC_EACH (item, &push->pushed[i].items)
			if (item_needs_approval((*item)->item))
				return *item;
	return NULL;
}

static const char *cause_of(struct push *push, const struct mismatch *mismatch,
			    const struct pushed_commit *culprit, const struct pushed_item *item)
{
	struct ctx *ctx = push->ctx;
	const char *approval =
		item ? ctx_format(ctx, "the final approval of '%s'", item->id) : "what was granted";

	if (mismatch->kind == MISMATCH_LOST)
		return ctx_format(
			ctx,
			"this file as %s has it is not in this repository, and cannot be worked out from what is pushed",
			approval);
	if (mismatch->kind == MISMATCH_REMOVED)
		return ctx_format(
			ctx,
			"%s and '%s' both change this file, and one of them deletes it, or renames it past what git follows; nobody has approved the resolution",
			approval, push->name);
	if (mismatch->kind == MISMATCH_CONFLICT)
		return ctx_format(
			ctx, "%s conflicts here with '%s', and nobody has approved the resolution",
			approval, push->name);
	if (culprit && commit_is_merge(culprit->commit))
		return ctx_format(ctx, "the merge %s changes this file, and a merge grants nothing",
				  commit_name(ctx, culprit->commit));
	if (culprit && item && !item_needs_approval(pushed_item_judged(item)))
		return ctx_format(
			ctx,
			"commit %s changes this file, and '%s' has landed already; passing over its final gate covers nothing more",
			commit_name(ctx, culprit->commit), item->id);
	if (culprit && item && item->landed)
		return ctx_format(
			ctx,
			"commit %s changes this file, and a backport takes all of what '%s' landed on '%s', once, and nothing else",
			commit_name(ctx, culprit->commit), item->id, push->destination->branch);
	if (culprit && item && !mismatch->grant)
		return ctx_format(
			ctx,
			"commit %s changes this file, and no unused final approval of '%s' covers it",
			commit_name(ctx, culprit->commit), item->id);
	if (culprit)
		return ctx_format(ctx, "commit %s leaves this file other than %s has it",
				  commit_name(ctx, culprit->commit), approval);
	if (mismatch->grant)
		return ctx_format(
			ctx,
			"this file is not as %s has it: a commit was dropped, or a merge has changed or moved it",
			approval);
	if (push->rewrites)
		return ctx_format(ctx, "moving '%s' to %.7s takes back a change that had landed",
				  push->name, push->update->tip);
	return has_merge(push)
		       ? "a merge drops or undoes a change to this file, and a merge grants nothing"
		       : "nothing grants this change";
}

/* A commit that has the granted version, from which it can be put back; or NULL. */
static int find_granted_version(const char **out, struct landing *landing,
				const struct mismatch *mismatch)
{
	struct push *push = landing->push;
	struct file_version version;

	*out = NULL;
	if (file_version_at(&version, push->ctx, push->at_start->snapshot, mismatch->path) < 0)
		return -1;
	if (file_version_equal(version, mismatch->granted))
		*out = push->start ? push->start : repo_empty_tree(push->repo);
	VEC_EACH (commit, &push->commits)
		VEC_EACH (change, &commit->changes)
			if (!*out && str_eq(change->path, mismatch->path) &&
			    file_version_equal(change->after, mismatch->granted))
				*out = commit->oid;
	return 0;
}

static bool is_skipped_at_last(const struct item *item)
{
	const int32_t final = graph_final_gate(item->graph);

	return final == NO_NODE || item->report.verdicts.v[final].status == STATUS_SKIP;
}

static int advise(struct landing *landing, struct push_notes *notes,
		  const struct mismatch *mismatch, struct pushed_item *item, bool offer_undo)
{
	struct push *push = landing->push;
	const char *source = NULL;

	if (offer_undo && find_granted_version(&source, landing, mismatch) < 0)
		return -1;
	if (item && is_skipped_at_last(item->item)) {
		push_advise(push, notes, STEP(NEW_ITEM, NULL));
	} else if (item) {
		push_advise_folder(push, item);
		if (item->landed && !item->home_commit)
			push_advise(push, notes,
				    STEP(BRING_BACK, push->default_commit,
					 push_pathspec(push, item->landed->dir)));
		push_advise(
			push, notes,
			STEP(APPROVE, item->item->id,
			     item->item->graph->nodes.v[graph_final_gate(item->item->graph)].id));
	}
	if (source)
		push_advise(push, notes,
			    (struct next_step){
				    item ? ACTION_RESTORE_INSTEAD : ACTION_RESTORE,
				    .args = { source, push_pathspec(push, mismatch->path) } });
	if (item || push->rewrites)
		return 0;
	if (push->tip->policy->require_item)
		push_advise(push, notes,
			    source ? STEP(NEW_ITEM_INSTEAD, NULL) : STEP(NEW_ITEM, NULL));
	else
		push_advise(push, notes, STEP(COMMIT_APART, NULL));
	return 0;
}

static int report(struct landing *landing, const struct mismatch *mismatch, bool offer_undo)
{
	struct push *push = landing->push;
	const struct pushed_commit *culprit = find_culprit(landing, mismatch);
	struct pushed_item *item = find_item(push, mismatch, culprit);
	struct push_notes *notes = item ? &item->notes : &push->general;
	const struct sink sink = push_sink(push, notes);
	const enum severity severity = sink.severities[RULE_CODE_MOVED];
	const struct policy *policy = push->tip->policy;
	const bool needs_item = (policy->require_item && severity == SEVERITY_ERROR) ||
				lanes_requiring(&policy->lanes, mismatch->path);
	const bool is_unnamed = culprit && !culprit->items.n && !commit_is_merge(culprit->commit);

	if (is_unnamed && !mismatch->grant && needs_item) {
		push_show_mismatch(&push->general, mismatch, push->name);
		return push_report_unnamed(push, culprit->commit, mismatch->path, mismatch->line);
	}
	if (severity == SEVERITY_OFF || (item && item->is_held))
		return 0;
	report_finding(&sink, RULE_CODE_MOVED, mismatch->path, mismatch->line,
		       culprit ? culprit->commit->oid : push->update->tip, "%s",
		       cause_of(push, mismatch, culprit, item));
	push_show_mismatch(notes, mismatch, push->name);
	return advise(landing, notes, mismatch, item, offer_undo);
}

/* Putting files back is offered only if each has a granted version. Otherwise it would not get the
 * push through, and could drop an approved edit that git has carried to a file's new name. */
int landing_report(struct landing *landing, const struct mismatches *mismatches)
{
	bool offer_undo = !landing->push->rewrites;

	VEC_EACH (mismatch, mismatches)
		offer_undo &= mismatch->kind == MISMATCH_DIFFERS;
	VEC_EACH (mismatch, mismatches)
		if (report(landing, mismatch, offer_undo) < 0)
			return -1;
	return 0;
}
