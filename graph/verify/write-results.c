#include "graph/verify/write-results.h"

#include "common/base/path.h"
#include "common/plan/plan.h"
#include "common/spec/amend.h"
#include "common/text/escape.h"

/* By these, our own rows and sections are told from those that people wrote. */
#define HEADING_END " (loop-verify)"
#define ANCHOR_END "-loop-verify)"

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
		run->name,
		run->commands.n ? code_cell(ctx, test_run_command(ctx, run)) : "by hand",
		*run->detail ? ctx_format(ctx, "%s (%s)", run->outcome, run->detail) : run->outcome,
		ctx_format(ctx, "%s%s[%s]%s",
			   run->evidence ? evidence_link(ctx, "evidence", run->evidence) : "",
			   run->evidence ? ", " : "", run->commands.n ? "output" : "note",
			   own_link(ctx, run->name)),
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

/* Sets the box, and removes our earlier row and a bare "Not yet executed." */
static int clear_the_way(struct item_files *files, struct artifact *artifact,
			 const struct test_run *run)
{
	const struct plan *plan = plan_read(files, artifact);
	const bool passed = str_eq(run->outcome, OUTCOME_PASS);
	const char *link = own_link(files->ctx, run->name);
	const struct doc *doc = artifact->doc;
	struct edits edits = { 0 };

	VEC_EACH (activity, &plan->activities)
		if (run->digest && str_eq(activity->name, run->name) &&
		    activity->task.done != passed)
			VEC_PUSH(files->ctx, &edits,
				 (struct edit){ doc_offset(doc, activity->task.mark.p),
						activity->task.mark.n, passed ? "x" : " " });
	VEC_EACH (result, &plan->results)
		if (span_find(result->row.text, link))
			VEC_PUSH(files->ctx, &edits,
				 drop_lines(doc, doc_line_of(doc, result->row.text.p),
					    doc_line_of(doc, result->row.text.p)));
	VEC_EACH (section, &plan->result_sections)
		VEC_EACH (block, &(*section)->body)
			if (block->kind == BLOCK_TEXT && block->text.n < 32 &&
			    text_says_not_run(block->text) && !table_find(block->text))
				VEC_PUSH(files->ctx, &edits,
					 drop_lines(
						 doc, block->first,
						 block->last +
							 !span_trim(doc_line(doc, block->last + 1))
								  .n));
	return amend(files, artifact, &edits);
}

/* A row goes last, because the last result of an activity is the one that counts. */
static int add_row(struct item_files *files, struct artifact *artifact, const struct test_run *run)
{
	const struct sections *sections = &plan_read(files, artifact)->result_sections;
	const struct section *section = sections->n ? sections->v[sections->n - 1] : NULL;
	struct ctx *ctx = files->ctx;
	struct layout layout;
	struct edit edit;

	if (!section || !find_layout(&layout, ctx, section)) {
		layout = (struct layout){ { ACTIVITY, COMMAND, OUTCOME, EVIDENCE }, COLUMNS, 0 };
		return amend_section(
			files, artifact, section, RESULTS_SECTION,
			ctx_format(
				ctx,
				"| Activity | Command / procedure | Outcome | Evidence |\n| --- | --- | --- | --- |\n%s",
				row_text(ctx, &layout, run)));
	}
	edit = (struct edit){ .at = doc_line_start(artifact->doc, layout.last_line + 1) };
	edit.text = ctx_format(ctx, "%s%s", artifact->text.p[edit.at - 1] == '\n' ? "" : "\n",
			       row_text(ctx, &layout, run));
	return amend(files, artifact, &(struct edits){ &edit, 1, 0 });
}

static int add_evidence(struct item *item, const struct identity *who, const struct test_run *run)
{
	struct ctx *ctx = item->ctx;
	const char *path = path_join(ctx, item->dir, EVIDENCE_FILE);
	const char *heading = ctx_format(ctx, "%s" HEADING_END, run->name);
	struct buf text = BUF(ctx);
	struct artifact *file;

	if (item_files_read(&file, &item->files, path) < 0 ||
	    (!file->entry.mode &&
	     item_files_parse(&item->files,
			      item_files_put(&item->files, path, span_of("# Verification\n"))) < 0))
		return -1;
	if (!file->doc)
		return amend_section(&item->files, file, NULL, heading,
				     ""); /* which says why not */
	buf_printf(&text, "Outcome: %s%s%s, at %s.\n\n", run->outcome, *run->detail ? ", " : "",
		   run->detail, who->at);
	if (!run->commands.n)
		buf_printf(&text, "Done by hand; see the %s.\n",
			   evidence_link(ctx, "evidence",
					 path_relative(ctx, run->evidence, "evidence")));
	else
		put_fenced(&text, file->doc, span_trim(span_of(run->output)));
	VEC_EACH (section, &file->doc->sections) {
		struct edit edit;

		if (!span_eq(section->title, heading))
			continue;
		edit = drop_lines(file->doc, section->body_line, section->end_line);
		edit.text = ctx_format(ctx, "\n%s%s", buf_text(&text),
				       edit.at + edit.len < file->text.n ? "\n" : "");
		return amend(&item->files, file, &(struct edits){ &edit, 1, 0 });
	}
	return amend_section(&item->files, file, NULL, heading, buf_text(&text));
}

int ledger_enter(struct item *item, const struct identity *who, const struct test_run *run)
{
	const bool bring_up = !run->digest && str_eq(run->name, BRING_UP);
	struct artifact *plan;

	if (item_artifact(&plan, item, item->graph->roles.plan) < 0 ||
	    add_evidence(item, who, run) < 0)
		return -1;
	if (!plan || !plan->doc || !(run->digest || bring_up))
		return 0;
	if (clear_the_way(&item->files, plan, run) < 0)
		return -1;
	return bring_up && str_eq(run->outcome, OUTCOME_PASS) ? 0
							      : add_row(&item->files, plan, run);
}
