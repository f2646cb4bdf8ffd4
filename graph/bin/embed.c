/* The build's own tool: compiles graphs to C tables, and embeds templates beside them. */
#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/cli/cli.h"
#include "common/os/file.h"
#include "graph/model/graph.h"

static const struct option options[] = {
	{ .name = "graph",
	  .arg = "<file>",
	  .many = true,
	  .help = "a graph to compile; the default first" },
	{ 0 },
};

static void put_string(struct buf *out, const char *text)
{
	if (!text) {
		buf_puts(out, "NULL");
		return;
	}
	buf_putc(out, '"');
	for (; *text; text++) {
		if (*text == '\n')
			buf_puts(out, "\\n\"\n\"");
		else if (*text < ' ' || *text > '~' || is_one_of(*text, "\"\\?"))
			buf_printf(out, "\\%03o", (uint8_t)*text);
		else
			buf_putc(out, *text);
	}
	buf_putc(out, '"');
}

static void put_member(struct buf *out, const char *name, const char *text)
{
	buf_printf(out, " .%s = ", name);
	put_string(out, text);
	buf_putc(out, ',');
}

static void put_strings(struct buf *out, const char *name, const struct strings *list)
{
	if (!list->n)
		return;
	buf_printf(out, " .%s = { (const char *[]){ ", name);
	VEC_EACH (text, list) {
		put_string(out, *text);
		buf_puts(out, ", ");
	}
	buf_printf(out, "}, %zu, 0 },", list->n);
}

static void put_step(struct buf *out, const struct step *step)
{
	buf_puts(out, "\n\t\t{ .hook = &");
	for (const char *c = step->hook->name; *c; c++)
		buf_putc(out, (char)(*c == '-' ? '_' : *c));
	buf_putc(out, ',');
	put_member(out, "name", step->name);
	put_member(out, "unless", step->unless);
	put_strings(out, "args.operands", &step->args.operands);
	if (step->args.n) {
		buf_printf(out, " .args.n = %zu, .args.v = (struct setting[]){", step->args.n);
		VEC_EACH (setting, &step->args) {
			buf_puts(out, " {");
			put_member(out, "name", setting->name);
			put_member(out, "value", setting->value);
			buf_puts(out, " },");
		}
		buf_puts(out, " },");
	}
	buf_puts(out, " },");
}

static void put_steps(struct buf *out, const char *name, const struct steps *steps)
{
	if (!steps->n)
		return;
	buf_printf(out, " .%s.n = %zu, .%s.v = (struct step[]){", name, steps->n, name);
	VEC_EACH (step, steps)
		put_step(out, step);
	buf_puts(out, " },");
}

static void put_node(struct buf *out, const struct node *node)
{
	buf_puts(out, "\n\t{");
	put_member(out, "id", node->id);
	put_member(out, "phase", node->phase);
	put_member(out, "label", node->label);
	put_member(out, "description", node->description);
	put_member(out, "command", node->command);
	put_member(out, "stage", node->stage);
	put_member(out, "criticises", node->criticises);
	buf_printf(out,
		   " .gate = %d, .required = %d, .skippable = %d, .optional = %d, .opt_in = %d,",
		   (int)node->gate, node->required, node->skippable, node->optional, node->opt_in);
	buf_printf(out, " .next = %d, .skipped = %d, .changes = %d,", (int)node->next,
		   (int)node->skipped, (int)node->changes);
	put_member(out, "waiver.file", node->waiver.file);
	put_member(out, "waiver.key", node->waiver.key);
	put_member(out, "waiver.files", node->waiver.files);
	put_strings(out, "produces", &node->produces);
	put_strings(out, "unbound", &node->unbound);
	put_steps(out, "entry", &node->entry);
	put_steps(out, "exit", &node->exit);
	buf_puts(out, " },");
}

static void put_graph(struct buf *out, const struct graph *graph, const char *name)
{
	buf_puts(out, "&(const struct graph){");
	put_member(out, "name", name);
	put_member(out, "source", graph->source);
	put_member(out, "spec_dir", graph->spec_dir);
	put_member(out, "archive", graph->archive);
	put_strings(out, "detect", &graph->detect);
	put_strings(out, "shape", &graph->shape);
	buf_printf(out, " .has_groups = %d, .is_numbered = %d,", graph->has_groups,
		   graph->is_numbered);
	put_strings(out, "exempt", &graph->exempt);
	put_strings(out, "metadata", &graph->metadata);
	put_member(out, "roles.log", graph->roles.log);
	put_member(out, "roles.requirements", graph->roles.requirements);
	put_member(out, "roles.plan", graph->roles.plan);
	put_member(out, "roles.reviews", graph->roles.reviews);
	put_member(out, "roles.tasks", graph->roles.tasks);
	buf_printf(out, " .nodes.n = %zu, .nodes.v = (struct node[]){", graph->nodes.n);
	VEC_EACH (node, &graph->nodes)
		put_node(out, node);
	buf_puts(out, " },");
	if (graph->skip_sets.n) {
		buf_printf(out, " .skip_sets.n = %zu, .skip_sets.v = (struct skip_set[]){",
			   graph->skip_sets.n);
		VEC_EACH (set, &graph->skip_sets) {
			buf_puts(out, "\n\t{");
			put_member(out, "name", set->name);
			put_strings(out, "nodes", &set->nodes);
			buf_puts(out, " },");
		}
		buf_puts(out, " },");
	}
	buf_puts(out, " }");
}

static int run(struct ctx *ctx, const struct args *args)
{
	const struct strings graphs = args_all(ctx, args, "graph");
	struct buf out = BUF(ctx);
	struct span text;

	buf_puts(&out, "/* Generated from the graphs and templates. Do not edit. */\n"
		       "#include \"graph/model/graph.h\"\n#include \"graph/model/embedded.h\"\n\n");
	VEC_EACH (path, &graphs) {
		const char *name = path_base(*path);
		struct graph graph;

		if (file_read_whole(&text, ctx, *path, LIMIT_YAML_BYTES) < 0 ||
		    graph_compile(&graph, ctx, *path, text) < 0)
			return -1;
		buf_puts(&out, path == graphs.v ? "const struct graph *const quick_graph = " : "");
		put_graph(&out, &graph, ctx_strndup(ctx, name, strcspn(name, ".")));
		buf_puts(&out, path == graphs.v
				       ? ";\nconst struct graph *const shipped_graphs[] = {\n"
				       : ",\n");
	}
	buf_puts(&out, "NULL };\n\nconst struct embedded shipped_templates[] = {\n");
	VEC_EACH (path, &args->operands) {
		if (file_read_whole(&text, ctx, *path, LIMIT_YAML_BYTES) < 0)
			return -1;
		buf_putc(&out, '{');
		put_member(&out, "name",
			   path_below(*path, "templates") ? path_below(*path, "templates") : *path);
		put_member(&out, "text", text.p);
		buf_puts(&out, " },\n");
	}
	buf_puts(&out, "{ NULL, NULL } };\n");
	return cli_write(ctx, buf_span(&out));
}

int main(int argc, char **argv)
{
	static const struct command command = {
		.name = "embed",
		.summary =
			"Print C tables for templates and graphs, of which the first is that of one-file items.",
		.usage = "--graph <file>... <file>...",
		.options = { options },
		.max_operands = SIZE_MAX,
		.run = run,
	};

	return cli_main(&command, argc - 1, argv + 1);
}
