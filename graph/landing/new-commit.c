#include "graph/landing/new-commit.h"

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/branches.h"
#include "common/git/changes.h"
#include "common/os/file.h"
#include "common/spec/message.h"
#include "graph/change/change.h"
#include "graph/change/lanes.h"
#include "graph/judge/item-lookup.h"
#include "graph/judge/legacy.h"
#include "graph/judge/rounds.h"
#include "graph/judge/settings.h"
#include "graph/landing/push.h"

static int open_trees(struct new_commit *commit)
{
	struct ctx *ctx = commit->ctx;
	const char *merging = path_join(ctx, commit->repo->git_dir, "MERGE_HEAD"), *tree;
	struct snapshot *staged = NEW(ctx, struct snapshot);
	struct span heads = span_of("");
	struct strings parents;

	if (repo_staged_tree(&tree, ctx, commit->repo) < 0 ||
	    (file_exists(merging) && file_read(&heads, ctx, merging, LIMIT_YAML_BYTES) < 0))
		return -1;
	snapshot_of_tree(staged, ctx, commit->repo, tree, "this commit");
	if (project_open(&commit->project, ctx, staged, NULL) < 0)
		return -1;
	parents = strings_split(ctx, heads, '\n');
	strings_add(ctx, &parents, "HEAD");
	VEC_EACH (parent, &parents) {
		struct project *project;

		if (repo_resolve(&tree, ctx, commit->repo, *parent, "tree") < 0 ||
		    (tree && project_at(&project, ctx, &commit->project, tree) < 0))
			return -1;
		if (tree)
			VEC_PUSH(ctx, &commit->parents, project);
	}
	if (project_learn_ids(&commit->project, ctx, &commit->parents) < 0)
		return -1;
	VEC_EACH (parent, &commit->parents)
		(*parent)->ids = commit->project.ids;
	if (commit->parents.n > 1) /* a merge may bring a policy that has landed */
		return 0;
	return settings_vet_change(ctx, &commit->project,
				   commit->parents.n ? commit->parents.v[0]->snapshot->tree : NULL);
}

static int refuse_unknown(struct new_commit *commit, const char *name)
{
	const struct strings namesakes = project_ids_like(commit->ctx, &commit->project, name);
	struct ctx *ctx = commit->ctx;
	struct strings ids;

	if (project_items(&ids, NULL, ctx, &commit->project) < 0)
		return -1;
	if (namesakes.n > 1)
		ctx_set_error(ctx, FAILURE_REFUSED,
			      "the message has '" ITEM_TRAILER
			      ": %s', which may be any of %s [item-unknown]",
			      name, strings_sample(ctx, &namesakes));
	else
		ctx_set_error(ctx, FAILURE_REFUSED,
			      "no work item '%s' under %s, but the message has '" ITEM_TRAILER
			      ": %s'%s [item-unknown]",
			      name, project_spec_dirs_text(ctx, &commit->project), name,
			      did_you_mean(ctx, name, &ids));
	if (project_hint_if_before_policy(ctx, &commit->project))
		return -1;
	return with_hint(
		ctx,
		"'git add' the item, or correct the trailer with: git commit -e -F \"$(git rev-parse --git-path COMMIT_EDITMSG)\"");
}

/* A backport, or a revert that takes the item's folder along, may name an item that has landed. */
static int is_on_default_branch(bool *out, struct new_commit *commit, const char *id)
{
	struct default_branch branch;
	struct project *project;

	*out = false;
	if (default_branch_find(&branch, commit->ctx, commit->repo) < 0)
		return -1;
	if (!branch.oid)
		return 0;
	if (project_at(&project, commit->ctx, &commit->project, branch.oid) < 0 ||
	    project_learn_ids(project, commit->ctx, NULL) < 0)
		return -1;
	return project_has_item(out, commit->ctx, project,
				project_id_meant(commit->ctx, project, id));
}

/* A commit that names a legacy item names no item. */
static int add_item(struct new_commit *commit, const char *id)
{
	bool is_legacy;

	if (project_item_is_legacy(&is_legacy, commit->ctx, &commit->project, id) < 0)
		return -1;
	if (is_legacy)
		commit->legacy_item = id;
	else
		strings_add_once(commit->ctx, &commit->items, id);
	return 0;
}

static int follow_names(struct new_commit *commit, const struct mentions *mentions)
{
	struct ctx *ctx = commit->ctx;

	VEC_EACH (name, &mentions->names) {
		const bool must_exist = name < mentions->names.v + mentions->trailers;
		const char *archived = NULL;
		bool exists;

		if (project_has_item(&exists, ctx, &commit->project, *name) < 0 ||
		    (!exists && project_find_archived(&archived, ctx, &commit->project, *name) < 0))
			return -1;
		exists |= archived != NULL;
		/* The commit that removes an item may name it. */
		for (size_t i = 0; !exists && i < commit->parents.n; i++)
			if (project_has_item(&exists, ctx, commit->parents.v[i], *name) < 0)
				return -1;
		if (!exists && (must_exist || commit->project.policy->require_item) &&
		    is_on_default_branch(&exists, commit, *name) < 0)
			return -1;
		if (exists && add_item(commit, *name) < 0)
			return -1;
		if (!exists && commit->namesakes.n < 2)
			commit->namesakes = project_ids_like(ctx, &commit->project, *name);
		if (!exists && must_exist)
			return refuse_unknown(commit, *name);
	}
	return 0;
}

/* A squash needs no name if it brings a final approval. */
static int brings_approval(bool *out, struct new_commit *commit)
{
	*out = false;
	for (size_t i = 0; !*out && i < commit->changed.n; i++) {
		const struct record *approval =
			item_last_decision(map_get(&commit->judged, commit->changed.v[i]));
		bool had = false;

		if (approval && commit->parents.n &&
		    project_has_record(&had, commit->ctx, commit->parents.v[0], approval) < 0)
			return -1;
		*out = approval && !had;
	}
	return 0;
}

/* A merge's own changes, what a fixup becomes and whether a revert is whole are left to the push.
 */
static int require_item(struct new_commit *commit)
{
	const struct span message = commit->message;
	struct file_changes changes = { 0 };
	struct ctx *ctx = commit->ctx;
	const char *why = NULL;
	struct entry policy = { 0 };
	bool approved, is_revert = span_find(message, REVERT_WORDS);

	if (brings_approval(&approved, commit) < 0)
		return -1;
	/* The push gate goes by the policy that was there before. */
	if (commit->parents.n &&
	    snapshot_find(&policy, ctx, commit->parents.v[0]->snapshot, POLICY_PATH) < 0)
		return -1;
	if (approved || !policy.mode || commit->parents.n > 1 || span_starts(message, "fixup! ") ||
	    span_starts(message, "squash! ") || span_starts(message, "amend! "))
		return 0;
	if (changes_between(&changes, ctx, commit->repo, "",
			    commit->parents.n ? commit->parents.v[0]->snapshot->tree : NULL,
			    commit->project.snapshot->tree) < 0)
		return -1;
	VEC_EACH (change, &changes)
		is_revert |= !change->after.mode && path_may_grant(change->path);
	changes = project_code_of(ctx, &commit->project, &changes);
	if (!changes.n || lane_of_loose_code(&why, ctx, &commit->project, &changes, is_revert))
		return 0;
	ctx_set_error(
		ctx, FAILURE_REFUSED,
		"'%s' is code, and the policy requires such a commit to name a work item%s%s [item-required]",
		changes.v[0].path, why ? "; " : "", why ? why : "");
	if (commit->namesakes.n > 1)
		return with_hint(
			ctx, "say which of %s is meant: git commit --trailer " ITEM_TRAILER ":%s",
			strings_sample(ctx, &commit->namesakes), commit->namesakes.v[0]);
	if (commit->legacy_item)
		return with_hint(
			ctx,
			"'%s' is in the baseline, so it counts as none; start one with 'git loop-new <id>', or have an approver take it up: %s",
			commit->legacy_item,
			legacy_take_up_command(
				ctx,
				project_item_root(&commit->project, commit->legacy_item)->graph,
				commit->legacy_item));
	return with_hint(
		ctx,
		"git commit --trailer " ITEM_TRAILER
		":<id>  # for a revert or a backport, the item that landed; else 'git loop-new <id>' starts one");
}

/* The branch's item, if this branch has archived it and the default branch has not. */
static int find_archived_item(const char **out, struct new_commit *commit, const char *branch)
{
	const char *id, *there = NULL;
	struct ctx *ctx = commit->ctx;
	struct default_branch base;
	struct project *project;

	if (project_archived_item_of_branch(&id, ctx, &commit->project, branch) < 0)
		return -1;
	if (!id)
		return 0;
	if (default_branch_find(&base, ctx, commit->repo) < 0)
		return -1;
	if (base.oid && (project_at(&project, ctx, &commit->project, base.oid) < 0 ||
			 project_find_archived(&there, ctx, project, id) < 0))
		return -1;
	*out = there ? NULL : id;
	return 0;
}

static int find_items(struct new_commit *commit)
{
	const struct mentions mentions =
		project_mentions(commit->ctx, &commit->project, commit->message);
	struct ctx *ctx = commit->ctx;
	const char *branch = NULL, *id = NULL;

	if (follow_names(commit, &mentions) < 0)
		return -1;
	if (!commit->items.n && !mentions.opts_out &&
	    (repo_branch(&branch, ctx, commit->repo) < 0 ||
	     project_item_of_branch(&id, ctx, &commit->project, branch) < 0))
		return -1;
	if (!id && branch && find_archived_item(&id, commit, branch) < 0)
		return -1;
	if (!id && branch && commit->namesakes.n < 2)
		commit->namesakes = project_ids_like(ctx, &commit->project, path_base(branch));
	if (id && add_item(commit, id) < 0)
		return -1;
	if (id && commit->items.n)
		strings_add(ctx, &commit->trailers, ctx_format(ctx, ITEM_TRAILER ": %s", id));
	return !commit->items.n && commit->project.policy->require_item ? require_item(commit) : 0;
}

int new_commit_judge(struct reports *out, struct new_commit *commit)
{
	struct ctx *ctx = commit->ctx;

	if (open_trees(commit) < 0 ||
	    claims_changed_items(&commit->changed, ctx, &commit->project, &commit->parents) < 0)
		return -1;
	VEC_EACH (id, &commit->changed) {
		struct verdict verdict = { .node = "commit", .status = STATUS_BLOCK };
		struct item *item = NEW(ctx, struct item);
		struct report report;

		if (item_read(item, ctx, &commit->project, *id) < 0 ||
		    claims_introduced(&verdict.findings, item, &commit->parents) < 0)
			return -1;
		map_put(ctx, &commit->judged, *id, item);
		verdict.fails = verdict.findings.n;
		report = item->report;
		report.verdicts.n = report.verdicts.cap = 0;
		VEC_PUSH(ctx, &report.verdicts, verdict);
		claims_advise(&report.next, item, &verdict.findings);
		VEC_PUSH(ctx, out, report);
	}
	return 0;
}

static int add_phases(struct new_commit *commit)
{
	struct ctx *ctx = commit->ctx;

	VEC_EACH (id, &commit->items) {
		struct item own, *item = map_get(&commit->judged, *id);
		struct change change;

		if (!item) {
			item = &own;
			if (item_open(item, ctx, &commit->project, *id) < 0)
				return -1;
			item->position_only = true;
			if (item_judge(item) < 0)
				return -1;
		}
		if (lanes_have_required(&commit->project.policy->lanes) && item->files.entries.n &&
		    change_open(&change, item, NULL) < 0)
			return -1;
		if (item->files.entries.n && *item->report.phase)
			strings_add(ctx, &commit->trailers,
				    ctx_format(ctx, PHASE_TRAILER ": %s", item->report.phase));
	}
	return 0;
}

int new_commit_label(struct new_commit *commit)
{
	return find_items(commit) < 0 ? -1 : add_phases(commit);
}
