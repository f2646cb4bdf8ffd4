#include "graph/model/draw.h"

#include "common/text/escape.h"

struct edge {
	int32_t from, to;
	const char *on;
};

struct edges {
	struct edge *v;
	size_t n, cap;
};

static struct edges edges_of(struct ctx *ctx, const struct graph *graph)
{
	struct edges edges = { 0 };

	VEC_EACH (node, &graph->nodes) {
		const int32_t from = (int32_t)(node - graph->nodes.v);

		if (node->next != NO_NODE)
			VEC_PUSH(ctx, &edges,
				 (struct edge){ from, node->next, node_outcome(node) });
		if (node->skipped != NO_NODE)
			VEC_PUSH(ctx, &edges, (struct edge){ from, node->skipped, "skipped" });
		if (node->changes != NO_NODE)
			VEC_PUSH(ctx, &edges,
				 (struct edge){ from, node->changes, "changes-requested" });
	}
	return edges;
}

/* A picture leaves out the skipped edges that only go where the node leads anyway. */
static struct edges pictured_edges(struct ctx *ctx, const struct graph *graph)
{
	const struct edges all = edges_of(ctx, graph);
	struct edges edges = { 0 };

	VEC_EACH (edge, &all)
		if (!str_eq(edge->on, "skipped") || edge->to != graph->nodes.v[edge->from].next)
			VEC_PUSH(ctx, &edges, *edge);
	return edges;
}

static const char *marker_of(const struct node *node)
{
	return node->next == NO_NODE ? "terminal"
	       : node->required      ? "required"
	       : node->opt_in        ? "opt-in"
	       : node->optional      ? "optional"
	       : node->skippable     ? "skippable"
				     : "";
}

void draw_table(struct buf *out, const struct graph *graph)
{
	size_t width = strlen("PHASE");

	VEC_EACH (node, &graph->nodes) {
		width = strlen(node->id) > width ? strlen(node->id) : width;
		width = strlen(node->label) > width ? strlen(node->label) : width;
	}
	buf_printf(out, "%-*s  %-*s  %-9s  ARTIFACT\n", (int)width, "NODE", (int)width, "PHASE",
		   "KIND");
	VEC_EACH (node, &graph->nodes) {
		buf_printf(out, "%-*s  %-*s  %-9s  ", (int)width, node->id, (int)width, node->label,
			   marker_of(node));
		put_terminal(out, node->gate ? "(a person decides)"
					     : strings_join(out->ctx, &node->produces, ", "));
		while (out->p[out->n - 1] == ' ')
			out->n--;
		buf_putc(out, '\n');
	}
	VEC_EACH (set, &graph->skip_sets)
		buf_printf(out, "%sskip set %s: %s\n", set == graph->skip_sets.v ? "\n" : "",
			   set->name, strings_join(out->ctx, &set->nodes, " "));
}

static struct strings words_of(struct ctx *ctx, const struct step *step)
{
	struct strings words = { 0 };

	strings_add(ctx, &words,
		    step->hook == &external_hook ? args_get(&step->args, PROGRAM_OPTION)
						 : step->name);
	VEC_EACH (setting, &step->args) {
		if (str_eq(setting->name, PROGRAM_OPTION))
			continue;
		strings_add(ctx, &words, ctx_format(ctx, "--%s", setting->name));
		if (*setting->value)
			strings_add(ctx, &words, setting->value);
	}
	VEC_EACH (name, &step->args.operands)
		strings_add(ctx, &words, *name);
	return words;
}

static json_t *chain_json(struct ctx *ctx, const struct steps *steps)
{
	json_t *list = json_array();

	VEC_EACH (step, steps) {
		const struct strings words = words_of(ctx, step);

		json_array_append_new(list,
				      json_pack("{s:s,s:o,s:s?}", "hook", step->name, "argv",
						json_from_list(&words), "unless", step->unless));
	}
	return list;
}

static json_t *node_json(struct ctx *ctx, const struct node *node)
{
	return json_pack("{s:s,s:s,s:s,s:o,s:o,s:o,s:b,s:b,s:b,s:b,s:b,s:o,s:o,s:o}", "id",
			 node->id, "phase", node->label, "actor", node->gate ? "human" : "agent",
			 "description", json_from(node->description), "command",
			 json_from(node->command), "stage", json_from(node->stage), "required",
			 node->required, "skippable", node->skippable, "optional", node->optional,
			 "optIn", node->opt_in, "terminal", node->next == NO_NODE, "produces",
			 json_from_list(&node->produces), "entry", chain_json(ctx, &node->entry),
			 "exit", chain_json(ctx, &node->exit));
}

void draw_json(struct buf *out, const struct graph *graph)
{
	static const struct json_break breaks[] = {
		{ "skipSets", .before_each = "\n  " },
		{ "nodes", .before_key = "\n ", .before_each = "\n  " },
		{ "edges", .before_key = "\n ", .before_each = "\n  " },
		{ "required", .before_key = "\n   " },
		{ "entry", .before_key = "\n   " },
		{ "exit", .before_key = "\n   " },
		{ 0 },
	};
	const struct edges all = edges_of(out->ctx, graph);
	json_t *sets = json_object(), *nodes = json_array(), *edges = json_array();

	VEC_EACH (set, &graph->skip_sets)
		json_object_set_new(sets, set->name, json_from_list(&set->nodes));
	VEC_EACH (node, &graph->nodes)
		json_array_append_new(nodes, node_json(out->ctx, node));
	VEC_EACH (edge, &all)
		json_array_append_new(
			edges, json_pack("{s:s,s:s,s:s}", "from", graph->nodes.v[edge->from].id,
					 "to", graph->nodes.v[edge->to].id, "on", edge->on));
	put_json(out,
		 json_pack("{s:o,s:s,s:o,s:o,s:o}", "name", json_from(graph->name), "start",
			   graph->nodes.v[0].id, "skipSets", sets, "nodes", nodes, "edges", edges),
		 breaks);
	buf_putc(out, '\n');
}

void draw_mermaid(struct buf *out, const struct graph *graph)
{
	const struct edges edges = pictured_edges(out->ctx, graph);

	buf_puts(out, "flowchart TD\n");
	VEC_EACH (node, &graph->nodes)
		buf_printf(out,
			   node->gate                       ? "  n%d{{\"%s\"}}\n"
			   : node->opt_in || node->optional ? "  n%d([\"%s\"])\n"
							    : "  n%d[\"%s\"]\n",
			   (int)(node - graph->nodes.v), node->id);
	VEC_EACH (edge, &edges) {
		if (edge->to == graph->nodes.v[edge->from].next)
			buf_printf(out, "  n%d --> n%d\n", (int)edge->from, (int)edge->to);
		else
			buf_printf(out, "  n%d -.->|%s| n%d\n", (int)edge->from, edge->on,
				   (int)edge->to);
	}
}

void draw_dot(struct buf *out, const struct graph *graph)
{
	const struct edges edges = pictured_edges(out->ctx, graph);

	buf_puts(out, "digraph loop {\n");
	VEC_EACH (node, &graph->nodes)
		buf_printf(out, "  \"%s\" [shape=%s];\n", node->id,
			   node->gate                       ? "hexagon"
			   : node->opt_in || node->optional ? "ellipse"
							    : "box");
	VEC_EACH (edge, &edges) {
		buf_printf(out, "  \"%s\" -> \"%s\"", graph->nodes.v[edge->from].id,
			   graph->nodes.v[edge->to].id);
		if (edge->to != graph->nodes.v[edge->from].next)
			buf_printf(out, " [label=\"%s\", style=dashed]", edge->on);
		buf_puts(out, ";\n");
	}
	buf_puts(out, "}\n");
}

void draw_sh(struct buf *out, const struct graph *graph)
{
	buf_puts(out, "# The checks of each node. Run them in a work item's folder.\n");
	VEC_EACH (node, &graph->nodes) {
		buf_printf(out, "\n# %s\n", node->id);
		VEC_EACH (step, &node->exit) {
			const struct strings words = words_of(out->ctx, step);
			struct buf line = BUF(out->ctx);

			if (!step->hook->check)
				continue;
			if (step->unless)
				buf_printf(&line, "# if %s was skipped: ", step->unless);
			VEC_EACH (word, &words) {
				buf_puts(&line, word == words.v ? "" : " ");
				put_shell(&line, *word);
			}
			put_terminal(out, buf_text(&line));
			buf_putc(out, '\n');
		}
	}
}

void draw_yaml(struct buf *out, const struct graph *graph)
{
	put_terminal_lines(out, span_of(graph->source));
}
