/* Which commits an update brings, and what they build on. */
#include "common/base/path.h"
#include "common/text/escape.h"
#include "graph/landing/push.h"

/* An import judges each commit once, with the first ref that has it; a protected ref goes by its
 * own kind. */
static void exclude_imported(struct strings *stops, struct push *push,
			     const struct updates *earlier)
{
	VEC_EACH (update, earlier)
		if (!push->is_protected ||
		    project_protects(push->tip, str_after(update->ref, "refs/heads/")))
			strings_add(push->ctx, stops, update->tip);
}

/* What the branch has is not judged again. Nor is a protected default branch: states.c sees to
 * that. */
static void exclude_landed(struct strings *stops, struct push *push)
{
	const bool default_is_protected = project_protects(push->tip, push->destination->branch);
	struct ctx *ctx = push->ctx;
	const size_t before = stops->n;

	if (push->old_commit || (default_is_protected && push->default_commit)) {
		strings_add(ctx, stops, push->old_commit);
		strings_add(ctx, stops, default_is_protected ? push->default_commit : NULL);
		return;
	}
	/* A new branch starts from another protected one, or failing that from the default. */
	VEC_EACH (branch, &push->destination->branches)
		if (project_protects(push->tip, branch->name))
			strings_add(ctx, stops, branch->oid);
	if (stops->n == before)
		strings_add(ctx, stops, push->default_commit);
}

static struct strings stops_of(struct push *push, const struct updates *earlier)
{
	struct strings stops = { 0 };

	strings_add(push->ctx, &stops, push->update->since);
	if (push->is_import)
		exclude_imported(&stops, push, earlier);
	if (push->is_protected)
		exclude_landed(&stops, push);
	else
		strings_add(push->ctx, &stops,
			    push->default_commit ? push->default_commit : push->old_commit);
	return stops;
}

static int require_whole_history(struct push *push)
{
	struct ctx *ctx = push->ctx;
	const char *cut;

	if (history_find_cut(&cut, ctx, push->repo, &push->commits) < 0)
		return -1;
	if (!cut)
		return 0;
	ctx_set_error(ctx, FAILURE_TROUBLE,
		      "this clone is shallow, and lacks what came before %.7s", cut);
	return with_hint(ctx, "git fetch --unshallow %s",
			 shell_word(ctx, push->destination->remote));
}

static int read_history(struct push *push, const struct updates *earlier)
{
	const struct history_query query = { STRINGS(push->update->tip),
					     .stops = stops_of(push, earlier) };

	push->commits = push->update->commits;
	if (push->commits.n && push->destination->past) {
		strings_add(push->ctx, &push->bases, push->old_commit);
		return 0;
	}
	if (!push->commits.n && (history_read(&push->commits, push->ctx, push->repo, &query) < 0 ||
				 require_whole_history(push) < 0))
		return -1;
	return history_bases(&push->bases, push->ctx, push->repo, &push->commits);
}

static int read_bases(struct push *push)
{
	if (!push->commits.n)
		strings_add(push->ctx, &push->bases, push->update->tip);
	VEC_EACH (oid, &push->bases) {
		struct project *project;

		if (push_project_at(&project, push, *oid) < 0)
			return -1;
		VEC_PUSH(push->ctx, &push->before, project);
	}
	return 0;
}

/* A range is yet to be merged, unless its end is where the branch is now. */
static bool is_push(const struct push *push)
{
	const char *now = branch_tips_find(&push->destination->branches, push->name);

	return !push->update->since || str_eq(now, push->update->tip);
}

/*
 * The landing starts at the base that has the branch's old tip. A range that lacks that tip is
 * judged as it would be merged. A push that lacks it drops commits, which counts as a change to the
 * code where that needs an item.
 */
static int find_start(struct push *push)
{
	const char *old = push->old_commit;
	bool has_old = strings_have(&push->bases, old);

	push->start = has_old ? old : NULL;
	for (size_t i = 0;
	     old && !has_old && (push->bases.n > 1 || is_push(push)) && i < push->bases.n; i++) {
		if (history_contains(&has_old, push->ctx, push->repo, push->bases.v[i], old) < 0)
			return -1;
		push->start = push->bases.v[i];
	}
	if (has_old)
		return 0;
	push->rewrites = old && is_push(push);
	if (push->rewrites && push->tip->policy->require_item)
		push->start = old;
	else
		push->start = push->bases.n ? push->bases.v[0] : NULL;
	return 0;
}

static void note_spec_change(struct push *push, struct pushed_commit *pushed,
			     const struct file_change *change)
{
	const char *id = push_folder_owner(push, change->path);
	const bool adds_record = !change->before.mode &&
				 strstr(change->path, "/" RECORDS_DIR "/") &&
				 !str_ends(change->path, ".md");
	struct pushed_item *item;

	if (!id)
		return;
	item = push_item(push, id);
	map_add(push->ctx, &push->changed, id);
	if (!item->first)
		item->first = pushed->commit;
	item->last = pushed->commit;
	if (!adds_record)
		return;
	item->last_record = pushed->commit;
	if (!map_get(&push->record_carriers, path_base(change->path)))
		map_put(push->ctx, &push->record_carriers, path_base(change->path), pushed);
}

int push_read_commits(struct push *push, const struct updates *earlier)
{
	struct ctx *ctx = push->ctx;

	if (read_history(push, earlier) < 0 || read_bases(push) < 0)
		return -1;
	if (push->is_protected && find_start(push) < 0)
		return -1;
	push->pushed = ctx_zalloc(ctx, push->commits.n, sizeof(*push->pushed));
	for (size_t i = 0; i < push->commits.n; i++) {
		const struct commit *commit = &push->commits.v[i];

		push->pushed[i] = (struct pushed_commit){ .commit = commit, .position = i };
		if (!commit_is_merge(commit))
			push->pushed[i].code = project_code_of(ctx, push->tip, &commit->changes);
		VEC_EACH (change, &commit->changes)
			note_spec_change(push, &push->pushed[i], change);
	}
	return 0;
}

int push_grant_merged_branches(struct grants *out, struct push *push, const char *start)
{
	VEC_EACH (base, &push->bases) {
		struct grant grant = { .kind = GRANT_FREE,
				       .may_conflict = !push->tip->policy->require_item };
		const char *fork = NULL;

		if (str_eq(*base, start))
			continue;
		if (start && history_fork_of(&fork, push->ctx, push->repo, start, *base) < 0)
			return -1;
		if (changes_of_revs(&grant.change, push->ctx, push->repo, fork, *base) < 0)
			return -1;
		VEC_PUSH(push->ctx, out, grant);
	}
	return 0;
}
