#include "common/plan/follow.h"

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/markdown/inline.h"
#include "common/plan/proof.h"
#include "common/spec/ids.h"
#include "common/text/secret.h"

static const char *outcome_of(struct ctx *ctx, const struct result *result)
{
	if (result->outcome == OUTCOME_NOT_RUN)
		return NULL;
	return secret_mask(ctx, span_excerpt(ctx, result->outcome_text, 120));
}

/* Where its first link leads, or else its words. */
static const char *evidence_of(struct ctx *ctx, const struct result *result)
{
	struct span rest = result->evidence, link, words = rest;

	if (inline_next_link(&link, &rest))
		words = link;
	return text_is_placeholder(words) ? NULL : secret_mask(ctx, span_excerpt(ctx, words, 80));
}

/* One for each row. A result is read once, however many rows and requirements share it. */
static const struct traced_row *trace_each_row(struct ctx *ctx, const struct plan *plan,
					       const struct record **runs, const struct map *reds)
{
	struct traced_row *rows = ctx_zalloc(ctx, plan->rows.n, sizeof(*rows)),
			  *results = ctx_zalloc(ctx, plan->results.n, sizeof(*results));

	VEC_EACH (result, &plan->results)
		results[result - plan->results.v] =
			(struct traced_row){ .outcome = outcome_of(ctx, result),
					     .evidence = evidence_of(ctx, result),
					     .failed = result->outcome == OUTCOME_FAILED };
	for (size_t i = 0; i < plan->rows.n; i++) {
		if (plan->rows.v[i].result)
			rows[i] = results[plan->rows.v[i].result - plan->results.v];
		if (plan->rows.v[i].criterion && runs[i])
			rows[i] = (struct traced_row){
				.outcome = runs[i]->reason
						   ? ctx_format(ctx, "%s (%s)", runs[i]->outcome,
								runs[i]->reason)
						   : runs[i]->outcome,
				.evidence = str_eq(runs[i]->outcome, OUTCOME_FAIL)
						    ? EVIDENCE_FILE
						    : path_below(runs[i]->path, plan->dir),
				.failed = str_eq(runs[i]->outcome, OUTCOME_FAIL)
			};
		rows[i].id = plan->rows.v[i].id;
		rows[i].run = runs[i];
		rows[i].red = runs[i] ? map_get(reds, runs[i]->row) : NULL;
	}
	return rows;
}

/* For each row, the last run of the first activity that names it; or NULL. */
static const struct record **runs_of_rows(struct map *reds, struct item_files *files,
					  const struct trace *trace, const struct records *records)
{
	const struct plan *plan = trace->plan;
	const struct proof proof = proof_open(files, trace, records);
	const struct record **runs =
		(const struct record **)ctx_zalloc(trace->ctx, plan->rows.n, sizeof(*runs));

	*reds = proof.last_red;
	VEC_EACH (activity, &plan->activities) {
		VEC_EACH (id, &activity->ids) {
			const struct matrix_row *row = plan_row(trace->ctx, plan, *id);

			if (row && !runs[row - plan->rows.v])
				runs[row - plan->rows.v] = map_get(&proof.last, activity->name);
		}
	}
	return runs;
}

/* A row that cites no test shows those that its run has kept from a short report. */
static void follow_run(struct traced_requirement *traced, struct ctx *ctx,
		       struct requirement *requirement, const struct matrix_row *row,
		       const struct record *run)
{
	VEC_EACH (test, &row->tests)
		if (test_is_cited_for(ctx, test, requirement))
			VEC_PUSH(
				ctx, &traced->tests,
				(struct traced_test){
					row->id, secret_mask(ctx, test->name),
					run ? named_value_of(&run->run.tests, test->name) : NULL });
	for (size_t i = 0; run && !row->tests.n && i < run->run.tests.n; i++)
		VEC_PUSH(ctx, &traced->tests,
			 (struct traced_test){ row->id, run->run.tests.v[i].name,
					       run->run.tests.v[i].value });
	if (run && run_predates(ctx, run, requirement))
		strings_add(ctx, &traced->stale, row->id);
}

static void find_gaps(struct traced_requirement *traced, const struct trace *trace, bool needs_task,
		      bool needs_row)
{
	struct ctx *ctx = trace->ctx;

	if (needs_task && !traced->tasks.n)
		strings_add(ctx, &traced->gaps, "no task");
	if (needs_row && !traced->rows.n)
		strings_add(ctx, &traced->gaps, "no row");
	VEC_EACH (row, &traced->rows) {
		const char *gap = !(*row)->outcome    ? "has no result"
				  : (*row)->failed    ? "failed"
				  : !(*row)->evidence ? "has no evidence"
						      : NULL;

		if (gap)
			strings_add(ctx, &traced->gaps, ctx_format(ctx, "%s %s", (*row)->id, gap));
	}
	VEC_EACH (row, &traced->stale)
		strings_add(ctx, &traced->gaps, ctx_format(ctx, "%s is stale", *row));
}

int trace_follow(struct traced_requirements *out, struct item_files *files,
		 const struct trace *trace, const struct records *records, const char *family)
{
	const struct coverage by_tasks = trace_tasks(trace), by_rows = trace_rows(trace);
	struct ctx *ctx = trace->ctx;
	struct map reds = { 0 };
	const struct record **runs =
		trace->plan ? runs_of_rows(&reds, files, trace, records) : NULL;
	const struct traced_row *shown_rows =
		trace->plan ? trace_each_row(ctx, trace->plan, runs, &reds) : NULL;
	size_t links = 0;

	*out = (struct traced_requirements){ 0 };
	VEC_EACH (each, trace->requirements) {
		const struct citers tasks = coverage_of(ctx, &by_tasks, *each),
				    rows = coverage_of(ctx, &by_rows, *each);
		struct traced_requirement traced = { .id = trace_name(trace, *each),
						     .text = secret_mask(
							     ctx, requirement_words(ctx, *each)),
						     .requirement = *each };

		if ((*each)->has_criteria)
			continue;
		if ((links += tasks.n + rows.n) > LIMIT_REFERENCES)
			return fail(ctx, "%s:%u: the trace has more links than the limit of %d",
				    (*each)->path, (unsigned)(*each)->line, LIMIT_REFERENCES);
		VEC_EACH (citer, &tasks) {
			const struct listed_task *listed = *citer;

			strings_add(ctx, &traced.tasks,
				    listed->id ? listed->id
					       : secret_mask(ctx, task_title(ctx, &listed->task)));
		}
		for (size_t i = 0; shown_rows && runs && i < rows.n; i++) {
			const struct matrix_row *row = rows.v[i];

			VEC_PUSH(ctx, &traced.rows, &shown_rows[row - trace->plan->rows.v]);
			follow_run(&traced, ctx, *each, row, runs[row - trace->plan->rows.v]);
			links += row->tests.n;
		}
		find_gaps(&traced, trace,
			  trace->wants_tasks && coverage_expects(trace, &by_tasks, *each, family),
			  trace->plan && coverage_expects(trace, &by_rows, *each, family));
		VEC_PUSH(ctx, out, traced);
	}
	return 0;
}

bool traced_row_is_red(const struct traced_row *row)
{
	return row->red && row->run && str_eq(row->red->outcome, OUTCOME_FAIL) &&
	       str_eq(row->red->digest, row->run->digest);
}

json_t *traced_requirement_json(const struct traced_requirement *traced)
{
	json_t *rows = json_array(), *tests = json_array();

	VEC_EACH (test, &traced->tests)
		json_array_append_new(tests, json_pack("{s:s,s:o,s:o}", "row", test->row, "name",
						       json_from(test->name), "outcome",
						       json_from(test->outcome)));

	VEC_EACH (row, &traced->rows)
		json_array_append_new(
			rows,
			json_pack("{s:s,s:o,s:o,s:b,s:o,s:o}", "id", (*row)->id, "command",
				  json_from((*row)->run ? (*row)->run->command : NULL), "ranBy",
				  json_from((*row)->run ? (*row)->run->by : NULL), "failsWithout",
				  traced_row_is_red(*row), "result", json_from((*row)->outcome),
				  "evidence", json_from((*row)->evidence)));
	return json_pack("{s:i,s:o,s:o,s:o,s:o,s:o,s:o,s:o,s:o}", "line",
			 (int)traced->requirement->line, "path",
			 json_from(traced->requirement->path), "id", json_from(traced->id), "text",
			 json_from(traced->text), "tasks", json_from_list(&traced->tasks), "rows",
			 rows, "gaps", json_from_list(&traced->gaps), "tests", tests, "stale",
			 json_from_list(&traced->stale));
}
