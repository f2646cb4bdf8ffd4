#include "common/plan/commands.h"

#include "common/markdown/inline.h"
#include "common/plan/fence.h"
#include "common/plan/steps.h"
#include "common/spec/ids.h"

static struct strings commands_in(struct item_files *files, struct span text, bool in_cell)
{
	struct strings steps = { 0 };

	return steps_add(&steps, files, text, in_cell) ? steps_to_commands(files->ctx, steps)
						       : (struct strings){ 0 };
}

/* An item below an activity is a step if it starts with its command, or with "Run". */
static bool is_step(struct span text)
{
	const struct span words = inline_from_word(text);

	return span_starts(text, "`") || span_istarts(words, "run") ||
	       span_istarts(words, "command");
}

static struct strings own_commands(struct item_files *files, const struct activity *activity)
{
	const char *id = activity->ids.n ? activity->ids.v[activity->ids.n - 1] : NULL;
	struct span text = activity->task.text;
	struct strings commands, steps = { 0 };

	if (id && span_find(text, id) && ids_leading(files->ctx, text).n)
		text = span_skip(span_between(span_find(text, id) + strlen(id), text.p + text.n),
				 span_starts(text, "`") ? "`" : "");
	if (steps_are_by_hand(files->ctx, text) || !steps_add(&steps, files, text, false))
		return (struct strings){ 0 };
	if ((commands = steps_to_commands(files->ctx, steps)).n)
		return commands;
	VEC_EACH (block, &activity->details)
		if (block->kind == BLOCK_CODE && fence_holds_script(files, block))
			strings_add(files->ctx, &commands, fence_script(files->ctx, block));
	if (commands.n)
		return commands;
	VEC_EACH (block, &activity->details)
		if (block->kind == BLOCK_TEXT &&
		    (steps_are_by_hand(files->ctx, block->text) ||
		     (is_step(block->text) && !steps_add(&steps, files, block->text, false))))
			return commands;
	return steps_to_commands(files->ctx, steps);
}

struct strings commands_of_activity(struct item_files *files, const struct plan *plan,
				    const struct activity *activity)
{
	const struct strings own = own_commands(files, activity);
	struct strings commands = { 0 };
	struct map seen = { 0 };
	/* A second activity for a row is something else than the row's command, such as a red run.
	 */
	bool needs_own = !activity->ids.n || activity->repeats;

	if (steps_overrule(files, activity->task.text))
		return commands;
	for (size_t i = 0; !activity->repeats && i < activity->ids.n; i++) {
		const struct matrix_row *row = plan_row(files->ctx, plan, activity->ids.v[i]);
		struct strings listed = { 0 };

		/* T9a has a command of its own, if it has one. */
		if (row && row->applies && !steps_are_by_hand(files->ctx, row->how) &&
		    !(own.n && strlen(row->id) < strlen(activity->ids.v[i])))
			listed = commands_in(files, row->how, true);
		/* A manual test may name the command that starts what is to be looked at. */
		if (row && steps_are_by_hand(files->ctx, row->type) && !own.n)
			listed.n = 0;
		needs_own |= !listed.n;
		VEC_EACH (command, &listed)
			if (map_add(files->ctx, &seen, *command))
				strings_add(files->ctx, &commands, *command);
	}
	for (size_t i = 0; needs_own && i < own.n; i++)
		if (map_add(files->ctx, &seen, own.v[i]))
			strings_add(files->ctx, &commands, own.v[i]);
	return needs_own && !own.n ? own : commands;
}
