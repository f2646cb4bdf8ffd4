#include "graph/landing/owners.h"

#include "graph/change/blobs.h"
#include "graph/judge/rounds.h"

/* Whether the change adds or removes a line on which the two texts disagree. */
static bool touches_difference(struct blobs *blobs, const struct file_change *change,
			       struct span one, struct span other)
{
	struct ctx *ctx = blobs->ctx;
	const struct map in_one = text_lines(ctx, one), in_other = text_lines(ctx, other);
	struct span sides[2];

	blobs_read(&sides[0], blobs, change->before);
	blobs_read(&sides[1], blobs, change->after);
	for (size_t i = 0; i < 2; i++) {
		const struct map opposite = text_lines(ctx, sides[1 - i]);
		struct span rest = sides[i];

		for (struct span span; rest.p && span_split(&span, &rest, '\n');) {
			const char *line = span_dup(ctx, span);

			if (!map_get(&opposite, line) &&
			    !map_get(&in_one, line) != !map_get(&in_other, line))
				return true;
		}
	}
	return false;
}

static int is_approved(bool *out, struct push *push, const struct record *approval,
		       const struct file_change *change)
{
	const struct file_change *listed = changes_find(&approval->code.change, change->path);
	const struct blob_search search = { .base = approval->code.base, .tip = push->update->tip };
	struct blobs blobs = { push->ctx, push->repo, .path = change->path };
	struct file_version at_end;
	struct sides_text approved;
	struct span landed;

	/* A file that the item made and then renamed is in neither. */
	*out = !listed && !changes_find(&push->diff, change->path);
	if (!listed)
		return 0;
	if (file_version_at(&at_end, push->ctx, push->tip->snapshot, change->path) < 0)
		return -1;
	*out = file_version_equal(at_end, listed->after);
	if (*out)
		return 0;
	if (blobs_recover(&approved, &blobs, listed, &search) < 0)
		return -1;
	blobs_read(&landed, &blobs, at_end);
	*out = approved.after.p && !touches_difference(&blobs, change, approved.after, landed);
	return 0;
}

static int claim(struct push *push, struct pushed_item *pushed, const struct record *approval,
		 struct pushed_commit *commit)
{
	bool is_its_work =
		commit->code.n && !commit->items.n && !commit->opts_out && !commit->reverts;

	VEC_EACH (change, &commit->code)
		if (is_its_work && is_approved(&is_its_work, push, approval, change) < 0)
			return -1;
	if (is_its_work) {
		VEC_PUSH(push->ctx, &commit->items, pushed);
		VEC_PUSH(push->ctx, &pushed->commits, commit);
	}
	return 0;
}

int push_find_owners(struct push *push)
{
	VEC_EACH (pushed, &push->items) {
		const struct record *approval =
			(*pushed)->item ? item_last_decision((*pushed)->item) : NULL;
		const struct pushed_commit *carrier =
			approval ? push_carrier(push, approval) : NULL;

		for (size_t i = 0; carrier && i <= carrier->position; i++)
			if (claim(push, *pushed, approval, &push->pushed[i]) < 0)
				return -1;
	}
	return 0;
}
