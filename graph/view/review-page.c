/* A review as a page. */
#include "common/base/path.h"
#include "common/text/escape.h"
#include "graph/change/lanes.h"
#include "graph/view/review.h"

#define MOST_COMMITS 50
#define MOST_LINES_OF_EVIDENCE 200
#define LONGEST_REQUIREMENT 200

static void put_diff(struct page *page, const struct diff *diff)
{
	page_code(page, "diff", diff->text)->is_coloured = diff->is_coloured;
}

static const char *shown_path(const struct review_view *view, const char *path)
{
	return path_relative(view->subject->item->ctx, path, view->prefix ? view->prefix : "");
}

static void put_head(struct page *page, const struct review_view *view)
{
	const struct review_subject *subject = view->subject;
	const struct item *item = subject->item;
	struct ctx *ctx = page->ctx;

	page_heading(page, 1, "%s: %s, for review at %s", item->id, view->title, subject->name);
	page_entry(page, 0, "from %s",
		   view->where ? ctx_format(ctx, "%s, at %.7s", view->where, item->commit)
			       : "the index");
	for (size_t i = 0; i + 1 < subject->gates.n; i++)
		page_entry(page, 0, "approving also renews %s",
			   item->graph->nodes.v[subject->gates.v[i]].id);
	VEC_EACH (lane, &subject->change->lanes) {
		const char *path = lane_required_for(*lane, &subject->change->code.change);

		page_entry(page, 0, "its code is in the lane '%s', for %s", (*lane)->name,
			   path ? shown_path(view, path)
				: "a shipped requirement that it takes over");
	}
	if (view->approved_by.n)
		page_entry(page, 0, "approved as it is by %s",
			   strings_join(ctx, &view->approved_by, ", "));
	if (view->lacks)
		page_entry(page, 0, "%s %s", subject->name, view->lacks);
	if (view->since)
		page_entry(page, 0,
			   "only what is new since your review of %s on %.10s; --whole shows all",
			   view->since->node, view->since->at);
}

static void put_attention(struct page *page, const struct review_view *view)
{
	page_heading(page, 2, "Needs your judgement");
	VEC_EACH (each, &view->attention) {
		if (each->path)
			page_entry(page, 0, "%s:%u: %s", shown_path(view, each->path),
				   (unsigned)each->line, each->message);
		else
			page_entry(page, 0, "%s", each->message);
	}
	if (!view->attention.n)
		page_entry(page, 0, "nothing was skipped, forced, entered by hand or warned about");
}

static void put_runs(struct page *page, const struct review_view *view)
{
	struct buf text = BUF(page->ctx);

	if (!view->runs.n)
		return;
	page_heading(page, 2, "What the plan will run");
	VEC_EACH (run, &view->runs) {
		put_terminal(&text, run->name);
		buf_puts(&text, run->commands.n ? ":\n" : ": by hand\n");
		VEC_EACH (command, &run->commands)
			for (struct span rest = span_of(*command), line;
			     span_split(&line, &rest, '\n');)
				buf_printf(&text, "    %.*s\n", SPAN_ARG(line));
	}
	page_code(page, "text", buf_span(&text));
}

static void put_requirements(struct page *page, const struct review_view *view)
{
	struct ctx *ctx = page->ctx;

	if (view->requirements.n)
		page_heading(page, 2, "Requirements and their evidence");
	VEC_EACH (traced, &view->requirements) {
		page_entry(page, 0, "%s %s", traced->id,
			   span_excerpt(ctx, span_of(traced->text), LONGEST_REQUIREMENT));
		VEC_EACH (row, &traced->rows)
			page_entry(page, 1, "%s: %s%s%s%s", (*row)->id,
				   (*row)->outcome ? (*row)->outcome : "no result",
				   strings_have(&view->stale_runs, (*row)->id)
					   ? ", but on other code"
					   : "",
				   (*row)->evidence ? ", in " : "",
				   (*row)->evidence ? (*row)->evidence : "");
		VEC_EACH (test, &traced->tests)
			page_entry(page, 1, "%s, %s: %s", test->row, test->name,
				   test->outcome ? test->outcome : "in no report");
		if (traced->gaps.n)
			page_entry(page, 1, "GAP: %s", strings_join(ctx, &traced->gaps, "; "));
	}
}

static void put_rows(struct page *page, const char *label, const struct proof_rows *rows)
{
	VEC_EACH (row, rows)
		page_entry(page, 1, "%s %s", label, proof_row_text(page->ctx, row));
}

static void put_shipped(struct page *page, const struct review_view *view)
{
	const struct bearing *bearing = view->bearing;
	const size_t touched = view->subject->is_final ? bearing->touched.n : 0;

	if (bearing->superseded.n || bearing->proved.n || touched)
		page_heading(page, 2, "Shipped requirements");
	VEC_EACH (each, &bearing->superseded) {
		const struct shipped *next = (*each)->successor;

		page_entry(page, 0, "%s %s %s", next ? "supersedes" : "removes",
			   (*each)->stated->id, (*each)->text);
		if (next)
			page_entry(page, 1, "with %s %s", next->stated->id, next->text);
	}
	VEC_EACH (each, &bearing->proved) {
		page_entry(page, 0, "proves anew %s %s", (*each)->stated->id, (*each)->text);
		put_rows(page, "was", &(*each)->earlier_rows);
		put_rows(page, "now", &(*each)->rows);
	}
	for (size_t i = 0; i < touched; i++) {
		const struct shipped *shipped = bearing->touched.v[i];

		page_entry(page, 0, "touches %s %s (%s)", shipped->stated->id, shipped->text,
			   review_view_proof_state(view, shipped));
	}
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
			strings_add(ctx, &paths, shown_path(view, change->path));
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
	struct strings unchanged = { 0 };
	struct ctx *ctx = page->ctx;

	if (view->specs.n)
		page_heading(page, 2, "Specs");
	VEC_EACH (spec, &view->specs)
		if (spec->state == FILE_UNCHANGED)
			strings_add(ctx, &unchanged,
				    path_below(spec->path, view->subject->item->dir));
	if (unchanged.n)
		page_entry(page, 0, "as you reviewed them: %s",
			   strings_join(ctx, &unchanged, ", "));
	VEC_EACH (spec, &view->specs) {
		if (spec->state == FILE_UNCHANGED)
			continue;
		page_heading(page, 3, "%s (%s)", shown_path(view, spec->path),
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
	put_head(page, view);
	put_attention(page, view);
	put_runs(page, view);
	put_requirements(page, view);
	put_shipped(page, view);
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
