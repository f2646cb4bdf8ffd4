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

/* A picture leaves out the skipped edges that only go where the node leads anyway. */
static struct edges edges_of(struct ctx *ctx, const struct graph *graph, bool picture)
{
	struct edges edges = { 0 };

	VEC_EACH (node, &graph->nodes) {
		const int32_t from = (int32_t)(node - graph->nodes.v);

		if (node->next != NO_NODE)
			VEC_PUSH(ctx, &edges,
				 (struct edge){ from, node->next, node_outcome(node) });
		if (node->skipped != NO_NODE && !(picture && node->skipped == node->next))
			VEC_PUSH(ctx, &edges, (struct edge){ from, node->skipped, "skipped" });
		if (node->changes != NO_NODE)
			VEC_PUSH(ctx, &edges,
				 (struct edge){ from, node->changes, "changes-requested" });
	}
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

static void put_chain_json(struct buf *out, const char *key, const struct steps *steps)
{
	buf_printf(out, ",\n   \"%s\": [", key);
	VEC_EACH (step, steps) {
		const struct strings words = words_of(out->ctx, step);

		buf_puts(out, step == steps->v ? "{\"hook\": " : ", {\"hook\": ");
		put_json(out, step->name);
		buf_puts(out, ", \"argv\": ");
		put_json_array(out, &words);
		buf_puts(out, ", \"unless\": ");
		put_json(out, step->unless);
		buf_putc(out, '}');
	}
	buf_putc(out, ']');
}

static const char *truth(bool value)
{
	return value ? "true" : "false";
}

static void put_node_json(struct buf *out, const struct node *node)
{
	buf_printf(out,
		   "\n  {\"id\": \"%s\", \"phase\": \"%s\", \"actor\": \"%s\", \"description\": ",
		   node->id, node->label, node->gate ? "human" : "agent");
	put_json(out, node->description);
	buf_puts(out, ", \"command\": ");
	put_json(out, node->command);
	buf_puts(out, ", \"stage\": ");
	put_json(out, node->stage);
	buf_printf(
		out,
		",\n   \"required\": %s, \"skippable\": %s, \"optional\": %s, \"optIn\": %s, \"terminal\": %s, \"produces\": ",
		truth(node->required), truth(node->skippable), truth(node->optional),
		truth(node->opt_in), truth(node->next == NO_NODE));
	put_json_array(out, &node->produces);
	put_chain_json(out, "entry", &node->entry);
	put_chain_json(out, "exit", &node->exit);
	buf_putc(out, '}');
}

void draw_json(struct buf *out, const struct graph *graph)
{
	const struct edges edges = edges_of(out->ctx, graph, false);

	buf_puts(out, "{\"name\": ");
	put_json(out, graph->name);
	buf_printf(out, ", \"start\": \"%s\", \"skipSets\": {", graph->nodes.v[0].id);
	VEC_EACH (set, &graph->skip_sets) {
		buf_printf(out, "%s\n  \"%s\": ", set == graph->skip_sets.v ? "" : ",", set->name);
		put_json_array(out, &set->nodes);
	}
	buf_puts(out, "},\n \"nodes\": [");
	VEC_EACH (node, &graph->nodes) {
		buf_puts(out, node == graph->nodes.v ? "" : ",");
		put_node_json(out, node);
	}
	buf_puts(out, "],\n \"edges\": [");
	VEC_EACH (edge, &edges)
		buf_printf(out, "%s\n  {\"from\": \"%s\", \"to\": \"%s\", \"on\": \"%s\"}",
			   edge == edges.v ? "" : ",", graph->nodes.v[edge->from].id,
			   graph->nodes.v[edge->to].id, edge->on);
	buf_puts(out, "]}\n");
}

void draw_mermaid(struct buf *out, const struct graph *graph)
{
	const struct edges edges = edges_of(out->ctx, graph, true);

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
	const struct edges edges = edges_of(out->ctx, graph, true);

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
