#include "common/report/next.h"

#include "common/text/escape.h"

#define MOST_STEPS 12
#define DIGITS_OF_AN_ID 12

const struct action_info action_table[] = {
#define ACTION(symbol, name, by, kind, first, command, note)                                       \
	{ name, ACTOR_##by, KIND_##kind, first, command, note },
#include "common/report/actions.def"
#undef ACTION
};

void next_add(struct ctx *ctx, struct next_steps *steps, struct next_step step)
{
	VEC_EACH (other, steps) {
		bool is_same = other->action == step.action;

		for (size_t i = 0; i < COUNT_OF(step.args) && step.args[i]; i++)
			is_same &= str_eq(other->args[i], step.args[i]);
		if (is_same)
			return;
	}
	if (steps->n < MOST_STEPS)
		VEC_PUSH(ctx, steps, step);
}

static const char *shortened(struct ctx *ctx, const char *arg)
{
	const size_t digits = strspn(arg, "0123456789abcdef");

	return digits < 40 ? arg : ctx_format(ctx, "%.*s%s", DIGITS_OF_AN_ID, arg, arg + digits);
}

static const char *fill(struct ctx *ctx, const char *words, struct next_step step,
			void (*put)(struct buf *out, const char *arg))
{
	struct buf out = BUF(ctx);

	for (const char *c = words; c && *c; c++) {
		if (*c != '$')
			buf_putc(&out, *c);
		else if (*++c == 'r')
			buf_puts(&out, step.reach ? step.reach : "");
		else
			put(&out, shortened(ctx, step.args[*c - '1']));
	}
	return words ? buf_text(&out) : NULL;
}

const char *next_command(struct ctx *ctx, struct next_step step)
{
	return fill(ctx, action_table[step.action].command, step, put_shell);
}

struct strings next_lines(struct ctx *ctx, const struct next_steps *steps)
{
	struct strings lines = { 0 };

	VEC_EACH (step, steps) {
		const struct action_info *info = &action_table[step->action];
		const char *command = next_command(ctx, *step),
			   *note = fill(ctx, info->note, *step, buf_puts);

		if (info->first)
			strings_add_once(ctx, &lines, fill(ctx, info->first, *step, buf_puts));
		if (command)
			strings_add(ctx, &lines,
				    note ? ctx_format(ctx, "%s  # %s", command, note) : command);
	}
	return lines;
}

int with_next(struct ctx *ctx, const struct next_steps *steps)
{
	const struct strings lines = next_lines(ctx, steps);

	return lines.n ? with_hint(ctx, "%s", strings_join(ctx, &lines, "\n")) : -1;
}

json_t *next_json(struct ctx *ctx, const struct next_steps *steps)
{
	json_t *list = json_array();

	VEC_EACH (step, steps) {
		const struct action_info *info = &action_table[step->action];

		if (info->kind != KIND_INSTEAD)
			json_array_append_new(
				list,
				json_pack("{s:s,s:s,s:o,s:o}", "action", info->name, "by",
					  info->by == ACTOR_AUTHOR ? "author" : "approver", "first",
					  json_from(fill(ctx, info->first, *step, buf_puts)),
					  "command", json_from(next_command(ctx, *step))));
	}
	return list;
}
