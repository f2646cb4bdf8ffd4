#include "graph/change/blobs.h"

#include "common/base/limits.h"
#include "common/git/content.h"
#include "common/git/history.h"
#include "common/git/merge.h"
#include "common/spec/lanes.h"

#define MOST_COMMITS 200
#define MOST_PAIRS 2000

struct versions_seen {
	struct file_version *v;
	size_t n, cap;
};

void blobs_read(struct span *out, struct blobs *blobs, struct file_version version)
{
	struct span *text;
	struct object object;

	*out = version.mode ? (struct span){ 0 } : span_of("");
	if (!file_version_is_file(version))
		return;
	text = map_get(&blobs->texts, version.oid);
	if (!text) {
		text = NEW(blobs->ctx, struct span);
		if (repo_read(&object, blobs->ctx, blobs->repo, version.oid, LIMIT_MERGE_BYTES) ==
		    0)
			*text = object.data;
		map_put(blobs->ctx, &blobs->texts, version.oid, text);
	}
	*out = *text;
}

int blobs_add(const char **oid, struct blobs *blobs, struct span text)
{
	struct span *kept = NEW(blobs->ctx, struct span);

	if (repo_hash_blob(oid, blobs->ctx, blobs->repo, text) < 0)
		return -1;
	*kept = (struct span){ span_dup(blobs->ctx, text), text.n };
	map_put(blobs->ctx, &blobs->texts, *oid, kept);
	return 0;
}

/* One blob to work out: `wanted`, which is `from` with some change. */
struct lost_blob {
	struct span from;
	struct file_version wanted;
	struct span found;
};

/* Tries whether that change is what turned `onto` into `result`. */
static int try_pair(struct lost_blob *lost, struct blobs *blobs, struct file_version onto,
		    struct file_version result)
{
	struct ctx scratch = { 0 };
	struct span ours, merged;
	struct texts guesses;
	const char *oid;
	int rc = 0;

	blobs_read(&ours, blobs, onto);
	blobs_read(&merged, blobs, result);
	if (!ours.p || !merged.p)
		return 0;
	guesses = merge_undo(&scratch, lost->from, ours, merged);
	for (size_t i = 0; i < guesses.n && !lost->found.p && rc == 0; i++) {
		rc = repo_hash_blob(&oid, blobs->ctx, blobs->repo, guesses.v[i]);
		if (rc == 0 && str_eq(oid, lost->wanted.oid)) {
			rc = blobs_add(&oid, blobs, guesses.v[i]);
			blobs_read(&lost->found, blobs, lost->wanted);
		}
	}
	ctx_release(&scratch);
	return rc;
}

static void note_version(struct versions_seen *seen, struct ctx *ctx, struct file_version version)
{
	VEC_EACH (other, seen)
		if (file_version_equal(*other, version))
			return;
	VEC_PUSH(ctx, seen, version);
}

/* Oldest first. `base` is NULL unless the repository has it. */
static int list_versions(struct versions_seen *out, struct blobs *blobs, const char *base,
			 const char *tip)
{
	const struct history_query query = { STRINGS(tip), STRINGS(base),
					     blobs->names.n ? blobs->names : STRINGS(blobs->path),
					     .most = MOST_COMMITS };
	struct ctx *ctx = blobs->ctx;
	struct commits commits;

	if (history_read(&commits, ctx, blobs->repo, &query) < 0)
		return -1;
	VEC_EACH (commit, &commits) {
		VEC_EACH (change, &commit->changes) {
			note_version(out, ctx, change->before);
			note_version(out, ctx, change->after);
		}
	}
	return 0;
}

/* Neighbours are tried first: most changes land in one commit, or in a few. */
static int try_history(struct lost_blob *lost, struct blobs *blobs,
		       const struct versions_seen *seen)
{
	size_t pairs = 0;

	for (size_t gap = 1; gap < seen->n; gap++)
		for (size_t i = seen->n; i-- > gap && !lost->found.p && pairs++ < MOST_PAIRS;)
			if (try_pair(lost, blobs, seen->v[i - gap], seen->v[i]) < 0)
				return -1;
	return 0;
}

/* In a stack, `before` is the base with the change of the item beneath, and may be gone as well. */
static int recover_before(struct span *out, struct blobs *blobs, struct file_version before,
			  const char *base, const struct versions_seen *seen)
{
	struct lost_blob lost = { .wanted = before };
	struct file_version original;
	struct snapshot tree;

	if (snapshot_of_rev(&tree, blobs->ctx, blobs->repo, base) < 0 ||
	    file_version_at(&original, blobs->ctx, &tree, blobs->path) < 0)
		return -1;
	blobs_read(&lost.from, blobs, original);
	if (lost.from.p && try_history(&lost, blobs, seen) < 0)
		return -1;
	*out = lost.found;
	return 0;
}

static int recover_from_history(struct sides_text *out, struct blobs *blobs,
				const struct file_change *change, const struct blob_search *search)
{
	struct lost_blob lost = { .wanted = change->after, .found = out->after };
	struct versions_seen seen = { 0 };
	const char *base = NULL;

	if (search->base &&
	    repo_resolve(&base, blobs->ctx, blobs->repo, search->base, "commit") < 0)
		return -1;
	if (list_versions(&seen, blobs, base, search->tip) < 0)
		return -1;
	if (!out->before.p && base &&
	    recover_before(&out->before, blobs, change->before, base, &seen) < 0)
		return -1;
	lost.from = out->before;
	if (lost.from.p && try_history(&lost, blobs, &seen) < 0)
		return -1;
	out->after = lost.found;
	return 0;
}

int blobs_recover(struct sides_text *out, struct blobs *blobs, const struct file_change *change,
		  const struct blob_search *search)
{
	struct lost_blob lost = { .wanted = change->after };

	blobs_read(&lost.from, blobs, change->before);
	blobs_read(&lost.found, blobs, change->after);
	for (size_t i = 0; i < COUNT_OF(search->results) && lost.from.p && !lost.found.p; i++)
		if (try_pair(&lost, blobs, search->onto, search->results[i]) < 0)
			return -1;
	*out = (struct sides_text){ lost.from, lost.found };
	if ((out->before.p && out->after.p) || !search->tip)
		return 0;
	return recover_from_history(out, blobs, change, search);
}

struct map text_lines(struct ctx *ctx, struct span text)
{
	struct map lines = { 0 };

	for (struct span line; text.p && span_split(&line, &text, '\n');)
		map_add(ctx, &lines, span_dup(ctx, line));
	return lines;
}

bool text_has_change(struct ctx *ctx, struct span text, struct sides_text change)
{
	struct map there, kept;
	struct span merged, diff;

	if (content_is_binary(text) || content_is_binary(change.after))
		return span_same(text, change.after);
	if (merge_cleanly(&merged, ctx, change.before, text, change.after))
		return span_same(merged, text);
	there = text_lines(ctx, text);
	kept = text_lines(ctx, change.after);
	diff = content_changed_lines(ctx, change.before, change.after);
	for (struct span line; span_split(&line, &diff, '\n');) {
		const char *words = span_dup(ctx, span_from(line, 1));

		if (span_starts(line, "+") ? !map_get(&there, words)
					   : map_get(&there, words) && !map_get(&kept, words))
			return false;
	}
	return true;
}

size_t blobs_count_changes(struct blobs *blobs, struct file_version before,
			   struct file_version after)
{
	struct span old, new;

	if (before.mode && after.mode && before.mode != after.mode)
		return UNMEASURED;
	blobs_read(&old, blobs, before);
	blobs_read(&new, blobs, after);
	if (!old.p || !new.p || content_is_binary(old) || content_is_binary(new))
		return UNMEASURED;
	/* An empty file that comes or goes is a change too. */
	return !old.n && !new.n ? 1 : content_count_changes(old, new);
}
