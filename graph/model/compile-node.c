/* From YAML to a graph: one node and its chains. */
#include "common/base/path.h"
#include "graph/model/compile.h"

/* Aliases let a small file repeat a large list any number of times. */
#define LONGEST_LIST 64

static int read_short_list(struct strings *out, struct yaml_file *file, const struct yaml *value)
{
	if (value && value->n > LONGEST_LIST)
		return yaml_fail(file, value->line, "a list longer than the limit of %d",
				 LONGEST_LIST);
	return yaml_read_list(out, file, value);
}

/* Names of files in an item's folder. */
static int read_names(struct strings *out, struct yaml_file *file, const struct yaml *value)
{
	if (read_short_list(out, file, value) < 0)
		return -1;
	for (size_t i = 0; value && i < out->n; i++) {
		struct span rest = span_of(out->v[i]), name = rest;

		do {
			span_split(&name, &rest, '|');
			if (!name.n || *name.p == '-' ||
			    !str_eq(path_clean(file->ctx, span_dup(file->ctx, name)),
				    span_dup(file->ctx, name)))
				return yaml_fail(
					file, value->line,
					"'%s' must be a plain path inside the item's folder",
					out->v[i]);
		} while (rest.n);
	}
	return 0;
}

static int compile_option(struct step *step, struct yaml_file *file, const struct yaml *source)
{
	const struct option *const tables[] = { step->hook->options, NULL };
	const struct option *option;
	struct strings values = { 0 };
	bool on = false;

	if (option_find(&option, file->ctx, tables, source->key, "") < 0)
		return yaml_fail(file, source->key_line, "%s: %s", step->name, file->ctx->error);
	if (option->arg ? read_short_list(&values, file, source) < 0
			: yaml_read_bool(&on, file, source) < 0)
		return -1;
	if (strings_have(&values, ""))
		return yaml_fail(file, source->line, "%s: '%s' cannot be empty", step->name,
				 source->key);
	if (on)
		strings_add(file->ctx, &values, "");
	VEC_EACH (value, &values)
		if (args_add(&step->args, file->ctx, option, *value) < 0)
			return yaml_fail(file, source->line, "%s: %s", step->name,
					 file->ctx->error);
	return 0;
}

/* A node's `also` and `unbound` go to each of its hooks that has such an option. */
static int inherit_option(struct step *step, struct yaml_file *file, const struct yaml *value)
{
	for (const struct option *option = step->hook->options; value && option->name; option++)
		if (str_eq(option->name, value->key) && !args_get(&step->args, option->name))
			return compile_option(step, file, value);
	return 0;
}

/* Its options cannot be known, so `true` is a flag and anything else a value. */
static int compile_external(struct step *step, struct yaml_file *file, const struct yaml *source,
			    const struct yaml *with)
{
	const char *name = step->name + strlen(external_hook.name);

	step->hook = &external_hook;
	if (!id_is_valid(name))
		return yaml_fail(file, source->line,
				 "after 'x-' comes a name of letters, digits, '.', '_' and '-'");
	VEC_PUSH(file->ctx, &step->args,
		 (struct setting){ PROGRAM_OPTION, ctx_format(file->ctx, "loop-hook-%s", name) });
	for (size_t i = 0; with && i < with->n; i++) {
		const struct yaml *option = &with->v[i];
		struct strings values = { 0 };

		if (!id_is_valid(option->key) || i == LONGEST_LIST ||
		    str_is_listed(option->key, "rev worktree format repo"))
			return yaml_fail(file, option->key_line,
					 "%s: '%s' cannot be one of its options", step->name,
					 option->key);
		if (read_short_list(&values, file, option) < 0)
			return -1;
		VEC_EACH (value, &values)
			if (!str_eq(*value, "false"))
				VEC_PUSH(file->ctx, &step->args,
					 (struct setting){ option->key,
							   str_eq(*value, "true") ? "" : *value });
	}
	return 0;
}

static int compile_own(struct step *step, struct yaml_file *file, const struct yaml *source,
		       const struct yaml *with)
{
	if (hook_named(&step->hook, file->ctx, step->name) < 0)
		return yaml_fail(file, source->line, "%s", file->ctx->error);
	for (size_t i = 0; with && i < with->n; i++)
		if (compile_option(step, file, &with->v[i]) < 0)
			return -1;
	if (step->hook->vet && step->hook->vet(file->ctx, &step->args) < 0)
		return yaml_fail(file, with ? with->line : source->line, "%s: %s", step->name,
				 file->ctx->error);
	return 0;
}

static int compile_step(struct step *out, struct yaml_file *file, const struct node *node,
			const struct yaml *node_source, const struct yaml *source)
{
	const struct yaml *with = yaml_get(source, "with");

	*out = (struct step){ .name = source->text, .args.operands = node->produces };
	if (source->kind != YAML_TEXT &&
	    (yaml_expect_keys(file, source, "hook with files unless") < 0 ||
	     yaml_read_text(&out->name, file, yaml_get(source, "hook")) < 0 ||
	     yaml_read_text(&out->unless, file, yaml_get(source, "unless")) < 0 ||
	     (yaml_get(source, "files") &&
	      read_names(&out->args.operands, file, yaml_get(source, "files")) < 0) ||
	     yaml_expect(file, with, YAML_MAP) < 0))
		return -1;
	if ((str_after(out->name, external_hook.name) ? compile_external
						      : compile_own)(out, file, source, with) < 0)
		return -1;
	if (inherit_option(out, file, yaml_get(node_source, "also")) < 0 ||
	    inherit_option(out, file, yaml_get(node_source, "unbound")) < 0)
		return -1;
	if (out->hook->check &&
	    inherit_option(out, file, &(struct yaml){ .key = "node", .text = node->id }) < 0)
		return -1;
	if (out->hook->check && out->hook->needs_files && !out->args.operands.n &&
	    !(out->hook->instead_of_files && args_get(&out->args, out->hook->instead_of_files)))
		return yaml_fail(
			file, source->line,
			"%s checks content, but the node '%s' has no artifact; add 'produces'",
			out->name, node->id);
	if (out->unless && !strings_have(&node->produces, out->unless))
		return yaml_fail(file, source->line,
				 "'unless' must name an artifact that '%s' produces", node->id);
	return 0;
}

static int compile_chain(struct steps *out, struct yaml_file *file, const struct node *node,
			 const struct yaml *node_source, const char *key)
{
	const struct yaml *chain = yaml_get(node_source, key);

	if (yaml_expect(file, chain, YAML_LIST) < 0)
		return -1;
	for (size_t i = 0; chain && i < chain->n; i++) {
		struct step step;

		if (i == LONGEST_LIST)
			return yaml_fail(file, chain->v[i].line, "more hooks than the limit of %d",
					 LONGEST_LIST);
		if (compile_step(&step, file, node, node_source, &chain->v[i]) < 0)
			return -1;
		if (str_eq(key, "entry") && step.hook->check)
			return yaml_fail(file, chain->v[i].line,
					 "%s is a check, so it belongs under 'exit'", step.name);
		/* What happens on entry is noted in the log, unless the step names other files. */
		if (str_eq(key, "entry") && !yaml_get(&chain->v[i], "files"))
			step.args.operands = (struct strings){ 0 };
		VEC_PUSH(file->ctx, out, step);
	}
	return 0;
}

static int compile_markers(struct node *node, struct yaml_file *file, const struct yaml *source)
{
	const char *actor = "agent";

	if (yaml_read_text(&actor, file, yaml_get(source, "actor")) < 0 ||
	    yaml_read_bool(&node->required, file, yaml_get(source, "required")) < 0 ||
	    yaml_read_bool(&node->skippable, file, yaml_get(source, "skippable")) < 0 ||
	    yaml_read_bool(&node->optional, file, yaml_get(source, "optional")) < 0 ||
	    yaml_read_bool(&node->opt_in, file, yaml_get(source, "optIn")) < 0)
		return -1;
	if (!str_eq(actor, "agent") && !str_eq(actor, "human") && !str_eq(actor, "code"))
		return yaml_fail(file, source->line, "'actor' must be agent, human or code");
	node->gate =
		str_eq(actor, "human") ? GATE_REVIEW : GATE_NONE; /* its edges may say otherwise */
	if (node->required && (node->skippable || node->opt_in || node->optional))
		return yaml_fail(file, source->line, "'%s' cannot be both required and %s",
				 node->id,
				 node->opt_in      ? "optIn"
				 : node->skippable ? "skippable"
						   : "optional");
	if (node->optional && !node->produces.n && !node->gate)
		return yaml_fail(file, source->line,
				 "'%s' is optional, so it needs an artifact; add 'produces'",
				 node->id);
	node->skippable |= node->opt_in;
	return 0;
}

static int compile_waiver(struct node *node, struct yaml_file *file, const struct yaml *source)
{
	struct waiver *waiver = &node->waiver;

	if (!source)
		return 0;
	if (yaml_expect_keys(file, source, "file key files") < 0 ||
	    yaml_read_path(&waiver->file, file, yaml_get(source, "file")) < 0 ||
	    yaml_read_text(&waiver->key, file, yaml_get(source, "key")) < 0 ||
	    yaml_read_path(&waiver->files, file, yaml_get(source, "files")) < 0)
		return -1;
	if (!waiver->file || !waiver->key || !waiver->files)
		return yaml_fail(file, source->key_line,
				 "a waiver needs 'file', 'key' and 'files'");
	if (!node->skippable || node->gate)
		return yaml_fail(file, source->key_line,
				 "only a skippable node that is no gate can have a waiver");
	return 0;
}

int compile_node(struct node *out, struct compiler *compiler, const struct yaml *source)
{
	struct yaml_file *file = &compiler->file;

	*out = (struct node){
		.id = "", .description = "", .next = NO_NODE, .skipped = NO_NODE, .changes = NO_NODE
	};
	if (yaml_expect_keys(
		    file, source,
		    "id phase description actor command stage criticises produces also unbound entry exit "
		    "required skippable optional optIn waiver terminal") < 0 ||
	    yaml_read_text(&out->id, file, yaml_get(source, "id")) < 0 ||
	    yaml_read_text(&out->phase, file, yaml_get(source, "phase")) < 0 ||
	    yaml_read_text(&out->description, file, yaml_get(source, "description")) < 0 ||
	    yaml_read_text(&out->command, file, yaml_get(source, "command")) < 0 ||
	    yaml_read_text(&out->stage, file, yaml_get(source, "stage")) < 0 ||
	    yaml_read_text(&out->criticises, file, yaml_get(source, "criticises")) < 0 ||
	    read_names(&out->produces, file, yaml_get(source, "produces")) < 0 ||
	    read_short_list(&out->unbound, file, yaml_get(source, "unbound")) < 0)
		return -1;
	if (!id_is_valid(out->id) || (out->phase && !id_is_valid(out->phase)))
		return yaml_fail(
			file, source->line,
			"a node needs an 'id'; that and its 'phase' hold letters, digits, '.', '_' and '-'");
	out->description = span_excerpt(file->ctx, span_of(out->description), 400);
	if (compile_markers(out, file, source) < 0 ||
	    compile_waiver(out, file, yaml_get(source, "waiver")) < 0 ||
	    compile_chain(&out->entry, file, out, source, "entry") < 0)
		return -1;
	return compile_chain(&out->exit, file, out, source, "exit");
}
