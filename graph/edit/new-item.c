#include "graph/edit/new-item.h"

#include "common/base/path.h"
#include "common/os/file.h"
#include "common/text/escape.h"
#include "common/text/secret.h"
#include "graph/edit/template.h"
#include "graph/edit/update-log.h"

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
	const char *names = graph->roles.requirements;
	const bool bugfix = wanted->bugfix;
	struct strings choices;

	VEC_EACH (node, &graph->nodes) {
		if (node->produces.n && !node->optional) {
			names = names && strings_have(&node->produces, names) ? names
									      : node->produces.v[0];
			break;
		}
		if (node->optional && node->produces.n && wanted->brainstorm)
			strings_add(item->ctx, out, node->produces.v[0]);
	}
	choices = strings_split(item->ctx, span_of(names ? names : ""), '|');
	if (choices.n <= bugfix)
		return refuse(item->ctx, "the graph '%s' has no artifact to start %s from",
			      graph->name, bugfix ? "a bug fix" : "an item");
	strings_add(item->ctx, out, choices.v[bugfix]);
	if (graph->roles.log)
		strings_add(item->ctx, out, graph->roles.log);
	return 0;
}

static int scaffold(struct item *item, const char *name, const char *title)
{
	const char *path = ctx_format(item->ctx, "%s/%s", item->dir, name);
	bool made;

	if (edit_scaffold(&made, item, name, title) < 0)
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

static void describe(struct session *session, const char *description)
{
	struct ctx *ctx = session->ctx;
	const char *masked = secret_mask(ctx, description);

	if (!str_eq(masked, description))
		session->listener->warn("a secret in the description is masked");
	item_files_put(&session->item.files, path_join(ctx, session->item.dir, DESCRIPTION_FILE),
		       span_of(ctx_format(ctx, DESCRIPTION_HEADING "\n%s\n", masked)));
}

int new_item_start(struct session *session, const struct new_item *wanted)
{
	struct ctx *ctx = session->ctx;
	const char *key, *id, *title = template_title(ctx, wanted->title ? wanted->title : "");
	struct strings names = { 0 };

	if (choose_key(&key, session, wanted->id) < 0 || make_room(session, key) < 0)
		return -1;
	id = project_id_meant(ctx, &session->project, key);
	if (!*title)
		title = path_base(id);
	if (item_open(&session->item, ctx, &session->project, id) < 0 ||
	    choose_artifacts(&names, &session->item, wanted) < 0)
		return -1;
	VEC_EACH (name, &names)
		if (scaffold(&session->item, *name, title) < 0)
			return -1;
	if (wanted->description)
		describe(session, wanted->description);
	session_note(
		session,
		"commit its code on a branch such as feat/%s, or with the trailer 'Loop-Item: %s'",
		id, id);
	if (item_judge(&session->item) < 0 ||
	    change_open(&session->change, &session->item, NULL) < 0 ||
	    log_update(&session->item, &session->who) < 0)
		return -1;
	return 0;
}
