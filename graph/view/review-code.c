/* The code in a review view: all of the change, or what is new since the viewer saw it. */
#include "common/git/stage.h"
#include "graph/judge/rounds.h"
#include "graph/view/review.h"

/* The viewer's last review that lists code, unless that has landed; else NULL. */
static int find_last_review(const struct record **out, const struct review_view *view,
			    const struct change *work)
{
	const struct item *item = work->item;
	bool landed = false;

	*out = NULL;
	VEC_EACH (record, &item->records)
		if (review_view_starts_from(view, record) && record->code.known)
			*out = record;
	if (*out && project_has_record(&landed, item->ctx, work->at_base, *out) < 0)
		return -1;
	if (landed)
		*out = NULL;
	return 0;
}

static struct map by_path(struct ctx *ctx, const struct file_changes *changes)
{
	struct map map = { 0 };

	VEC_EACH (change, changes)
		map_put(ctx, &map, change->path, change);
	return map;
}

/*
 * The paths that are not as `review` saw them. Each starts from what that change gives on the new
 * base, which may be a conflict; where that cannot be worked out, from the base. A conflict over
 * whether a file exists has no text to start from, so then all is shown.
 */
static int changes_since(struct file_changes *out, struct review_view *view,
			 const struct record *review)
{
	const struct change *work = view->subject->change;
	struct ctx *ctx = work->ctx;
	const struct map now = by_path(ctx, &work->code.change);
	struct mismatches mismatches;

	if (change_compare(&mismatches, work, review, SIZE_MAX) < 0)
		return -1;
	VEC_EACH (mismatch, &mismatches) {
		const struct file_change *whole = map_get(&now, mismatch->path);
		struct file_change change = { mismatch->path,
					      whole ? whole->before : mismatch->pushed,
					      mismatch->pushed };
		struct object object;

		if (mismatch->kind == MISMATCH_CONFLICT)
			review_view_note(
				view, "conflict", mismatch->path, 1,
				"what was reviewed here conflicts with the new base, and has been resolved since");
		if (mismatch->kind == MISMATCH_REMOVED) {
			review_view_note(
				view, "conflict", mismatch->path, 1,
				"what was reviewed here conflicts with the new base, as one of them deletes or moves the file; read the whole change again");
			view->code_is_partial = false;
		}
		if (mismatch->kind == MISMATCH_DIFFERS &&
		    (!mismatch->granted.mode || mismatch->granted.mode == MODE_SUBMODULE ||
		     repo_read(&object, ctx, work->repo, mismatch->granted.oid, 0) == 0)) {
			change.before = mismatch->granted;
		} else if (mismatch->expected.p) {
			change.before.mode =
				mismatch->granted.mode ? mismatch->granted.mode : MODE_FILE;
			if (blob_store(&change.before.oid, ctx, work->repo, mismatch->expected) < 0)
				return -1;
		}
		VEC_PUSH(ctx, out, change);
	}
	return 0;
}

/* The base, with these paths as they are before the changes. */
static int tree_before(const char **out, const struct change *branch,
		       const struct file_changes *changes)
{
	const struct map from_base = by_path(branch->ctx, &branch->all);
	struct file_changes differing = { 0 };

	VEC_EACH (change, changes) {
		const struct file_change *usual = map_get(&from_base, change->path);

		if (!file_version_equal(change->before, usual ? usual->before : change->after))
			VEC_PUSH(branch->ctx, &differing,
				 (struct file_change){ change->path, .after = change->before });
	}
	return tree_with_changes(out, branch->ctx, branch->repo, branch->at_base->snapshot->tree,
				 &differing);
}

/* Those that change a path of the diff, from the one after which it was as the viewer saw it. */
static void add_commits(struct review_view *view, const struct change *branch,
			const struct file_changes *shown)
{
	const struct map paths = by_path(branch->ctx, shown);
	struct map open = { 0 }; /* the paths that no later commit starts from that version */

	VEC_EACH (change, shown)
		map_add(branch->ctx, &open, change->path);
	for (size_t i = branch->commits.n; i-- > 0;) {
		const struct commit *commit = &branch->commits.v[i];
		bool is_shown = false;

		VEC_EACH (change, &commit->changes) {
			const struct file_change *whole = map_get(&paths, change->path);

			if (!whole || !map_get(&open, change->path))
				continue;
			is_shown = true;
			if (file_version_equal(change->before, whole->before))
				map_put(branch->ctx, &open, change->path, NULL);
		}
		if (is_shown && !(branch->is_staged && i + 1 == branch->commits.n))
			VEC_PUSH(branch->ctx, &view->commits, commit);
	}
}

/* Lines of the diff that are easily overlooked. */
static void note_odd_lines(struct review_view *view)
{
	struct span file = span_of("");

	for (struct span rest = view->code.text, line; span_split(&line, &rest, '\n');) {
		if (span_starts(line, "Binary files "))
			review_view_note(view, "binary", NULL, 0, "the diff cannot show this: %.*s",
					 SPAN_ARG(line));
		else if (span_starts(line, "+++ "))
			file = (struct span){ line.p + 4, line.n - 4 };
		else if (span_starts(line, "+<<<<<<< "))
			review_view_note(view, "conflict", NULL, 0,
					 "it adds the markers of an unresolved conflict to %.*s",
					 SPAN_ARG(file));
	}
}

static int add_settings(struct review_view *view, const struct change *branch)
{
	const char *const trees[2] = { branch->at_base->snapshot->tree,
				       branch->at_tip->snapshot->tree };
	struct strings paths = { 0 };

	VEC_EACH (change, &branch->all)
		if (project_is_setting(&branch->upstream->rules, change->path))
			strings_add(branch->ctx, &paths, change->path);
	return diff_of_paths(&view->settings, branch->ctx, branch->repo, trees, &paths,
			     view->colour);
}

int review_view_add_code(struct review_view *view)
{
	const struct change *work = view->subject->change;
	const char *trees[2] = { NULL, work->at_tip->snapshot->tree };
	struct file_changes shown = { 0 };
	struct ctx *ctx = work->ctx;
	const struct record *review;

	if (find_last_review(&review, view, work) < 0)
		return -1;
	view->code_is_partial = review;
	if (review && changes_since(&shown, view, review) < 0)
		return -1;
	if (!view->code_is_partial)
		shown = work->code.change;
	VEC_EACH (change, &shown)
		strings_add(ctx, &view->code_paths, change->path);
	strings_sort(&view->code_paths);
	if (view->links)
		return 0;
	add_commits(view, work, &shown);
	if (tree_before(&trees[0], work, &shown) < 0 ||
	    diff_of_paths(&view->code, ctx, work->repo, trees, &view->code_paths, view->colour) < 0)
		return -1;
	note_odd_lines(view);
	return add_settings(view, work);
}
