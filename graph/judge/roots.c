#include "graph/judge/roots.h"

#include "common/base/path.h"

#define policy_fail(ctx, line, format, ...)                                                        \
	fail(ctx, POLICY_PATH ":%u: " format, (unsigned)(line), __VA_ARGS__)

const struct graph *shipped_graph_named(const char *name)
{
	const struct graph *const *each = shipped_graphs;

	while (*each && !str_eq(name, (*each)->name))
		each++;
	return *each;
}

const char *shipped_graph_names(struct ctx *ctx)
{
	struct strings names = { 0 };

	for (const struct graph *const *each = shipped_graphs; *each; each++)
		strings_add(ctx, &names, (*each)->name);
	return strings_join(ctx, &names, ", ");
}

static int load_graph(struct root *root, struct ctx *ctx, const struct declared_root *declared,
		      struct snapshot *snapshot)
{
	const char *name = declared->graph;
	struct graph *graph;
	struct span text;

	root->graph = name ? shipped_graph_named(name) : shipped_graphs[0];
	if (root->graph)
		return 0;
	if (snapshot_read_settings(&text, ctx, snapshot, name) < 0)
		return -1;
	root->graph_path = name;
	root->graph = graph = NEW(ctx, struct graph);
	if (!text.p)
		return policy_fail(ctx, declared->line,
				   "the graph '%s' is not a shipped one (%s), nor a file in %s",
				   name, shipped_graph_names(ctx), snapshot->name);
	return graph_compile(graph, ctx, name, text);
}

/* What comes before the graph's usual spec folder. With another, the folder above a named root. */
static const char *home_of(struct ctx *ctx, const struct root *root)
{
	const char *usual = ctx_format(ctx, "/%s", root->graph->spec_dir);

	if (str_ends(root->spec_dir, usual))
		return ctx_strndup(ctx, root->spec_dir, strlen(root->spec_dir) - strlen(usual));
	return root->name && !str_eq(root->spec_dir, root->graph->spec_dir)
		       ? path_dir(ctx, root->spec_dir)
		       : "";
}

static bool is_at_or_below(const char *path, const char *dir)
{
	return str_eq(path, dir) || path_below(path, dir);
}

static int add_root(struct roots *roots, struct ctx *ctx, const struct declared_root *declared,
		    struct snapshot *snapshot)
{
	struct root root = { .name = declared->name };

	if (root.name && !id_is_valid(root.name))
		return policy_fail(ctx, declared->line,
				   "'%s' cannot name a root: use letters, digits, '.', '_' and '-'",
				   root.name);
	if (load_graph(&root, ctx, declared, snapshot) < 0)
		return -1;
	root.spec_dir = declared->spec_dir ? declared->spec_dir : root.graph->spec_dir;
	root.home = home_of(ctx, &root);
	VEC_EACH (other, roots) {
		if (str_eq(other->name, root.name))
			return policy_fail(ctx, declared->line, "there is a root '%s' already",
					   root.name);
		if (is_at_or_below(root.spec_dir, other->spec_dir) ||
		    is_at_or_below(other->spec_dir, root.spec_dir))
			return policy_fail(
				ctx, declared->line,
				"the roots '%s' and '%s' overlap; give each a 'specDir' of its own",
				other->name, root.name);
	}
	VEC_PUSH(ctx, roots, root);
	return 0;
}

int roots_require_node(struct ctx *ctx, const struct roots *roots, const char *id)
{
	struct strings known = { 0 };
	int32_t index;

	if (roots->n == 1)
		return graph_node_named(&index, ctx, roots->v[0].graph, id);
	VEC_EACH (root, roots)
		VEC_EACH (node, &root->graph->nodes)
			strings_add(ctx, &known, node->id);
	return strings_have(&known, id)
		       ? 0
		       : fail(ctx, "unknown step '%s'%s", id, did_you_mean(ctx, id, &known));
}

static int check_nodes(struct ctx *ctx, const struct roots *roots, const struct strings *ids,
		       uint32_t line)
{
	VEC_EACH (id, ids)
		if (roots_require_node(ctx, roots, *id) < 0)
			return policy_fail(ctx, line, "'require' has an %s", ctx->error);
	return 0;
}

static int check_gate(struct ctx *ctx, const struct roots *roots, const struct quorum *gate)
{
	if (roots_require_node(ctx, roots, gate->node) < 0)
		return policy_fail(ctx, gate->line, "'gates' has an %s", ctx->error);
	VEC_EACH (root, roots) {
		const int32_t index = graph_find(root->graph, gate->node);

		if (index != NO_NODE && root->graph->nodes.v[index].gate != GATE_REVIEW)
			return policy_fail(
				ctx, gate->line,
				"'gates' has '%s', which is no step that a person approves",
				gate->node);
	}
	return 0;
}

static int check_lane(struct ctx *ctx, const struct roots *roots, const struct lane *lane)
{
	VEC_EACH (root, roots)
		if (lane->quorum.approvals && graph_final_gate(root->graph) == NO_NODE)
			return policy_fail(
				ctx, lane->line,
				"the lane '%s' asks for approvals, and the graph has no final gate",
				lane->name);
	return check_nodes(ctx, roots, &lane->require, lane->line);
}

int roots_load(struct roots *out, struct ctx *ctx, const struct policy *policy,
	       struct snapshot *snapshot)
{
	*out = (struct roots){ 0 };
	if (!policy->roots.n && add_root(out, ctx, &policy->only_root, snapshot) < 0)
		return -1;
	VEC_EACH (declared, &policy->roots)
		if (add_root(out, ctx, declared, snapshot) < 0)
			return -1;
	VEC_EACH (root, out)
		root->allows_quick =
			yaml_get(&policy->source, "quick") ? policy->quick : !root->graph_path;
	VEC_EACH (gate, &policy->gates)
		if (check_gate(ctx, out, gate) < 0)
			return -1;
	VEC_EACH (lane, &policy->lanes)
		if (check_lane(ctx, out, lane) < 0)
			return -1;
	return check_nodes(ctx, out, &policy->require, policy_line(policy, "require"));
}

const struct root *roots_named(const struct roots *roots, struct span name)
{
	VEC_EACH (root, roots)
		if (root->name && span_eq(name, root->name))
			return root;
	return NULL;
}

const struct root *roots_holding(const struct roots *roots, const char *path)
{
	VEC_EACH (root, roots)
		if (path_below(path, root->spec_dir))
			return root;
	return NULL;
}

const struct root *roots_at(const struct roots *roots, const char *spec_dir)
{
	VEC_EACH (root, roots)
		if (str_eq(root->spec_dir, spec_dir))
			return root;
	return NULL;
}

/* The root whose spec folder holds it; else the only one of the innermost project that does. */
const struct root *roots_around(const struct roots *roots, const char *folder)
{
	const struct root *best = NULL;
	bool is_tied = false;

	VEC_EACH (root, roots) {
		if (roots->n == 1 || is_at_or_below(folder, root->spec_dir))
			return root;
		if (!is_at_or_below(folder, root->home) ||
		    (best && strlen(root->home) < strlen(best->home)))
			continue;
		is_tied = best && str_eq(root->home, best->home);
		best = root;
	}
	return is_tied ? NULL : best;
}

const char *roots_names(struct ctx *ctx, const struct roots *roots)
{
	struct strings names = { 0 };

	VEC_EACH (root, roots)
		if (root->name)
			strings_add(ctx, &names, root->name);
	return strings_join(ctx, &names, ", ");
}

struct strings roots_spec_dirs(struct ctx *ctx, const struct roots *roots)
{
	struct strings dirs = { 0 };

	VEC_EACH (root, roots)
		strings_add(ctx, &dirs, root->spec_dir);
	return dirs;
}

bool root_exempts(const struct root *root, const char *path)
{
	const char *inside = path_below(path, root->home);

	VEC_EACH (glob, &root->graph->exempt)
		if (inside && path_is_selected(*glob, inside))
			return true;
	return false;
}
