#include "graph/landing/push.h"

#include "common/base/path.h"
#include "common/git/remote.h"
#include "common/text/escape.h"
#include "graph/judge/rounds.h"

struct pushed_item *push_item(struct push *push, const char *id)
{
	struct pushed_item *pushed = map_get(&push->by_id, id);

	if (!pushed) {
		pushed = NEW(push->ctx, struct pushed_item);
		pushed->id = id;
		pushed->notes.detail = BUF(push->ctx);
		map_put(push->ctx, &push->by_id, id, pushed);
		VEC_PUSH(push->ctx, &push->items, pushed);
	}
	return pushed;
}

int push_project_at(struct project **out, struct push *push, const char *commit)
{
	return project_at(out, push->ctx, push->tip, commit ? commit : repo_empty_tree(push->repo));
}

/* *out is NULL if that commit has no such item. A NULL commit is the tip. */
static int judge_at(struct item **out, struct push *push, const char *id, const char *commit)
{
	struct project *project = push->tip;

	if (commit && push_project_at(&project, push, commit) < 0)
		return -1;
	return item_find(out, push->ctx, project, id);
}

static void settle(struct pushed_item *pushed, struct item *item, const char *commit)
{
	pushed->item = item;
	pushed->home = item->project;
	pushed->home_commit = commit;
}

/* A backport brings no approval of its own, and is judged by the item as the default branch has it.
 */
static int look_for_backport(struct push *push, struct pushed_item *pushed)
{
	const char *branch = push->destination->branch;
	const struct record *own = pushed->item ? item_last_decision(pushed->item) : NULL;
	bool is_backport = true;
	struct item *landed;

	if (!push->is_protected || !push->default_commit || str_eq(branch, push->name) ||
	    !project_protects(push->tip, branch))
		return 0;
	if (judge_at(&landed, push, pushed->id, push->default_commit) < 0)
		return -1;
	if (!landed || !item_last_decision(landed))
		return 0;
	if (own && project_has_record(&is_backport, push->ctx, landed->project, own) < 0)
		return -1;
	if (is_backport)
		pushed->landed = landed;
	return 0;
}

/* An item that the push removes, or leaves behind on the default branch, still answers for its
 * code. */
int push_judge_item(struct push *push, struct pushed_item *pushed)
{
	const char *const places[] = {
		pushed->last && pushed->last->parents.n ? pushed->last->parents.v[0] : NULL,
		push->default_commit,
	};
	struct item *item;

	if (pushed->located)
		return 0;
	pushed->located = true;
	if (judge_at(&item, push, pushed->id, NULL) < 0)
		return -1;
	if (item)
		settle(pushed, item, NULL);
	for (size_t i = 0; !item && i < COUNT_OF(places); i++) {
		if (places[i] && judge_at(&item, push, pushed->id, places[i]) < 0)
			return -1;
		if (item)
			settle(pushed, item, places[i]);
	}
	return look_for_backport(push, pushed) < 0 ? -1 : push_find_landed(push, pushed);
}

struct item *pushed_item_judged(const struct pushed_item *pushed)
{
	return pushed->landed ? pushed->landed : pushed->item;
}

const char *push_folder_owner(struct push *push, const char *path)
{
	return project_folder_owner(push->ctx, push->tip, path);
}

const char *push_folder_of(struct push *push, const char *path)
{
	const char *id = project_item_of(push->ctx, push->tip, path);

	return id ? project_item_dir(push->ctx, push->tip, id)
		  : project_archived_dir_of(push->ctx, push->tip, path);
}

const char *push_record_owner(struct push *push, const char *path)
{
	const char *id = push_folder_owner(push, path);
	const char *inside = id ? path_below(path, push_folder_of(push, path)) : "";

	if (!path_below(inside, RECORDS_DIR) || str_ends(path, ".md") || *path_base(path) == '.')
		return NULL;
	return id;
}

int push_spec_changes(struct file_changes *out, struct push *push, const struct project *then)
{
	VEC_EACH (root, &then->roots) {
		struct entry old, new;

		if (snapshot_find(&old, push->ctx, then->snapshot, root->spec_dir) < 0 ||
		    snapshot_find(&new, push->ctx, push->tip->snapshot, root->spec_dir) < 0 ||
		    changes_between(out, push->ctx, push->repo, root->spec_dir,
				    old.mode == MODE_TREE ? old.oid : NULL,
				    new.mode == MODE_TREE ? new.oid : NULL) < 0)
			return -1;
	}
	return 0;
}

struct pushed_commit *push_carrier(const struct push *push, const struct record *record)
{
	return map_get(&push->record_carriers, path_base(record->path));
}

int push_had_record(bool *out, struct push *push, const struct record *record)
{
	/* Where anybody may drop commits, what they had is no longer had. */
	const bool old_counts = push->is_protected && push->old &&
				(!push->rewrites || push->tip->policy->require_item);

	*out = false;
	if (old_counts && project_has_record(out, push->ctx, push->old, record) < 0)
		return -1;
	for (size_t i = 0; !*out && i < push->before.n; i++)
		if (project_has_record(out, push->ctx, push->before.v[i], record) < 0)
			return -1;
	return 0;
}

int push_is_published(bool *out, struct push *push, const struct commit *commit)
{
	struct history_query query = { .tips = STRINGS(push->update->tip),
				       .stops = STRINGS(push->default_commit) };

	if (!push->knows_published) {
		VEC_EACH (branch, &push->destination->branches)
			strings_add(push->ctx, &query.stops, branch->oid);
		if (history_list(&push->unpublished, NULL, push->ctx, push->repo, &query) < 0)
			return -1;
		push->knows_published = true;
	}
	*out = !map_get(&push->unpublished, commit->oid);
	return 0;
}

/* A remote may push to another place than it fetches from. A URL with a login is not shown. */
static const char *fetch_source(struct push *push)
{
	const char *remote = push->destination->remote, *url = push->destination->url;
	const char *usual;

	if (!url || (str_after(url, "http") && strchr(url, '@')) ||
	    remote_url(&usual, push->ctx, push->repo, remote) < 0)
		return remote;
	return str_eq(usual, url) ? remote : url;
}

int push_fail_unfetched(struct push *push, const char *what, const char *oid, const char *branch)
{
	const char *source = fetch_source(push);
	struct ctx *ctx = push->ctx;

	ctx_set_error(ctx, FAILURE_TROUBLE, "%s is at %.7s, which is not in this clone", what, oid);
	return with_hint(ctx, "git fetch %s%s%s  # then try again", shell_word(ctx, source),
			 branch ? " " : "", branch ? shell_word(ctx, branch) : "");
}
