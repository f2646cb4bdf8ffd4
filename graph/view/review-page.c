/* A review view for people: on a terminal, or as Markdown. */
#include "common/base/path.h"
#include "common/text/escape.h"
#include "common/text/secret.h"
#include "graph/change/lanes.h"
#include "graph/view/review.h"

#define MOST_COMMITS 50
#define MOST_LINES_OF_EVIDENCE 200
#define LONGEST_REQUIREMENT 200

struct page {
	struct buf *out;
	const struct review_view *view;
	bool is_markdown;
	const char *prefix; /* the folder that paths start from */
	size_t limit;       /* that `out` must stay within; 0 for none */
	bool *is_cut;       /* with a limit: it has been reached, and nothing more is put */
};

static bool is_full(const struct page *page)
{
	return page->limit && *page->is_cut;
}

/* Takes back all since `start`, unless it fits. */
static bool keep_if_it_fits(const struct page *page, size_t start)
{
	if (!page->limit || page->out->n <= page->limit)
		return true;
	page->out->n = start;
	*page->is_cut = true;
	return false;
}

static void put_text(const struct page *page, const char *text)
{
	if (page->is_markdown)
		put_markdown(page->out, secret_mask(page->out->ctx, text));
	else
		put_terminal(page->out, text);
}

static void put_heading(const struct page *page, unsigned level, const char *text)
{
	const bool is_bold = page->view->colour == COLOUR_AS_IN_A_PAGER;
	const size_t start = page->out->n;

	if (is_full(page))
		return;
	if (page->out->n && !str_ends(buf_text(page->out), "\n\n"))
		buf_putc(page->out, '\n');
	if (page->is_markdown)
		buf_printf(page->out, "%.*s ", (int)level, "###");
	else if (level > 1)
		buf_puts(page->out, level == 2 ? "== " : "-- ");
	buf_puts(page->out, is_bold ? "\033[1m" : "");
	put_text(page, text);
	buf_puts(page->out, is_bold ? "\033[m\n" : "\n");
	buf_puts(page->out, page->is_markdown ? "\n" : "");
	keep_if_it_fits(page, start);
}

static void put_entry(const struct page *page, unsigned depth, const char *format, ...)
	PRINTF_LIKE(3, 4);

static void put_entry(const struct page *page, unsigned depth, const char *format, ...)
{
	const size_t start = page->out->n;
	va_list args;

	if (is_full(page))
		return;
	buf_repeat(page->out, ' ', (size_t)2 * depth);
	buf_puts(page->out, page->is_markdown || !depth ? "- " : "  ");
	va_start(args, format);
	put_text(page, ctx_vformat(page->out->ctx, format, args));
	va_end(args);
	buf_putc(page->out, '\n');
	keep_if_it_fits(page, start);
}

/* Markdown is for showing to others, so it holds no credential. */
static void put_block(const struct page *page, const char *language, struct span text)
{
	const size_t start = page->out->n;

	if (!page->is_markdown) {
		put_terminal_lines(page->out, text);
		return;
	}
	if (is_full(page))
		return;
	if (secret_find(&(struct secret){ 0 }, text, 0))
		text = span_of(secret_mask(page->out->ctx, span_dup(page->out->ctx, text)));
	do {
		const char *last_line_end;

		buf_puts(page->out, str_ends(buf_text(page->out), "\n\n") ? "" : "\n");
		put_markdown_fence(page->out, language, text);
		if (keep_if_it_fits(page, start))
			return;
		text.n = (text.n < page->limit ? text.n : page->limit) * 7 / 8;
		last_line_end = memrchr(text.p, '\n', text.n);
		text.n = last_line_end ? (size_t)(last_line_end - text.p) : 0;
	} while (text.n);
}

static void put_diff(const struct page *page, const struct diff *diff)
{
	if (diff->is_coloured)
		buf_put(page->out, diff->text);
	else
		put_block(page, "diff", diff->text);
}

static const char *shown_path(const struct page *page, const char *path)
{
	return path_relative(page->out->ctx, path, page->prefix);
}

static void put_head(const struct page *page)
{
	const struct review_view *view = page->view;
	const struct review_subject *subject = view->subject;
	const struct item *item = subject->item;
	struct ctx *ctx = page->out->ctx;

	put_heading(
		page, 1,
		ctx_format(ctx, "%s: %s, for review at %s", item->id, view->title, subject->name));
	put_entry(page, 0, "from %s",
		  view->where ? ctx_format(ctx, "%s, at %.7s", view->where, item->commit)
			      : "the index");
	for (size_t i = 0; i + 1 < subject->gates.n; i++)
		put_entry(page, 0, "approving also renews %s",
			  item->graph->nodes.v[subject->gates.v[i]].id);
	VEC_EACH (lane, &subject->change->lanes)
		put_entry(
			page, 0, "its code is in the lane '%s', for %s", (*lane)->name,
			shown_path(page, lane_required_for(*lane, &subject->change->code.change)));
	if (view->approved_by.n)
		put_entry(page, 0, "approved as it is by %s",
			  strings_join(ctx, &view->approved_by, ", "));
	if (view->lacks)
		put_entry(page, 0, "%s %s", subject->name, view->lacks);
	if (view->since)
		put_entry(page, 0,
			  "only what is new since your review of %s on %.10s; --whole shows all",
			  view->since->node, view->since->at);
}

static void put_attention(const struct page *page)
{
	put_heading(page, 2, "Needs your judgement");
	VEC_EACH (each, &page->view->attention) {
		if (each->path)
			put_entry(page, 0, "%s:%u: %s", shown_path(page, each->path),
				  (unsigned)each->line, each->message);
		else
			put_entry(page, 0, "%s", each->message);
	}
	if (!page->view->attention.n)
		put_entry(page, 0, "nothing was skipped, forced, entered by hand or warned about");
}

static void put_runs(const struct page *page)
{
	struct buf text = BUF(page->out->ctx);

	if (!page->view->runs.n)
		return;
	put_heading(page, 2, "What the plan will run");
	VEC_EACH (run, &page->view->runs) {
		put_terminal(&text, run->name);
		buf_puts(&text, run->commands.n ? ":\n" : ": by hand\n");
		VEC_EACH (command, &run->commands)
			for (struct span rest = span_of(*command), line;
			     span_split(&line, &rest, '\n');)
				buf_printf(&text, "    %.*s\n", SPAN_ARG(line));
	}
	put_block(page, "text", buf_span(&text));
}

static void put_requirements(const struct page *page)
{
	struct ctx *ctx = page->out->ctx;

	if (page->view->requirements.n)
		put_heading(page, 2, "Requirements and their evidence");
	VEC_EACH (traced, &page->view->requirements) {
		put_entry(page, 0, "%s %s", traced->id,
			  span_excerpt(ctx, span_of(traced->text), LONGEST_REQUIREMENT));
		VEC_EACH (row, &traced->rows)
			put_entry(page, 1, "%s: %s%s%s%s", (*row)->id,
				  (*row)->outcome ? (*row)->outcome : "no result",
				  strings_have(&page->view->stale_runs, (*row)->id)
					  ? ", but on other code"
					  : "",
				  (*row)->evidence ? ", in " : "",
				  (*row)->evidence ? (*row)->evidence : "");
		VEC_EACH (test, &traced->tests)
			put_entry(page, 1, "%s, %s: %s", test->row, test->name,
				  test->outcome ? test->outcome : "in no report");
		if (traced->gaps.n)
			put_entry(page, 1, "GAP: %s", strings_join(ctx, &traced->gaps, "; "));
	}
}

static void put_unchanged_code(const struct page *page)
{
	struct strings paths = { 0 };
	struct ctx *ctx = page->out->ctx;
	struct map shown = { 0 };

	VEC_EACH (path, &page->view->code_paths)
		map_add(ctx, &shown, *path);
	VEC_EACH (change, &page->view->subject->change->code.change)
		if (!map_get(&shown, change->path))
			strings_add(ctx, &paths, shown_path(page, change->path));
	if (paths.n)
		put_entry(page, 0, "as you reviewed them: %s", strings_join(ctx, &paths, ", "));
}

static void put_code(const struct page *page)
{
	const struct review_view *view = page->view;
	const size_t all = view->subject->change->code.change.n;
	const char *files = ctx_format(page->out->ctx, "%zu file%s", all, all == 1 ? "" : "s");

	if (view->commits.n)
		put_heading(page, 2, "Commits, newest first");
	for (size_t i = 0; i < view->commits.n && i < MOST_COMMITS; i++) {
		const struct commit *commit = view->commits.v[i];

		put_entry(page, 0, "%.7s %.*s (%s)", commit->oid, SPAN_ARG(commit_subject(commit)),
			  commit->author);
	}
	if (view->commits.n > MOST_COMMITS)
		put_entry(page, 0, "and %zu more", view->commits.n - MOST_COMMITS);
	if (view->code_is_partial)
		put_heading(page, 2,
			    ctx_format(page->out->ctx,
				       "Code: %s, and %zu changed since your review", files,
				       view->code_paths.n));
	else
		put_heading(page, 2, ctx_format(page->out->ctx, "Code: %s", files));
	if (view->code_is_partial)
		put_unchanged_code(page);
	if (view->code.text.n)
		put_diff(page, &view->code);
	if (!view->settings.text.n)
		return;
	put_heading(page, 2, "Settings");
	put_diff(page, &view->settings);
}

/* With the numbers that --comment takes. */
static void put_whole(const struct page *page, const struct spec_view *spec)
{
	struct buf text = BUF(page->out->ctx);
	struct span rest = spec->text, line;

	for (uint32_t number = 1;
	     (spec->is_bound || number <= MOST_LINES_OF_EVIDENCE) && span_split(&line, &rest, '\n');
	     number++)
		buf_printf(&text, "%4u%s%.*s\n", (unsigned)number, line.n ? "  " : "",
			   SPAN_ARG(line));
	if (rest.n)
		buf_printf(&text, "      and more; see: git show %.12s\n", spec->blob);
	put_block(page, "text", buf_span(&text));
}

static void put_specs(const struct page *page)
{
	struct strings unchanged = { 0 };
	struct ctx *ctx = page->out->ctx;

	if (page->view->specs.n)
		put_heading(page, 2, "Specs");
	VEC_EACH (spec, &page->view->specs)
		if (spec->state == FILE_UNCHANGED)
			strings_add(ctx, &unchanged,
				    path_below(spec->path, page->view->subject->item->dir));
	if (unchanged.n)
		put_entry(page, 0, "as you reviewed them: %s", strings_join(ctx, &unchanged, ", "));
	VEC_EACH (spec, &page->view->specs) {
		if (spec->state == FILE_UNCHANGED)
			continue;
		put_heading(page, 3,
			    ctx_format(ctx, "%s (%s)", shown_path(page, spec->path),
				       file_state_name(spec->state)));
		if (spec->remark)
			put_entry(page, 0, "%s", spec->remark);
		if (spec->text.p)
			put_whole(page, spec);
		if (spec->diff.text.p)
			put_diff(page, &spec->diff);
	}
}

static void put_subject(const struct page *page)
{
	const struct review_view *view = page->view;

	put_head(page);
	put_attention(page);
	put_runs(page);
	put_requirements(page);
	if (view->subject->is_final)
		put_code(page);
	put_specs(page);
}

static void put_page(const struct page *page)
{
	const struct review_view *view = page->view;

	put_subject(page);
	put_heading(page, 2, "Decide");
	put_block(page, "sh",
		  span_of(ctx_format(page->out->ctx,
				     "%s  # and any --comment <path>:<line>:<text>\n%s\n",
				     view->request, view->approve)));
}

void review_view_text(struct buf *out, const struct review_view *view)
{
	put_page(&(struct page){ out, view, .prefix = item_repo(view->subject->item)->prefix });
}

void review_view_markdown(struct buf *out, const struct review_view *view)
{
	put_page(&(struct page){ out, view, .is_markdown = true, .prefix = "" });
}

bool review_view_excerpt(struct buf *out, const struct review_view *view, size_t limit)
{
	bool is_cut = false;

	put_subject(&(struct page){ out, view, true, "", out->n + limit + 1, &is_cut });
	return !is_cut;
}
