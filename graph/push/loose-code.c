#include "graph/push/loose-code.h"

#include "common/base/map.h"
#include "graph/push/blobs.h"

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

struct loose_code loose_code_of(struct ctx *ctx, struct repo *repo,
				const struct file_changes *steps)
{
	const struct file_changes net = joined(ctx, steps);
	struct loose_code code = { 0 };

	VEC_EACH (change, &net) {
		struct ctx scratch = { 0 };
		struct blobs blobs = { .ctx = &scratch, .repo = repo, .path = change->path };

		if (!file_version_equal(change->before, change->after))
			VEC_PUSH(ctx, &code.paths,
				 sized_path_of(change, blobs_count_changes(&blobs, change->before,
									   change->after)));
		ctx_release(&scratch);
	}
	return code;
}
