#include "common/cli/options.h"

#define HELP_COLUMN 28

int option_find(const struct option **out, struct ctx *ctx, const struct option *const *tables,
		const char *name, const char *dashes)
{
	struct strings names = { 0 };

	for (const struct option *const *table = tables; *table; table++) {
		for (*out = *table; (*out)->name; (*out)++) {
			const bool has_letter = (*out)->letter == *name;
			const bool has_name =
				str_eq(name, (*out)->name) || str_eq(name, (*out)->plural);

			if (str_eq(dashes, "-") ? has_letter : has_name)
				return 0;
			strings_add(ctx, &names,
				    ctx_format(ctx, "%s%s", *dashes ? "--" : "", (*out)->name));
		}
	}
	name = ctx_format(ctx, "%s%s", dashes, name);
	return fail(ctx, "unknown option '%s'%s", name, did_you_mean(ctx, name, &names));
}

int args_add(struct args *args, struct ctx *ctx, const struct option *option, const char *value)
{
	const char *earlier = args_get(args, option->name);

	if (option->choices) {
		const struct strings choices = strings_split(ctx, span_of(option->choices), '|');

		if (!strings_have(&choices, value))
			return fail(ctx, "'%s' cannot be '%s'; use %s%s", option->name, value,
				    choices.n > 1 ? "one of " : "",
				    strings_join(ctx, &choices, ", "));
	}
	if (earlier && !option->many && !str_eq(earlier, value))
		return fail(ctx, "'%s' is given twice, as '%s' and as '%s'", option->name, earlier,
			    value);
	VEC_PUSH(ctx, args, (struct setting){ option->name, value });
	return 0;
}

int args_parse(struct args *out, struct ctx *ctx, const struct option *const *tables, int argc,
	       char *const *argv)
{
	bool options_end = false;

	*out = (struct args){ 0 };
	for (int i = 0; i < argc; i++) {
		const char *word = argv[i], *value;
		const struct option *option;
		size_t len;
		bool is_long;

		if (options_end || *word != '-' || !word[1]) {
			strings_add(ctx, &out->operands, word);
			continue;
		}
		options_end = str_eq(word, "--");
		if (options_end)
			continue;
		is_long = word[1] == '-';
		len = is_long ? strcspn(word, "=") : 2;
		value = word[len] ? word + len + is_long : NULL;
		if (option_find(&option, ctx, tables,
				ctx_strndup(ctx, word + 1 + is_long, len - 1 - is_long),
				is_long ? "--" : "-") < 0)
			return -1;
		if (value && !option->arg)
			return fail(ctx, "'%.*s' takes no value", (int)len, word);
		if (!value && option->arg && ++i == argc)
			return fail(ctx, "'%s' needs a value: %s", word, option->arg);
		if (args_add(out, ctx, option, value ? value : option->arg ? argv[i] : "") < 0)
			return -1;
	}
	return 0;
}

const char *args_get(const struct args *args, const char *name)
{
	VEC_EACH (setting, args)
		if (str_eq(setting->name, name))
			return setting->value;
	return NULL;
}

struct strings args_all(struct ctx *ctx, const struct args *args, const char *name)
{
	struct strings values = { 0 };

	VEC_EACH (setting, args)
		if (str_eq(setting->name, name))
			strings_add(ctx, &values, setting->value);
	return values;
}

int args_at_most_one(struct ctx *ctx, const struct args *args, const char *names)
{
	const struct strings list = strings_split(ctx, span_of(names), ' ');
	const char *first = NULL;

	VEC_EACH (name, &list) {
		if (!args_get(args, *name))
			continue;
		if (first)
			return fail(ctx, "--%s and --%s cannot be used together", first, *name);
		first = *name;
	}
	return 0;
}

void put_options_help(struct buf *out, const struct option *const *tables)
{
	for (const struct option *const *table = tables; *table; table++) {
		for (const struct option *option = *table; option->name; option++) {
			size_t start = out->n;

			buf_puts(out, "  ");
			if (option->letter)
				buf_printf(out, "-%c, ", option->letter);
			buf_printf(out, "--%s%s%s", option->name, option->arg ? " " : "",
				   option->arg ? option->arg : "");
			if (out->n - start > HELP_COLUMN - 2) {
				buf_putc(out, '\n');
				start = out->n;
			}
			buf_repeat(out, ' ', HELP_COLUMN - (out->n - start));
			buf_printf(out, "%s\n", option->help);
		}
	}
}
