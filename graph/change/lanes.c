#include "graph/change/lanes.h"

#include "common/base/map.h"
#include "graph/change/blobs.h"

static struct file_changes joined(struct ctx *ctx, const struct file_changes *steps)
{
	struct file_changes net = { 0 };
	struct map last = { 0 }; /* by path, one more than its last index in `net` */

	VEC_EACH (step, steps) {
		size_t *at = map_counter(ctx, &last, step->path);

		if (*at && net.v && file_version_equal(net.v[*at - 1].after, step->before)) {
			net.v[*at - 1].after = step->after;
			continue;
		}
		VEC_PUSH(ctx, &net, *step);
		*at = net.n;
	}
	return net;
}

struct sized_path sized_path_of(const struct file_change *change, size_t lines)
{
	const uint32_t before = change->before.mode, after = change->after.mode;

	return (struct sized_path){ change->path, lines,
				    before == MODE_LINK || after == MODE_LINK ||
					    (before && after && before != after) };
}

const struct lane *lane_of_loose_code(const char **why, struct ctx *ctx,
				      const struct project *project,
				      const struct file_changes *steps, bool is_revert)
{
	const struct file_changes net = joined(ctx, steps);
	struct loose_code code = { .is_revert = is_revert };

	*why = NULL;
	if (!lanes_have_optional(&project->policy->lanes))
		return NULL;
	VEC_EACH (change, &net) {
		struct ctx scratch = { 0 };
		struct blobs blobs = { .ctx = &scratch,
				       .repo = project->snapshot->repo,
				       .path = change->path };

		if (!file_version_equal(change->before, change->after))
			VEC_PUSH(ctx, &code.paths,
				 sized_path_of(change, blobs_count_changes(&blobs, change->before,
									   change->after)));
		ctx_release(&scratch);
	}
	return lanes_admit(why, ctx, &project->policy->lanes, &code);
}

const char *lane_required_for(const struct lane *lane, const struct file_changes *change)
{
	VEC_EACH (file, change)
		if (lane->requires_item && lane_has_path(lane, file->path))
			return file->path;
	return NULL;
}
