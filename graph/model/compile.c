/* From YAML to a graph: the top level. */
#include "graph/model/compile.h"

#include "common/base/limits.h"
#include "common/text/encoding.h"

int compile_reference(int32_t *out, struct compiler *compiler, const char *id, uint32_t line)
{
	if (graph_node_named(out, compiler->ctx, compiler->graph, id) < 0)
		return yaml_fail(&compiler->file, line, "%s", compiler->ctx->error);
	return 0;
}

static int compile_nodes(struct compiler *compiler)
{
	const struct yaml *nodes = yaml_get(&compiler->top, "nodes");
	struct yaml_file *file = &compiler->file;

	if (yaml_expect(file, nodes, YAML_LIST) < 0)
		return -1;
	if (!nodes || !nodes->n)
		return yaml_fail(file, nodes ? nodes->key_line : 1,
				 "a graph needs a list of 'nodes'");
	if (nodes->n > LIMIT_NODES)
		return yaml_fail(file, nodes->v[LIMIT_NODES].line,
				 "more nodes than the limit of %d", LIMIT_NODES);
	compiler->sources = nodes->v;
	VEC_EACH (source, nodes) {
		struct node node;

		if (compile_node(&node, compiler, source) < 0)
			return -1;
		if (graph_find(compiler->graph, node.id) != NO_NODE)
			return yaml_fail(file, source->line, "there are two nodes named '%s'",
					 node.id);
		if (node.criticises && graph_find(compiler->graph, node.criticises) == NO_NODE)
			return yaml_fail(file, yaml_get(source, "criticises")->line,
					 "'criticises' must name a node that is listed before '%s'",
					 node.id);
		VEC_PUSH(compiler->ctx, &compiler->graph->nodes, node);
	}
	return 0;
}

static int compile_skip_set(struct compiler *compiler, const struct yaml *source)
{
	struct skip_set set = { .name = source->key };
	struct yaml_file *file = &compiler->file;

	if (!id_is_valid(set.name) || graph_find(compiler->graph, set.name) != NO_NODE)
		return yaml_fail(file, source->key_line,
				 "a skip set needs a plain name that no node has");
	if (yaml_read_list(&set.nodes, file, source) < 0)
		return -1;
	for (size_t i = 0; i < set.nodes.n; i++) {
		const uint32_t line = source->n ? source->v[i].line : source->line;
		const struct node *node;
		int32_t index;

		if (compile_reference(&index, compiler, set.nodes.v[i], line) < 0)
			return -1;
		node = &compiler->graph->nodes.v[index];
		if (node->opt_in)
			return yaml_fail(
				file, line,
				"the optIn node '%s' cannot be in a skip set: it is off already",
				node->id);
		if (!node->skippable)
			return yaml_fail(file, line, "'%s' is in a skip set but is not skippable",
					 node->id);
	}
	VEC_PUSH(compiler->ctx, &compiler->graph->skip_sets, set);
	return 0;
}

static int compile_settings(struct compiler *compiler)
{
	const struct yaml *top = &compiler->top, *roles = yaml_get(top, "roles");
	const struct yaml *version = yaml_get(top, "version");
	struct yaml_file *file = &compiler->file;
	struct graph *graph = compiler->graph;

	if (version && !str_eq(version->text, "1"))
		return yaml_fail(
			file, version->line,
			"this git-loop reads graph version 1; upgrade it, or correct 'version'");
	if (yaml_expect_keys(
		    file, top,
		    "version name description specDir detect shape groups numbered archive exempt metadata roles start skipSets nodes edges") <
		    0 ||
	    yaml_read_path(&graph->spec_dir, file, yaml_get(top, "specDir")) < 0 ||
	    yaml_read_list(&graph->detect, file, yaml_get(top, "detect")) < 0 ||
	    yaml_read_list(&graph->shape, file, yaml_get(top, "shape")) < 0 ||
	    yaml_read_bool(&graph->has_groups, file, yaml_get(top, "groups")) < 0 ||
	    yaml_read_bool(&graph->is_numbered, file, yaml_get(top, "numbered")) < 0 ||
	    yaml_read_path(&graph->archive, file, yaml_get(top, "archive")) < 0 ||
	    yaml_read_list(&graph->exempt, file, yaml_get(top, "exempt")) < 0 ||
	    yaml_read_list(&graph->metadata, file, yaml_get(top, "metadata")) < 0 ||
	    yaml_expect_keys(file, roles, "log requirements plan tasks reviews") < 0 ||
	    yaml_read_path(&graph->roles.reviews, file, yaml_get(roles, "reviews")) < 0 ||
	    yaml_read_path(&graph->roles.log, file, yaml_get(roles, "log")) < 0 ||
	    yaml_read_path(&graph->roles.requirements, file, yaml_get(roles, "requirements")) < 0 ||
	    yaml_read_path(&graph->roles.plan, file, yaml_get(roles, "plan")) < 0)
		return -1;
	if (graph->has_groups && !graph->shape.n)
		return yaml_fail(file, yaml_get(top, "groups")->key_line,
				 "'groups' needs 'shape', to tell an item from a group");
	return yaml_read_path(&graph->roles.tasks, file, yaml_get(roles, "tasks"));
}

int graph_compile(struct graph *out, struct ctx *ctx, const char *name, struct span yaml)
{
	struct compiler compiler = { .ctx = ctx,
				     .file = { .ctx = ctx, .name = name },
				     .graph = out };
	const struct yaml *sets;
	const char *label = "";
	struct span text;

	*out = (struct graph){ .name = name, .spec_dir = DEFAULT_SPEC_DIR };
	if (yaml_load(&compiler.top, &compiler.file, yaml) < 0 || compile_settings(&compiler) < 0 ||
	    compile_nodes(&compiler) < 0 || compile_edges(&compiler) < 0)
		return -1;
	sets = yaml_get(&compiler.top, "skipSets");
	if (yaml_expect(&compiler.file, sets, YAML_MAP) < 0)
		return -1;
	for (size_t i = 0; sets && i < sets->n; i++)
		if (compile_skip_set(&compiler, &sets->v[i]) < 0)
			return -1;
	VEC_EACH (node, &out->nodes)
		label = node->label = node->phase ? node->phase : label;
	out->source = text_decode(&text, ctx, yaml) ? text.p : "";
	return 0;
}
