/* git loop-new */
#include "common/os/file.h"
#include "common/text/escape.h"
#include "graph/edit/session.h"
#include "graph/edit/template.h"

static const struct option options[] = {
	{ .name = "title", .arg = "<text>", .help = "what it is about, in a line" },
	{ .name = "bugfix", .help = "start from bugfix.md instead of requirements.md" },
	{ .name = "brainstorm", .help = "also start the optional artifacts before that" },
	{ 0 },
};

static int refuse_existing(struct session *session, const char *id)
{
	struct ctx *ctx = session->ctx;
	struct strings ids;

	if (project_items(&ids, NULL, ctx, &session->project) < 0)
		return -1;
	VEC_EACH (other, &ids) {
		if (!str_ieq(*other, id)) /* many file systems could not hold both */
			continue;
		ctx_set_error(ctx, true, "the work item '%s' exists already", *other);
		return with_hint(ctx, "git loop-check %s", *other);
	}
	return 0;
}

static int choose_artifacts(struct strings *out, struct item *item, const struct args *args)
{
	const struct graph *graph = item->graph;
	const char *names = graph->roles.requirements;
	const bool bugfix = args_get(args, "bugfix");
	struct strings choices;

	VEC_EACH (node, &graph->nodes) {
		if (node->produces.n && !node->optional) {
			names = names && strings_have(&node->produces, names) ? names
									      : node->produces.v[0];
			break;
		}
		if (node->optional && node->produces.n && args_get(args, "brainstorm"))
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
		ctx_set_error(item->ctx, true, "there is no template for %s", name);
		return with_hint(item->ctx, "'git loop-graph --check' lists what is missing");
	}
	ctx_set_error(item->ctx, true, "'%s' is in the work tree already; nothing was written",
		      path);
	return with_hint(item->ctx, "git add %s && git loop-advance %s",
			 shell_word(item->ctx, ctx_format(item->ctx, ":/%s", item->dir)), item->id);
}

static int run(struct ctx *ctx, const struct args *args)
{
	const char *id = args->operands.v[0], *title = args_get(args, "title");
	struct strings names = { 0 };
	struct session session;

	if (!id_is_valid(id))
		return id_fail(ctx, id);
	title = title && *template_title(ctx, title) ? template_title(ctx, title) : id;
	if (session_open(&session, ctx, args) < 0 || session_read(&session, true) < 0 ||
	    refuse_existing(&session, id) < 0)
		return -1;
	if (str_ieq(id, "none") ||
	    !project_is_item_name(&session.project, id)) /* "Loop-Item: none" names no item */
		return refuse(ctx, "the name '%s' is reserved; choose another id", id);
	if (item_open(&session.item, ctx, &session.project, id) < 0 ||
	    choose_artifacts(&names, &session.item, args) < 0)
		return -1;
	VEC_EACH (name, &names)
		if (scaffold(&session.item, *name, title) < 0)
			return -1;
	session_note(
		&session,
		"commit its code on a branch such as feat/%s, or with the trailer 'Loop-Item: %s'",
		id, id);
	if (item_judge(&session.item) < 0 || edit_update_log(&session.item, &session.who) < 0)
		return -1;
	return session_finish(&session);
}

const struct command new_command = {
	.name = "git loop-new",
	.summary = "Start a work item from the templates.",
	.usage = "<id> [<options>]",
	.options = { options, repo_options },
	.min_operands = 1,
	.max_operands = 1,
	.run = run,
};
