#include "graph/change/sharing.h"

#include "common/base/path.h"
#include "graph/judge/item-lookup.h"

static bool has_commit(const struct change *change, const char *oid)
{
	VEC_EACH (commit, &change->commits)
		if (str_eq(commit->oid, oid))
			return true;
	return false;
}

/* A branch that is named after the item, and has a part of this work. */
static int find_named(const char **out, const struct change *change, const char *id)
{
	VEC_EACH (tip, &change->upstream->all) {
		const char *named, *fork = NULL;

		if (!strstr(tip->name, path_base(id)))
			continue;
		if (project_item_of_branch(&named, change->ctx, change->project, tip->name) < 0 ||
		    (str_eq(named, id) &&
		     history_fork_of(&fork, change->ctx, change->repo, tip->oid, change->head) < 0))
			return -1;
		if (has_commit(change, fork))
			*out = tip->name;
	}
	return 0;
}

/* Work on a protected branch, or on none, is decided on a new one. Only finished work goes to that.
 */
static int choose_branch(const char **out, const struct change *change, const char *id)
{
	const char *named = NULL;

	*out = change->branch;
	if (!id)
		return 0;
	if (project_item_of_branch(&named, change->ctx, change->project, change->branch) < 0)
		return -1;
	if (str_eq(named, id))
		return 0;
	if (!change->branch || project_protects(&change->upstream->rules, change->branch))
		*out = id;
	return find_named(out, change, id);
}

static int compare_specs(struct sharing *sharing, const struct change *change)
{
	struct entry ours, theirs;
	struct project *there;

	if (project_at(&there, change->ctx, change->project, sharing->theirs) < 0 ||
	    snapshot_find(&theirs, change->ctx, there->snapshot, change->item->dir) < 0 ||
	    snapshot_find(&ours, change->ctx, change->at_tip->snapshot, change->item->dir) < 0)
		return -1;
	sharing->has_specs = str_eq(ours.oid, theirs.oid);
	return 0;
}

int sharing_find(struct sharing *out, const struct change *change, const char *id)
{
	const char *fork, *had = NULL;

	*out = (struct sharing){ 0 };
	if (!change->upstream->default_branch.remote || !change->head)
		return 0;
	if (choose_branch(&out->branch, change, id) < 0)
		return -1;
	fork = out->theirs = branch_tips_find(&change->upstream->all, out->branch);
	if (fork && !str_eq(fork, change->head) && !has_commit(change, fork) &&
	    history_fork_of(&fork, change->ctx, change->repo, out->theirs, change->head) < 0)
		return -1;
	out->is_unpushed = out->branch && (change->is_staged || !str_eq(fork, change->head));
	out->has_news = out->theirs && !str_eq(fork, out->theirs);
	if (out->is_unpushed && out->theirs && change->item && compare_specs(out, change) < 0)
		return -1;
	if (!out->has_news || !change->branch ||
	    project_protects(&change->upstream->rules, out->branch))
		return 0;
	if (history_last_had(&had, change->ctx, change->repo, change->branch, out->theirs) < 0)
		return -1;
	if (had && !str_eq(had, fork)) {
		out->rewritten = had;
		out->is_unpushed = true;
		out->has_news = !str_eq(had, out->theirs);
	}
	return 0;
}
