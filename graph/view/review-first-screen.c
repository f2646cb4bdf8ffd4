/* What lets a reviewer decide where to look. */
#include "common/base/path.h"
#include "common/text/escape.h"
#include "graph/change/lanes.h"
#include "graph/judge/runs.h"
#include "graph/view/review.h"

#define MOST_PASSING 5
#define MOST_LINKS 12

static void put_heading(struct page *page, const struct review_view *view, const char *text)
{
	page_heading(page, view->links ? 4 : 2, "%s", text);
}

/* Adds it to the last block. `line` may be 0. */
static void put_place(struct page *page, const struct review_view *view, const char *text,
		      const char *path, uint32_t line)
{
	struct phrase *phrase = page_phrase(page, NULL, text);
	struct buf link = BUF(page->ctx);

	if (!view->links)
		return;
	buf_puts(&link, view->links);
	put_uri_path(&link, path);
	if (line > 1)
		buf_printf(&link, "%s#L%u", str_ends(path, ".md") ? "?plain=1&display=source" : "",
			   (unsigned)line);
	phrase->link = buf_text(&link);
}

static void put_head(struct page *page, const struct review_view *view)
{
	const struct review_subject *subject = view->subject;
	const struct item *item = subject->item;
	struct ctx *ctx = page->ctx;

	if (view->why)
		page_entry(page, 0, "why: %s", view->why);
	for (size_t i = 0; i + 1 < subject->gates.n; i++)
		page_entry(page, 0, "approving also renews %s",
			   item->graph->nodes.v[subject->gates.v[i]].id);
	VEC_EACH (lane, &subject->change->lanes) {
		const char *path = lane_required_for(*lane, &subject->change->code.change);

		page_entry(page, 0, "its code is in the lane '%s', for %s", (*lane)->name,
			   path ? review_view_path(view, path)
				: "a shipped requirement that it takes over");
	}
	if (view->approved_by.n)
		page_entry(page, 0, "approved as it is by %s",
			   strings_join(ctx, &view->approved_by, ", "));
	if (view->lacks)
		page_entry(page, 0, "%s %s", subject->name, view->lacks);
	if (view->since && !view->links)
		page_entry(page, 0,
			   "only what is new since your review of %s on %.10s; --whole shows all",
			   view->since->node, view->since->at);
}

static void put_links(struct page *page, const struct review_view *view, const char *label,
		      const struct strings *paths)
{
	const char *dir = view->subject->item->dir;

	if (paths->n)
		page_entry(page, 0, "%s: ", label);
	for (size_t i = 0; i < paths->n && i < MOST_LINKS; i++) {
		page_phrase(page, NULL, i ? ", " : "");
		put_place(page, view,
			  path_below(paths->v[i], dir) ? path_below(paths->v[i], dir) : paths->v[i],
			  paths->v[i], 0);
	}
	if (paths->n > MOST_LINKS)
		page_phrase(page, NULL,
			    ctx_format(page->ctx, " and %zu more", paths->n - MOST_LINKS));
}

/* A forge shows the diff and renders the specs, so they are only named. */
static void put_files(struct page *page, const struct review_view *view)
{
	const bool is_news = view->since && !view->subject->item->report.complete;
	struct strings specs = { 0 }, news = { 0 };
	struct ctx *ctx = page->ctx;

	VEC_EACH (spec, &view->specs) {
		if (spec->state != FILE_REMOVED && !spec->is_routine)
			strings_add(ctx, &specs, spec->path);
		if (spec->state != FILE_UNCHANGED && !spec->is_routine)
			strings_add(ctx, &news, spec->path);
	}
	VEC_EACH (path, &view->code_paths)
		strings_add(ctx, &news, *path);
	put_links(page, view, "specs", &specs);
	if (view->since && (is_news || !view->approved_by.n))
		put_links(page, view,
			  ctx_format(ctx, "new since %s reviewed %s", view->since->by,
				     view->since->node),
			  &news);
}

static void put_command(struct page *page, const char *command)
{
	if (command)
		page_phrase(page, ROLE_CODE, span_excerpt(page->ctx, span_of(command), 1000));
}

/* How it went, and how strong that is. */
static void put_row(struct page *page, const struct review_view *view, const struct traced_row *row)
{
	const struct record *run = row->run;
	const bool is_stale = strings_have(&view->stale_runs, row->id);

	page_entry(page, 1, "%s: %s%s%s%s", row->id, row->outcome ? row->outcome : "no result",
		   run            ? ""
		   : row->outcome ? ", as it was typed"
				  : "",
		   is_stale ? ", but on other code" : "",
		   traced_row_is_red(row) && !is_stale ? ", and fails without the change" : "");
	if (run && run->command)
		page_phrase(page, NULL, ": ");
	put_command(page, run ? run->command : NULL);
	if (!(run && run->command && !row->failed) && row->evidence)
		page_phrase(page, NULL, ctx_format(page->ctx, "; see %s", row->evidence));
}

static void put_results(struct page *page, const struct review_view *view,
			const struct traced_requirement *traced)
{
	struct strings passed = { 0 };

	VEC_EACH (row, &traced->rows)
		put_row(page, view, *row);
	VEC_EACH (test, &traced->tests) {
		if (str_eq(test->outcome, TEST_PASSED))
			strings_add(page->ctx, &passed, test->name);
		else
			page_entry(page, 1, "%s, %s: %s", test->row, test->name,
				   test->outcome ? test->outcome : "in no report");
	}
	if (passed.n)
		page_entry(page, 1, "passed: %s", strings_sample(page->ctx, &passed));
	if (traced->gaps.n)
		page_entry(page, 1, "GAP: %s", strings_join(page->ctx, &traced->gaps, "; "));
}

static void put_requirements(struct page *page, const struct review_view *view)
{
	const bool is_final = view->subject->is_final;
	struct strings measured = { 0 };

	if (view->requirements.n || view->ran_by.n)
		put_heading(page, view,
			    is_final ? "Requirements and their evidence" : "Requirements");
	VEC_EACH (traced, &view->requirements) {
		page_add(page, PAGE_ENTRY, 0);
		put_place(page, view, traced->id, traced->requirement->path,
			  traced->requirement->line);
		page_phrase(page, NULL, words_after_name(page->ctx, traced->id, traced->text));
		if (is_final)
			put_results(page, view, traced);
	}
	VEC_EACH (run, &view->passed) {
		if (run->row)
			continue;
		page_entry(page, 0, "the test command: %s (%s)%s: ", run->outcome,
			   run->reason ? run->reason : "an exit status only",
			   strings_have(&view->stale_runs, run_name(run)) ? ", but on other code"
									  : "");
		put_command(page, run->command);
	}
	VEC_EACH (file, &view->uncovered)
		strings_add(page->ctx, &measured, file->path);
	if (measured.n)
		page_entry(page, 0, "coverage was measured in %s",
			   strings_sample(page->ctx, &measured));
	if (view->ran_by.n)
		page_entry(page, 0, "run and reported by %s",
			   strings_join(page->ctx, &view->ran_by, ", "));
}

static void put_rows(struct page *page, const char *label, const struct proof_rows *rows)
{
	VEC_EACH (row, rows)
		page_entry(page, 1, "%s %s", label, proof_row_text(page->ctx, row));
}

static void put_shipped_entry(struct page *page, const struct review_view *view, uint32_t depth,
			      const char *how, const struct shipped *shipped)
{
	const char *id = shipped->stated->id;

	page_entry(page, depth, "%s ", how);
	put_place(page, view, id, shipped->stated->path, shipped->stated->line);
	page_phrase(page, NULL, words_after_name(page->ctx, strchr(id, ':') + 1, shipped->text));
}

static void put_touched(struct page *page, const struct review_view *view)
{
	struct strings more = { 0 };
	size_t passing = 0;

	VEC_EACH (each, &view->bearing->touched) {
		const char *state = review_view_proof_state(view, *each);

		if (str_eq(state, OUTCOME_PASS) && ++passing > MOST_PASSING && !view->whole) {
			strings_add(page->ctx, &more, (*each)->stated->id);
			continue;
		}
		put_shipped_entry(page, view, 0, "touches", *each);
		page_phrase(page, NULL, ctx_format(page->ctx, " (%s)", state));
	}
	if (more.n)
		page_entry(page, 0, "also touches %s (pass)", strings_sample(page->ctx, &more));
}

static void put_shipped(struct page *page, const struct review_view *view)
{
	const struct bearing *bearing = view->bearing;
	const bool touches = view->subject->is_final && bearing->touched.n;

	if (bearing->superseded.n || bearing->proved.n || touches)
		put_heading(page, view, "Shipped requirements");
	VEC_EACH (each, &bearing->superseded) {
		put_shipped_entry(page, view, 0, (*each)->successor ? "supersedes" : "removes",
				  *each);
		if ((*each)->successor)
			put_shipped_entry(page, view, 1, "with", (*each)->successor);
	}
	VEC_EACH (each, &bearing->proved) {
		put_shipped_entry(page, view, 0, "proves anew", *each);
		put_rows(page, "was", &(*each)->earlier_rows);
		put_rows(page, "now", &(*each)->rows);
	}
	if (touches)
		put_touched(page, view);
}

static void put_attention(struct page *page, const struct review_view *view)
{
	put_heading(page, view, view->is_summary ? "What stood out" : "Needs your judgement");
	VEC_EACH (each, &view->attention) {
		page_add(page, PAGE_ENTRY, 0);
		if (each->path)
			put_place(page, view,
				  ctx_format(page->ctx, "%s:%u", review_view_path(view, each->path),
					     (unsigned)each->line),
				  each->path, each->line);
		page_phrase(page, NULL,
			    ctx_format(page->ctx, "%s%s", each->path ? ": " : "", each->message));
		if (each->quoted && !view->links)
			page_code(page, "text",
				  span_of(ctx_format(page->ctx, "%s\n", each->quoted)));
	}
	if (!view->attention.n)
		page_entry(page, 0, "nothing stands out");
}

static void put_runs(struct page *page, const struct review_view *view)
{
	struct buf text = BUF(page->ctx);

	if (!view->runs.n)
		return;
	put_heading(page, view, "What the plan will run");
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

void review_view_first_screen(struct page *page, const struct review_view *view)
{
	put_head(page, view);
	if (view->links)
		put_files(page, view);
	put_requirements(page, view);
	put_shipped(page, view);
	put_attention(page, view);
	put_runs(page, view);
}
