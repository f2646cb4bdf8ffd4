#include "common/plan/results.h"

#include "common/markdown/inline.h"
#include "common/spec/ids.h"

/* What happened, never what was expected to. */
static int outcome_column(const struct table *table)
{
	static const char *const names[] = {
		"outcome", "outcomes", "result", "results", "verdict",
		"status",  "pass",     "passed", "actual",  "observed"
	};

	for (size_t i = 0; i < COUNT_OF(names); i++)
		VEC_EACH (cell, &table->header.cells)
			if (span_find_word(*cell, names[i]) && !span_find_word(*cell, "expected"))
				return (int)(cell - table->header.cells.v);
	return -1;
}

static bool is_blank(struct span cell)
{
	return !span_skip(cell, " -?.").n || span_eq(cell, "—");
}

static bool column_is_blank(const struct table *table, int column)
{
	VEC_EACH (row, &table->rows)
		if (!is_blank(row_cell(row, column)))
			return false;
	return true;
}

static void read_table(struct results *results, struct ctx *ctx, const struct artifact *file,
		       const struct table *table)
{
	const int named = outcome_column(table);
	const int outcome = named >= 0 ? named : table->header.cells.n > 2 ? 2 : 1;
	const int labelled = table_column(table, "activity row id");
	const int activity = labelled >= 0 ? labelled : outcome == 0;
	const int evidence = table_column(table, "evidence");
	const bool unfilled = named >= 0 && column_is_blank(table, named);

	VEC_EACH (row, &table->rows) {
		struct result result = { .file = file,
					 .row = *row,
					 .activity = row_cell(row, activity),
					 .outcome_text = row_cell(row, outcome),
					 .evidence = row_cell(row, evidence) };

		/* A row with no outcome takes back no earlier one. */
		if (!row_is_filled(row) ||
		    (named >= 0 && !unfilled && is_blank(result.outcome_text)))
			continue;
		result.ids = ids_leading(ctx, result.activity);
		if (!result.ids.n)
			strings_add(ctx, &result.ids,
				    span_excerpt(ctx, inline_bare(result.activity), 80));
		result.outcome = unfilled ? OUTCOME_NOT_RUN : outcome_read(result.outcome_text);
		result.control = outcome_is_red(result.activity) || outcome_is_red(row->text);
		VEC_PUSH(ctx, results, result);
	}
}

void results_read(struct results *out, struct ctx *ctx, const struct artifact *file,
		  const struct sections *sections)
{
	struct table table;

	VEC_EACH (section, sections)
		VEC_EACH (block, &(*section)->body)
			if (table_read(&table, ctx, block))
				read_table(out, ctx, file, &table);
}

void results_read_anywhere(struct results *out, struct ctx *ctx, const struct artifact *file)
{
	struct table table;

	VEC_EACH (block, &file->doc->blocks)
		if (table_read(&table, ctx, block) && outcome_column(&table) >= 0)
			read_table(out, ctx, file, &table);
}

uint32_t result_line(const struct result *result)
{
	return doc_line_of(result->file->doc, result->row.text.p);
}
