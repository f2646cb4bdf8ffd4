/* From YAML to a graph: the edges, and the order that they put the nodes in. */
#include "graph/model/compile.h"

enum visit {
	UNSEEN,
	OPEN,
	FINISHED,
};

struct ordering {
	struct compiler *compiler;
	enum visit *visits;
	int32_t *rank; /* by written position; counts down as nodes are finished */
	int32_t remaining;
	uint32_t (*edge_lines)[3];
};

static int32_t *target_of(struct node *node, size_t kind)
{
	return kind == 0 ? &node->next : kind == 1 ? &node->skipped : &node->changes;
}

static int compile_edge(struct ordering *ordering, const struct yaml *source)
{
	struct compiler *compiler = ordering->compiler;
	struct yaml_file *file = &compiler->file;
	const char *from_id = yaml_get_text(source, "from"), *to_id = yaml_get_text(source, "to");
	const char *outcome = "pass";
	struct node *node;
	int32_t from, to;
	size_t kind;

	if (yaml_expect_keys(file, source, "from to on") < 0 ||
	    yaml_read_text(&outcome, file, yaml_get(source, "on")) < 0)
		return -1;
	if (!from_id || !to_id)
		return yaml_fail(file, source->line, "an edge needs 'from' and 'to'");
	if (compile_reference(&from, compiler, from_id, source->line) < 0 ||
	    compile_reference(&to, compiler, to_id, source->line) < 0)
		return -1;
	node = &compiler->graph->nodes.v[from];
	if (node->gate && str_eq(outcome, "selected"))
		node->gate = GATE_SELECTION;
	if (str_eq(outcome, "pass") || str_eq(outcome, node_outcome(node)))
		kind = 0;
	else if (str_eq(outcome, "skipped"))
		kind = 1;
	else if (node->gate && str_eq(outcome, "changes-requested"))
		kind = 2;
	else
		return yaml_fail(file, source->line, "'%s' has no outcome '%s'", node->id, outcome);
	if (*target_of(node, kind) != NO_NODE)
		return yaml_fail(file, source->line, "a second edge leaves '%s' on '%s'", node->id,
				 outcome);
	*target_of(node, kind) = to;
	ordering->edge_lines[from][kind] = source->line;
	return 0;
}

static int check_outcomes(struct compiler *compiler, const struct node *node,
			  const struct yaml *source, bool *have_terminal)
{
	struct yaml_file *file = &compiler->file;
	/* The last node may leave it unsaid. */
	bool terminal = node->next == NO_NODE && !node->gate && !node->produces.n &&
			node == &compiler->graph->nodes.v[compiler->graph->nodes.n - 1];

	if (yaml_read_bool(&terminal, file, yaml_get(source, "terminal")) < 0)
		return -1;
	if (terminal && *have_terminal)
		return yaml_fail(file, source->line, "'%s' is a second terminal node", node->id);
	*have_terminal |= terminal;
	if (terminal && (node->next != NO_NODE || node->skipped != NO_NODE || node->gate))
		return yaml_fail(file, source->line,
				 "the terminal node '%s' can have no edge and no human", node->id);
	if (!terminal && node->next == NO_NODE)
		return yaml_fail(file, source->line, "the outcome '%s' of '%s' has no edge",
				 node_outcome(node), node->id);
	if (node->skippable && node->skipped == NO_NODE)
		return yaml_fail(file, source->line,
				 "'%s' is skippable, but its outcome 'skipped' has no edge",
				 node->id);
	if (node->gate == GATE_REVIEW && node->changes == NO_NODE)
		return yaml_fail(file, source->line,
				 "the outcome 'changes-requested' of '%s' has no edge", node->id);
	if (node->gate == GATE_SELECTION &&
	    (node->skippable || node->changes != NO_NODE ||
	     !str_eq(node->id, yaml_get_text(&compiler->top, "start"))))
		return yaml_fail(file, source->line,
				 "the selection '%s' must be the start, and have no other outcome",
				 node->id);
	return 0;
}

/* Depth first along forward edges; the reverse of the finishing order is the walk's. */
static int visit(struct ordering *ordering, int32_t index)
{
	struct node *nodes = ordering->compiler->graph->nodes.v;

	ordering->visits[index] = OPEN;
	for (size_t kind = 2; kind-- > 0;) {
		const int32_t to = *target_of(&nodes[index], kind);

		if (to == NO_NODE || ordering->visits[to] == FINISHED)
			continue;
		if (ordering->visits[to] == OPEN)
			return yaml_fail(
				&ordering->compiler->file, ordering->edge_lines[index][kind],
				"the edge from '%s' to '%s' makes a cycle; only changes-requested may lead back",
				nodes[index].id, nodes[to].id);
		if (visit(ordering, to) < 0)
			return -1;
	}
	ordering->visits[index] = FINISHED;
	ordering->rank[index] = --ordering->remaining;
	return 0;
}

static int put_in_order(struct ordering *ordering)
{
	struct compiler *compiler = ordering->compiler;
	struct graph *graph = compiler->graph;
	struct node *ordered = ctx_zalloc(compiler->ctx, graph->nodes.n, sizeof(*ordered));

	for (size_t i = 0; i < graph->nodes.n; i++)
		if (ordering->visits[i] == UNSEEN)
			return yaml_fail(
				&compiler->file, compiler->sources[i].line,
				"'%s' is unreachable: no path of forward edges leads to it from the start",
				graph->nodes.v[i].id);
	for (size_t i = 0; i < graph->nodes.n; i++) {
		struct node node = graph->nodes.v[i];

		for (size_t kind = 0; kind < 3; kind++)
			if (*target_of(&node, kind) != NO_NODE)
				*target_of(&node, kind) = ordering->rank[*target_of(&node, kind)];
		if (node.changes > ordering->rank[i])
			return yaml_fail(&compiler->file, ordering->edge_lines[i][2],
					 "changes-requested must lead back from '%s'", node.id);
		ordered[ordering->rank[i]] = node;
	}
	graph->nodes.v = ordered;
	graph->nodes.cap = 0;
	return 0;
}

int compile_edges(struct compiler *compiler)
{
	const size_t count = compiler->graph->nodes.n;
	const struct yaml *edges = yaml_get(&compiler->top, "edges"),
			  *start = yaml_get(&compiler->top, "start");
	struct ordering ordering = {
		compiler, ctx_zalloc(compiler->ctx, count, sizeof(*ordering.visits)),
		ctx_zalloc(compiler->ctx, count, sizeof(*ordering.rank)), (int32_t)count,
		ctx_zalloc(compiler->ctx, count, sizeof(*ordering.edge_lines))
	};
	bool have_terminal = false;
	int32_t first;

	if (!start)
		return yaml_fail(&compiler->file, 1, "a graph needs a 'start' node");
	if (compile_reference(&first, compiler, start->text, start->line) < 0 ||
	    yaml_expect(&compiler->file, edges, YAML_LIST) < 0)
		return -1;
	for (size_t i = 0; edges && i < edges->n; i++)
		if (compile_edge(&ordering, &edges->v[i]) < 0)
			return -1;
	if (visit(&ordering, first) < 0)
		return -1;
	for (size_t i = 0; i < count; i++)
		if (ordering.visits[i] != UNSEEN &&
		    check_outcomes(compiler, &compiler->graph->nodes.v[i], &compiler->sources[i],
				   &have_terminal) < 0)
			return -1;
	return put_in_order(&ordering);
}
