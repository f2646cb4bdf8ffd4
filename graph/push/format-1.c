/* Approvals and runs of format 1, which name their code by patch ids. */
#include "common/git/patch-id.h"
#include "graph/push/landing.h"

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
	if (patch_id_of_steps(&id, push->ctx, push->repo, &steps) < 0)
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

int landing_grants_by_patch_ids(struct placed_grants *out, bool *all, struct landing *landing,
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
