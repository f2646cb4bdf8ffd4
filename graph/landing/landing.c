#include "graph/landing/landing.h"

#include "graph/judge/rounds.h"

/* Commits of an item that is refused anyway count too, so that nothing is said twice. */
static bool needs_no_approval(const struct push *push, const struct pushed_commit *commit)
{
	if (!commit->items.n)
		return !push->tip->policy->require_item || commit->names_unknown;
	VEC_EACH (owner, &commit->items)
		if ((*owner)->is_held)
			return true;
	VEC_EACH (owner, &commit->items)
		if (!(*owner)->grants_commits)
			return false;
	return true;
}

static struct file_changes outside_required_lanes(const struct push *push,
						  const struct file_changes *all)
{
	struct file_changes rest = { 0 };

	VEC_EACH (change, all)
		if (!lanes_requiring(&push->tip->policy->lanes, change->path))
			VEC_PUSH(push->ctx, &rest, *change);
	return rest;
}

static void grant_free_commits(struct landing *landing)
{
	struct push *push = landing->push;

	for (size_t i = 0; i < push->commits.n; i++) {
		struct pushed_commit *commit = &push->pushed[i];
		struct grant grant = { .kind = GRANT_FREE,
				       .change = commit->code,
				       .may_conflict = true,
				       .owner = commit->items.n ? commit->items.v[0] : NULL };

		if (!commit->code.n || commit->is_granted || !needs_no_approval(push, commit))
			continue;
		if (!commit->items.n && !commit->names_unknown)
			grant.change = outside_required_lanes(push, &commit->code);
		commit->is_granted = grant.change.n == commit->code.n;
		VEC_PUSH(push->ctx, &landing->others, (struct placed_grant){ grant, i });
	}
}

static bool has_approval_of_format_2(const struct landing *landing, const struct pushed_item *item)
{
	VEC_EACH (approval, &landing->approvals)
		if ((*approval)->chosen && (*approval)->owner == item)
			return true;
	return false;
}

/*
 * A final gate that was passed over lets the item's commits in, until some have landed. After that
 * only those very commits go on, from one protected branch to another.
 */
static int open_to_commits(struct push *push, struct pushed_item *pushed)
{
	struct strings tips = { push->bases.v, push->bases.n, 0 };
	struct commits landed = { 0 };
	struct map oids = { 0 };
	const char *tip;

	for (size_t i = 0; !push->destination->past && i < push->destination->branches.n; i++) {
		const struct branch_tip *branch = &push->destination->branches.v[i];

		if (!project_protects(push->tip, branch->name) || str_eq(branch->name, push->name))
			continue;
		if (repo_resolve(&tip, push->ctx, push->repo, branch->oid, "commit") < 0)
			return -1;
		if (tip)
			strings_add(push->ctx, &tips, tip);
	}
	if (pushed->commits.n && graph_final_gate(pushed->item->graph) != NO_NODE &&
	    push_read_named_commits(&landed, push, &tips, pushed->id) < 0)
		return -1;
	VEC_EACH (commit, &landed)
		map_add(push->ctx, &oids, commit->oid);
	pushed->grants_commits = true;
	VEC_EACH (commit, &pushed->commits)
		pushed->grants_commits &= !landed.n || map_get(&oids, (*commit)->commit->oid);
	return 0;
}

static int grant_item(struct landing *landing, struct pushed_item *pushed)
{
	const struct item *item = pushed_item_judged(pushed);

	if (!item || pushed->is_held || !(item->report.complete || pushed->has_landed) ||
	    has_approval_of_format_2(landing, pushed) ||
	    (!pushed->commits.n && !pushed->last_record))
		return 0;
	return item_needs_approval(item) ? format_1_grant(landing, pushed)
					 : open_to_commits(landing->push, pushed);
}

static int compare_placed(const void *a, const void *b)
{
	const struct placed_grant *x = *(struct placed_grant *const *)a,
				  *y = *(struct placed_grant *const *)b;

	if (x->position != y->position)
		return x->position < y->position ? -1 : 1;
	return (x > y) - (x < y);
}

/* In the order of the commits. An approval follows the commit that brings it. */
static struct placed_grants all_grants(struct landing *landing)
{
	struct push *push = landing->push;
	struct ctx *ctx = push->ctx;
	const struct approvals approvals = approvals_arrange(ctx, &landing->approvals);
	struct placed_grants unsorted = { 0 }, all = { 0 };
	VEC(struct placed_grant *) order = { 0 };
	size_t position = push->commits.n;

	VEC_EACH (grant, &landing->merged)
		VEC_PUSH(ctx, &unsorted, (struct placed_grant){ *grant, 0 });
	VEC_EACH (placed, &landing->others)
		VEC_PUSH(ctx, &unsorted, *placed);
	VEC_EACH (approval, &approvals)
		VEC_PUSH(ctx, &unsorted,
			 (struct placed_grant){ approval_grant(ctx, push->tip, *approval),
						(*approval)->position });
	/* One that another builds on comes no later than that. */
	for (size_t i = unsorted.n; i-- > unsorted.n - approvals.n;) {
		if (unsorted.v[i].position < position)
			position = unsorted.v[i].position;
		unsorted.v[i].position = position;
	}
	VEC_EACH (placed, &unsorted)
		VEC_PUSH(ctx, &order, placed);
	VEC_SORT(&order, compare_placed);
	VEC_EACH (placed, &order)
		VEC_PUSH(ctx, &all, **placed);
	return all;
}

static struct replay replay_of(struct landing *landing, const struct placed_grants *grants)
{
	struct push *push = landing->push;
	struct replay replay = { .repo = push->repo,
				 .old = push->at_start->snapshot,
				 .diff = &push->diff,
				 .tip = push->update->tip,
				 .lanes = &push->tip->policy->lanes,
				 .held = &landing->held };

	if (push->update->since && push->old && !str_eq(push->update->since, push->start))
		replay.target = push->old->snapshot;
	VEC_EACH (placed, grants)
		VEC_PUSH(push->ctx, &replay.grants, placed->grant);
	return replay;
}

int landing_replay(struct mismatches *out, struct landing *landing, size_t most)
{
	const struct placed_grants grants = all_grants(landing);
	struct replay replay = replay_of(landing, &grants);

	replay.most_mismatches = most;
	return replay_check(out, landing->push->ctx, &replay);
}

static int open_landing(struct landing *landing)
{
	struct push *push = landing->push;
	struct ctx *ctx = push->ctx;

	if (push_grant_merged_branches(&landing->merged, push, push->start) < 0 ||
	    landing_find_approvals(landing) < 0)
		return -1;
	VEC_EACH (grant, &landing->merged)
		grant->change = project_code_of(ctx, push->tip, &grant->change);
	VEC_EACH (pushed, &push->items)
		if (grant_item(landing, *pushed) < 0)
			return -1;
	grant_free_commits(landing);
	for (size_t i = 0; i < push->commits.n; i++)
		for (size_t j = 0; !push->pushed[i].is_granted && j < push->pushed[i].code.n; j++)
			map_add(ctx, &landing->held, push->pushed[i].code.v[j].path);
	VEC_EACH (change, &push->diff)
		if (lanes_requiring(&push->tip->policy->lanes, change->path))
			map_add(ctx, &landing->held, change->path);
	return 0;
}

int push_check_landing(struct push *push)
{
	const struct policy *policy = push->tip->policy;
	struct landing landing = { .push = push };
	struct mismatches mismatches;
	struct placed_grants grants;
	struct replay replay;

	if (open_landing(&landing) < 0 || landing_replay(&mismatches, &landing, 0) < 0)
		return -1;
	if (mismatches.n &&
	    (landing_grant_repeats(&landing) < 0 || landing_replay(&mismatches, &landing, 0) < 0))
		return -1;
	if (mismatches.n && policy->require_item && lanes_have_optional(&policy->lanes) &&
	    (landing_grant_lane(&landing) < 0 || landing_replay(&mismatches, &landing, 0) < 0))
		return -1;
	if (landing_check_quorums(&landing, mismatches.n) < 0 ||
	    landing_report(&landing, &mismatches) < 0)
		return -1;

	grants = all_grants(&landing);
	replay = replay_of(&landing, &grants);
	VEC_EACH (pushed, &push->items)
		if (landing_check_run(&landing, &replay, &grants, *pushed) < 0)
			return -1;
	return 0;
}
