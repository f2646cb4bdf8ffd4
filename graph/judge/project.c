#include "graph/judge/project.h"

#include <glob.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/branches.h"
#include "common/os/file.h"
#include "common/text/escape.h"

#define DATE_LENGTH strlen("2026-01-31-")

static int load_graph(struct project *project, struct ctx *ctx)
{
	const char *name = project->policy->graph;
	struct strings shipped = { 0 };
	struct graph *graph;
	struct span text;

	for (const struct graph *const *each = shipped_graphs; *each; each++) {
		project->graph = *each;
		if (!name || str_eq(name, (*each)->name))
			return 0;
		strings_add(ctx, &shipped, (*each)->name);
	}
	if (snapshot_read_settings(&text, ctx, project->snapshot, name) < 0)
		return -1;
	if (!text.p)
		return fail(ctx,
			    "%s:%u: the graph '%s' is not a shipped one (%s), nor a file in %s",
			    POLICY_PATH, (unsigned)policy_line(project->policy, "graph"), name,
			    strings_join(ctx, &shipped, ", "), project->snapshot->name);
	project->graph_path = name;
	project->graph = graph = NEW(ctx, struct graph);
	return graph_compile(graph, ctx, name, text);
}

/* Most repositories keep the default folder, and then one question to git lists all we need. */
static int expect_usual_paths(struct ctx *ctx, struct snapshot *snapshot, const struct strings *ids)
{
	struct strings paths = { 0 };

	strings_add(ctx, &paths, SETTINGS_DIR);
	if (!ids || !ids->n)
		strings_add(ctx, &paths, DEFAULT_SPEC_DIR);
	for (size_t i = 0; ids && i < ids->n; i++)
		if (id_is_valid(ids->v[i]))
			strings_add(ctx, &paths, path_join(ctx, DEFAULT_SPEC_DIR, ids->v[i]));
	return snapshot_expect(ctx, snapshot, &paths);
}

static int find_node(int32_t *out, struct ctx *ctx, const struct graph *graph, const char *id,
		     const char *key, uint32_t line)
{
	if (graph_node_named(out, ctx, graph, id) == 0)
		return 0;
	return fail(ctx, "%s:%u: '%s' has an %s", POLICY_PATH, (unsigned)line, key, ctx->error);
}

/* The nodes that the policy names must be in its graph. */
static int check_named_nodes(const struct project *project, struct ctx *ctx)
{
	const struct policy *policy = project->policy;
	const struct graph *graph = project->graph;
	int32_t index;

	VEC_EACH (id, &policy->require)
		if (find_node(&index, ctx, graph, *id, "require", policy_line(policy, "require")) <
		    0)
			return -1;
	VEC_EACH (gate, &policy->gates) {
		if (find_node(&index, ctx, graph, gate->node, "gates", gate->line) < 0)
			return -1;
		if (graph->nodes.v[index].gate != GATE_REVIEW)
			return fail(
				ctx,
				"%s:%u: 'gates' has '%s', which is no node that a person approves",
				POLICY_PATH, (unsigned)gate->line, gate->node);
	}
	VEC_EACH (lane, &policy->lanes) {
		VEC_EACH (id, &lane->require)
			if (find_node(&index, ctx, graph, *id, "require", lane->line) < 0)
				return -1;
		if (lane->quorum.approvals && graph_final_gate(graph) == NO_NODE)
			return fail(
				ctx,
				"%s:%u: the lane '%s' asks for approvals, and the graph has no final gate",
				POLICY_PATH, (unsigned)lane->line, lane->name);
	}
	return 0;
}

int project_open(struct project *out, struct ctx *ctx, struct snapshot *snapshot,
		 const struct strings *ids)
{
	struct policy *policy = NEW(ctx, struct policy);

	*out = (struct project){ .snapshot = snapshot, .policy = policy };
	if (expect_usual_paths(ctx, snapshot, ids) < 0 || policy_load(policy, ctx, snapshot) < 0 ||
	    load_graph(out, ctx) < 0)
		return -1;
	out->spec_dir = policy->spec_dir ? policy->spec_dir : out->graph->spec_dir;
	return check_named_nodes(out, ctx);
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

int project_open_rev(struct project *out, struct ctx *ctx, struct repo *repo, const char *rev)
{
	struct snapshot *snapshot = NEW(ctx, struct snapshot);

	if (snapshot_of_rev(snapshot, ctx, repo, rev) < 0)
		return -1;
	snapshot->name = ctx_format(ctx, "%.7s", rev);
	return project_open(out, ctx, snapshot, NULL);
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

int project_follow_adoption(struct project *project, struct ctx *ctx,
			    const struct project *adopting)
{
	struct entry specs;

	if (snapshot_find(&specs, ctx, project->snapshot, project->spec_dir) < 0)
		return -1;
	if (!project->policy->present && !specs.mode) {
		project->graph = adopting->graph;
		project->graph_path = adopting->graph_path;
		project->spec_dir = adopting->spec_dir;
	}
	return 0;
}

bool project_is_setting(const struct project *project, const char *path)
{
	return path_below(path, SETTINGS_DIR) || str_eq(path, SETTINGS_DIR) ||
	       str_eq(path, project->graph_path);
}

bool project_is_code(const struct project *project, const char *path)
{
	VEC_EACH (glob, &project->policy->exempt)
		if (path_is_selected(*glob, path))
			return false;
	VEC_EACH (glob, &project->graph->exempt)
		if (path_is_selected(*glob, path))
			return false;
	return !path_below(path, project->spec_dir) && !project_is_setting(project, path);
}

bool project_is_item_name(const struct project *project, const char *name)
{
	return id_is_valid(name) && !str_eq(name, project->graph->archive);
}

const char *project_item_dir(struct ctx *ctx, const struct project *project, const char *id)
{
	return project->archived ? project->archived : path_join(ctx, project->spec_dir, id);
}

const char *project_item_of(struct ctx *ctx, const struct project *project, const char *path)
{
	const char *rest = path_below(path, project->spec_dir), *id;

	if (!rest || !strchr(rest, '/'))
		return NULL;
	id = ctx_strndup(ctx, rest, strcspn(rest, "/"));
	return project_is_item_name(project, id) ? id : NULL;
}

int project_items(struct strings *out, struct strings *misnamed, struct ctx *ctx,
		  const struct project *project)
{
	struct strings folders;

	*out = (struct strings){ 0 };
	if (snapshot_folders(&folders, ctx, project->snapshot, project->spec_dir) < 0)
		return -1;
	VEC_EACH (name, &folders) {
		if (project_is_item_name(project, *name))
			strings_add(ctx, out, *name);
		else if (misnamed && !id_is_valid(*name) && !is_one_of(**name, "._"))
			strings_add(ctx, misnamed, *name);
	}
	return 0;
}

/* The id in "<id>" or "2026-01-31-<id>". */
static const char *without_date(const char *folder)
{
	return strspn(folder, "0123456789-") >= DATE_LENGTH ? folder + DATE_LENGTH : folder;
}

int project_find_archived(const char **out, struct ctx *ctx, const struct project *project,
			  const char *id)
{
	struct strings folders;
	const char *dir;

	*out = NULL;
	if (!project->graph->archive)
		return 0;
	dir = path_join(ctx, project->spec_dir, project->graph->archive);
	if (snapshot_folders(&folders, ctx, project->snapshot, dir) < 0)
		return -1;
	VEC_EACH (name, &folders)
		if (str_eq(without_date(*name), id) || str_eq(*name, id))
			*out = path_join(ctx, dir, *name);
	return 0;
}

const char *project_archived_item_of(struct ctx *ctx, const struct project *project,
				     const char *path)
{
	const char *rest = path_below(path, project->spec_dir), *id;

	rest = rest && project->graph->archive ? path_below(rest, project->graph->archive) : NULL;
	if (!rest || !strchr(rest, '/'))
		return NULL;
	id = without_date(ctx_strndup(ctx, rest, strcspn(rest, "/")));
	return project_is_item_name(project, id) ? id : NULL;
}

int project_locate_item(const struct project **out, struct ctx *ctx, const struct project *project,
			const char *id)
{
	struct project *with_archive;
	const char *archived;
	bool present;

	*out = project;
	if (project_has_item(&present, ctx, project, id) < 0)
		return -1;
	if (present)
		return 0;
	*out = NULL;
	if (project_find_archived(&archived, ctx, project, id) < 0)
		return -1;
	if (!archived)
		return 0;
	*out = with_archive = memcpy(NEW(ctx, struct project), project, sizeof(*project));
	with_archive->archived = archived;
	return 0;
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

const struct graph *project_detect(struct ctx *ctx, const struct repo *repo)
{
	struct buf top = BUF(ctx);

	if (!repo->work_tree)
		return NULL;
	for (const char *c = repo->work_tree; *c; c++)
		buf_printf(&top, "%s%c", is_one_of(*c, "*?[\\") ? "\\" : "", *c);
	for (const struct graph *const *graph = shipped_graphs; *graph; graph++) {
		const char *pattern;
		glob_t found;

		if (!(*graph)->detect)
			continue;
		pattern = ctx_format(ctx, "%s/%s/%s", buf_text(&top), (*graph)->spec_dir,
				     (*graph)->detect);
		if (glob(pattern, GLOB_NOSORT, NULL, &found))
			continue;
		globfree(&found);
		return *graph;
	}
	return NULL;
}

int project_has_item(bool *out, struct ctx *ctx, const struct project *project, const char *id)
{
	struct entry entry = { 0 };

	if (project_is_item_name(project, id) &&
	    snapshot_find(&entry, ctx, project->snapshot, project_item_dir(ctx, project, id)) < 0)
		return -1;
	*out = entry.mode == MODE_TREE;
	return 0;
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
	const struct graph *preset =
		project->policy->present ? NULL : project_detect(ctx, project->snapshot->repo);

	ctx_set_error(ctx, FAILURE_TROUBLE, "no spec folder '%s' with a work item in %s",
		      project->spec_dir, project->snapshot->name);
	if (preset)
		ctx_set_hint(ctx, "these look like %s specs; run: git loop-init", preset->name);
	else if (!hint_if_unstaged(ctx, project, project->spec_dir))
		ctx_set_hint(
			ctx,
			"start one with 'git loop-new <id>'; if the specs are elsewhere, set 'specDir' in " POLICY_PATH);
	return -1;
}

/* The other reason: it is on a branch that is not checked out. */
static bool hint_if_elsewhere(struct ctx *ctx, const struct project *project, const char *id)
{
	struct ctx scratch = { 0 }; /* so that no failure here replaces the one that is set */
	struct strings refs = { 0 }, names = { 0 };
	const char *local;

	if (branches_having(&refs, &scratch, project->snapshot->repo,
			    project_item_dir(ctx, project, id)) < 0)
		refs.n = 0;
	VEC_EACH (ref, &refs)
		strings_add(ctx, &names, ctx_strdup(ctx, strchr(*ref + strlen("refs/"), '/') + 1));
	if (names.n) {
		local = str_after(refs.v[0], "refs/heads/") ? names.v[0]
							    : strchr(names.v[0], '/') + 1;
		ctx_set_hint(
			ctx,
			"it is on %s\ngit switch %s  # or, to review it from here: git loop-review %s --remote",
			strings_sample(ctx, &names), shell_word(ctx, local), id);
	}
	ctx_release(&scratch);
	return names.n;
}

int project_item_named(const char **out, struct ctx *ctx, const struct project *project,
		       const char *typed)
{
	const char *path = repo_typed_path(ctx, project->snapshot->repo, typed);
	const char *id = project_item_of(ctx, project, ctx_format(ctx, "%s/", path));
	struct strings ids;
	bool exists;

	if (!id) /* as git prints paths, from the top */
		id = project_item_of(ctx, project, ctx_format(ctx, "%s/", typed));
	*out = id && !id_is_valid(typed) ? id : typed;
	if (!id_is_valid(*out))
		return id_fail(ctx, typed);
	if (project_has_item(&exists, ctx, project, *out) < 0)
		return -1;
	if (exists)
		return 0;
	if (project_items(&ids, NULL, ctx, project) < 0)
		return -1;
	ctx_set_error(ctx, FAILURE_TROUBLE, "no work item '%s' under '%s' in %s%s", *out,
		      project->spec_dir, project->snapshot->name, did_you_mean(ctx, *out, &ids));
	if (!hint_if_unstaged(ctx, project, project_item_dir(ctx, project, *out)) &&
	    !hint_if_elsewhere(ctx, project, *out))
		ctx_set_hint(
			ctx,
			"no branch here has it either; 'git fetch && git loop-board' lists what there is");
	return -1;
}

/* Where `id` stands in `branch` between separators, or NULL. */
static const char *find_part(const char *branch, const char *id)
{
	for (const char *at = branch; (at = strstr(at, id)); at++)
		if ((at == branch || is_one_of(at[-1], "/-_")) && strchr("/-_", at[strlen(id)]))
			return at;
	return NULL;
}

int project_item_of_branch(const char **out, struct ctx *ctx, const struct project *project,
			   const char *branch)
{
	struct strings ids, found = { 0 };

	*out = NULL;
	if (!branch)
		return 0;
	if (project_items(&ids, NULL, ctx, project) < 0)
		return -1;
	VEC_EACH (id, &ids) {
		if (!find_part(branch, *id))
			continue;
		strings_add(ctx, &found, *id);
		if (!*out || strlen(*id) > strlen(*out))
			*out = *id;
	}
	/* "login" inside "login-form" is no rival; a second id elsewhere in the name is. */
	VEC_EACH (id, &found)
		if (*out && !find_part(*out, *id))
			*out = NULL;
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

struct project *project_through(struct ctx *ctx, struct repo *repo, const struct project *project)
{
	struct project *copy = memcpy(NEW(ctx, struct project), project, sizeof(*project));

	copy->snapshot = NEW(ctx, struct snapshot);
	snapshot_of_tree(copy->snapshot, ctx, repo, project->snapshot->tree,
			 project->snapshot->name);
	return copy;
}
