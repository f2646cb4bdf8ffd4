#include "hooks/recorded-results.h"

#include "common/spec/ids.h"

/* Where prose says that nothing has run yet. Quoted guidance counts only if it stands alone. */
static const struct block *find_not_run(const struct sections *sections)
{
	const struct block *quoted = NULL;
	bool other = false;

	VEC_EACH (section, sections) {
		VEC_EACH (block, &(*section)->body) {
			if (block->kind == BLOCK_HEADING || block->kind == BLOCK_RULE)
				continue;
			if (block->kind != BLOCK_CODE && text_says_not_run(block->text)) {
				if (!block->quoted)
					return block;
				quoted = block;
			} else if (!block->quoted && !table_find(block->text)) {
				other |= !text_is_placeholder(block->text);
			}
		}
	}
	return other ? NULL : quoted;
}

/* `plan` may be NULL. */
static void check_last_row(struct call *call, const struct plan *plan, const struct result *result,
			   const char *id)
{
	const struct matrix_row *row =
		plan && id_length(span_of(id)) ? plan_row(call->ctx, plan, id) : NULL;
	const char *path = result->file->entry.path;
	const uint32_t line = result_line(result);

	if (result->outcome == OUTCOME_FAILED)
		report_finding(
			&call->sink, RULE_RESULT_FAILED, path, line, id,
			"the last result of '%s' is a failure; run it again, or mark the row (red) if it is meant to fail",
			id);
	else if (result->outcome == OUTCOME_NOT_RUN)
		report_finding(&call->sink, RULE_RESULTS_MISSING, path, line, id,
			       "'%s' is not yet executed; run it and record the outcome", id);
	else if (result->outcome == OUTCOME_UNCLEAR && !(row && !row->applies))
		report_finding(
			&call->sink, RULE_RESULT_UNCLEAR, path, line, id,
			"the last result of '%s' is '%s'; run it, or start the cell with pass or fail",
			id, span_excerpt(call->ctx, result->outcome_text, 40));
}

static void check_last_rows(struct call *call, const struct plan *plan,
			    const struct results *results)
{
	struct map last = { 0 };

	VEC_EACH (result, results)
		if (!result->control)
			VEC_EACH (id, &result->ids)
				map_put(call->ctx, &last, *id, result);
	VEC_EACH (result, results)
		VEC_EACH (id, &result->ids)
			if (map_get(&last, *id) == result)
				check_last_row(call, plan, result, *id);
}

void recorded_results_check(struct call *call, const struct result_sections *all, const char *name)
{
	const struct artifact *waiting = NULL;
	uint32_t line = 0;
	bool recorded = false;

	VEC_EACH (each, all) {
		const struct block *not_run;
		struct results results = { 0 };

		results_read(&results, call->ctx, each->file, &each->sections);
		check_last_rows(call, each->file->plan, &results);
		not_run = results.n ? NULL : find_not_run(&each->sections);
		if (not_run && !waiting) {
			waiting = each->file;
			line = not_run->first;
		}
		VEC_EACH (section, &each->sections)
			recorded |= !not_run && !section_is_empty(call->ctx, *section);
	}
	if (waiting && !recorded)
		report_finding(
			&call->sink, RULE_RESULTS_MISSING, waiting->entry.path, line, name,
			"'%s' still says that nothing was executed; run the activities and record each outcome",
			name);
}

void recorded_results_check_rows(struct call *call, const struct plan *plan)
{
	check_last_rows(call, plan, &plan->results);
	VEC_EACH (row, &plan->rows)
		if (row->applies && !row->result)
			report_finding(&call->sink, RULE_RESULTS_MISSING,
				       plan->artifact->entry.path, row->line, row->id,
				       "%s applies, and has no result here or in " EVIDENCE_FILE
				       "; run 'git loop-verify'",
				       row->id);
}
