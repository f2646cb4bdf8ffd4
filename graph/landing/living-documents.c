/* Where deltas are merged into living documents, an entry there changes only as a delta in force
 * says. */
#include "common/base/path.h"
#include "graph/landing/push.h"

struct guard {
	struct push *push;
	struct delta_words words;
	struct living living;
	struct map undone; /* a set: the topics of the items that the push takes back */
};

struct entry_version {
	const char *name, *digest;
	uint32_t line;
};

struct document {
	VEC(struct entry_version) entries;
	struct map digests; /* by name */
};

static int read_document(struct document *out, const struct guard *guard,
			 const struct project *tree, const char *path)
{
	struct ctx *ctx = guard->push->ctx;
	struct item_files files = { .ctx = ctx,
				    .snapshot = tree->snapshot,
				    .policy = tree->policy };
	struct delta entries = { 0 };
	struct artifact *file;

	*out = (struct document){ 0 };
	if (item_files_read(&file, &files, path) < 0)
		return -1;
	if (file->doc)
		entries = delta_read(ctx, file->doc, &guard->words);
	VEC_EACH (entry, &entries) {
		char *digest = ctx_strdup(ctx, delta_entry_digest(ctx, file->doc, entry));

		if (!entry->name)
			continue;
		VEC_PUSH(ctx, &out->entries,
			 (struct entry_version){ entry->name, digest, entry->line });
		map_put(ctx, &out->digests, entry->name, digest);
	}
	return 0;
}

/* A renamed entry keeps the text that it had. */
static bool is_as_in_force(const struct guard *guard, const char *path,
			   const struct entry_version *entry, const struct document *old)
{
	const struct shipped *shipped =
		map_get(&guard->living.by_topic, topic_of(guard->push->ctx, path, entry->name));

	if (shipped && shipped->stated->kind == DELTA_RENAMES &&
	    str_eq(entry->digest,
		   map_get(&old->digests, strrchr(shipped->stated->old_topic, '\n') + 1)))
		return true;
	return shipped && str_eq(entry->digest, shipped->digest);
}

static void refuse_entry(const struct guard *guard, const char *path, uint32_t line,
			 const char *name, const char *verb)
{
	struct push *push = guard->push;
	const struct sink sink = push_sink(push, &push->general);

	if (map_get(&guard->undone, topic_of(push->ctx, path, name)))
		return;
	report_finding(&sink, RULE_SPEC_UNAPPROVED, path, line, name,
		       "%s %s '%s', and no delta with a final approval says so",
		       push_blame(push, path), verb, name);
	push_advise(push, &push->general,
		    STEP(RESTORE, push->start ? push->start : repo_empty_tree(push->repo),
			 push_pathspec(push, path)));
	push_advise(push, &push->general, STEP(NEW_ITEM_INSTEAD, NULL));
}

static int check_document(const struct guard *guard, const char *path)
{
	struct document old, new;

	if (read_document(&old, guard, guard->push->at_start, path) < 0 ||
	    read_document(&new, guard, guard->push->tip, path) < 0)
		return -1;
	VEC_EACH (entry, &new.entries)
		if (!str_eq(entry->digest, map_get(&old.digests, entry->name)) &&
		    !is_as_in_force(guard, path, entry, &old))
			refuse_entry(guard, path, entry->line, entry->name,
				     map_get(&old.digests, entry->name) ? "changes" : "adds");
	VEC_EACH (entry, &old.entries)
		if (!map_get(&new.digests, entry->name) &&
		    !map_get(&guard->living.retired, topic_of(guard->push->ctx, path, entry->name)))
			refuse_entry(guard, path, 1, entry->name, "removes");
	return 0;
}

/* A final gate that an approver passed over lets the item's deltas in too. */
static int weigh_item(struct guard *guard, struct pushed_item *pushed)
{
	struct push *push = guard->push;
	struct stating_item *own = NEW(push->ctx, struct stating_item);
	struct stating_item *then;

	if (pushed->item && !pushed->home_commit && !pushed->is_reverted) {
		if (!pushed->item->report.complete ||
		    living_item(&guard->living, pushed->item->files.name.key))
			return 0;
		living_replace(&guard->living, pushed->item->files.name.key, own);
		return stating_item_read(own, push->ctx, pushed->item, AS_IF_IN_FORCE);
	}
	if (living_read_item(&then, push->ctx, push->at_start, pushed->id) < 0)
		return -1;
	VEC_EACH (stated, &then->requirements) {
		if (!stated->topic)
			continue;
		map_add(push->ctx, &guard->undone, stated->topic);
		map_add(push->ctx, &guard->undone, stated->old_topic);
	}
	return 0;
}

static int check_root(struct push *push, const struct root *root, const struct args *options,
		      const struct file_changes *changes)
{
	const char *glob = path_clean(
		push->ctx, ctx_format(push->ctx, "%s/item/%s/%s", root->spec_dir,
				      args_get(options, "living"), options->operands.v[0]));
	struct guard guard = { push, .words = delta_words_of(options) };
	struct strings paths = changes_paths(push->ctx, changes);

	VEC_KEEP(path, &paths, glob && path_matches(glob, *path));
	if (!paths.n)
		return 0;
	if (living_read(&guard.living, push->ctx, push->tip, IF_IN_FORCE, push->living) < 0)
		return -1;
	VEC_EACH (pushed, &push->items)
		if (weigh_item(&guard, *pushed) < 0)
			return -1;
	living_link(&guard.living, NULL);
	VEC_EACH (path, &paths)
		if (check_document(&guard, *path) < 0)
			return -1;
	return 0;
}

int push_check_living_documents(struct push *push)
{
	struct file_changes changes = { 0 };

	VEC_EACH (root, &push->tip->roots) {
		const struct args *options = graph_deltas(root->graph);

		if (!options || push->tip->policy->severities[RULE_SPEC_UNAPPROVED] == SEVERITY_OFF)
			continue;
		if ((!changes.n && changes_between(&changes, push->ctx, push->repo, "",
						   push->at_start->snapshot->tree,
						   push->tip->snapshot->tree) < 0) ||
		    check_root(push, root, options, &changes) < 0)
			return -1;
	}
	return 0;
}
