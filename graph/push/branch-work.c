#include "graph/push/branch-work.h"

#include "common/base/path.h"
#include "common/os/file.h"
#include "common/spec/message.h"
#include "common/text/escape.h"
#include "graph/judge/item-ids.h"

int upstream_read(struct upstream *out, struct ctx *ctx, const struct project *project)
{
	struct repo *repo = project->snapshot->repo;

	*out = (struct upstream){ 0 };
	if (default_branch_find(&out->default_branch, ctx, repo) < 0 ||
	    branch_tips_read(&out->all, ctx, repo, out->default_branch.remote) < 0)
		return -1;
	if (!out->default_branch.remote ||
	    project_open_rev(&out->rules, ctx, repo, out->default_branch.oid) < 0)
		out->rules = *project;
	else if (project_follow_adoption(&out->rules, ctx, project) < 0)
		return -1;
	VEC_EACH (tip, &out->all)
		if (project_protects(&out->rules, tip->name))
			VEC_PUSH(ctx, &out->protected, *tip);
	return 0;
}

static int list_protected_tips(struct strings *out, struct branch_work *work)
{
	const struct default_branch *fallback = &work->upstream->default_branch;
	const char *current = NULL;

	/* Without a remote, what is committed on a protected branch has not been through the gate.
	 */
	if (!fallback->remote && !work->commit && repo_branch(&current, work->ctx, work->repo) < 0)
		return -1;
	VEC_EACH (tip, &work->upstream->protected)
		if (!str_eq(tip->name, current))
			strings_add(work->ctx, out, tip->oid);
	if (!out->n && fallback->oid && !str_eq(fallback->name, current))
		strings_add(work->ctx, out, fallback->oid);
	return 0;
}

static int refuse_shallow(struct branch_work *work, const char *cut)
{
	const char *remote = work->upstream->default_branch.remote
				     ? work->upstream->default_branch.remote
				     : "origin";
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
	const bool is_merging =
		!work->commit &&
		file_exists(path_join(work->ctx, work->repo->git_dir, "MERGE_HEAD"));
	const char *const heads[] = { work->commit ? work->commit : "HEAD",
				      is_merging ? "MERGE_HEAD" : NULL };
	struct commit index = { .oid = "", .author = "", .message = span_of("") };
	struct ctx *ctx = work->ctx;
	const char *oid;

	for (size_t i = 0; i < COUNT_OF(heads) && heads[i]; i++) {
		if (repo_resolve(&oid, ctx, work->repo, heads[i], "commit") < 0)
			return -1;
		if (oid)
			strings_add(ctx, &index.parents, oid);
	}
	if (history_read(&work->commits, ctx, work->repo,
			 &(struct history_query){ index.parents, .stops = *protected }) < 0)
		return -1;
	if (history_find_cut(&oid, ctx, work->repo, &work->commits) < 0)
		return -1;
	if (oid)
		return refuse_shallow(work, oid);
	if (work->commit && repo_resolve(&index.tree, ctx, work->repo, work->commit, "tree") < 0)
		return -1;
	if (!work->commit && repo_staged_tree(&index.tree, ctx, work->repo) < 0)
		return -1;
	VEC_PUSH(ctx, &work->commits, index);
	return 0;
}

/* With no protected branch to leave, the work starts at the first commit that names or changes the
 * item. */
static const char *before_first_commit(const struct branch_work *work)
{
	const char *id = work->item ? work->item : "";
	const char *dir = project_item_dir(work->ctx, work->project, id);

	VEC_EACH (commit, &work->commits) {
		const struct mentions mentions =
			project_mentions(work->ctx, work->project, commit->message);
		bool is_first = !*commit->oid || mentions_have(&mentions, id);

		VEC_EACH (change, &commit->changes)
			is_first |= work->item && path_below(change->path, dir);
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

int branch_work_read(struct branch_work *work)
{
	struct strings protected = { 0 };
	struct ctx *ctx = work->ctx;

	work->repo = work->project->snapshot->repo;
	if (list_protected_tips(&protected, work) < 0 || read_commits(work, &protected) < 0 ||
	    choose_base(work, &protected) < 0)
		return -1;
	if (project_at(&work->at_base, ctx, work->project,
		       work->base ? work->base : repo_empty_tree(work->repo)) < 0 ||
	    project_at(&work->staged, ctx, work->project,
		       work->commits.v[work->commits.n - 1].tree) < 0)
		return -1;
	return changes_between(&work->all, ctx, work->repo, "", work->at_base->snapshot->tree,
			       work->staged->snapshot->tree);
}

const char *branch_work_head(const struct branch_work *work)
{
	const struct commit *index = &work->commits.v[work->commits.n - 1];

	return index->parents.n ? index->parents.v[0] : NULL;
}
