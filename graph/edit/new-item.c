#include "graph/edit/new-item.h"

#include "common/os/file.h"
#include "common/text/escape.h"
#include "graph/edit/template.h"
#include "graph/edit/update-log.h"

static int refuse_existing(struct session *session, const char *id)
{
	struct ctx *ctx = session->ctx;
	struct strings ids;

	if (project_items(&ids, NULL, ctx, &session->project) < 0)
		return -1;
	VEC_EACH (other, &ids) {
		if (!str_ieq(*other, id)) /* many file systems could not hold both */
			continue;
		ctx_set_error(ctx, FAILURE_REFUSED, "the work item '%s' exists already", *other);
		return with_hint(ctx, "git loop-check %s", *other);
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

int new_item_start(struct session *session, const struct new_item *wanted)
{
	struct ctx *ctx = session->ctx;
	const char *id = wanted->id,
		   *title = template_title(ctx, wanted->title ? wanted->title : "");
	struct strings names = { 0 };

	if (!*title)
		title = id;
	if (refuse_existing(session, id) < 0)
		return -1;
	if (str_ieq(id, "none") ||
	    !project_is_item_name(&session->project, id)) /* "Loop-Item: none" names no item */
		return refuse(ctx, "the name '%s' is reserved; choose another id", id);
	if (item_open(&session->item, ctx, &session->project, id) < 0 ||
	    choose_artifacts(&names, &session->item, wanted) < 0)
		return -1;
	VEC_EACH (name, &names)
		if (scaffold(&session->item, *name, title) < 0)
			return -1;
	session_note(
		session,
		"commit its code on a branch such as feat/%s, or with the trailer 'Loop-Item: %s'",
		id, id);
	if (item_judge(&session->item) < 0 ||
	    outlook_open(&session->outlook, &session->item, NULL) < 0 ||
	    log_update(&session->item, &session->who) < 0)
		return -1;
	return 0;
}
