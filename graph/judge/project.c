#include "graph/judge/project.h"

#include "common/base/path.h"
#include "graph/judge/item-ids.h"

/* Most repositories keep the default folder, and then one question to git lists all we need. */
static int expect_usual_paths(struct ctx *ctx, struct snapshot *snapshot, const struct strings *ids)
{
	struct strings paths = { 0 };

	strings_add_all(ctx, &paths, SETTINGS_DIR, MAILMAP_PATH, NULL);
	if (!ids || !ids->n)
		strings_add(ctx, &paths, DEFAULT_SPEC_DIR);
	for (size_t i = 0; ids && i < ids->n; i++)
		if (id_is_valid(ids->v[i]))
			strings_add(ctx, &paths, path_join(ctx, DEFAULT_SPEC_DIR, ids->v[i]));
	return snapshot_expect(ctx, snapshot, &paths);
}

static int open_under(struct project *out, struct ctx *ctx, struct snapshot *snapshot,
		      struct policy_trial trial)
{
	struct policy *policy = NEW(ctx, struct policy);

	*out = (struct project){ .snapshot = snapshot, .policy = policy };
	if (policy_load_trial(policy, ctx, snapshot, trial) < 0 ||
	    roots_load(&out->roots, ctx, policy, snapshot) < 0)
		return -1;
	return project_learn_ids(out, ctx, NULL);
}

int project_open(struct project *out, struct ctx *ctx, struct snapshot *snapshot,
		 const struct strings *ids)
{
	*out = (struct project){ .snapshot = snapshot };
	return expect_usual_paths(ctx, snapshot, ids) < 0
		       ? -1
		       : open_under(out, ctx, snapshot, (struct policy_trial){ 0 });
}

int project_open_dir(struct project *out, struct ctx *ctx, const char *dir)
{
	struct snapshot *snapshot = NEW(ctx, struct snapshot);
	struct repo *repo = NEW(ctx, struct repo);

	if (repo_open(repo, ctx, dir) < 0 || snapshot_of_usual(snapshot, ctx, repo) < 0)
		return -1;
	return project_open(out, ctx, snapshot, NULL);
}

struct project *project_clone(struct ctx *ctx, const struct project *project)
{
	struct project *clone = NEW(ctx, struct project);
	struct repo *repo = NEW(ctx, struct repo);

	*clone = *project;
	clone->snapshot = NEW(ctx, struct snapshot);
	repo_clone(repo, ctx, project->snapshot->repo);
	snapshot_clone(clone->snapshot, repo, project->snapshot);
	return clone;
}

int project_open_trial(struct project *out, struct ctx *ctx, struct repo *repo, const char *rev,
		       struct policy_trial trial)
{
	struct snapshot *snapshot = NEW(ctx, struct snapshot);

	if (snapshot_of_rev(snapshot, ctx, repo, rev) < 0)
		return -1;
	snapshot->name = ctx_format(ctx, "%.7s", rev);
	return open_under(out, ctx, snapshot, trial);
}

int project_open_rev(struct project *out, struct ctx *ctx, struct repo *repo, const char *rev)
{
	return project_open_trial(out, ctx, repo, rev, (struct policy_trial){ 0 });
}

int project_at(struct project **out, struct ctx *ctx, const struct project *project,
	       const char *rev)
{
	*out = memcpy(NEW(ctx, struct project), project, sizeof(*project));
	(*out)->archived = NULL;
	(*out)->snapshot = NEW(ctx, struct snapshot);
	if (snapshot_of_rev((*out)->snapshot, ctx, project->snapshot->repo, rev) < 0)
		return -1;
	(*out)->snapshot->name = ctx_format(ctx, "%.7s", rev);
	return 0;
}

void project_take_test_command(struct project *project, struct ctx *ctx, const char *rev)
{
	struct policy *policy = memcpy(NEW(ctx, struct policy), project->policy, sizeof(*policy));
	struct project own;

	if (project_open_rev(&own, ctx, project->snapshot->repo, rev) == 0 && own.policy->present)
		policy->test_command = own.policy->test_command;
	project->policy = policy;
}

int project_open_as_pushed(struct project *out, struct ctx *ctx, struct repo *repo, const char *rev,
			   const char *judge)
{
	struct project rules, *project;

	if (!judge || project_open_rev(&rules, ctx, repo, judge) < 0 || !rules.policy->present)
		return project_open_rev(out, ctx, repo, rev);
	if (project_at(&project, ctx, &rules, rev) < 0)
		return -1;
	*out = *project;
	project_take_test_command(out, ctx, rev);
	return project_learn_ids(out, ctx, NULL);
}

int project_follow_adoption(struct project *project, struct ctx *ctx,
			    const struct project *adopting)
{
	const struct root *own = project->roots.v,
			  *same = roots_at(&adopting->roots, own->spec_dir);
	struct policy *policy;
	struct entry specs;

	if (project->policy->present)
		return 0;
	project->policy = policy =
		memcpy(NEW(ctx, struct policy), project->policy, sizeof(*policy));
	policy->baseline = adopting->policy->baseline;
	if (snapshot_find(&specs, ctx, project->snapshot, own->spec_dir) < 0)
		return -1;
	if (specs.mode && !(same && same->graph == own->graph))
		return 0;
	project->roots = adopting->roots;
	return project_learn_ids(project, ctx, NULL);
}

bool project_is_setting(const struct project *project, const char *path)
{
	VEC_EACH (root, &project->roots)
		if (str_eq(path, root->graph_path))
			return true;
	return path_below(path, SETTINGS_DIR) || str_eq(path, SETTINGS_DIR);
}

bool project_is_code(const struct project *project, const char *path)
{
	VEC_EACH (glob, &project->policy->exempt)
		if (path_is_selected(*glob, path))
			return false;
	VEC_EACH (root, &project->roots)
		if (root_exempts(root, path))
			return false;
	return !roots_holding(&project->roots, path) && !project_is_setting(project, path);
}

bool project_protects(const struct project *project, const char *branch)
{
	VEC_EACH (glob, &project->policy->protected)
		if (branch && path_matches(*glob, branch))
			return true;
	return false;
}

struct file_changes project_code_of(struct ctx *ctx, const struct project *project,
				    const struct file_changes *all)
{
	struct file_changes code = { 0 };

	VEC_EACH (change, all)
		if (project_is_code(project, change->path))
			VEC_PUSH(ctx, &code, *change);
	return code;
}

struct project *project_through(struct ctx *ctx, struct repo *repo, const struct project *project)
{
	struct project *copy = memcpy(NEW(ctx, struct project), project, sizeof(*project));

	copy->snapshot = NEW(ctx, struct snapshot);
	snapshot_of_tree(copy->snapshot, ctx, repo, project->snapshot->tree,
			 project->snapshot->name);
	return copy;
}
