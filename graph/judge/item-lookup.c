#include "graph/judge/item-lookup.h"

#include "common/base/path.h"
#include "common/git/branches.h"
#include "common/os/file.h"
#include "common/text/escape.h"
#include "graph/judge/layouts.h"

const char *project_spec_dirs_text(struct ctx *ctx, const struct project *project)
{
	const struct strings dirs = roots_spec_dirs(ctx, &project->roots);

	return strings_sample(ctx, &dirs);
}

bool project_hint_if_before_policy(struct ctx *ctx, const struct project *project)
{
	struct ctx scratch = { 0 }; /* so that no failure here replaces the one that is set */
	struct repo *repo = project->snapshot->repo;
	struct default_branch base = { 0 };
	struct entry policy = { 0 };
	struct snapshot tree;

	if (!project->policy->present && default_branch_find(&base, &scratch, repo) == 0 &&
	    base.oid && snapshot_of_rev(&tree, &scratch, repo, base.oid) == 0 &&
	    snapshot_find(&policy, &scratch, &tree, POLICY_PATH) == 0 && policy.mode)
		ctx_set_hint(ctx,
			     "this branch is older than the policy; bring that in: git merge %s",
			     shell_word(ctx, base.remote ? path_join(ctx, base.remote, base.name)
							 : base.name));
	ctx_release(&scratch);
	return policy.mode;
}

/* The usual reason why something is not in the index. */
static bool hint_if_unstaged(struct ctx *ctx, const struct project *project, const char *path)
{
	const struct snapshot *snapshot = project->snapshot;

	if (snapshot->kind != SNAPSHOT_INDEX ||
	    !file_exists(snapshot_disk_path(ctx, snapshot, path)))
		return false;
	ctx_set_hint(ctx, "it is in the work tree; use --worktree, or run: git add %s",
		     shell_word(ctx, path_relative(ctx, path, snapshot->repo->prefix)));
	return true;
}

int project_fail_empty(struct ctx *ctx, const struct project *project)
{
	struct roots seen = { 0 };

	if (!project->policy->present && layouts_find(&seen, ctx, project->snapshot->repo) < 0)
		return -1;
	ctx_set_error(ctx, FAILURE_TROUBLE, "no spec folder %s with a work item in %s",
		      project_spec_dirs_text(ctx, project), project->snapshot->name);
	if (project_hint_if_before_policy(ctx, project))
		return -1;
	VEC_EACH (layout, &seen)
		if (!roots_at(&project->roots, layout->spec_dir))
			return with_hint(ctx, "these look like %s specs; run: git loop-init",
					 layout->graph->name);
	VEC_EACH (root, &project->roots)
		if (hint_if_unstaged(ctx, project, root->spec_dir))
			return -1;
	return with_hint(
		ctx,
		"start one with 'git loop-new <id>'; if the specs are elsewhere, set 'specDir' in " POLICY_PATH);
}

/* The other reason: it is on a branch that is not checked out. */
static bool hint_if_elsewhere(struct ctx *ctx, const struct project *project, const char *id,
			      const char *dir)
{
	struct ctx scratch = { 0 }; /* so that no failure here replaces the one that is set */
	struct repo *repo = project->snapshot->repo;
	struct strings names = { 0 };
	const char *local = NULL, *tree;
	struct refs refs;

	branch_refs_list(&refs, &scratch, repo);
	VEC_EACH (ref, &refs) {
		const char *name = ctx_strdup(ctx, strchr(ref->name + strlen("refs/"), '/') + 1);

		if (repo_resolve(&tree, &scratch, repo, ctx_format(ctx, "%s:%s", ref->oid, dir),
				 "tree") < 0 ||
		    !tree)
			continue;
		strings_add(ctx, &names, name);
		if (!local)
			local = str_after(ref->name, "refs/remotes/") && strchr(name, '/')
					? strchr(name, '/') + 1
					: name;
	}
	if (local)
		ctx_set_hint(
			ctx,
			"it is on %s\ngit switch %s  # or, to review it from here: git loop-review %s --remote",
			strings_sample(ctx, &names), shell_word(ctx, local), id);
	ctx_release(&scratch);
	return local;
}

/* Where an item of that name could be: in the root that it names, or in any. */
static struct strings likely_dirs(struct ctx *ctx, const struct project *project, const char *id)
{
	struct strings dirs = { 0 };

	if (!str_eq(project_item_folder(project, id), id))
		strings_add(ctx, &dirs, project_item_dir(ctx, project, id));
	else
		VEC_EACH (root, &project->roots)
			strings_add(ctx, &dirs, path_join(ctx, root->spec_dir, id));
	return dirs;
}

static int fail_absent(struct ctx *ctx, const struct project *project, const char *id)
{
	const struct strings dirs = likely_dirs(ctx, project, id);
	const char *archived;
	struct strings ids;

	if (project_items(&ids, NULL, ctx, project) < 0 ||
	    project_find_archived(&archived, ctx, project, id) < 0)
		return -1;
	ctx_set_error(ctx, FAILURE_TROUBLE, "no work item '%s' under %s in %s%s", id,
		      project_spec_dirs_text(ctx, project), project->snapshot->name,
		      did_you_mean(ctx, id, &ids));
	if (archived)
		return with_hint(
			ctx,
			"it is archived; to work on it again, at the top of the work tree: git mv %s %s",
			shell_word(ctx, archived),
			shell_word(ctx, project_item_dir(ctx, project, id)));
	if (project_hint_if_before_policy(ctx, project))
		return -1;
	VEC_EACH (dir, &dirs) {
		const struct strings *shape = &roots_holding(&project->roots, *dir)->graph->shape;
		struct entry entry;

		if (snapshot_find(&entry, ctx, project->snapshot, *dir) == 0 &&
		    entry.mode == MODE_TREE && shape->n)
			return with_hint(
				ctx, "'%s' is an item only once it has one of %s; 'git add' that",
				*dir, strings_join(ctx, shape, ", "));
		if (hint_if_unstaged(ctx, project, *dir) ||
		    hint_if_elsewhere(ctx, project, id, *dir))
			return -1;
	}
	return with_hint(
		ctx,
		"no branch here has it either; 'git fetch && git loop-board' lists what there is");
}

int project_item_named(const char **out, struct ctx *ctx, const struct project *project,
		       const char *typed)
{
	const char *path = repo_typed_path(ctx, project->snapshot->repo, typed);
	const char *by_path = project_item_of(ctx, project, ctx_format(ctx, "%s/", path));
	const struct strings like = project_ids_like(ctx, project, typed);
	bool exists;

	if (like.n > 1) {
		ctx_set_error(ctx, FAILURE_TROUBLE, "several work items are called '%s'", typed);
		return with_hint(ctx, "say which: %s", strings_join(ctx, &like, ", "));
	}
	if (!by_path) /* as git prints paths, from the top */
		by_path = project_item_of(ctx, project, ctx_format(ctx, "%s/", typed));
	if (like.n)
		*out = like.v[0];
	else
		*out = by_path && !id_is_valid(typed) ? by_path : typed;
	if (*out == typed && !(project->ids ? item_id_is_valid(typed) : id_is_valid(typed)))
		return id_fail(ctx, typed);
	if (project_has_item(&exists, ctx, project, *out) < 0)
		return -1;
	return exists ? 0 : fail_absent(ctx, project, *out);
}

/* Where `id` stands in `branch` between separators, or NULL. */
static const char *find_part(const char *branch, const char *id)
{
	for (const char *at = branch; (at = strstr(at, id)); at++)
		if ((at == branch || is_one_of(at[-1], "/-_")) && strchr("/-_", at[strlen(id)]))
			return at;
	return NULL;
}

/* The only item of a numbered graph that starts as "004-" does in "feat/004-fix". A date may be
 * followed by a time. */
static const char *find_by_number(const struct project *project, const struct strings *ids,
				  const char *branch)
{
	const char *name = path_base(branch);

	for (size_t length = 0, digits;
	     (digits = strspn(name + length, "0123456789")) && name[length + digits] == '-';) {
		const char *found = NULL;
		size_t count = 0;

		length += digits + 1;
		VEC_EACH (id, ids) {
			if (project_item_root(project, *id)->graph->is_numbered &&
			    !strncmp(path_base(*id), name, length)) {
				found = *id;
				count++;
			}
		}
		if (count < 2)
			return found;
	}
	return NULL;
}

static const char *choose_by_branch(struct ctx *ctx, const struct project *project,
				    const struct strings *ids, const char *branch)
{
	struct strings found = { 0 };
	const char *longest = NULL;

	VEC_EACH (id, ids) {
		if (!find_part(branch, *id))
			continue;
		strings_add(ctx, &found, *id);
		if (!longest || strlen(*id) > strlen(longest))
			longest = *id;
	}
	/* "login" inside "login-form" is no rival; a second id elsewhere in the name is. */
	VEC_EACH (id, &found)
		if (longest && !find_part(longest, *id))
			longest = NULL;
	return found.n ? longest : find_by_number(project, ids, branch);
}

int project_item_of_branch(const char **out, struct ctx *ctx, const struct project *project,
			   const char *branch)
{
	struct strings ids;

	*out = NULL;
	if (!branch)
		return 0;
	if (project_items(&ids, NULL, ctx, project) < 0)
		return -1;
	*out = choose_by_branch(ctx, project, &ids, branch);
	return 0;
}

int project_archived_item_of_branch(const char **out, struct ctx *ctx,
				    const struct project *project, const char *branch)
{
	struct strings ids;

	if (project_archived_keys(&ids, ctx, project) < 0)
		return -1;
	VEC_EACH (key, &ids)
		*key = project_id_meant(ctx, project, *key);
	*out = choose_by_branch(ctx, project, &ids, branch);
	return 0;
}

int project_current_item(const char **out, struct ctx *ctx, const struct project *project)
{
	const char *branch;
	struct strings ids;

	if (repo_branch(&branch, ctx, project->snapshot->repo) < 0 ||
	    project_item_of_branch(out, ctx, project, branch) < 0)
		return -1;
	if (*out)
		return 0;
	if (project_items(&ids, NULL, ctx, project) < 0)
		return -1;
	if (!ids.n)
		return project_fail_empty(ctx, project);
	if (branch)
		ctx_set_error(ctx, FAILURE_TROUBLE, "the branch '%s' names no single work item",
			      branch);
	else
		ctx_set_error(ctx, FAILURE_TROUBLE,
			      "HEAD is detached, so no branch names a work item");
	return with_hint(ctx, "name one, such as '%s'; 'git loop-check --all' lists them",
			 ids.v[0]);
}
