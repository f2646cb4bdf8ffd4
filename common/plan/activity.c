/* Which of an activity's rows, line, blocks and steps supply its commands. */
#include "common/plan/commands.h"

#include "common/markdown/inline.h"
#include "common/spec/ids.h"

/* What follows the ids that the line starts with. */
static struct span after_ids(struct ctx *ctx, const struct activity *activity)
{
	const char *id = activity->ids.n ? activity->ids.v[activity->ids.n - 1] : NULL;
	const struct span text = activity->task.text;
	const char *last = id && ids_leading(ctx, text).n ? span_find(text, id) : NULL;

	if (!last)
		return text;
	return span_skip(span_between(last + strlen(id), text.p + text.n),
			 span_starts(text, "`") ? "`" : "");
}

/* A label ends at the first colon or dash. It holds no code, and no end of a sentence. */
static struct span after_label(struct span text)
{
	static const char *const ends[] = { ":", "—", "–", " - ", " -- " };

	for (struct span rest = text; rest.n && *rest.p != '`' && !span_starts(rest, ". ");
	     rest = span_from(rest, 1))
		for (size_t i = 0; i < COUNT_OF(ends); i++)
			if (span_eat(&rest, ends[i]))
				return rest;
	return text;
}

static struct procedure own_procedure(struct item_files *files, const struct activity *activity)
{
	const struct span text = after_ids(files->ctx, activity);
	struct procedure own = { 0 };
	bool is_on_its_line;

	if (span_starts(activity->task.text, "~~") || prose_adds_step_by_hand(text)) {
		strings_add(files->ctx, &own.unrun,
			    span_starts(activity->task.text, "~~")
				    ? "the activity is struck out"
				    : "its line adds a step that is no command");
		own.incomplete = own.needs_person = true;
		return own;
	}
	procedure_add_prose(&own, files, after_label(text), false);
	is_on_its_line = own.steps.n;
	VEC_EACH (block, &activity->details) {
		if (block->kind == BLOCK_CODE)
			procedure_add_fence(&own, files->ctx, block);
		else if (block->kind == BLOCK_TEXT && !block->quoted && !is_on_its_line)
			procedure_add_prose(&own, files, block->text, false);
	}
	procedure_finish(&own, files->ctx);
	return own;
}

static struct procedure row_procedure(struct item_files *files, const struct matrix_row *row)
{
	struct procedure listed = { 0 };

	if (row && row->applies)
		procedure_add_prose(&listed, files, row->how, !row->criterion);
	procedure_finish(&listed, files->ctx);
	return listed;
}

static bool is_manual(const struct matrix_row *row)
{
	return span_istarts(inline_from_word(row->type), "manual");
}

static bool has_step(const struct procedure *procedure, const char *text)
{
	VEC_EACH (step, &procedure->steps)
		if (str_eq(step->text, text))
			return true;
	return false;
}

/* A part that only says again what is there already is left out. Any other is added whole. */
static void add_part(struct procedure *all, struct ctx *ctx, struct map *seen,
		     const struct procedure *part)
{
	struct buf whole = BUF(ctx);

	if (part->unconnected)
		all->unconnected = part->unconnected;
	VEC_EACH (step, &part->steps)
		buf_printf(&whole, "%s\n", step->text);
	if (map_add(ctx, seen, buf_text(&whole)))
		VEC_EACH (step, &part->steps)
			VEC_PUSH(ctx, &all->steps, *step);
	VEC_EACH (line, &part->unrun)
		if (map_add(ctx, seen, *line))
			strings_add(ctx, &all->unrun, *line);
}

struct procedure commands_of_activity(struct item_files *files, const struct plan *plan,
				      const struct activity *activity)
{
	struct procedure own = own_procedure(files, activity), all = { 0 };
	struct ctx *ctx = files->ctx;
	struct map seen = { 0 };
	bool needs_own = false, adds_command = false;

	/* A second activity for a row is something else than the row's command, such as a red run.
	 */
	if (own.needs_person || !activity->ids.n || activity->repeats)
		return own;
	VEC_EACH (id, &activity->ids) {
		const struct matrix_row *row = plan_row(ctx, plan, *id);
		struct procedure listed = row_procedure(files, row);

		if (row && is_manual(row)) {
			all = (struct procedure){ .incomplete = true, .needs_person = true };
			strings_add(ctx, &all.unrun,
				    ctx_format(ctx, "the type of %s is manual", row->id));
			return all;
		}
		/* T9a is a part of T9. If its line has code, that is what it is about. */
		if (row && (own.steps.n || own.unrun.n) && strlen(row->id) < strlen(*id))
			listed = (struct procedure){ 0 };
		needs_own |= !listed.steps.n;
		add_part(&all, ctx, &seen, &listed);
	}
	if (needs_own && !own.steps.n)
		all.steps.n = 0;
	VEC_EACH (step, &own.steps)
		adds_command |= !has_step(&all, step->text);
	if (!adds_command)
		own.steps.n = 0;
	add_part(&all, ctx, &seen, &own);
	return all;
}

bool row_has_command(struct item_files *files, const struct matrix_row *row)
{
	return !is_manual(row) && row_procedure(files, row).steps.n;
}
