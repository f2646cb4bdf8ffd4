#include "graph/model/graph.h"

#include "common/base/limits.h"

int32_t graph_find(const struct graph *graph, const char *id)
{
	VEC_EACH (node, &graph->nodes)
		if (str_eq(node->id, id))
			return (int32_t)(node - graph->nodes.v);
	return NO_NODE;
}

int graph_node_named(int32_t *out, struct ctx *ctx, const struct graph *graph, const char *id)
{
	struct strings ids = { 0 };

	*out = graph_find(graph, id);
	if (*out != NO_NODE)
		return 0;
	VEC_EACH (node, &graph->nodes)
		strings_add(ctx, &ids, node->id);
	return fail(ctx, "unknown step '%s'%s", id, did_you_mean(ctx, id, &ids));
}

int32_t graph_producer(const struct graph *graph, const char *artifact)
{
	VEC_EACH (node, &graph->nodes)
		if (strings_have(&node->produces, artifact))
			return (int32_t)(node - graph->nodes.v);
	return NO_NODE;
}

int32_t graph_final_gate(const struct graph *graph)
{
	for (int32_t index = (int32_t)graph->nodes.n - 2; index >= 0; index--) {
		const struct node *node = &graph->nodes.v[index];

		if (node->gate == GATE_REVIEW)
			return index;
		VEC_EACH (step, &node->exit)
			if (str_eq(args_get(&step->args, "checkmarks"), "complete"))
				return NO_NODE;
	}
	return NO_NODE;
}

int32_t graph_verifier(const struct graph *graph)
{
	int32_t last_work = NO_NODE;

	for (int32_t index = (int32_t)graph->nodes.n - 2; index >= 0; index--) {
		if (strings_have(&graph->nodes.v[index].produces, graph->roles.plan))
			return index;
		if (last_work == NO_NODE && !graph->nodes.v[index].gate)
			last_work = index;
	}
	return last_work;
}

const char *node_outcome(const struct node *node)
{
	static const char *const outcomes[] = { "pass", "selected", "approved" };

	return outcomes[node->gate];
}

/* The length of the valid name that the text starts with, up to a '/' or the end; else 0. */
static size_t name_length(const char *text)
{
	struct span name = { text, 0 };

	while (is_alnum(text[name.n]) || (name.n && is_one_of(text[name.n], "._-")))
		name.n++;
	if (!name.n || name.n > LIMIT_ID || (text[name.n] && text[name.n] != '/'))
		return 0;
	/* It must also be valid in a ref name. */
	if (span_find(name, "..") || text[name.n - 1] == '.' ||
	    (name.n > 5 && span_eq(span_from(name, name.n - 5), ".lock")))
		return 0;
	return name.n;
}

bool id_is_valid(const char *id)
{
	return name_length(id) && !strchr(id, '/');
}

bool item_id_is_valid(const char *id)
{
	for (size_t length; (length = name_length(id)); id += length + 1)
		if (!id[length])
			return true;
	return false;
}

int id_fail(struct ctx *ctx, const char *id)
{
	return fail(
		ctx,
		"'%s' is not a work item id: use at most %d letters, digits, '.', '_' and '-'; start with a letter or digit, and avoid '..' and a final '.' or '.lock'",
		id, LIMIT_ID);
}

const struct args *graph_deltas(const struct graph *graph)
{
	VEC_EACH (node, &graph->nodes)
		VEC_EACH (step, &node->exit)
			if (step->hook == &validate_deltas && args_get(&step->args, "living"))
				return &step->args;
	return NULL;
}

const char *graph_first_artifact(const struct graph *graph)
{
	VEC_EACH (node, &graph->nodes)
		if (node->produces.n && !node->optional)
			return strings_have(&node->produces, graph->roles.requirements)
				       ? graph->roles.requirements
				       : node->produces.v[0];
	return NULL;
}
