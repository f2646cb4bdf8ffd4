/* A review as a page: its first screen, and then the code and the specs. */
#include "common/base/path.h"
#include "common/text/escape.h"
#include "graph/change/lanes.h"
#include "graph/view/review.h"

#define MOST_COMMITS 50
#define MOST_LINES_OF_EVIDENCE 200

static void put_diff(struct page *page, const struct diff *diff)
{
	page_code(page, "diff", diff->text)->is_coloured = diff->is_coloured;
}

static void put_unchanged_code(struct page *page, const struct review_view *view)
{
	struct strings paths = { 0 };
	struct ctx *ctx = page->ctx;
	struct map shown = { 0 };

	VEC_EACH (path, &view->code_paths)
		map_add(ctx, &shown, *path);
	VEC_EACH (change, &view->subject->change->code.change)
		if (!map_get(&shown, change->path))
			strings_add(ctx, &paths, review_view_path(view, change->path));
	if (paths.n)
		page_entry(page, 0, "as you reviewed them: %s", strings_join(ctx, &paths, ", "));
}

static void put_code(struct page *page, const struct review_view *view)
{
	const size_t all = view->subject->change->code.change.n;
	const char *files = counted(page->ctx, all, "file");

	if (view->commits.n)
		page_heading(page, 2, "Commits, newest first");
	for (size_t i = 0; i < view->commits.n && i < MOST_COMMITS; i++) {
		const struct commit *commit = view->commits.v[i];

		page_entry(page, 0, "%.7s %.*s (%s)", commit->oid, SPAN_ARG(commit_subject(commit)),
			   commit->author);
	}
	if (view->commits.n > MOST_COMMITS)
		page_entry(page, 0, "and %zu more", view->commits.n - MOST_COMMITS);
	if (view->code_is_partial)
		page_heading(page, 2, "Code: %s, and %zu changed since your review", files,
			     view->code_paths.n);
	else
		page_heading(page, 2, "Code: %s", files);
	if (view->code_is_partial)
		put_unchanged_code(page, view);
	if (view->code.text.n)
		put_diff(page, &view->code);
	if (!view->settings.text.n)
		return;
	page_heading(page, 2, "Settings");
	put_diff(page, &view->settings);
}

/* With the numbers that --comment takes. */
static void put_whole(struct page *page, const struct spec_view *spec)
{
	struct buf text = BUF(page->ctx);
	struct span rest = spec->text, line;

	for (uint32_t number = 1;
	     (spec->is_bound || number <= MOST_LINES_OF_EVIDENCE) && span_split(&line, &rest, '\n');
	     number++)
		buf_printf(&text, "%4u%s%.*s\n", (unsigned)number, line.n ? "  " : "",
			   SPAN_ARG(line));
	if (rest.n)
		buf_printf(&text, "      and more; see: git show %.12s\n", spec->blob);
	page_code(page, "text", buf_span(&text));
}

static void put_specs(struct page *page, const struct review_view *view)
{
	struct strings unchanged = { 0 }, routine = { 0 };
	struct ctx *ctx = page->ctx;

	if (view->specs.n)
		page_heading(page, 2, "Specs");
	VEC_EACH (spec, &view->specs)
		if (spec->state == FILE_UNCHANGED || spec->is_routine)
			strings_add(ctx, spec->state == FILE_UNCHANGED ? &unchanged : &routine,
				    path_below(spec->path, view->subject->item->dir));
	if (unchanged.n)
		page_entry(page, 0, "as you reviewed them: %s",
			   strings_join(ctx, &unchanged, ", "));
	if (routine.n)
		page_entry(page, 0, "logs and output, which --whole shows: %s",
			   strings_join(ctx, &routine, ", "));
	VEC_EACH (spec, &view->specs) {
		if (spec->state == FILE_UNCHANGED || spec->is_routine)
			continue;
		page_heading(page, 3, "%s (%s)", review_view_path(view, spec->path),
			     file_state_name(spec->state));
		if (spec->remark)
			page_entry(page, 0, "%s", spec->remark);
		if (spec->text.p)
			put_whole(page, spec);
		if (spec->diff.text.p)
			put_diff(page, &spec->diff);
	}
}

void review_view_page(struct page *page, const struct review_view *view)
{
	const struct item *item = view->subject->item;

	page_heading(page, 1, "%s: %s, for review at %s", item->id, view->title,
		     view->subject->name);
	page_entry(page, 0, "from %s",
		   view->where ? ctx_format(page->ctx, "%s, at %.7s", view->where, item->commit)
			       : "the index");
	review_view_first_screen(page, view);
	if (view->subject->is_final)
		put_code(page, view);
	put_specs(page, view);
}

void review_view_commands(struct page *page, const struct review_view *view)
{
	page_heading(page, 2, "Decide");
	page_code(
		page, "sh",
		span_of(ctx_format(page->ctx, "%s  # and any --comment <path>:<line>:<text>\n%s\n",
				   view->request, view->approve)));
}
