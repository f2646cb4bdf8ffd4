/* A run is fresh if the item's code would land with that run in the place of its approval. */
#include "graph/push/landing.h"

/* The item's last approval, or with none of format 2 all of its commits, stand for its code. */
static bool stands_for_code(const struct grant *grant, const struct grant *last_own)
{
	return last_own && grant->owner == last_own->owner &&
	       (grant == last_own || grant->kind != GRANT_APPROVAL);
}

static void add_paths(struct map *paths, struct ctx *ctx, const struct file_changes *changes)
{
	VEC_EACH (change, changes)
		map_add(ctx, paths, change->path);
}

/* *out is the first path that would not land if the run were the item's approval; or NULL. */
static int find_unseen_path(const char **out, struct landing *landing, const struct replay *whole,
			    const struct placed_grants *grants, struct pushed_item *item,
			    const struct record *run)
{
	struct push *push = landing->push;
	struct ctx *ctx = push->ctx;
	const struct pushed_commit *carrier = push_carrier(push, run);
	const struct grant ran = { .kind = GRANT_TESTED,
				   .change =
					   change_to_land(ctx, push->tip, run, item->landed_round),
				   .base = run->code.base,
				   .carrier = carrier ? carrier->commit->tree : NULL };
	const struct grant *last_own = NULL;
	struct mismatches mismatches;
	struct replay replay = *whole;
	struct map paths = { 0 };

	*out = NULL;
	VEC_EACH (placed, grants)
		if (placed->grant.owner == item)
			last_own = &placed->grant;
	if (!last_own ||
	    (last_own->kind == GRANT_APPROVAL && changes_equal(&last_own->change, &ran.change)))
		return 0;
	replay.grants = (struct grants){ 0 };
	replay.only = replay.held = &paths;
	add_paths(&paths, ctx, &ran.change);
	VEC_EACH (placed, grants) {
		if (stands_for_code(&placed->grant, last_own))
			add_paths(&paths, ctx, &placed->grant.change);
		else
			VEC_PUSH(ctx, &replay.grants, placed->grant);
		if (&placed->grant == last_own)
			VEC_PUSH(ctx, &replay.grants, ran);
	}
	if (replay_check(&mismatches, ctx, &replay) < 0)
		return -1;
	*out = mismatches.n ? mismatches.v[0].path : NULL;
	return 0;
}

int landing_check_run(struct landing *landing, const struct replay *replay,
		      const struct placed_grants *grants, struct pushed_item *item)
{
	struct push *push = landing->push;
	const struct record *run = item->item ? records_last_run(&item->item->records) : NULL;
	const struct sink sink = push_sink(push, &item->notes);
	const struct pushed_commit *commit;
	struct placed_grants listed;
	const char *path = NULL;
	bool all;

	if (!run || item->is_held || item->landed ||
	    sink.severities[RULE_RUN_STALE] == SEVERITY_OFF)
		return 0;
	if (run->code.known) {
		if (find_unseen_path(&path, landing, replay, grants, item, run) < 0)
			return -1;
	} else if (item->commits.n) {
		if (landing_grants_by_patch_ids(&listed, &all, landing, item, run) < 0)
			return -1;
		path = all ? NULL : item->commits.v[item->commits.n - 1]->code.v[0].path;
	}
	if (!path)
		return 0;
	commit = push_last_change(push, path);
	report_finding(&sink, RULE_RUN_STALE, path, 1,
		       commit ? commit->commit->oid : push->update->tip,
		       "this is not the code that the last run of '%s' saw; %s changed it last",
		       item->id, push_blame(push, path));
	push_advise_folder(push, item);
	push_advise(push, &item->notes, "git loop-verify %s  # then commit", item->id);
	return 0;
}
