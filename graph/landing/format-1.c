/* Approvals and runs of format 1, which name their code by patch ids. */
#include "common/base/limits.h"
#include "common/git/content.h"
#include "graph/judge/quorum.h"
#include "graph/judge/rounds.h"
#include "graph/landing/landing.h"

static struct file_changes changes_compose(struct ctx *ctx, const struct file_changes *steps)
{
	struct file_changes net = { 0 };
	struct map last = { 0 }, seen = { 0 };

	/* If somebody else's change came between two steps, it must not be passed off as these. */
	VEC_EACH (step, steps) {
		const struct file_change *before = map_get(&last, step->path);

		if (before && before->after.oid != step->before.oid &&
		    !str_eq(before->after.oid, step->before.oid))
			return (struct file_changes){ steps->v, steps->n, 0 };
		map_put(ctx, &last, step->path, step);
	}
	VEC_EACH (step, steps) {
		const struct file_change *end = map_get(&last, step->path);

		if (map_add(ctx, &seen, step->path) &&
		    (step->before.mode != end->after.mode ||
		     (end->after.oid && !str_eq(step->before.oid, end->after.oid))))
			VEC_PUSH(ctx, &net,
				 (struct file_change){ step->path, step->before, end->after });
	}
	return net;
}

static bool is_text(const struct object *blob)
{
	return blob->data.p && !memchr(blob->data.p, '\0', blob->data.n);
}

/* The lines that were added and removed; for anything but an edit of text, the new blob's id. */
static int describe(const char **out, struct ctx *ctx, struct repo *repo,
		    const struct file_change *change)
{
	struct object old = { 0 }, new = { 0 };
	const char *content = change->after.oid ? change->after.oid : "removed";
	struct ctx blobs = { 0 };
	int rc = 0;

	if (change->before.oid && change->after.oid && change->before.mode != MODE_SUBMODULE &&
	    change->after.mode != MODE_SUBMODULE &&
	    (repo_read(&old, &blobs, repo, change->before.oid, LIMIT_ARTIFACT_BYTES) < 0 ||
	     repo_read(&new, &blobs, repo, change->after.oid, LIMIT_ARTIFACT_BYTES) < 0)) {
		ctx_copy_error(ctx, &blobs);
		rc = -1;
	} else if (is_text(&old) && is_text(&new)) {
		content = content_hash(&blobs, content_changed_lines(&blobs, old.data, new.data));
	}
	*out = ctx_format(ctx, "%zu %s %o %s", strlen(change->path), change->path,
			  change->before.mode == change->after.mode ? 0
								    : (unsigned)change->after.mode,
			  content);
	ctx_release(&blobs);
	return rc;
}

/*
 * Of paths, modes and changed lines, without context. Stored records depend on every detail. Unlike
 * `git patch-id` it counts white space, and depends on neither attributes nor git's version.
 */
static int patch_id(const char **out, struct ctx *ctx, struct repo *repo,
		    const struct file_changes *changes)
{
	struct strings lines = { 0 };

	VEC_EACH (change, changes) {
		const char *line;

		if (describe(&line, ctx, repo, change) < 0)
			return -1;
		strings_add(ctx, &lines, line);
	}
	strings_sort(&lines);
	*out = content_hash(ctx, span_of(strings_join(ctx, &lines, "\n")));
	return 0;
}

/* `counts` says how many more commits each id may stand for: the same lines added twice have the
 * same id. */
static bool take_one(struct ctx *ctx, struct map *counts, const char *id)
{
	size_t *count = map_counter(ctx, counts, id);

	if (!*count)
		return false;
	--*count;
	return true;
}

/* If the branch has the record already, the commits that it lists may have come with it. */
static int take_landed(struct map *counts, struct push *push, const char *item)
{
	struct commits commits;

	if (push_read_named_commits(&commits, push, &push->bases, item) < 0)
		return -1;
	VEC_EACH (commit, &commits) {
		const char *id;

		if (patch_id(&id, push->ctx, push->repo, &commit->changes) < 0)
			return -1;
		take_one(push->ctx, counts, id);
	}
	return 0;
}

static void add_commit(struct placed_grants *out, struct push *push, const struct pushed_item *item,
		       const struct pushed_commit *commit)
{
	const struct grant grant = { .kind = GRANT_LISTED, .change = commit->code, .owner = item };

	VEC_PUSH(push->ctx, out, (struct placed_grant){ grant, commit->position });
}

static int add_listed_commits(struct placed_grants *out, bool *all, struct push *push,
			      const struct pushed_item *item, struct map *counts)
{
	*all = true;
	for (size_t i = 0; i < push->commits.n; i++) {
		struct pushed_commit *commit = &push->pushed[i];
		bool is_own = false;

		VEC_EACH (owner, &commit->items)
			is_own |= *owner == item;
		if (!commit->code.n)
			continue;
		if (!commit->patch_id &&
		    patch_id(&commit->patch_id, push->ctx, push->repo, &commit->code) < 0)
			return -1;
		if (take_one(push->ctx, counts, commit->patch_id))
			add_commit(out, push, item, commit);
		else if (is_own)
			*all = false;
	}
	return 0;
}

/* The item's commits, however they are cut, if together they are the diff that the record has. */
static int add_recut_commits(struct placed_grants *out, struct push *push,
			     const struct pushed_item *item, const struct record *record)
{
	struct file_changes steps = { 0 };
	const char *id;

	VEC_EACH (commit, &item->commits)
		VEC_EACH (change, &(*commit)->code)
			VEC_PUSH(push->ctx, &steps, *change);
	steps = changes_compose(push->ctx, &steps);
	if (patch_id(&id, push->ctx, push->repo, &steps) < 0)
		return -1;
	for (size_t i = 0; strings_have(&record->code.whole_ids, id) && i < item->commits.n; i++)
		add_commit(out, push, item, item->commits.v[i]);
	return 0;
}

/* All that the branch had where the record was committed, merges included, if that is its diff. */
static int add_whole_branch(struct placed_grants *out, struct push *push,
			    const struct pushed_item *item, const struct record *record)
{
	const struct pushed_commit *carrier = push_carrier(push, record);
	struct grant grant = { .kind = GRANT_APPROVAL, .owner = item };
	const char *fork = NULL, *id;

	if (!carrier)
		return 0;
	if (push->start &&
	    history_fork_of(&fork, push->ctx, push->repo, push->start, carrier->commit->oid) < 0)
		return -1;
	if (changes_of_revs(&grant.change, push->ctx, push->repo, fork, carrier->commit->tree) < 0)
		return -1;
	grant.change = project_code_of(push->ctx, push->tip, &grant.change);
	if (patch_id(&id, push->ctx, push->repo, &grant.change) < 0)
		return -1;
	if (strings_have(&record->code.whole_ids, id))
		VEC_PUSH(push->ctx, out, (struct placed_grant){ grant, carrier->position });
	return 0;
}

/* Whether a merge before the record has content of its own, which no list of commits can give. */
static bool follows_resolved_merge(const struct push *push, const struct record *record)
{
	const struct pushed_commit *carrier = push_carrier(push, record);

	for (size_t i = 0; carrier && i <= carrier->position; i++)
		if (commit_is_merge(&push->commits.v[i]) && push->commits.v[i].changes.n)
			return true;
	return false;
}

/* *all says that none of the item's commits lacks a grant. */
static int grants_by_patch_ids(struct placed_grants *out, bool *all, struct landing *landing,
			       struct pushed_item *item, const struct record *record)
{
	struct push *push = landing->push;
	struct map counts = { 0 };
	struct placed_grants whole = { 0 };
	bool had;

	*out = (struct placed_grants){ 0 };
	VEC_EACH (id, &record->code.patch_ids)
		++*map_counter(push->ctx, &counts, *id);
	VEC_EACH (id, &record->code.whole_ids)
		if (!*map_counter(push->ctx, &counts, *id))
			*map_counter(push->ctx, &counts, *id) = 1;
	if (push_had_record(&had, push, record) < 0 ||
	    (had && take_landed(&counts, push, item->id) < 0))
		return -1;
	if (add_listed_commits(out, all, push, item, &counts) < 0)
		return -1;
	if ((!*all || follows_resolved_merge(push, record)) && !had &&
	    add_whole_branch(&whole, push, item, record) < 0)
		return -1;
	if (!*all && !whole.n && item->commits.n > 1 &&
	    add_recut_commits(&whole, push, item, record) < 0)
		return -1;
	if (!whole.n)
		return 0;
	*out = whole;
	*all = !item->commits.n ||
	       whole.v[whole.n - 1].position >= item->commits.v[item->commits.n - 1]->position;
	return 0;
}

/* Of the standing approvals, the last that lists all of the item's commits; else the last. */
int format_1_grant(struct landing *landing, struct pushed_item *pushed)
{
	const struct item *item = pushed_item_judged(pushed);
	struct placed_grants best = { 0 }, grants;
	struct push *push = landing->push;
	bool all = false;

	for (size_t i = item->records.n; !all && i-- > 0;) {
		const struct record *record = &item->records.v[i];

		if (!record_is_final_approval(item, record) || record->code.known ||
		    !str_eq(record->standing, STANDS))
			continue;
		/* Whether two of them are about the same code cannot be told. */
		if (!pushed->landed && gate_shortfall(item, graph_final_gate(item->graph),
						      &(struct reviews){ &record, 1, 0 })
					       .text)
			continue;
		if (grants_by_patch_ids(&grants, &all, landing, pushed, record) < 0)
			return -1;
		if (all || !best.n)
			best = grants;
	}
	VEC_EACH (placed, &best) {
		struct pushed_commit *commit = &push->pushed[placed->position];

		if (placed->grant.kind == GRANT_LISTED && commit->is_granted)
			continue;
		commit->is_granted = true;
		VEC_PUSH(push->ctx, &landing->others, *placed);
	}
	return 0;
}

int format_1_lists_commits(bool *out, struct landing *landing, struct pushed_item *item,
			   const struct record *run)
{
	struct placed_grants listed;

	*out = true;
	return item->commits.n ? grants_by_patch_ids(&listed, out, landing, item, run) : 0;
}

int format_1_lists_change(bool *out, struct ctx *ctx, struct repo *repo,
			  const struct record *record, const struct file_changes *change)
{
	const char *id;

	if (patch_id(&id, ctx, repo, change) < 0)
		return -1;
	*out = !change->n || strings_have(&record->code.whole_ids, id);
	return 0;
}
