#include "graph/change/branches.h"

#include <stdlib.h>

#include "common/base/path.h"
#include "common/git/branches.h"
#include "common/git/history.h"
#include "common/record/record.h"
#include "common/spec/message.h"
#include "common/text/address.h"

/* The default branch, then one named after the item, then a local one. */
static unsigned preference(const struct branch *branch, const char *id)
{
	return 4u * branch->is_default + 2u * (strstr(branch->name, id) != NULL) + branch->is_local;
}

static void add_version(struct branches *branches, struct branch_item *item,
			const struct branch *branch, const struct entry *folder)
{
	const char *name = path_base(item->key);

	map_put(branches->ctx, &branches->by_dir, folder->path, item);
	VEC_EACH (version, &item->versions) {
		if (!str_eq(version->tree, folder->oid))
			continue;
		VEC_PUSH(branches->ctx, &version->branches, branch);
		if (preference(branch, name) > preference(version->branch, name))
			version->branch = branch;
		return;
	}
	VEC_PUSH(branches->ctx, &item->versions,
		 (struct version){ .tree = folder->oid,
				   .branch = branch,
				   .time = branch->time,
				   .rank = SIZE_MAX });
	VEC_PUSH(branches->ctx, &item->versions.v[item->versions.n - 1].branches, branch);
}

static bool is_all_in_settings(const struct project *project)
{
	VEC_EACH (root, &project->roots)
		if (root->graph_path && !path_below(root->graph_path, SETTINGS_DIR))
			return false;
	return true;
}

/* Each branch is judged by its own settings, which few change, so each is read once. */
static int open_branch(struct branches *branches, struct map *settings, struct branch *branch,
		       const char *tree)
{
	struct snapshot *snapshot = NEW(branches->ctx, struct snapshot);
	struct ctx *ctx = branches->ctx;
	const struct project *known;
	struct entry dir;

	snapshot_of_tree(snapshot, ctx, branches->repo, tree,
			 ctx_format(ctx, "'%s'", branch->name));
	if (snapshot_find(&dir, ctx, snapshot, SETTINGS_DIR) < 0)
		return -1;
	known = dir.oid ? map_get(settings, dir.oid) : NULL;
	branch->project = NEW(ctx, struct project);
	if (known) {
		*branch->project = *known;
	} else if (project_open(branch->project, ctx, snapshot, NULL) < 0) {
		strings_add(ctx, &branches->warnings,
			    ctx_format(ctx, "the branch '%s' is left out: %s", branch->name,
				       ctx->error));
		branch->project = NULL;
		return 0;
	} else if (dir.oid && is_all_in_settings(branch->project)) {
		map_put(ctx, settings, dir.oid, branch->project);
	}
	branch->project->snapshot = snapshot;
	return 0;
}

static void open_staged(struct branches *branches)
{
	struct snapshot *snapshot = NEW(branches->ctx, struct snapshot);
	struct project *project = NEW(branches->ctx, struct project);

	if (snapshot_of_usual(snapshot, branches->ctx, branches->repo) == 0 &&
	    project_open(project, branches->ctx, snapshot, NULL) == 0)
		branches->staged = project;
}

/* A branch that is older than the policy, or than its `roots`, has the same items as the others. */
static int share_layout(struct branches *branches)
{
	const struct project *adopting = branches->default_project;
	struct roots named = { 0 };

	if (!adopting || !adopting->policy->present)
		adopting = branches->staged && branches->staged->policy->present ? branches->staged
										 : NULL;
	VEC_EACH (branch, &branches->all) {
		const struct project *own = (*branch)->project;

		if (own->policy->roots.n && (!named.n || own == branches->default_project))
			named = own->roots;
	}
	VEC_EACH (branch, &branches->all) {
		struct project *own = (*branch)->project;

		if (adopting && project_follow_adoption(own, branches->ctx, adopting) < 0)
			return -1;
		if (adopting && !own->policy->present && own->roots.v == adopting->roots.v)
			own->policy = adopting->policy;
		if (!own->roots.v[0].name && roots_at(&named, own->roots.v[0].spec_dir))
			own->roots = named;
	}
	return 0;
}

static int read_branch(struct branches *branches, struct map *by_key, const struct branch *branch)
{
	struct project *project = branch->project;
	struct ctx *ctx = branches->ctx;
	struct strings keys;

	project->ids = NULL; /* until all branches have been read, only keys are used */
	if (project_keys(&keys, NULL, ctx, project) < 0)
		return -1;
	VEC_EACH (root, &project->roots)
		strings_add_once(ctx, &branches->spec_dirs, root->spec_dir);
	VEC_EACH (key, &keys) {
		struct branch_item *item = map_get(by_key, *key);
		struct entry folder;

		if (!item) {
			item = NEW(ctx, struct branch_item);
			item->key = *key;
			map_put(ctx, by_key, *key, item);
			VEC_PUSH(ctx, &branches->items, item);
		}
		if (snapshot_find(&folder, ctx, project->snapshot,
				  project_item_dir(ctx, project, *key)) < 0)
			return -1;
		add_version(branches, item, branch, &folder);
	}
	return 0;
}

/* An id is bare only if no branch has a namesake. */
static int read_items(struct branches *branches)
{
	struct item_ids *ids = NEW(branches->ctx, struct item_ids);
	struct ctx *ctx = branches->ctx;
	struct strings keys = { 0 };
	struct map by_key = { 0 };

	VEC_EACH (branch, &branches->all)
		if (read_branch(branches, &by_key, *branch) < 0)
			return -1;
	VEC_EACH (item, &branches->items)
		strings_add(ctx, &keys, (*item)->key);
	item_ids_add(ids, ctx, &keys);
	VEC_EACH (branch, &branches->all)
		(*branch)->project->ids = ids;
	VEC_EACH (item, &branches->items) {
		(*item)->id = map_get(&ids->id_by_key, (*item)->key);
		map_put(ctx, &branches->by_id, (*item)->id, *item);
	}
	return 0;
}

static int compare_items(const void *a, const void *b)
{
	return strcmp((*(struct branch_item *const *)a)->id, (*(struct branch_item *const *)b)->id);
}

int branches_read(struct branches *out, struct ctx *ctx, struct repo *repo)
{
	struct map settings = { 0 };
	struct refs refs;

	*out = (struct branches){ .ctx = ctx, .repo = repo };
	if (default_branch_find(&out->base, ctx, repo) < 0 ||
	    branch_refs_list(&refs, ctx, repo) < 0)
		return -1;
	VEC_EACH (ref, &refs) {
		struct branch *branch = NEW(ctx, struct branch);
		struct commit tip;

		if (commit_read(&tip, ctx, repo, ref->oid) < 0 || !tip.tree)
			continue;
		*branch = (struct branch){ .name = strchr(ref->name + strlen("refs/"), '/') + 1,
					   .oid = ref->oid,
					   .time = tip.committed_at,
					   .is_local = str_after(ref->name, "refs/heads/") };
		branch->own_name = !branch->is_local && strchr(branch->name, '/')
					   ? strchr(branch->name, '/') + 1
					   : branch->name;
		branch->is_default = str_eq(
			branch->is_local ? branch->name
					 : path_below(branch->name,
						      out->base.remote ? out->base.remote : "."),
			out->base.name);
		if (open_branch(out, &settings, branch, tip.tree) < 0)
			return -1;
		if (branch->project)
			VEC_PUSH(ctx, &out->all, branch);
		if (branch->project && str_eq(branch->oid, out->base.oid))
			out->default_project = branch->project;
	}
	open_staged(out);
	if (share_layout(out) < 0 || read_items(out) < 0)
		return -1;
	VEC_SORT(&out->items, compare_items);
	return 0;
}

static bool is_decision(const char *path)
{
	const char *name = path_base(path);

	return strstr(path, "/" RECORDS_DIR "/") && !strstr(name, "-run-") &&
	       !strstr(name, "-resubmit-") && !strstr(name, "-session-");
}

/* The newest commit that gives the folder a version's tree is when that version came to be. */
static void note_commit(struct branches *branches, const struct commit *commit, size_t rank)
{
	bool decides = false;

	VEC_EACH (change, &commit->changes)
		decides |= is_decision(change->path);
	VEC_EACH (change, &commit->changes) {
		struct branch_item *item = map_get(&branches->by_dir, change->path);

		if (!item)
			continue;
		VEC_EACH (version, &item->versions) {
			if (version->rank == SIZE_MAX && str_eq(version->tree, change->after.oid)) {
				version->time = commit->committed_at;
				version->rank = rank;
			}
		}
		strings_add(branches->ctx, &item->commits, commit->oid);
		if (!commit_is_merge(commit) && (!decides || !change->before.mode))
			addresses_add_once(branches->ctx, &item->authors, commit->author);
	}
}

int branches_date_items(struct branches *branches)
{
	struct history_query query = { .paths = branches->spec_dirs, .by_folders = true };
	struct commits commits = { 0 };

	VEC_EACH (branch, &branches->all)
		strings_add(branches->ctx, &query.tips, (*branch)->oid);
	if (branches->items.n && history_read(&commits, branches->ctx, branches->repo, &query) < 0)
		return -1;
	for (size_t rank = 0; rank < commits.n; rank++)
		note_commit(branches, &commits.v[commits.n - 1 - rank], rank);
	VEC_EACH (item, &branches->items)
		VEC_EACH (version, &(*item)->versions)
			if (!(*item)->newest || version->rank < (*item)->newest->rank)
				(*item)->newest = version;
	return 0;
}

struct unmerged_commit {
	const struct commit *commit;
	struct mentions mentions;
	const struct branch *reached_from; /* the last branch whose walk came by */
};

static void collect_names(struct branch *branch, struct ctx *ctx, const struct map *unmerged)
{
	struct strings pending = { 0 };

	strings_add(ctx, &pending, branch->oid);
	while (pending.n) {
		struct unmerged_commit *each = map_get(unmerged, pending.v[--pending.n]);

		if (!each || each->reached_from == branch)
			continue;
		each->reached_from = branch;
		branch->is_unmerged = true;
		VEC_EACH (name, &each->mentions.names) {
			const struct strings ids = project_ids_like(ctx, branch->project, *name);

			VEC_EACH (id, &ids)
				map_add(ctx, &branch->names, *id);
		}
		VEC_EACH (parent, &each->commit->parents)
			strings_add(ctx, &pending, *parent);
	}
}

int branches_find_work(struct branches *branches)
{
	struct history_query query = { .stops = STRINGS(branches->base.oid),
				       .without_changes = true };
	struct ctx *ctx = branches->ctx;
	struct map parents = { 0 };
	struct commits commits;

	VEC_EACH (branch, &branches->all)
		strings_add(ctx, &query.tips, (*branch)->oid);
	if (!branches->base.oid || !branches->items.n)
		return 0;
	if (history_read(&commits, ctx, branches->repo, &query) < 0)
		return -1;
	VEC_EACH (commit, &commits) {
		struct unmerged_commit *each = NEW(ctx, struct unmerged_commit);

		*each = (struct unmerged_commit){ .commit = commit,
						  .mentions =
							  message_mentions(ctx, commit->message) };
		map_put(ctx, &branches->unmerged, commit->oid, each);
		VEC_EACH (parent, &commit->parents)
			map_add(ctx, &parents, *parent);
	}
	VEC_EACH (branch, &branches->all) {
		collect_names(*branch, ctx, &branches->unmerged);
		(*branch)->is_carried_on = map_get(&parents, (*branch)->oid);
	}
	return 0;
}
