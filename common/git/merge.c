#include "common/git/merge.h"

#include <git2.h>

#include "common/git/backend.h"
#include "common/git/content.h"

/* With more places than this to choose an order at, all must have the same one. */
#define MOST_FREE_CHOICES 5

struct sides {
	struct span base, ours, theirs;
};

/* A conflict, and the merged text that comes before it. */
struct conflict {
	struct span lead;
	struct sides sides;
};

struct conflicts {
	struct conflict *v;
	size_t n, cap;
	struct span rest; /* the merged text after the last one */
};

static git_merge_file_input input_of(struct span text)
{
	return (git_merge_file_input){ .version = GIT_MERGE_FILE_INPUT_VERSION,
				       .ptr = text.p,
				       .size = text.n };
}

/* False if it is not clean; *out then has conflict markers, or is empty if libgit2 failed. */
static bool merge(struct span *out, struct ctx *ctx, const struct sides *sides,
		  git_merge_file_options options)
{
	const git_merge_file_input base = input_of(sides->base), ours = input_of(sides->ours),
				   theirs = input_of(sides->theirs);
	git_merge_file_result result = { 0 };
	bool clean;

	library_initialise();
	options.version = GIT_MERGE_FILE_OPTIONS_VERSION;
	clean = git_merge_file(&result, &base, &ours, &theirs, &options) == 0 &&
		result.automergeable;
	*out = (struct span){ ctx_strndup(ctx, result.ptr, result.len), result.len };
	git_merge_file_result_free(&result);
	return clean;
}

bool merge_cleanly(struct span *out, struct ctx *ctx, struct span base, struct span ours,
		   struct span theirs)
{
	return merge(out, ctx, &(struct sides){ base, ours, theirs },
		     (git_merge_file_options){ 0 });
}

/* git's own diff is a relative of patience, and libgit2's usual one is Myers'. They rarely differ.
 */
static struct texts clean_merges(struct ctx *ctx, const struct sides *sides)
{
	static const uint32_t algorithms[] = { GIT_MERGE_FILE_DEFAULT,
					       GIT_MERGE_FILE_DIFF_PATIENCE };
	struct texts texts = { 0 };
	struct span text;

	for (size_t i = 0; i < COUNT_OF(algorithms); i++)
		if (merge(&text, ctx, sides, (git_merge_file_options){ .flags = algorithms[i] }) &&
		    !(texts.n && span_same(texts.v[0], text)))
			VEC_PUSH(ctx, &texts, text);
	return texts;
}

/* How many of a marker's characters the line starts with. */
static size_t marks_of(struct span line)
{
	return line.n - span_skip(line, "<|=>").n;
}

static size_t longest_marks(struct span text, size_t longest)
{
	for (struct span line; span_split(&line, &text, '\n');)
		if (marks_of(line) > longest)
			longest = marks_of(line);
	return longest;
}

/* Takes the text up to the next marker line off `rest`, and that line too. False if there is none.
 */
static bool take_to_marker(struct span *text, struct span *rest, size_t marker_size)
{
	struct span after = *rest, line;

	while (span_split(&line, &after, '\n')) {
		if (marks_of(line) < marker_size)
			continue;
		*text = span_between(rest->p, line.p);
		*rest = after;
		return true;
	}
	return false;
}

/* The markers are made longer than any line of the files could imitate. */
static struct conflicts conflicts_of(struct ctx *ctx, const struct sides *sides)
{
	const size_t size =
		1 + longest_marks(sides->base,
				  longest_marks(sides->ours, longest_marks(sides->theirs, 6)));
	struct conflicts conflicts = { 0 };
	struct conflict each;

	if (size > UINT16_MAX)
		return conflicts;
	merge(&conflicts.rest, ctx, sides,
	      (git_merge_file_options){ .flags = GIT_MERGE_FILE_STYLE_DIFF3,
					.marker_size = (unsigned short)size });
	while (take_to_marker(&each.lead, &conflicts.rest, size) &&
	       take_to_marker(&each.sides.ours, &conflicts.rest, size) &&
	       take_to_marker(&each.sides.base, &conflicts.rest, size) &&
	       take_to_marker(&each.sides.theirs, &conflicts.rest, size))
		VEC_PUSH(ctx, &conflicts, each);
	return conflicts;
}

/* Writes one of the two ways to settle a conflict. */
typedef void settle_fn(struct buf *out, const struct sides *sides, bool second_way);

static struct texts settle_every_way(struct ctx *ctx, const struct conflicts *conflicts,
				     settle_fn *settle)
{
	const bool each_free = conflicts->n <= MOST_FREE_CHOICES;
	const size_t ways = each_free ? (size_t)1 << conflicts->n : 2;
	struct texts texts = { 0 };

	for (size_t way = 0; conflicts->n && way < ways; way++) {
		struct buf text = BUF(ctx);

		for (size_t i = 0; i < conflicts->n; i++) {
			buf_put(&text, conflicts->v[i].lead);
			settle(&text, &conflicts->v[i].sides, (each_free ? way >> i : way) & 1);
		}
		buf_put(&text, conflicts->rest);
		VEC_PUSH(ctx, &texts, buf_span(&text));
	}
	return texts;
}

static void keep_both(struct buf *out, const struct sides *sides, bool theirs_first)
{
	buf_put(out, theirs_first ? sides->theirs : sides->ours);
	buf_put(out, theirs_first ? sides->ours : sides->theirs);
}

/* What deleting git's markers gives: lines that both additions start or end with stand once. */
static void add_unions(struct texts *texts, struct ctx *ctx, const struct sides *sides)
{
	const struct sides both_ways[] = { *sides, { sides->base, sides->theirs, sides->ours } };
	struct span text;

	for (size_t i = 0; i < COUNT_OF(both_ways); i++)
		if (merge(&text, ctx, &both_ways[i],
			  (git_merge_file_options){ .favor = GIT_MERGE_FILE_FAVOR_UNION }))
			VEC_PUSH(ctx, texts, text);
}

static bool any_is_binary(const struct sides *sides)
{
	return content_is_binary(sides->base) || content_is_binary(sides->ours) ||
	       content_is_binary(sides->theirs);
}

struct texts merge_texts(struct ctx *ctx, struct span base, struct span ours, struct span theirs)
{
	const struct sides sides = { base, ours, theirs };
	struct conflicts conflicts;
	struct texts texts = { 0 };

	if (any_is_binary(&sides))
		return texts;
	texts = clean_merges(ctx, &sides);
	if (texts.n)
		return texts;
	conflicts = conflicts_of(ctx, &sides);
	VEC_EACH (conflict, &conflicts)
		if (conflict->sides.base.n)
			return texts;
	texts = settle_every_way(ctx, &conflicts, keep_both);
	if (texts.n)
		add_unions(&texts, ctx, &sides);
	return texts;
}

/* Undoes keep_both(): the lines of `base` are taken off one end of `theirs`. */
static void take_apart(struct buf *out, const struct sides *sides, bool from_the_end)
{
	struct span rest = span_from(sides->theirs, sides->base.n);

	if (from_the_end)
		rest.p = sides->theirs.p;
	buf_put(out, rest);
}

struct texts merge_undo(struct ctx *ctx, struct span base, struct span ours, struct span merged)
{
	/* From `ours`, one side goes back to `base` and the other on to `merged`. */
	const struct sides sides = { ours, base, merged };
	struct conflicts conflicts;
	struct texts texts = { 0 };

	if (any_is_binary(&sides))
		return texts;
	texts = clean_merges(ctx, &sides);
	if (texts.n)
		return texts;
	conflicts = conflicts_of(ctx, &sides);
	return settle_every_way(ctx, &conflicts, take_apart);
}

struct span merge_with_markers(struct ctx *ctx, struct span base, struct span ours,
			       struct span theirs, const char *const labels[2])
{
	const struct sides sides = { base, ours, theirs };
	struct span text = { 0 };

	if (!any_is_binary(&sides))
		merge(&text, ctx, &sides,
		      (git_merge_file_options){ .our_label = labels[0], .their_label = labels[1] });
	return text;
}
