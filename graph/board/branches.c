#include "graph/board/branches.h"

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
	struct process git = git_command(
		ctx, repo, "for-each-ref",
		"--format=%(objectname) %(tree) %(committerdate:unix) %(refname) %(symref)",
		"refs/heads", "refs/remotes", NULL);
	struct map settings = { 0 };

	*out = (struct branches){ .ctx = ctx, .repo = repo };
	if (default_branch_find(&out->base, ctx, repo) < 0 || git_run(&git, ctx) < 0)
		return -1;
	for (struct span line; span_split(&line, &git.out, '\n');) {
		const struct strings words = strings_split(ctx, line, ' ');
		struct branch *branch = NEW(ctx, struct branch);

		if (words.n != 4)
			continue;
		*branch = (struct branch){ .name = strchr(words.v[3] + strlen("refs/"), '/') + 1,
					   .oid = words.v[0],
					   .time = strtoll(words.v[2], NULL, 10),
					   .is_local = str_after(words.v[3], "refs/heads/") };
		branch->own_name = !branch->is_local && strchr(branch->name, '/')
					   ? strchr(branch->name, '/') + 1
					   : branch->name;
		branch->is_default = str_eq(
			branch->is_local ? branch->name
					 : path_below(branch->name,
						      out->base.remote ? out->base.remote : "."),
			out->base.name);
		if (open_branch(out, &settings, branch, words.v[1]) < 0)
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

/*
 * `raw` is such as ":040000 040000 <old tree> <new tree> M". The newest commit that gives the
 * folder a version's tree is when that version came to be.
 */
static void date_version(struct branches *branches, struct span raw, const char *path, int64_t time,
			 size_t rank)
{
	struct branch_item *item = map_get(&branches->by_dir, path);
	const char *status = strrchr(raw.p, ' ');

	for (size_t i = 0; item && status && i < item->versions.n; i++) {
		struct version *version = &item->versions.v[i];
		const size_t len = strlen(version->tree);

		if (version->rank == SIZE_MAX && (size_t)(status - raw.p) > len &&
		    !memcmp(status - len, version->tree, len)) {
			version->time = time;
			version->rank = rank;
		}
	}
}

/* One commit of the log, while its files are read. */
struct folder_commit {
	const char *oid, *author;
	VEC(struct branch_item *) changed;
	bool decides;
};

static bool is_decision(const char *path)
{
	const char *name = path_base(path);

	return strstr(path, "/" RECORDS_DIR "/") && !strstr(name, "-run-") &&
	       !strstr(name, "-resubmit-") && !strstr(name, "-session-");
}

static void note_change(struct folder_commit *commit, struct branches *branches, struct span raw,
			const char *path)
{
	struct branch_item *item = map_get(&branches->by_dir, path);

	commit->decides |= is_decision(path);
	if (item)
		strings_add(branches->ctx, &item->commits, commit->oid);
	if (!item || span_starts(raw, "::"))
		return;
	if (span_starts(raw, ":000000"))
		addresses_add_once(branches->ctx, &item->authors, commit->author);
	VEC_PUSH(branches->ctx, &commit->changed, item);
}

static void credit_author(const struct folder_commit *commit, struct ctx *ctx)
{
	for (size_t i = 0; !commit->decides && i < commit->changed.n; i++)
		addresses_add_once(ctx, &commit->changed.v[i]->authors, commit->author);
}

int branches_date_items(struct branches *branches)
{
	struct ctx *ctx = branches->ctx;
	struct process git =
		git_command(ctx, branches->repo, "log", "-z", "--raw", "-t", "--root",
			    "--no-abbrev", "--no-renames", "--no-relative", "--no-color",
			    "--no-show-signature", "--no-follow", "--diff-merges=combined",
			    "--date-order", "--format=%H %ct %ae", "--branches", "--remotes", NULL);
	struct folder_commit commit = { .author = "" };
	int64_t time = 0;
	size_t rank = 0;

	git_add_paths(&git, ctx, &branches->spec_dirs);
	strings_add(ctx, &git.env, "GIT_FLUSH=0");
	if (branches->items.n && git_run(&git, ctx) < 0)
		return -1;
	for (struct span field, path, oid; span_split(&field, &git.out, '\0');) {
		field = span_skip(field, "\n");
		if (span_starts(field, ":") && span_split(&path, &git.out, '\0')) {
			date_version(branches, field, path.p, time, rank);
			note_change(&commit, branches, field, path.p);
		} else if (field.n) {
			credit_author(&commit, ctx);
			span_split(&oid, &field, ' ');
			commit = (struct folder_commit){
				.oid = span_dup(ctx, oid),
				.author = span_dup(ctx, span_trim(span_skip(field, "0123456789")))
			};
			time = strtoll(field.p, NULL, 10);
			rank++;
		}
	}
	credit_author(&commit, ctx);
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

static void add_names(struct branch *branch, struct ctx *ctx, const struct strings *names)
{
	VEC_EACH (name, names) {
		const struct strings ids = project_ids_like(ctx, branch->project, *name);

		VEC_EACH (id, &ids)
			map_add(ctx, &branch->names, *id);
	}
}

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
		add_names(branch, ctx, &each->mentions.trailers);
		add_names(branch, ctx, &each->mentions.scopes);
		VEC_EACH (parent, &each->commit->parents)
			strings_add(ctx, &pending, *parent);
	}
}

int branches_find_work(struct branches *branches)
{
	struct strings revisions = { 0 }, options = { 0 };
	struct ctx *ctx = branches->ctx;
	struct map parents = { 0 };
	struct commits commits;

	VEC_EACH (branch, &branches->all)
		if (!str_eq((*branch)->oid, branches->base.oid))
			strings_add(ctx, &revisions, (*branch)->oid);
	if (!branches->base.oid || !revisions.n || !branches->items.n)
		return 0;
	revisions_exclude(ctx, &revisions, branches->base.oid);
	strings_add_all(ctx, &options, "--diff-merges=off", "--no-patch", NULL);
	if (history_read(&commits, ctx, branches->repo, &revisions, &options) < 0)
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
