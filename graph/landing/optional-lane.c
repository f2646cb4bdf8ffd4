/* Under `requireItem`, code without an item lands if all of it fits one optional lane. */
#include "graph/change/lanes.h"
#include "graph/landing/landing.h"

/* The ungranted commits without an item that change one of these paths, which go into `touched`. */
struct loose_commits {
	VEC(struct pushed_commit *) commits;
	struct map touched;
};

static struct loose_commits find_loose_commits(struct push *push,
					       const struct mismatches *mismatches)
{
	struct loose_commits loose = { 0 };
	struct map differing = { 0 };

	VEC_EACH (mismatch, mismatches)
		map_add(push->ctx, &differing, mismatch->path);
	for (size_t i = 0; i < push->commits.n; i++) {
		struct pushed_commit *commit = &push->pushed[i];
		bool is_loose = false;

		if (commit->is_granted || commit->items.n)
			continue;
		VEC_EACH (change, &commit->code) {
			if (!map_get(&differing, change->path))
				continue;
			is_loose = true;
			map_add(push->ctx, &loose.touched, change->path);
		}
		if (is_loose)
			VEC_PUSH(push->ctx, &loose.commits, commit);
	}
	return loose;
}

/* What a lane measures is what the other grants leave unexplained at the paths of those commits. */
int landing_grant_lane(struct landing *landing)
{
	struct placed_grant rest = { .grant.kind = GRANT_FREE, .position = SIZE_MAX };
	struct push *push = landing->push;
	struct loose_code code = { 0 };
	struct ctx *ctx = push->ctx;
	struct mismatches mismatches;
	struct loose_commits loose;
	const struct lane *lane;

	if (landing_replay(&mismatches, landing, SIZE_MAX) < 0)
		return -1;
	loose = find_loose_commits(push, &mismatches);
	VEC_EACH (mismatch, &mismatches) {
		const struct file_change change = { mismatch->path, mismatch->granted,
						    mismatch->pushed };

		if (!map_get(&loose.touched, mismatch->path))
			continue;
		VEC_PUSH(ctx, &code.paths, sized_path_of(&change, mismatch->size));
		VEC_PUSH(ctx, &rest.grant.change, change);
	}
	lane = lanes_admit(&push->why_no_lane, ctx, &push->tip->policy->lanes, &code);
	if (!lane)
		return 0;
	VEC_EACH (commit, &loose.commits) {
		(*commit)->is_granted = true;
		(*commit)->lane = lane->name;
	}
	VEC_PUSH(ctx, &landing->others, rest);
	return 0;
}
