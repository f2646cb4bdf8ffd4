/* git loop-complete: what the shells' completions offer. */
#include "graph/cmd/commands.h"

static void add_nodes(struct strings *out, struct ctx *ctx, const struct graph *graph,
		      const char *kind)
{
	VEC_EACH (node, &graph->nodes)
		if (str_after(kind, "<step") || (str_after(kind, "<phase>") && node->phase))
			strings_add_once(ctx, out,
					 str_after(kind, "<step") ? node->id : node->phase);
	VEC_EACH (set, &graph->skip_sets)
		if (str_after(kind, "<step|set>"))
			strings_add_once(ctx, out, set->name);
}

/* Outside a repository there are no items, and the nodes are the default graph's. */
static int add_names(struct strings *out, struct ctx *ctx, const char *kind)
{
	struct project project;

	if (command_open(&project, ctx, &(struct args){ 0 }) < 0) {
		add_nodes(out, ctx, shipped_graphs[0], kind);
		return 0;
	}
	if (str_after(kind, "<id>"))
		return project_items(out, NULL, ctx, &project);
	VEC_EACH (root, &project.roots) {
		add_nodes(out, ctx, root->graph, kind);
		if (root->name && str_eq(kind, "<root>"))
			strings_add(ctx, out, root->name);
	}
	return 0;
}

static const struct option *option_named(const struct command *command, const char *word)
{
	for (size_t i = 0; i < MOST_OPTION_TABLES && command->options[i]; i++)
		for (const struct option *option = command->options[i]; option->name; option++)
			if (str_eq(str_after(word, "--"), option->name) ||
			    (option->letter && *word == '-' && word[1] == option->letter &&
			     !word[2]))
				return option;
	return NULL;
}

/* The placeholder in the command's usage for the operand that comes next. */
static const char *next_operand(const struct command *command, size_t given)
{
	const char *at = command->usage + (*command->usage == '[');

	if (strstr(at, "<id>..."))
		return "<id>";
	return !given ? at : given == 1 && str_after(at, "<id> <step") ? at + strlen("<id> ") : "";
}

static int offer(struct strings *out, struct ctx *ctx, const struct command *command,
		 const struct strings *words)
{
	const struct option *pending = NULL;
	size_t operands = 0;

	for (size_t i = 1; i + 1 < words->n; i++) {
		const struct option *option = pending ? NULL : option_named(command, words->v[i]);

		operands += !pending && *words->v[i] != '-';
		pending = option && option->arg ? option : NULL;
	}
	if (pending && pending->choices)
		*out = strings_split(ctx, span_of(pending->choices), '|');
	if (pending || *words->v[words->n - 1] != '-')
		return out->n ? 0
			      : add_names(out, ctx,
					  pending ? pending->arg : next_operand(command, operands));
	for (size_t i = 0; i < MOST_OPTION_TABLES && command->options[i]; i++)
		for (const struct option *option = command->options[i]; option->name; option++)
			strings_add(ctx, out, ctx_format(ctx, "--%s", option->name));
	return 0;
}

static int run(struct ctx *ctx, const struct args *args)
{
	const struct strings *words = &args->operands;
	const struct command *command = command_named(words->v[0]);
	struct strings offers = { 0 };

	if (words->n == 1)
		offers = command_names(ctx);
	else if (command && offer(&offers, ctx, command, words) < 0)
		return -1;
	VEC_EACH (word, &offers)
		if (str_after(*word, words->v[words->n - 1]) && cli_say(ctx, "%s", *word) < 0)
			return -1;
	return EXIT_FINE;
}

const struct command complete_command = {
	.name = "git loop-complete",
	.summary = "List what could complete the last word of a command, for a shell.",
	.usage = "-- <command> <word>...",
	.min_operands = 1,
	.max_operands = SIZE_MAX,
	.run = run,
};
