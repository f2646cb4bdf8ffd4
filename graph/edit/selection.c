#include "graph/edit/selection.h"

#include <jansson.h>

#include "common/base/limits.h"
#include "common/base/path.h"

static int refuse_unknown(struct item *item, const char *name)
{
	struct strings names = { 0 };

	VEC_EACH (node, &item->graph->nodes)
		strings_add(item->ctx, &names, node->id);
	VEC_EACH (set, &item->graph->skip_sets)
		strings_add(item->ctx, &names, set->name);
	ctx_set_error(item->ctx, FAILURE_REFUSED, "unknown phase '%s'%s", name,
		      did_you_mean(item->ctx, name, &names));
	return with_hint(item->ctx, "'git loop-graph' lists the phases and skip sets");
}

int selection_expand(struct strings *out, struct item *item, const char *name)
{
	struct ctx *ctx = item->ctx;

	*out = (struct strings){ 0 };
	strings_add(ctx, out, name);
	VEC_EACH (set, &item->graph->skip_sets)
		if (str_eq(set->name, name))
			*out = set->nodes;
	VEC_EACH (id, out) {
		const int32_t index = graph_find(item->graph, *id);

		if (index == NO_NODE)
			return refuse_unknown(item, name);
		if (item->graph->nodes.v[index].skippable &&
		    !item_requires(item, &item->graph->nodes.v[index]))
			continue;
		ctx_set_error(ctx, FAILURE_REFUSED, "'%s' is required%s, so it cannot be skipped",
			      *id, item->graph->nodes.v[index].skippable ? " by " POLICY_PATH : "");
		return with_hint(ctx, "%s",
				 str_eq(*id, name) ? "keep it, and skip only other steps"
						   : "name the other steps of the set one by one");
	}
	return 0;
}

int selection_skip(struct record *selection, struct item *item, const char *name)
{
	struct strings ids;

	if (selection_expand(&ids, item, name) < 0)
		return -1;
	VEC_EACH (id, &ids) {
		if (strings_have(&selection->opt_in, *id))
			return refuse(item->ctx,
				      "'%s' is both chosen and skipped; keep one of the two", *id);
		if (!item->graph->nodes.v[graph_find(item->graph, *id)]
			     .opt_in) /* that is off already */
			strings_add_once(item->ctx, &selection->skip, *id);
	}
	return 0;
}

int selection_opt_in(struct record *selection, struct item *item, const char *name)
{
	const int32_t index = graph_find(item->graph, name);

	if (index == NO_NODE)
		return refuse_unknown(item, name);
	if (!item->graph->nodes.v[index].opt_in) {
		ctx_set_error(item->ctx, FAILURE_REFUSED,
			      "'%s' is not an opt-in phase: it runs unless it is skipped", name);
		return with_hint(item->ctx, "leave out --opt-in %s", name);
	}
	strings_add_once(item->ctx, &selection->opt_in, item->graph->nodes.v[index].id);
	return 0;
}

/* `names` is an object with a member for each node, or an array of names. */
static int import_names(struct record *selection, struct item *item, json_t *names,
			int (*add)(struct record *, struct item *, const char *))
{
	for (void *at = json_object_iter(names); at; at = json_object_iter_next(names, at))
		if (add(selection, item, ctx_strdup(item->ctx, json_object_iter_key(at))) < 0)
			return -1;
	for (size_t i = 0; i < json_array_size(names); i++) {
		const char *name = json_string_value(json_array_get(names, i));

		if (add(selection, item, ctx_strdup(item->ctx, name ? name : "")) < 0)
			return -1;
	}
	return 0;
}

static int import_state(struct record *selection, struct item *item, const struct artifact *file)
{
	const char *path = file->entry.path;
	json_error_t error;
	json_t *state = json_loadb(file->text.p, file->text.n, 0, &error);
	int rc = 0;

	if (!state)
		return fail(item->ctx, "%s:%d: invalid JSON: %s", path, error.line, error.text);
	if (!json_object_get(json_object_get(state, "decisions"), selection->node) &&
	    !json_object_size(json_object_get(state, "skips")) &&
	    !json_object_size(json_object_get(state, "optIns")))
		rc = refuse(item->ctx, "%s:1: it records no selection", path);
	else if (import_names(selection, item, json_object_get(state, "optIns"), selection_opt_in) <
			 0 ||
		 import_names(selection, item, json_object_get(state, "skips"), selection_skip) < 0)
		rc = refuse(item->ctx, "%s:1: %s", path, item->ctx->error);
	json_decref(state);
	selection->reason = ctx_format(item->ctx, "imported from %s", path_base(path));
	return rc;
}

void selection_take_proposal(struct record *selection, struct item *item)
{
	/* A lane may have come to require a node since, and then it stays. */
	VEC_EACH (id, &item->proposal->skip)
		selection_skip(selection, item, *id);
	VEC_EACH (id, &item->proposal->opt_in)
		selection_opt_in(selection, item, *id);
	selection->reason = ctx_format(item->ctx, "as %s proposed", item->proposal->by);
}

int selection_import(struct record *selection, struct item *item)
{
	struct artifact *file;
	struct strings paths;

	if (item_files_match(&paths, &item->files, item->dir, STATE_FILES) < 0)
		return -1;
	if (!paths.n && item->proposal) {
		selection_take_proposal(selection, item);
		return 0;
	}
	if (!paths.n) {
		ctx_set_error(
			item->ctx, FAILURE_REFUSED,
			"'%s' has no proposal, and no graph-state.json or work-item-state.json in the index",
			item->id);
		return with_hint(item->ctx,
				 "git loop-select %s --all  # or without --all, for a checklist",
				 item->id);
	}
	if (item_files_get(&file, &item->files, paths.v[0]) < 0 ||
	    item_files_load(&item->files, file, LIMIT_ARTIFACT_BYTES) < 0)
		return -1;
	if (!file->text.p)
		return fail(item->ctx, "%s:1: %s", paths.v[0],
			    file->problem ? file->problem : "it has a merge conflict");
	return import_state(selection, item, file);
}
