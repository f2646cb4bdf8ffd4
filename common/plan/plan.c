#include "common/plan/plan.h"

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/content.h"
#include "common/markdown/inline.h"
#include "common/markdown/structure.h"
#include "common/plan/commands.h"
#include "common/spec/ids.h"

static struct sections find(struct item_files *files, const struct doc *doc, const char *name)
{
	const struct strings names = policy_headings(files->ctx, files->policy, name);

	return sections_named(files->ctx, doc, &names);
}

static bool is_within(const struct sections *sections, uint32_t line)
{
	size_t low = 0, high = sections->n;

	while (low < high) {
		const size_t middle = low + (high - low) / 2;

		if (sections->v[middle]->end_line < line)
			low = middle + 1;
		else
			high = middle;
	}
	return low < sections->n && sections->v[low]->line <= line;
}

struct matrix_row *plan_row(struct ctx *ctx, const struct plan *plan, const char *id)
{
	const char *key = id_key(ctx, id);
	struct matrix_row *row = map_get(&plan->rows_of_criteria, id);

	row = row ? row : map_get(&plan->rows_by_key, key);
	/* T9a is a part of T9. */
	if (!row && *key && is_lower(key[strlen(key) - 1]))
		row = map_get(&plan->rows_by_key, ctx_strndup(ctx, key, strlen(key) - 1));
	return row;
}

/* If the cell says that the row does not apply, *reason is the rest of it. */
static bool says_no(struct span *reason, struct span cell)
{
	static const char *const words[] = { "n/a",        "n.a.",    "not applicable",
					     "not needed", "skipped", "skip",
					     "na",         "no" };
	static const char *const marks[] = { "❌", "✗", "✘", "🚫" };

	for (size_t i = 0; i < COUNT_OF(words); i++) {
		*reason = inline_from_word(cell);
		if (span_eat(reason, words[i]) && !is_alnum(span_at(*reason, 0)))
			return true;
	}
	for (size_t i = 0; i < COUNT_OF(marks); i++)
		if (span_starts(cell, marks[i])) {
			*reason = inline_from_word(cell);
			return true;
		}
	return false;
}

static bool has_words(struct span text)
{
	struct span rest;

	return !text_is_placeholder(text) && (!says_no(&rest, text) || !text_is_placeholder(rest));
}

static void read_applies(struct matrix_row *out, const struct row *row, int column, int type)
{
	struct span reason = { 0 };

	for (int at = 1; column < 0 && at < (int)row->cells.n; at++)
		if (span_istarts(inline_from_word(row_cell(row, at)), "n/a") && at <= 2)
			column = at;
	out->applies = column < 0 || !says_no(&reason, row_cell(row, column));
	out->is_once = column >= 0 && span_istarts(inline_from_word(row_cell(row, column)), "once");
	out->explained = out->applies || has_words(reason);
	for (int at = column + 1; !out->explained && at < (int)row->cells.n; at++)
		out->explained = at != type && has_words(row_cell(row, at));
}

static void cite(struct strings *requirements, struct ctx *ctx, struct span cell, bool bare)
{
	const struct strings ids = ids_cited(ctx, cell);

	VEC_EACH (id, &ids)
		if (bare || !is_digit(**id) || strchr(*id, '.'))
			strings_add(ctx, requirements, *id);
}

#define REQUIREMENT_COLUMN "requirement requirements req reqs criteria criterion"

static void read_matrix(struct plan *plan, struct ctx *ctx, const struct table *table)
{
	const int applies = table_column(table, "applies applicable apply");
	const int type = table_column(table, "type kind"), labelled = table_column(table, "id row");
	const int named = table_column(table, "command commands runs where run how");
	const int how = named >= 0 ? named : (int)table->header.cells.n - 1;
	const int required = table_column(table, REQUIREMENT_COLUMN),
		  first = labelled < 0 ? 0 : labelled;

	VEC_EACH (row, &table->rows) {
		const struct strings ids = ids_leading(ctx, row_cell(row, first));
		struct matrix_row entry = { .line = doc_line_of(plan->artifact->doc, row->text.p),
					    .type = row_cell(row, type),
					    .how = row_cell(row, how) };

		read_applies(&entry, row, applies, type);
		for (int at = 0; entry.applies && at < (int)row->cells.n; at++)
			if (at != first)
				cite(&entry.requirements, ctx, row_cell(row, at), at == required);
		if (entry.applies)
			entry.shipped = shipped_ids_cited(ctx, row->text);
		entry.shipped.cap = 0;
		plan->citations += ids.n * entry.requirements.n;
		entry.requirements.cap = 0; /* the rows of a range share them */
		VEC_EACH (id, &ids) {
			entry.id = *id;
			VEC_PUSH(ctx, &plan->rows, entry);
		}
	}
}

/* The cell that lists rows of the matrix, whichever column it is in; else -1. */
static int find_rows(struct strings *ids, struct plan *plan, struct ctx *ctx, const struct row *row,
		     int skip)
{
	for (int at = 0; at < (int)row->cells.n; at++) {
		*ids = at == skip ? (struct strings){ 0 } : ids_cited(ctx, row_cell(row, at));
		VEC_EACH (id, ids)
			if (plan_row(ctx, plan, *id))
				return at;
	}
	return -1;
}

static void read_trace(struct plan *plan, struct ctx *ctx, const struct table *table)
{
	const int required = table_column(table, REQUIREMENT_COLUMN);

	VEC_EACH (row, &table->rows) {
		const struct strings shipped = shipped_ids_cited(ctx, row->text);
		struct strings ids, cited = { 0 }, tests = { 0 }, all;
		const int rows = find_rows(&ids, plan, ctx, row, required);

		if (rows < 0)
			continue;
		cite(&cited, ctx, row_cell(row, required >= 0 ? required : !rows), required >= 0);
		VEC_EACH (cell, &row->cells)
			cited_tests_read(&tests, ctx, *cell);
		plan->citations += ids.n * (cited.n + shipped.n + tests.n);
		all = (struct strings){ cited.v, cited.n, 0 };
		VEC_EACH (id, &shipped)
			strings_add(ctx, &all, *id);
		for (size_t i = 0; plan->citations <= LIMIT_REFERENCES && i < ids.n; i++) {
			struct matrix_row *entry = plan_row(ctx, plan, ids.v[i]);

			for (size_t at = 0; entry && at < cited.n; at++)
				strings_add(ctx, &entry->requirements, cited.v[at]);
			for (size_t at = 0; entry && at < shipped.n; at++)
				strings_add(ctx, &entry->shipped, shipped.v[at]);
			for (size_t at = 0; entry && at < tests.n; at++)
				VEC_PUSH(ctx, &entry->tests,
					 (struct cited_test){ tests.v[at], all, ids.n > 1 });
		}
	}
}

static const char *first_words(struct ctx *ctx, struct span text)
{
	static const char *const stops[] = {
		" —", " –", " - ", ":", "`", "(", "|", "\n", "<", "["
	};
	struct span words = inline_bare(text);

	for (size_t i = 0; i < COUNT_OF(stops); i++)
		if (span_find(words, stops[i]))
			words = span_between(words.p, span_find(words, stops[i]));
	return inline_bare(words).n ? span_excerpt(ctx, inline_bare(words), 60) : "Activity";
}

/* "Unit tests (T1)". */
static struct strings ids_in_brackets(struct ctx *ctx, const struct plan *plan, struct span text)
{
	struct span part;

	for (span_split(&part, &text, '('); span_split(&part, &text, '(');) {
		const struct strings ids = ids_leading(ctx, part);

		if (ids.n && !is_digit(*ids.v[0]) && plan_row(ctx, plan, ids.v[0]))
			return ids;
	}
	return (struct strings){ 0 };
}

/* `next` is the first block that no earlier activity has passed. */
static struct blocks details_of(struct ctx *ctx, const struct doc *doc, const struct task *task,
				size_t *next)
{
	struct blocks details = { 0 };
	struct task box;

	for (; *next < doc->blocks.n && doc->blocks.v[*next].first <= task->item->last; ++*next) {
		const struct block *block = &doc->blocks.v[*next];

		if (block->first <= task->item->first)
			continue;
		if (block->kind == BLOCK_TEXT && task_read_box(&box, block->text))
			break;
		VEC_PUSH(ctx, &details, *block);
	}
	return details;
}

static void add_activity(struct plan *plan, struct ctx *ctx, struct map *counts,
			 struct activity activity, bool ids_lead)
{
	const struct span text = activity.task.text;
	const struct strings ids =
		ids_lead ? ids_leading(ctx, text) : ids_in_brackets(ctx, plan, text);
	size_t *count;

	VEC_EACH (id, &ids) {
		struct matrix_row *row = plan_row(ctx, plan, *id);

		if (row || !is_digit(**id))
			strings_add(ctx, &activity.ids, *id);
	}
	activity.name =
		activity.ids.n ? strings_join(ctx, &activity.ids, ", ") : first_words(ctx, text);
	count = map_counter(ctx, counts, activity.name);
	activity.repeats = ++*count > 1;
	if (activity.repeats)
		activity.name = ctx_format(ctx, "%s (%zu)", activity.name, *count);
	for (size_t i = 0; !activity.repeats && i < activity.ids.n; i++) {
		struct matrix_row *row = plan_row(ctx, plan, activity.ids.v[i]);

		if (row)
			row->activities++;
	}
	VEC_PUSH(ctx, &plan->activities, activity);
}

static void read_activities(struct plan *plan, struct item_files *files)
{
	const struct doc *doc = plan->artifact->doc;
	struct sections sections = find(files, doc, "Verification activities");
	const struct tasks tasks = tasks_read(files->ctx, doc);
	VEC(struct activity) found = { 0 };
	struct map counts = { 0 };
	bool ids_lead = false;
	size_t next = 0;

	if (!sections.n)
		sections = find(files, doc, "Activities*");
	for (size_t i = 0; !sections.n && i < plan->rows.n; i++)
		plan->rows_are_activities |= plan->rows.v[i].applies;
	VEC_EACH (task, &tasks)
		if (is_within(&sections, task->item->first) &&
		    !is_within(&plan->result_sections, task->item->first))
			VEC_PUSH(files->ctx, &found,
				 (struct activity){
					 .task = *task,
					 .details = details_of(files->ctx, doc, task, &next) });
	for (size_t i = 0; !ids_lead && i < found.n; i++)
		ids_lead = ids_leading(files->ctx, found.v[i].task.text).n;
	VEC_EACH (activity, &found)
		add_activity(plan, files->ctx, &counts, *activity, ids_lead);
}

static void read_tables(struct plan *plan, struct item_files *files)
{
	const struct doc *doc = plan->artifact->doc;
	const struct sections matrix = find(files, doc, "Test matrix");
	const struct sections environment = find(files, doc, "Verification environment");
	struct ctx *ctx = files->ctx;
	VEC(struct table) traces = { 0 };
	bool about_trace = false;
	struct table table;

	VEC_EACH (block, &doc->blocks) {
		if (block->kind == BLOCK_HEADING)
			about_trace = span_ifind(block->text, "trace") ||
				      span_ifind(block->text, "coverage");
		if (is_within(&plan->result_sections, block->first))
			continue;
		if (is_within(&environment, block->first))
			VEC_PUSH(ctx, &plan->environment, *block);
		else if (!table_read(&table, ctx, block))
			continue;
		else if (is_within(&matrix, block->first) && !about_trace)
			read_matrix(plan, ctx, &table);
		else if (about_trace || table_column(&table, REQUIREMENT_COLUMN) >= 0)
			VEC_PUSH(ctx, &traces, table);
	}
	for (size_t i = plan->rows.n; i-- > 0;)
		map_put(ctx, &plan->rows_by_key, id_key(ctx, plan->rows.v[i].id), &plan->rows.v[i]);
	VEC_EACH (trace, &traces)
		read_trace(plan, ctx, trace);
}

/* A red run is the result only of a row that is meant as one. */
static bool is_red_side_run(const struct matrix_row *row)
{
	const struct result *result = row->result;

	return result && result->control && !outcome_is_red(row->type) &&
	       (result->outcome == OUTCOME_FAILED || outcome_is_red(result->activity));
}

static void take_rows_for_activities(struct plan *plan, struct ctx *ctx)
{
	struct map counts = { 0 };

	VEC_EACH (row, &plan->rows) {
		const struct result *result = is_red_side_run(row) ? NULL : row->result;
		struct list_item *place = NEW(ctx, struct list_item);
		struct task task = { .item = place, .text = span_of(row->id) };

		row->result = result;
		*place = (struct list_item){ .first = row->line,
					     .last = row->line,
					     .parent = NO_ITEM };
		task.done = result && result->outcome != OUTCOME_NOT_RUN &&
			    (result->control || result->outcome != OUTCOME_FAILED);
		if (row->applies)
			add_activity(plan, ctx, &counts, (struct activity){ .task = task }, true);
	}
}

/* The rows that some box is about alone, or runs together with others. */
static struct map rows_with_a_box(const struct plan *plan, struct item_files *files)
{
	struct map rows = { 0 };

	VEC_EACH (activity, &plan->activities) {
		if (activity->ids.n > 1 && !commands_of_activity(files, plan, activity).steps.n)
			continue;
		VEC_EACH (id, &activity->ids) {
			const struct matrix_row *row = plan_row(files->ctx, plan, *id);

			if (row)
				map_add(files->ctx, &rows, row->id);
		}
	}
	return rows;
}

static void add_implied_activities(struct plan *plan, struct item_files *files)
{
	struct map boxed = rows_with_a_box(plan, files), counts = { 0 };

	VEC_EACH (row, &plan->rows) {
		struct list_item *place;

		if (!row->applies || !map_add(files->ctx, &boxed, row->id) ||
		    !row_has_command(files, row))
			continue;
		place = NEW(files->ctx, struct list_item);
		*place = (struct list_item){ .first = row->line,
					     .last = row->line,
					     .parent = NO_ITEM };
		add_activity(
			plan, files->ctx, &counts,
			(struct activity){
				.task = { .item = place, .text = span_of(row->id), .done = true },
				.is_implied = true },
			true);
	}
}

/* A file that cannot be read has no results, so its rows are still to be run. */
static void read_evidence_file(struct plan *plan, struct item_files *files)
{
	const char *path = path_join(files->ctx, plan->dir, EVIDENCE_FILE);
	struct artifact *file;

	plan->has_results_elsewhere =
		!plan->result_sections.n && span_find(plan->artifact->doc->plain, EVIDENCE_FILE);
	if (item_files_read(&file, files, path) < 0 || !file->doc)
		return;
	results_read_anywhere(&plan->results, files->ctx,
			      memcpy(NEW(files->ctx, struct artifact), file, sizeof(*file)));
	plan->has_results_elsewhere |= !plan->result_sections.n && plan->results.n;
}

struct plan *plan_read(struct item_files *files, struct artifact *artifact)
{
	struct ctx *ctx = files->ctx;
	struct plan *plan = artifact->plan;

	if (plan)
		return plan;
	plan = artifact->plan = NEW(ctx, struct plan);
	plan->artifact = memcpy(NEW(ctx, struct artifact), artifact, sizeof(*artifact));
	plan->dir = path_dir(ctx, artifact->entry.path);
	plan->has_file = true;
	plan->result_sections = find(files, artifact->doc, RESULTS_SECTION);
	read_tables(plan, files);
	read_activities(plan, files);
	if (plan->rows_are_activities)
		read_evidence_file(plan, files);
	results_read(&plan->results, ctx, plan->artifact, &plan->result_sections);
	VEC_EACH (result, &plan->results) {
		VEC_EACH (id, &result->ids) {
			struct matrix_row *row =
				id_length(span_of(*id)) ? plan_row(ctx, plan, *id) : NULL;

			if (row && !(result->control && row->result))
				row->result = result;
		}
	}
	if (plan->rows_are_activities)
		take_rows_for_activities(plan, ctx);
	else if (plan_check_size(ctx, plan) == 0)
		add_implied_activities(plan, files);
	return plan;
}

int plan_check_size(struct ctx *ctx, const struct plan *plan)
{
	const char *path = plan->artifact->entry.path;
	size_t bytes = 0;

	if (plan->citations > LIMIT_REFERENCES)
		return fail(ctx, "%s:1: its rows cite more requirements than the limit of %d", path,
			    LIMIT_REFERENCES);
	VEC_EACH (activity, &plan->activities)
		VEC_EACH (id, &activity->ids) {
			const struct matrix_row *row = plan_row(ctx, plan, *id);

			bytes += row ? row->type.n + row->how.n : 0;
			if (bytes > LIMIT_ARTIFACT_BYTES)
				return fail(
					ctx,
					"%s:%u: its activities repeat more of the matrix than the limit of %zu MiB",
					path, (unsigned)activity->task.item->first,
					LIMIT_ARTIFACT_BYTES >> 20);
		}
	return 0;
}

const char *plan_activity_digest(struct ctx *ctx, const struct plan *plan,
				 const struct activity *activity)
{
	struct buf text = BUF(ctx);

	buf_put(&text, activity->task.text);
	VEC_EACH (block, &activity->details)
		buf_put(&text, block->kind == BLOCK_CODE ? doc_code(ctx, block) : block->text);
	VEC_EACH (id, &activity->ids) {
		const struct matrix_row *row = plan_row(ctx, plan, *id);

		if (row)
			buf_printf(&text, "\n%.*s", SPAN_ARG(row->how));
	}
	return content_hash(ctx, buf_span(&text));
}

const char *plan_activity_structure(struct ctx *ctx, const struct plan *plan,
				    const struct activity *activity)
{
	struct buf text = BUF(ctx);

	put_inline_structure(&text, activity->task.text);
	VEC_EACH (block, &activity->details)
		put_structure(&text, plan->artifact->doc, block->first, block->last);
	VEC_EACH (id, &activity->ids) {
		const struct matrix_row *row = plan_row(ctx, plan, *id);

		if (row)
			put_inline_structure(&text, row->how);
	}
	return content_hash(ctx, buf_span(&text));
}
