#include "graph/edit/new-item.h"

#include "common/base/path.h"
#include "common/os/file.h"
#include "common/text/escape.h"
#include "common/text/secret.h"
#include "graph/edit/selection.h"
#include "graph/edit/template.h"
#include "graph/edit/update-log.h"
#include "graph/judge/quick.h"

/* "<root>/<id>" says where the item goes. Without that, the current folder does. */
static int choose_key(const char **out, struct session *session, const char *typed)
{
	const struct roots *roots = &session->project.roots;
	const struct span first = { typed, strcspn(typed, "/") };
	const struct root *root = typed[first.n] ? roots_named(roots, first) : NULL;
	const char *folder = root ? typed + first.n + 1 : typed;
	struct ctx *ctx = session->ctx;
	struct entry group = { 0 };

	if (!root)
		root = roots_around(roots, session->repo->prefix);
	if (!root) {
		ctx_set_error(ctx, FAILURE_TROUBLE,
			      "this folder does not say which root is meant: %s",
			      roots_names(ctx, roots));
		return with_hint(ctx, "git loop-new %s/%s  # or run it in that project's folder",
				 roots->v[0].name, path_base(typed));
	}
	*out = root_item_key(ctx, root, folder);
	if (folder == typed && typed[first.n] && root->name &&
	    snapshot_find(&group, ctx, session->project.snapshot,
			  path_join(ctx, root->spec_dir, span_dup(ctx, first))) < 0)
		return -1;
	/* A mistyped root must not become a new group. */
	if (strchr(folder, '/') &&
	    (!root->graph->has_groups || (folder == typed && root->name && !group.mode)))
		return root->name ? fail(ctx, "there is no root '%.*s'; use one of %s",
					 SPAN_ARG(first), roots_names(ctx, roots))
				  : id_fail(ctx, typed);
	/* "Loop-Item: none" names no item. */
	if (str_ieq(path_base(folder), "none") || !root_allows_folder(root, folder))
		return refuse(ctx, "the name '%s' is reserved; choose another id", folder);
	return 0;
}

/* Gives the new item its id, unless its folder is, holds or lies in another item's. */
static int make_room(struct session *session, const char *key)
{
	struct project *project = &session->project;
	struct ctx *ctx = session->ctx;
	struct item_ids *ids = NEW(ctx, struct item_ids);
	struct strings keys;

	if (project_keys(&keys, NULL, ctx, project) < 0)
		return -1;
	VEC_EACH (other, &keys) {
		/* Many file systems could not hold two that differ only in case. */
		if (!str_ieq(*other, key) && !path_below(*other, key) && !path_below(key, *other))
			continue;
		ctx_set_error(ctx, FAILURE_REFUSED, "the work item '%s' exists already", *other);
		return with_hint(ctx, "git loop-check %s", *other);
	}
	if (project->ids) {
		strings_add(ctx, &keys, key);
		item_ids_add(ids, ctx, &keys);
		project->ids = ids;
	}
	return 0;
}

static int choose_artifacts(struct strings *out, struct item *item, const struct new_item *wanted)
{
	const struct graph *graph = item->graph;
	const char *first = graph_first_artifact(graph);
	const struct strings choices = strings_split(item->ctx, span_of(first ? first : ""), '|');

	for (const struct node *node = graph->nodes.v;
	     wanted->brainstorm && node->next != NO_NODE && (node->optional || !node->produces.n);
	     node++)
		if (node->produces.n)
			strings_add(item->ctx, out, node->produces.v[0]);
	if (choices.n <= wanted->bugfix)
		return refuse(item->ctx, "the graph '%s' has no document to start %s from",
			      graph->name, wanted->bugfix ? "a bug fix" : "an item");
	strings_add(item->ctx, out, choices.v[wanted->bugfix]);
	if (graph->roles.log)
		strings_add(item->ctx, out, graph->roles.log);
	return 0;
}

static int scaffold(struct item *item, const char *name, const char *title, const char *why)
{
	const char *path = ctx_format(item->ctx, "%s/%s", item->dir, name);
	bool made;

	if (edit_scaffold(&made, item, name, title, why) < 0)
		return -1;
	if (made)
		return 0;
	if (!file_exists(snapshot_disk_path(item->ctx, item->project->snapshot, path))) {
		ctx_set_error(item->ctx, FAILURE_REFUSED, "there is no template for %s", name);
		return with_hint(item->ctx, "'git loop-graph --check' lists what is missing");
	}
	ctx_set_error(item->ctx, FAILURE_REFUSED,
		      "'%s' is in the work tree already; nothing was written", path);
	return with_hint(item->ctx, "git add %s && git loop-advance %s",
			 shell_word(item->ctx, ctx_format(item->ctx, ":/%s", item->dir)), item->id);
}

static int propose(struct session *session, const struct new_item *wanted)
{
	struct item *item = &session->item;
	const struct node *first = item->graph->nodes.v;
	struct record record = { .kind = RECORD_PROPOSAL, .node = first->id };

	if (!wanted->skips.n && !wanted->opt_ins.n && !wanted->all)
		return 0;
	if (first->gate != GATE_SELECTION)
		return refuse(item->ctx, "the graph '%s' has no phases to choose, so propose none",
			      item->graph->name);
	VEC_EACH (name, &wanted->opt_ins)
		if (selection_opt_in(&record, item, *name) < 0)
			return -1;
	VEC_EACH (name, &wanted->skips)
		if (selection_skip(&record, item, *name) < 0)
			return -1;
	return edit_record(item, &session->who, &record);
}

static int refuse_quick(const struct item *item)
{
	const char *why = quick_obstacle(item);

	if (!why)
		return 0;
	ctx_set_error(item->ctx, FAILURE_REFUSED,
		      "'%s' cannot be a one-file item, since %s [quick-refused]", item->id, why);
	return with_hint(item->ctx, "git loop-new %s", item->id);
}

int new_item_start(struct session *session, const struct new_item *wanted)
{
	struct item *item = &session->item;
	struct ctx *ctx = session->ctx;
	const char *key, *id, *branch,
		*title = template_title(ctx, wanted->title ? wanted->title : "");
	const char *description =
		wanted->description ? secret_mask(ctx, wanted->description) : NULL;
	struct strings names = { 0 };

	if (choose_key(&key, session, wanted->id) < 0 || make_room(session, key) < 0)
		return -1;
	id = project_id_meant(ctx, &session->project, key);
	if (item_open(item, ctx, &session->project, id) < 0 ||
	    (wanted->quick && refuse_quick(item) < 0))
		return -1;
	item->graph = wanted->quick ? quick_graph : item->graph;
	if (choose_artifacts(&names, item, wanted) < 0)
		return -1;
	VEC_EACH (name, &names)
		if (scaffold(item, *name, *title ? title : path_base(id), description) < 0)
			return -1;
	if (description && !str_eq(description, wanted->description))
		session->listener->warn("a secret in the description is masked");
	if (description && !wanted->quick)
		item_files_put(&item->files, path_join(ctx, item->dir, DESCRIPTION_FILE),
			       span_of(ctx_format(ctx, DESCRIPTION_HEADING "\n%s\n", description)));
	if (repo_branch(&branch, ctx, session->repo) < 0)
		return -1;
	if (!branch || !str_eq(path_base(branch), path_base(id)))
		session_note(
			session,
			"commit its code on a branch such as feat/%s, or with the trailer 'Loop-Item: %s'",
			id, id);
	if (item_judge(item) < 0 || change_open(&session->change, item, NULL) < 0 ||
	    (wanted->quick && refuse_quick(item) < 0) || propose(session, wanted) < 0)
		return -1;
	return log_update(item, &session->who);
}
