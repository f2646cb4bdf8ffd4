#include "graph/verify/write-results.h"

#include "common/base/path.h"
#include "common/plan/plan.h"
#include "common/spec/amend.h"
#include "common/spec/writer.h"
#include "common/text/escape.h"
#include "graph/judge/quick.h"

/* By these, our own rows and sections are told from those that people wrote. */
#define HEADING_END " (loop-verify)"
#define ANCHOR_END "-loop-verify)"

#define TABLE_HEADER                                                                               \
	"| Activity | Command / procedure | Outcome | Evidence |\n| --- | --- | --- | --- |\n"

/* A red run stands beside the green one, and a note beside the run that it overrides. */
static const char *title_of(struct ctx *ctx, const struct test_run *run)
{
	if (run->facts.red || run->has_command)
		return ctx_format(ctx, "%s (%s)", run->name, run->facts.red ? "red" : "by hand");
	return run->name;
}

/* The anchor that forges give the heading. */
static const char *own_link(struct ctx *ctx, const char *name)
{
	struct buf link = BUF(ctx);

	buf_puts(&link, "(" EVIDENCE_FILE "#");
	for (const char *c = name; *c; c++)
		if (is_alnum(*c) || is_one_of(*c, " -_") || (*c & 0x80))
			buf_putc(&link, (char)(*c == ' ' ? '-' : to_lower(*c)));
	buf_puts(&link, ANCHOR_END);
	return buf_text(&link);
}

static const char *code_cell(struct ctx *ctx, const char *command)
{
	struct buf visible = BUF(ctx), out = BUF(ctx);
	size_t marks = 1, run = 0;

	put_terminal(&visible, command);
	for (const char *c = buf_text(&visible); *c; c++) {
		run = *c == '`' ? run + 1 : 0;
		marks = run >= marks ? run + 1 : marks;
	}
	buf_repeat(&out, '`', marks);
	buf_repeat(&out, ' ', marks > 1);
	for (const char *c = buf_text(&visible); *c; c++)
		buf_printf(&out, "%s%c", *c == '|' ? "\\" : "", *c);
	buf_repeat(&out, ' ', marks > 1);
	buf_repeat(&out, '`', marks);
	return buf_text(&out);
}

static const char *evidence_link(struct ctx *ctx, const char *label, const char *path)
{
	struct buf link = BUF(ctx);

	buf_printf(&link, "[%s](", label);
	put_uri_path(&link, path);
	buf_putc(&link, ')');
	return buf_text(&link);
}

enum {
	ACTIVITY,
	COMMAND,
	OUTCOME,
	EVIDENCE,
	COLUMNS
};

struct layout {
	int at[COLUMNS];
	size_t width;
	uint32_t last_line;
};

/* The table that ends the results, if it has a column for each thing we write. */
static bool find_layout(struct layout *out, struct ctx *ctx, const struct section *section)
{
	struct table table;

	for (size_t i = section->body.n; i-- > 0;) {
		if (!table_read(&table, ctx, &section->body.v[i]))
			continue;
		*out = (struct layout){ { table_column(&table, "activity row id"),
					  table_column(&table, "command procedure"),
					  table_column(&table, "outcome result"),
					  table_column(&table, "evidence") },
					table.header.cells.n,
					section->body.v[i].last };
		for (size_t a = 0; a < COLUMNS; a++)
			for (size_t b = 0; b <= a; b++)
				if (out->at[a] < 0 || (b < a && out->at[a] == out->at[b]))
					return false;
		return section->body.v[i].item == NO_ITEM && !section->body.v[i].quoted;
	}
	return false;
}

static const char *row_text(struct ctx *ctx, const struct layout *layout,
			    const struct test_run *run)
{
	const char *const cells[COLUMNS] = {
		run->facts.red ? title_of(ctx, run) : run->name,
		run->procedure.steps.n ? code_cell(ctx, test_run_command(ctx, run)) : "by hand",
		*run->detail ? ctx_format(ctx, "%s (%s)", run->outcome, run->detail) : run->outcome,
		ctx_format(ctx, "%s%s[%s]%s",
			   run->evidence ? evidence_link(ctx, "evidence", run->evidence) : "",
			   run->evidence ? ", " : "", run->procedure.steps.n ? "output" : "note",
			   own_link(ctx, title_of(ctx, run))),
	};
	struct buf row = BUF(ctx);

	for (int column = 0; column < (int)layout->width; column++) {
		buf_puts(&row, "| ");
		for (size_t i = 0; i < COLUMNS; i++)
			if (layout->at[i] == column)
				buf_printf(&row, "%s ", cells[i]);
	}
	buf_puts(&row, "|\n");
	return buf_text(&row);
}

static struct edit drop_lines(const struct doc *doc, uint32_t first, uint32_t last)
{
	return (struct edit){ doc_line_start(doc, first),
			      doc_line_start(doc, last + 1) - doc_line_start(doc, first), "" };
}

/* The link by which a row is ours, as own_link() writes it; NULL in a row that somebody wrote. */
static const char *link_in(struct ctx *ctx, struct span row)
{
	const char *start = span_find(row, "(" EVIDENCE_FILE "#"), *end = NULL;

	if (start)
		end = span_find(span_between(start, row.p + row.n), ANCHOR_END);
	return end ? span_dup(ctx, span_between(start, end + strlen(ANCHOR_END))) : NULL;
}

static void set_boxes(struct edits *edits, struct ctx *ctx, const struct plan *plan,
		      const struct test_runs *runs)
{
	struct map by_name = { 0 };

	VEC_EACH (run, runs)
		if (run->digest && !run->facts.red)
			map_put(ctx, &by_name, run->name, run);
	VEC_EACH (activity, &plan->activities) {
		const struct test_run *run = map_get(&by_name, activity->name);
		const struct span mark = activity->task.mark;

		if (run && mark.p && activity->task.done != str_eq(run->outcome, OUTCOME_PASS))
			VEC_PUSH(ctx, edits,
				 (struct edit){ doc_offset(plan->artifact->doc, mark.p), mark.n,
						activity->task.done ? " " : "x" });
	}
}

static void drop_earlier_rows(struct edits *edits, struct ctx *ctx, const struct plan *plan,
			      const struct test_runs *runs)
{
	const struct doc *doc = plan->artifact->doc;
	struct map links = { 0 };

	VEC_EACH (run, runs)
		map_add(ctx, &links, own_link(ctx, title_of(ctx, run)));
	VEC_EACH (result, &plan->results) {
		const char *link = link_in(ctx, result->row.text);
		const uint32_t line = result_line(result);

		if (result->file == plan->artifact && link && map_get(&links, link))
			VEC_PUSH(ctx, edits, drop_lines(doc, line, line));
	}
}

/* A bare "Not yet executed.", with the blank line after it. */
static void drop_not_executed(struct edits *edits, struct ctx *ctx, const struct plan *plan)
{
	const struct doc *doc = plan->artifact->doc;

	VEC_EACH (section, &plan->result_sections) {
		VEC_EACH (block, &(*section)->body) {
			const bool blank_follows = !span_trim(doc_line(doc, block->last + 1)).n;

			if (block->kind == BLOCK_TEXT && block->text.n < 32 &&
			    text_says_not_run(block->text) && !table_find(block->text))
				VEC_PUSH(
					ctx, edits,
					drop_lines(doc, block->first, block->last + blank_follows));
		}
	}
}

/* Rows go last, because the last result of an activity is the one that counts. */
static int add_rows(struct item_files *files, struct artifact *artifact,
		    const struct test_runs *runs)
{
	const struct sections *sections = &plan_read(files, artifact)->result_sections;
	const struct section *section = sections->n ? sections->v[sections->n - 1] : NULL;
	struct ctx *ctx = files->ctx;
	struct layout layout;
	const bool has_table = section && find_layout(&layout, ctx, section);
	struct buf rows = BUF(ctx);
	struct edit edit;

	if (!has_table)
		layout = (struct layout){ { ACTIVITY, COMMAND, OUTCOME, EVIDENCE }, COLUMNS, 0 };
	VEC_EACH (run, runs)
		if (run->digest ||
		    !str_eq(run->outcome, OUTCOME_PASS)) /* bring-up only if it failed */
			buf_puts(&rows, row_text(ctx, &layout, run));
	if (!rows.n)
		return 0;
	if (!has_table)
		return amend_section(files, artifact, section, RESULTS_SECTION,
				     ctx_format(ctx, TABLE_HEADER "%s", buf_text(&rows)));
	edit = (struct edit){ .at = doc_line_start(artifact->doc, layout.last_line + 1) };
	edit.text = ctx_format(ctx, "%s%s", artifact->text.p[edit.at - 1] == '\n' ? "" : "\n",
			       buf_text(&rows));
	return amend(files, artifact, &(struct edits){ &edit, 1, 0 });
}

static int write_plan(struct item *item, const struct test_runs *all)
{
	struct test_runs runs = { 0 };
	struct ctx *ctx = item->ctx;
	struct edits edits = { 0 };
	const struct plan *plan;
	struct artifact *file;

	VEC_EACH (run, all)
		if (test_run_is_in_plan(run) && !run->is_inline)
			VEC_PUSH(ctx, &runs, *run);
	if (item_artifact(&file, item, item->graph->roles.plan) < 0)
		return -1;
	if (!runs.n || !file || !file->doc)
		return 0;
	plan = plan_read(&item->files, file);
	set_boxes(&edits, ctx, plan, &runs);
	drop_earlier_rows(&edits, ctx, plan, &runs);
	drop_not_executed(&edits, ctx, plan);
	if (amend(&item->files, file, &edits) < 0)
		return -1;
	return add_rows(&item->files, file, &runs);
}

static const char *heading_of(struct ctx *ctx, const struct test_run *run)
{
	return ctx_format(ctx, "%s" HEADING_END, title_of(ctx, run));
}

static const char *evidence_text(struct ctx *ctx, const struct doc *doc, const struct identity *who,
				 const struct test_run *run)
{
	struct buf text = BUF(ctx), output = BUF(ctx);

	buf_printf(&text, "Outcome: %s%s%s, at %s.\n\n", run->outcome, *run->detail ? ", " : "",
		   run->detail, who->at);
	buf_puts(&output, run->output ? run->output : "");
	VEC_EACH (remark, &run->remarks)
		buf_printf(&output, "git-loop: %s\n", *remark);
	if (run->procedure.steps.n)
		put_fenced(&text, doc, span_trim(buf_span(&output)));
	else
		buf_printf(&text, "Done by hand; see the %s.\n",
			   evidence_link(ctx, "evidence",
					 path_relative(ctx, run->evidence, "evidence")));
	return buf_text(&text);
}

/* `pending` has runs by heading. Those that have a section already are written, and taken off it.
 */
static int replace_sections(struct item *item, struct artifact *file, const struct identity *who,
			    struct map *pending)
{
	struct ctx *ctx = item->ctx;
	struct edits edits = { 0 };
	uint32_t replaced_to = 0;

	VEC_EACH (section, &file->doc->sections) {
		const char *heading = span_dup(ctx, section->title);
		const struct test_run *run = map_get(pending, heading);
		struct edit edit;

		if (!run || section->line <= replaced_to)
			continue;
		edit = drop_lines(file->doc, section->body_line, section->end_line);
		edit.text = ctx_format(ctx, "\n%s%s", evidence_text(ctx, file->doc, who, run),
				       edit.at + edit.len < file->text.n ? "\n" : "");
		VEC_PUSH(ctx, &edits, edit);
		replaced_to = section->end_line;
		map_put(ctx, pending, heading, NULL);
	}
	return amend(&item->files, file, &edits);
}

/* Nothing links to the output of a shipped proof, or of a one-file item, that went as it should. */
static bool is_worth_keeping(const struct item *item, const struct test_run *run)
{
	if (!run->procedure.steps.n || !(run->shipped || item_is_quick(item)))
		return true;
	return run->facts.red ? str_eq(run->outcome, OUTCOME_PASS)
			      : !str_eq(run->outcome, OUTCOME_PASS);
}

static int write_evidence(struct item *item, const struct identity *who,
			  const struct test_runs *runs)
{
	struct ctx *ctx = item->ctx;
	const char *path = path_join(ctx, item->dir, EVIDENCE_FILE), *first = NULL;
	struct buf added = BUF(ctx);
	struct map pending = { 0 };
	bool is_needed = false;
	struct artifact *file;

	if (item_files_get(&file, &item->files, path) < 0 ||
	    writer_load_unfiltered(&item->files, file) < 0)
		return -1;
	VEC_EACH (run, runs)
		is_needed |= is_worth_keeping(item, run);
	if (!file->entry.mode && !is_needed)
		return 0;
	if (!file->entry.mode)
		item_files_put(&item->files, path, span_of("# Verification\n"));
	if (item_files_parse(&item->files, file) < 0 || amend_require_editable(ctx, file) < 0)
		return -1;
	VEC_EACH (run, runs)
		map_put(ctx, &pending, heading_of(ctx, run), run);
	if (replace_sections(item, file, who, &pending) < 0)
		return -1;
	VEC_EACH (run, runs) {
		const char *heading = heading_of(ctx, run);

		if (map_get(&pending, heading) != run || !is_worth_keeping(item, run))
			continue;
		if (first)
			buf_printf(&added, "\n## %s\n\n", heading);
		else
			first = heading;
		buf_puts(&added, evidence_text(ctx, file->doc, who, run));
	}
	return first ? amend_section(&item->files, file, NULL, first, buf_text(&added)) : 0;
}

int results_write(struct item *item, const struct identity *who, const struct test_runs *runs)
{
	if (!runs->n)
		return 0;
	if (write_evidence(item, who, runs) < 0)
		return -1;
	return write_plan(item, runs);
}
