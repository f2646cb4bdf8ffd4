#include "graph/living/stated.h"

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/spec/ids.h"
#include "common/text/secret.h"
#include "graph/judge/binding.h"
#include "graph/judge/quick.h"
#include "graph/judge/references.h"
#include "graph/judge/rounds.h"
#include "graph/judge/runs.h"
#include "graph/judge/title.h"

struct reading {
	struct ctx *ctx; /* of the result; the item has its own */
	struct stating_item *out;
	struct item *item;
	struct trace trace;
	struct map activities; /* by the id of a row, those that run it */
};

struct activities {
	const struct activity **v;
	size_t n, cap;
};

static struct strings copy_of(struct ctx *ctx, const struct strings *list)
{
	struct strings copy = { 0 };

	VEC_EACH (text, list)
		strings_add(ctx, &copy, ctx_strdup(ctx, *text));
	return copy;
}

static struct shell_steps copy_of_steps(struct ctx *ctx, const struct shell_steps *steps)
{
	struct shell_steps copy = { 0 };

	VEC_EACH (step, steps)
		VEC_PUSH(ctx, &copy,
			 (struct shell_step){ ctx_strdup(ctx, step->text),
					      step->shell ? ctx_strdup(ctx, step->shell) : NULL });
	return copy;
}

/* Who made them was the push gate's question, under the policy of the time. */
static int read_records(struct records *out, struct item *item, bool with_runs)
{
	const char *dir = path_join(item->ctx, item->dir, RECORDS_DIR);

	*out = (struct records){ 0 };
	VEC_EACH (entry, &item->files.entries) {
		const char *name = path_below(entry->path, dir);
		struct record record = { .path = entry->path };
		struct artifact *file;

		if (!name || !str_ends(name, ".yaml") ||
		    !(strstr(name, "-review-") || strstr(name, "-withdrawal-") ||
		      (with_runs && strstr(name, "-run-"))))
			continue;
		if (item_files_get(&file, &item->files, entry->path) < 0 ||
		    item_files_load(&item->files, file, LIMIT_RECORD_BYTES) < 0)
			return -1;
		record_parse(&record, item->ctx, file->text.p ? file->text : span_of(""));
		if (!record.problem &&
		    str_eq(path_base(record.item), path_base(item->files.name.key)))
			VEC_PUSH(item->ctx, out, record);
	}
	records_settle(out, item->ctx);
	return 0;
}

/* A file goes to the new one with its content, or else to all that are no such copies. */
static void read_moves(struct reading *reading, const struct file_changes *changes)
{
	struct ctx *ctx = reading->ctx, *scratch = reading->item->ctx;
	struct map deleted = { 0 }, added = { 0 };
	struct strings others = { 0 };

	VEC_EACH (change, changes)
		if (change->before.mode && !change->after.mode)
			map_add(scratch, &deleted, change->before.oid);
	for (size_t i = 0; deleted.n && i < changes->n; i++) {
		const struct file_change *change = &changes->v[i];
		struct strings *kin = &others;

		if (change->before.mode || !change->after.mode)
			continue;
		if (map_get(&deleted, change->after.oid) &&
		    !(kin = map_get(&added, change->after.oid)))
			map_put(scratch, &added, change->after.oid,
				kin = NEW(scratch, struct strings));
		strings_add(ctx, kin, ctx_strdup(ctx, change->path));
	}
	VEC_EACH (change, changes) {
		const struct strings *copies;

		if (!change->before.mode || change->after.mode)
			continue;
		copies = map_get(&added, change->before.oid);
		VEC_PUSH(ctx, &reading->out->moves,
			 (struct moved_code){ ctx_strdup(ctx, change->path),
					      copies ? *copies : others });
	}
}

static int read_approvals(struct reading *reading, const struct records *records)
{
	struct stating_item *out = reading->out;
	const struct record *last = NULL;
	struct item *item = reading->item;
	struct map seen = { 0 };

	VEC_EACH (record, records) {
		if (!record_is_final_approval(item, record))
			continue;
		out->since = out->since ? out->since : ctx_strdup(reading->ctx, record->at);
		last = record;
		read_moves(reading, &record->code.change);
		VEC_EACH (change, &record->code.change)
			if (map_add(item->ctx, &seen, change->path))
				strings_add(reading->ctx, &out->paths,
					    ctx_strdup(reading->ctx, change->path));
	}
	out->has_only_tests = out->paths.n;
	VEC_EACH (path, &out->paths)
		out->has_only_tests &= policy_is_test_file(item->project->policy, *path);
	return last ? bindings_hold(&out->is_in_force, item, graph_final_gate(item->graph),
				    &last->content)
		    : 0;
}

static void read_passes(struct reading *reading, const struct records *records)
{
	struct ctx *ctx = reading->ctx;
	struct map seen = { 0 };

	for (size_t i = records->n; i-- > 0;) {
		const struct record *run = &records->v[i];

		if ((run->row || run->run.proves) && !run->run.red &&
		    str_eq(run->outcome, OUTCOME_PASS) &&
		    map_add(reading->item->ctx, &seen, run_name(run)))
			VEC_PUSH(ctx, &reading->out->passes,
				 (struct pass){
					 ctx_strdup(ctx, run_name(run)),
					 run->run.proves
						 ? ctx_strdup(ctx,
							      reference_key(reading->item->ctx,
									    reading->item->project,
									    run->run.proves))
						 : NULL,
					 ctx_strdup(ctx, run->at), ctx_strdup(ctx, run->by),
					 reading->out->id, run_is_by_hand(run) });
	}
}

static void index_activities(struct reading *reading)
{
	const struct plan *plan = reading->trace.plan;
	struct ctx *ctx = reading->item->ctx;

	VEC_EACH (activity, &plan->activities) {
		/* A second activity for a row is something else than the row, such as a red run. */
		for (size_t i = 0; !activity->repeats && i < activity->ids.n; i++) {
			const struct matrix_row *row = plan_row(ctx, plan, activity->ids.v[i]);
			struct activities *list =
				row ? map_get(&reading->activities, row->id) : NULL;

			if (row && !list)
				map_put(ctx, &reading->activities, row->id,
					list = NEW(ctx, struct activities));
			if (list)
				VEC_PUSH(ctx, list, activity);
		}
	}
}

/* `keys` are those by which a cited test may be meant for the requirement. */
static void add_rows(struct proof_rows *out, struct reading *reading, const struct matrix_row *row,
		     const struct strings *keys)
{
	const struct activities *activities = map_get(&reading->activities, row->id);
	struct item *item = reading->item;
	struct proof_row proof = { .name = ctx_strdup(reading->ctx, row->id),
				   .is_once = row->is_once };

	VEC_EACH (test, &row->tests)
		VEC_EACH (id, &test->requirements)
			if (!test->is_shared && row->activities < 2 &&
			    strings_have(keys, strchr(*id, ':') ? *id : id_key(item->ctx, *id)))
				strings_add_once(reading->ctx, &proof.tests,
						 ctx_strdup(reading->ctx, test->name));
	if (!activities)
		VEC_PUSH(reading->ctx, out, proof);
	for (size_t i = 0; activities && i < activities->n; i++) {
		const struct activity *activity = activities->v[i];
		const struct procedure procedure =
			commands_of_activity(&item->files, reading->trace.plan, activity);

		proof.name = ctx_strdup(reading->ctx, activity->name);
		proof.steps = copy_of_steps(reading->ctx, &procedure.steps);
		proof.is_once = row->is_once || (activity->task.optional && !activity->task.done);
		VEC_PUSH(reading->ctx, out, proof);
	}
}

static struct naming naming_of(const struct reading *reading, const struct reference *reference)
{
	struct ctx *ctx = reading->ctx;

	return (struct naming){ ctx_strdup(ctx, reference->text),
				ctx_strdup(ctx,
					   reference_key(reading->item->ctx, reading->item->project,
							 reference->text)),
				ctx_strdup(ctx, reference->path), .line = reference->line };
}

static struct stated stated_of(struct reading *reading, const struct requirement *requirement,
			       const struct coverage *coverage, const struct references *references)
{
	struct item *item = reading->item;
	const struct citers rows = coverage_of(item->ctx, coverage, requirement);
	struct ctx *ctx = reading->ctx;
	struct strings keys = { 0 };
	struct stated stated = {
		.id = ctx_format(ctx, "%s:%s", item->id, requirement_name(item->ctx, requirement)),
		.text = ctx_strdup(
			ctx, secret_mask(item->ctx, requirement_words(item->ctx, requirement))),
		.key = requirement_key(ctx, item->project, item->id, requirement),
		.parent_key = requirement->parent ? requirement_key(ctx, item->project, item->id,
								    requirement->parent)
						  : NULL,
		.path = ctx_strdup(ctx, requirement->path),
		.line = requirement->line,
		.kind = DELTA_NONE
	};

	for (const struct requirement *each = requirement; each; each = each->parent) {
		strings_add_all(item->ctx, &keys, each->key, each->alias, NULL);
		for (size_t i = 0; each->supersedes.n && i < references->n; i++)
			if (references->v[i].successor == each)
				VEC_PUSH(ctx, &stated.supersedes,
					 naming_of(reading, &references->v[i]));
	}
	VEC_EACH (row, &rows)
		add_rows(&stated.rows, reading, *row, &keys);
	return stated;
}

static void read_citations(struct reading *reading, const struct references *references)
{
	struct namings *cited = &reading->out->cited;

	VEC_EACH (reference, references) {
		const struct naming naming = naming_of(reading, reference);
		size_t at = 0;

		while (at < cited->n && !str_eq(cited->v[at].key, naming.key))
			at++;
		if (reference->row && at == cited->n)
			VEC_PUSH(reading->ctx, cited, naming);
		if (reference->row)
			add_rows(&cited->v[at].rows, reading, reference->row,
				 &STRINGS(reference->text));
	}
}

const char *topic_of(struct ctx *ctx, const char *document, const char *name)
{
	return ctx_format(ctx, "%s\n%s", document, name);
}

static void apply_entry(struct reading *reading, const struct artifact *file, const char *document,
			const struct delta_entry *entry)
{
	struct stating_item *out = reading->out;
	const char *name = entry->kind == DELTA_RENAMES ? entry->new_name : entry->name;
	struct ctx *ctx = reading->ctx;
	struct stated *stated = NULL;

	VEC_EACH (each, &out->requirements)
		if (each->line == entry->line && str_eq(each->path, file->entry.path))
			stated = each;
	if (!stated) {
		VEC_PUSH(ctx, &out->requirements,
			 (struct stated){ .id = ctx_format(ctx, "%s:%s", out->id, name),
					  .text = ctx_strdup(ctx, name),
					  .key = ctx_format(ctx, "%s:%s", out->key, name),
					  .path = ctx_strdup(ctx, file->entry.path),
					  .line = entry->line });
		stated = &out->requirements.v[out->requirements.n - 1];
	}
	stated->kind = entry->kind;
	stated->topic = topic_of(ctx, document, name);
	stated->old_topic = topic_of(ctx, document, entry->name);
	stated->digest = ctx_strdup(ctx, delta_entry_digest(reading->item->ctx, file->doc, entry));
}

/* Only what the deltas say counts there. An archived item's lead to the same documents. */
static int read_deltas(struct reading *reading, const struct args *options)
{
	const struct delta_words words = delta_words_of(options);
	struct item *item = reading->item;
	const char *spec_dir = project_item_root(item->project, item->id)->spec_dir;
	struct strings paths;

	if (item_files_match(&paths, &item->files, item->dir, options->operands.v[0]) < 0)
		return -1;
	VEC_EACH (path, &paths) {
		const char *document =
			path_clean(item->ctx, ctx_format(item->ctx, "%s/item/%s/%s", spec_dir,
							 args_get(options, "living"),
							 path_below(*path, item->dir)));
		struct artifact *file;
		struct delta delta = { 0 };

		if (item_files_read(&file, &item->files, *path) < 0)
			return -1;
		if (file->doc && document)
			delta = delta_read(item->ctx, file->doc, &words);
		VEC_EACH (entry, &delta)
			if (entry->kind != DELTA_NONE && entry->name &&
			    (entry->kind != DELTA_RENAMES || entry->new_name))
				apply_entry(reading, file, document, entry);
	}
	VEC_KEEP(stated, &reading->out->requirements, stated->topic);
	return 0;
}

static int read_text(struct reading *reading)
{
	struct item *item = reading->item;
	const struct trace_files names = { item->graph->roles.requirements, item->graph->roles.plan,
					   NULL };
	struct stating_item *out = reading->out;
	struct ctx *ctx = reading->ctx;
	struct references references;
	struct coverage coverage;

	if (trace_read(&reading->trace, &item->files, item->dir, &names) < 0 ||
	    item_title(&out->title, item) < 0)
		return -1;
	out->title = ctx_strdup(ctx, out->title);
	if (reading->trace.plan) {
		const struct environment environment =
			commands_of_environment(&item->files, reading->trace.plan);

		out->environment = (struct environment){
			.bring_up.steps = copy_of_steps(ctx, &environment.bring_up.steps),
			.tear_down.steps = copy_of_steps(ctx, &environment.tear_down.steps),
			.credentials = copy_of(ctx, &environment.credentials),
			.reports = copy_of(ctx, &environment.reports)
		};
		index_activities(reading);
	}
	coverage = trace_rows(&reading->trace);
	references = references_of(&reading->trace);
	VEC_EACH (each, reading->trace.requirements)
		if (!(*each)->has_criteria)
			VEC_PUSH(ctx, &out->requirements,
				 stated_of(reading, *each, &coverage, &references));
	read_citations(reading, &references);
	return graph_deltas(item->graph) ? read_deltas(reading, graph_deltas(item->graph)) : 0;
}

int stating_item_read(struct stating_item *out, struct ctx *ctx, struct item *item,
		      enum stating_depth depth)
{
	struct reading reading = { ctx, out, .item = item };
	struct records records;

	*out = (struct stating_item){ .id = ctx_strdup(ctx, item->id),
				      .key = ctx_strdup(ctx, item->files.name.key),
				      .dir = ctx_strdup(ctx, item->dir) };
	if (read_records(&records, item, depth == WITH_PASSES) < 0)
		return -1;
	if (!item->decided) /* one that has been judged has its graph */
		item_choose_graph(item, &records);
	if (read_approvals(&reading, &records) < 0)
		return -1;
	if (!out->is_in_force && depth != AS_IF_IN_FORCE)
		return 0;
	read_passes(&reading, &records);
	return read_text(&reading);
}

bool proof_row_is_repeatable(const struct proof_row *row)
{
	return row->steps.n && !row->is_once;
}

bool proof_rows_are_repeatable(const struct proof_rows *rows)
{
	VEC_EACH (row, rows)
		if (proof_row_is_repeatable(row))
			return true;
	return false;
}

const char *proof_row_text(struct ctx *ctx, const struct proof_row *row)
{
	struct buf text = BUF(ctx);

	buf_printf(&text, "%s%s: %s", row->name, row->is_once ? ", once" : "",
		   row->steps.n ? "" : "by hand");
	VEC_EACH (step, &row->steps)
		buf_printf(&text, "%s%s", step == row->steps.v ? "" : " && ", step->text);
	if (row->tests.n)
		buf_printf(&text, " (%s)", strings_join(ctx, &row->tests, ", "));
	return secret_mask(ctx, buf_text(&text));
}

bool stating_item_names_others(const struct stating_item *item)
{
	VEC_EACH (stated, &item->requirements)
		if (stated->supersedes.n || (stated->topic && stated->kind != DELTA_ADDS))
			return true;
	return item->cited.n;
}
