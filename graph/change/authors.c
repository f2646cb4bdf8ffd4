/* Who has authored what a gate decides on. */
#include "common/base/path.h"
#include "common/text/address.h"
#include "graph/change/change.h"
#include "graph/judge/binding.h"

static void authors_of_code(struct strings *out, const struct change *change, const char *me)
{
	struct map paths = { 0 };

	changes_index(&paths, change->ctx, &change->code.change);
	VEC_EACH (commit, &change->commits)
		VEC_EACH (file, &commit->changes)
			if (!commit_is_merge(commit) && *commit->author &&
			    map_get(&paths, file->path))
				addresses_add_once(change->ctx, out, commit->author);
	if (me && change_has_staged_code(change))
		addresses_add_once(change->ctx, out, me);
}

/* *out is NULL for no file. */
static int bind_version(struct binding **out, struct item *item, const char *path,
			struct file_version version)
{
	struct artifact *file = NEW(item->ctx, struct artifact);

	*out = NULL;
	if (!version.mode)
		return 0;
	file->entry = (struct entry){ .path = path, .oid = version.oid, .mode = version.mode };
	if (item_files_parse(&item->files, file) < 0)
		return -1;
	*out = NEW(item->ctx, struct binding);
	(*out)->now = binding_digests(item, path_below(path, item->dir), file);
	(*out)->digest = (*out)->now->bytes;
	return 0;
}

/* Locking, ticking and commenting make nobody an author. */
static int add_if_author(struct strings *out, struct item *item, const struct commit *commit)
{
	VEC_EACH (change, &commit->changes) {
		struct binding *before, *after;

		if (commit_is_merge(commit) || !*commit->author ||
		    addresses_have(out, commit->author) || !path_below(change->path, item->dir))
			continue;
		if (bind_version(&before, item, change->path, change->before) < 0 ||
		    bind_version(&after, item, change->path, change->after) < 0)
			return -1;
		if (!binding_equal(before, after))
			strings_add(item->ctx, out, commit->author);
	}
	return 0;
}

static int authors_of_text(struct strings *out, bool *known, struct item *item, int32_t gate,
			   const char *me)
{
	struct commit staged = { .author = me ? me : "" };
	struct history_query query = { 0 };
	struct commits commits = { 0 };
	struct ctx *ctx = item->ctx;
	const char *head, *cut;
	struct bindings content;
	struct project *at_head;

	if (bindings_now(&content, item, gate) < 0 ||
	    repo_resolve(&head, ctx, item_repo(item), item->commit ? item->commit : "HEAD",
			 "commit") < 0 ||
	    project_at(&at_head, ctx, item->project,
		       head ? head : repo_empty_tree(item_repo(item))) < 0)
		return -1;
	VEC_EACH (binding, &content) {
		struct file_change change = { .path = path_join(ctx, item->dir, binding->name) };

		strings_add(ctx, &query.paths, change.path);
		if (file_version_at(&change.before, ctx, at_head->snapshot, change.path) < 0 ||
		    file_version_at(&change.after, ctx, item->project->snapshot, change.path) < 0)
			return -1;
		VEC_PUSH(ctx, &staged.changes, change);
	}
	strings_add(ctx, &query.tips, head);
	if (content.n && history_read(&commits, ctx, item_repo(item), &query) < 0)
		return -1;
	if (history_find_cut(&cut, ctx, item_repo(item), &commits) < 0)
		return -1;
	*known = !cut;
	VEC_PUSH(ctx, &commits, staged);
	VEC_EACH (commit, &commits)
		if (add_if_author(out, item, commit) < 0)
			return -1;
	return 0;
}

int change_authors(struct strings *out, bool *known, struct change *change, int32_t gate,
		   const char *me)
{
	const bool is_final = gate == graph_final_gate(change->item->graph);
	struct strings addresses = { 0 };

	if ((is_final ? change_try_read(change)
		      : authors_of_text(&addresses, known, change->item, gate, me)) < 0)
		return -1;
	if (is_final) {
		*known = change->is_read;
		authors_of_code(&addresses, change, me);
	}
	*out = (struct strings){ 0 };
	VEC_EACH (address, &addresses)
		addresses_add_once(change->ctx, out,
				   policy_person(change->project->policy, *address));
	return 0;
}
