#include "graph/change/change.h"

#include "common/base/path.h"
#include "common/git/stage.h"
#include "common/git/work-tree.h"
#include "common/os/file.h"
#include "graph/change/lanes.h"
#include "graph/judge/quick.h"
#include "graph/judge/title.h"

int upstream_read(struct upstream *out, struct ctx *ctx, const struct project *project)
{
	struct repo *repo = project->snapshot->repo;

	*out = (struct upstream){ 0 };
	if (default_branch_find(&out->default_branch, ctx, repo) < 0 ||
	    branch_tips_read(&out->all, ctx, repo, out->default_branch.remote) < 0)
		return -1;
	if (out->default_branch.remote &&
	    project_open_rev(&out->rules, ctx, repo, out->default_branch.oid) == 0)
		return project_follow_adoption(&out->rules, ctx, project);
	out->rules = *project;
	return 0;
}

/* Without a remote, what is committed on a protected branch has not been through the push gate. */
static void find_protected(struct change *change)
{
	const struct default_branch *fallback = &change->upstream->default_branch;
	const char *current = fallback->remote ? NULL : change->branch;

	change->protected.n = 0;
	VEC_EACH (tip, &change->upstream->all)
		if (project_protects(&change->upstream->rules, tip->name) &&
		    !str_eq(tip->name, current))
			VEC_PUSH(change->ctx, &change->protected, *tip);
	if (!change->protected.n && fallback->oid && !str_eq(fallback->name, current))
		VEC_PUSH(change->ctx, &change->protected,
			 (struct branch_tip){ fallback->name, fallback->oid });
}

static int refuse_with(struct change *change, struct next_step step, const char *why)
{
	next_add(change->ctx, &change->obstacle, step);
	ctx_set_error(change->ctx, FAILURE_REFUSED, "%s", why);
	return with_next(change->ctx, &change->obstacle);
}

static int refuse_conflict(struct change *change)
{
	struct dirty_files dirty;

	if (dirty_files_list(&dirty, change->ctx, change->repo, UNTRACKED_FOLDERS) < 0)
		return -1;
	VEC_EACH (file, &dirty)
		if (file->is_conflicted)
			return refuse_with(
				change, STEP(RESOLVE, NULL),
				ctx_format(change->ctx, "'%s' has a merge conflict", file->path));
	return -1;
}

/* What is staged counts as the commit that it would be, which names the item. */
static int find_tip(struct change *change)
{
	const char *tree, *committed = NULL, *merged = NULL;
	struct repo *repo = change->repo;
	struct ctx *ctx = change->ctx;

	if (change->commit)
		return commit_named(&change->tip, ctx, repo, change->commit);
	change->is_merging = file_exists(path_join(ctx, repo->git_dir, "MERGE_HEAD"));
	if (repo_branch(&change->branch, ctx, repo) < 0 ||
	    repo_resolve(&change->head, ctx, repo, "HEAD", "commit") < 0 ||
	    (change->head && repo_resolve(&committed, ctx, repo, change->head, "tree") < 0) ||
	    (change->is_merging && repo_resolve(&merged, ctx, repo, "MERGE_HEAD", "commit") < 0))
		return -1;
	tree = committed ? committed : repo_empty_tree(repo);
	if (repo->work_tree && repo_staged_tree(&tree, ctx, repo) < 0)
		return refuse_conflict(change);
	change->tip = change->head;
	change->is_staged = merged || !str_eq(tree, committed ? committed : repo_empty_tree(repo));
	if (change->head && !change->is_staged)
		return 0;
	return commit_store(&change->tip, ctx, repo, tree, &STRINGS(change->head, merged),
			    change->item
				    ? ctx_format(ctx, "what is staged\n\n" ITEM_TRAILER ": %s\n",
						 change->item->files.name.key)
				    : "what is staged\n",
			    BY_NOBODY);
}

static int read_commits(struct change *change)
{
	const char *remote = change->upstream->default_branch.remote, *cut;
	struct history_query query = { .tips = STRINGS(change->tip) };
	struct ctx *ctx = change->ctx;

	VEC_EACH (tip, &change->protected)
		strings_add(ctx, &query.stops, tip->oid);
	if (history_read(&change->commits, ctx, change->repo, &query) < 0 ||
	    history_find_cut(&cut, ctx, change->repo, &change->commits) < 0)
		return -1;
	remote = remote ? remote : "origin";
	return !cut ? 0
		    : refuse_with(
			      change,
			      STEP(UNSHALLOW, remote,
				   ctx_format(ctx, "+refs/heads/*:refs/remotes/%s/*", remote)),
			      ctx_format(
				      ctx,
				      "this clone is shallow and lacks what came before %.7s, so it cannot tell which code is new",
				      cut));
}

bool commit_is_about(struct ctx *ctx, const struct project *project, const struct commit *commit,
		     const char *id)
{
	const struct mentions mentions = project_mentions(ctx, project, commit->message);
	const char *dir = project_item_dir(ctx, project, id);

	VEC_EACH (change, &commit->changes)
		if (path_below(change->path, dir))
			return true;
	return strings_have(&mentions.names, id);
}

/* With no protected branch to leave, the work starts at the item's first commit. */
static const char *before_first_commit(const struct change *change)
{
	VEC_EACH (commit, &change->commits)
		if (change->item &&
		    commit_is_about(change->ctx, change->project, commit, change->item->id))
			return commit->parents.n ? commit->parents.v[0] : NULL;
	return change->commit ? change->tip : change->head;
}

/* Where first parents lead out of the work: a commit of the branch that it was started from. */
static const char *first_parent_fork(const struct change *change)
{
	const char *at = change->tip;

	for (size_t i = change->commits.n; at && i-- > 0;) {
		const struct commit *commit = &change->commits.v[i];

		if (str_eq(commit->oid, at))
			at = commit->parents.n ? commit->parents.v[0] : NULL;
	}
	return at;
}

/* Work that has merged several protected branches is measured from the one that it left. */
static int find_base(struct change *change)
{
	const char *fork = first_parent_fork(change);
	struct strings bases;
	bool has_fork = false;

	if (!change->protected.n) {
		change->base = before_first_commit(change);
		return 0;
	}
	if (history_bases(&bases, change->ctx, change->repo, &change->commits) < 0)
		return -1;
	change->base = bases.n ? bases.v[0] : fork;
	for (size_t i = 0; fork && bases.n > 1 && !has_fork && i < bases.n; i++) {
		if (history_contains(&has_fork, change->ctx, change->repo, bases.v[i], fork) < 0)
			return -1;
		change->base = bases.v[i];
	}
	return 0;
}

int change_read(struct change *change)
{
	struct ctx *ctx = change->ctx;

	if (change->is_read)
		return 0;
	if (find_tip(change) < 0)
		return -1;
	find_protected(change);
	if (read_commits(change) < 0 || find_base(change) < 0 ||
	    project_at(&change->at_base, ctx, change->project,
		       change->base ? change->base : repo_empty_tree(change->repo)) < 0 ||
	    project_at(&change->at_tip, ctx, change->project, change->tip) < 0 ||
	    changes_between(&change->all, ctx, change->repo, "", change->at_base->snapshot->tree,
			    change->at_tip->snapshot->tree) < 0 ||
	    (change->item && change_find_code(change) < 0))
		return -1;
	change->is_read = true;
	return 0;
}

int change_try_read(struct change *change)
{
	return change->obstacle.n || change_read(change) == 0 || change->obstacle.n ? 0 : -1;
}

struct change change_without_item(struct ctx *ctx, const struct project *project,
				  const struct upstream *upstream)
{
	return (struct change){ .ctx = ctx,
				.repo = project->snapshot->repo,
				.project = project,
				.upstream = upstream };
}

int change_bearing_at(struct bearing *out, const struct change *change, const char *commit)
{
	struct project rules = change->upstream->rules, *before;

	rules.snapshot = change->project->snapshot; /* for its handle on the repository */
	if (project_at(&before, change->ctx, &rules,
		       commit ? commit : repo_empty_tree(change->repo)) < 0)
		return -1;
	*out = (struct bearing){ change->item, before, &change->code.change,
				 .removes = change->removes };
	return bearing_find(out);
}

int change_bearing(const struct bearing **out, struct change *change)
{
	const char *base;

	*out = change->bearing;
	if (*out)
		return 0;
	*out = change->bearing = NEW(change->ctx, struct bearing);
	if (change_try_read(change) < 0 || bearing_base(&base, change->item, change->base) < 0)
		return -1;
	return change->is_read && item_owes_proofs(change->item)
		       ? change_bearing_at(change->bearing, change, base)
		       : 0;
}

int change_open(struct change *out, struct item *item, const struct upstream *upstream)
{
	struct upstream *own = upstream ? NULL : NEW(item->ctx, struct upstream);
	struct bearing bearing = { 0 };
	const struct policy *policy;
	const struct root *root;

	if (own && upstream_read(own, item->ctx, item->project) < 0)
		return -1;
	*out = change_without_item(item->ctx, item->project, own ? own : upstream);
	out->item = item;
	out->commit = item->commit;
	policy = out->upstream->rules.policy;
	VEC_EACH (quorum, &policy->gates)
		VEC_PUSH(item->ctx, &item->demands.quorums, *quorum);
	root = roots_holding(&out->upstream->rules.roots, item->dir);
	item->demands.full_graph = item_is_quick(item) && root && !root->allows_quick;
	VEC_EACH (node, &policy->require)
		if (!strings_have(&item->project->policy->require, *node) &&
		    graph_find(item->root->graph, *node) != NO_NODE)
			strings_add(item->ctx, &item->demands.nodes, *node);
	if (lanes_have_required(&policy->lanes) && change_try_read(out) < 0)
		return -1;
	if (out->is_read && change_bearing_at(&bearing, out, out->base) < 0)
		return -1;
	VEC_EACH (lane, &policy->lanes) {
		if (!lane_required_for(lane, &out->code.change) &&
		    !lane_required_for(lane, &bearing.taken_over))
			continue;
		VEC_PUSH(item->ctx, &out->lanes, lane);
		item_demand_lane(item, lane);
	}
	return item->demands.quorums.n || item->demands.nodes.n || item->demands.full_graph
		       ? item_judge(item)
		       : 0;
}

/* One that is only staged has no commit to name it yet. */
static const char *find_new_item(const struct change *change)
{
	if (!change->is_read || !change->is_staged || change->is_merging)
		return NULL;
	VEC_EACH (file, &change->commits.v[change->commits.n - 1].changes) {
		const char *id = project_item_of(change->ctx, change->project, file->path);

		if (id && !file->before.mode)
			return id;
	}
	return NULL;
}

int change_find_item(const char **out, const struct change *change)
{
	struct ctx *ctx = change->ctx;
	struct map changed = { 0 };

	*out = find_new_item(change);
	if (!change->protected.n)
		return 0;
	VEC_EACH (file, &change->all)
		if (project_item_of(ctx, change->project, file->path))
			map_add(ctx, &changed, project_item_of(ctx, change->project, file->path));
	VEC_EACH (commit, &change->commits) {
		const struct mentions mentions = message_mentions(ctx, commit->message);

		VEC_EACH (name, &mentions.names) {
			const char *id = project_id_among(ctx, change->project, *name, &changed);
			bool exists;

			if (project_has_item(&exists, ctx, change->project, id) < 0)
				return -1;
			*out = exists ? id : *out;
		}
	}
	return 0;
}

/* While a merge is staged, what differs from HEAD is the other side's work. */
bool change_has_staged_code(const struct change *change)
{
	return change->is_staged && !change->is_merging &&
	       project_code_of(change->ctx, &change->upstream->rules,
			       &change->commits.v[change->commits.n - 1].changes)
		       .n;
}

const char *commit_subject_for(const struct change *change, const char *node)
{
	const char *id = change->item->id, *title = id;

	node = node ? node : change->item->report.position;
	if (!change_has_staged_code(change))
		return ctx_format(change->ctx, "docs(%s): reach %s", id, node);
	if (item_is_quick(change->item) && !change->item->report.complete &&
	    item_title(&title, change->item) == 0 && !str_eq(title, id))
		return title;
	return change->item->report.complete
		       ? ctx_format(change->ctx, "feat(%s): follow up", id)
		       : ctx_format(change->ctx, "feat(%s): reach %s", id, node);
}
