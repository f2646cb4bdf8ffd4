/* Another protected branch may take any part of what has landed on the default branch. */
#include "common/git/content.h"
#include "common/git/merge.h"
#include "graph/push/blobs.h"
#include "graph/push/landing.h"

static size_t count_lines(struct span text)
{
	size_t count = 0;

	for (struct span line; span_split(&line, &text, '\n');)
		count++;
	return count;
}

/* Whether each line of one diff is also in another, at least as often. */
static bool lines_are_among(struct ctx *ctx, struct span some, struct span all)
{
	struct map counts = { 0 };
	struct span line;

	while (span_split(&line, &all, '\n'))
		++*map_counter(ctx, &counts, span_dup(ctx, line));
	while (span_split(&line, &some, '\n')) {
		size_t *count = map_get(&counts, span_dup(ctx, line));

		if (!count || !*count)
			return false;
		--*count;
	}
	return true;
}

/* Each line that it changes is one that the approval changes, and brings the file nearer to that.
 */
static bool text_is_part(struct ctx *ctx, struct sides_text backport, struct sides_text approved)
{
	const struct span changed = content_fewest_lines(ctx, backport.before, backport.after);
	const size_t distance =
		count_lines(content_fewest_lines(ctx, backport.before, approved.after));
	const size_t left = count_lines(content_fewest_lines(ctx, backport.after, approved.after));
	const struct texts whole =
		merge_texts(ctx, approved.before, backport.before, approved.after);

	VEC_EACH (text, &whole)
		if (span_same(*text, backport.after))
			return true;
	if (content_is_binary(backport.before) || content_is_binary(backport.after))
		return false;
	return count_lines(changed) + left == distance &&
	       lines_are_among(ctx, changed,
			       content_fewest_lines(ctx, approved.before, approved.after));
}

static int is_part(bool *out, struct push *push, struct blobs *blobs,
		   const struct file_change *backport, const struct file_change *approved,
		   const char *base)
{
	const struct blob_search search = {
		backport->before, { backport->after }, base, push->default_commit
	};
	const bool keeps_mode = backport->after.mode == backport->before.mode;
	const bool takes_mode = backport->after.mode == approved->after.mode &&
				approved->before.mode != approved->after.mode;
	struct sides_text ours, theirs;

	*out = (keeps_mode || takes_mode) &&
	       (!backport->after.mode || str_eq(backport->before.oid, backport->after.oid));
	*out |= file_version_equal(backport->before, approved->before) &&
		file_version_equal(backport->after, approved->after);
	if (*out || !(keeps_mode || takes_mode))
		return 0;
	blobs_read(&ours.before, blobs, backport->before);
	blobs_read(&ours.after, blobs, backport->after);
	if (blobs_recover(&theirs, blobs, approved, &search) < 0)
		return -1;
	*out = ours.before.p && ours.after.p && theirs.before.p && theirs.after.p &&
	       text_is_part(blobs->ctx, ours, theirs);
	return 0;
}

/* An approval whose code is on the default branch, with its change by path. */
struct landed_round {
	const struct record *record;
	struct map by_path;
};

struct landed_rounds {
	struct landed_round *v;
	size_t n, cap;
};

/* The last approval, and the earlier rounds that it builds on. */
static struct landed_rounds rounds_of(struct ctx *ctx, const struct item *item)
{
	const struct record *last = item_last_approval(item);
	struct landed_rounds rounds = { 0 };
	struct map built_on = { 0 };

	for (size_t i = item->records.n; i-- > 0;) {
		const struct record *record = &item->records.v[i];
		struct landed_round round = { .record = record };

		if (!record_is_final_approval(item, record) ||
		    (record != last && !map_get(&built_on, approval_name(ctx, record))))
			continue;
		VEC_EACH (name, &record->code.builds_on)
			map_add(ctx, &built_on, *name);
		VEC_EACH (change, &record->code.change)
			map_put(ctx, &round.by_path, change->path, change);
		VEC_PUSH(ctx, &rounds, round);
	}
	return rounds;
}

static int is_part_of_a_round(bool *out, struct push *push, const struct landed_rounds *rounds,
			      const struct file_change *backport)
{
	struct ctx scratch = { 0 };
	struct blobs blobs = { .ctx = &scratch, .repo = push->repo, .path = backport->path };
	int rc = 0;

	*out = false;
	for (size_t i = 0; i < rounds->n && !*out && rc == 0; i++) {
		const struct file_change *approved = map_get(&rounds->v[i].by_path, backport->path);

		if (approved)
			rc = is_part(out, push, &blobs, backport, approved,
				     rounds->v[i].record->code.base);
	}
	if (rc < 0)
		ctx_copy_error(push->ctx, &scratch);
	ctx_release(&scratch);
	return rc;
}

static int grant_if_part(bool *granted, struct landing *landing, struct pushed_item *item,
			 const struct landed_rounds *rounds, const struct file_change *change,
			 size_t position)
{
	struct placed_grant placed = { { .kind = GRANT_FREE, .owner = item }, position };
	struct ctx *ctx = landing->push->ctx;

	if (is_part_of_a_round(granted, landing->push, rounds, change) < 0)
		return -1;
	if (*granted) {
		VEC_PUSH(ctx, &placed.grant.change, *change);
		VEC_PUSH(ctx, &landing->others, placed);
	}
	return 0;
}

/* A change that is no part by itself may become one together with the next commits to its path. */
int landing_grant_backport(struct landing *landing, struct pushed_item *item)
{
	struct ctx *ctx = landing->push->ctx;
	const struct landed_rounds rounds = rounds_of(ctx, item->landed);
	struct map pending = { 0 }; /* by path, the last such change */

	VEC_EACH (commit, &item->commits) {
		VEC_EACH (change, &(*commit)->code) {
			const struct file_change *earlier = map_get(&pending, change->path);
			struct file_change *net =
				memcpy(NEW(ctx, struct file_change), change, sizeof(*change));
			bool granted;

			if (earlier && file_version_equal(earlier->after, change->before))
				net->before = earlier->before;
			if (grant_if_part(&granted, landing, item, &rounds, net,
					  (*commit)->position) < 0)
				return -1;
			map_put(ctx, &pending, change->path, granted ? NULL : net);
		}
	}
	return 0;
}
