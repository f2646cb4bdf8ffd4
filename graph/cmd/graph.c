/* git loop-graph */
#include "common/cli/pager.h"
#include "graph/cmd/commands.h"
#include "graph/edit/template.h"
#include "graph/model/draw.h"

static const struct option options[] = {
	{ .name = "format", .arg = "<format>", .help = "table, json, mermaid, dot, sh or yaml" },
	{ .name = "root",
	  .arg = "<root>",
	  .help = "the graph of that root; by default of this folder's" },
	{ .name = "check", .help = "hold the graph to its manifest and templates" },
	{ 0 },
};

static const struct {
	const char *name;
	void (*draw)(struct buf *out, const struct graph *graph);
} formats[] = {
	{ "table", draw_table }, { "json", draw_json }, { "mermaid", draw_mermaid },
	{ "dot", draw_dot },     { "sh", draw_sh },     { "yaml", draw_yaml },
};

static int choose_graph(const struct graph **out, struct ctx *ctx, const struct project *project,
			const char *name)
{
	const struct roots *roots = &project->roots;
	const struct root *root = name ? roots_named(roots, span_of(name))
				       : roots_around(roots, project->snapshot->repo->prefix);

	if (root) {
		*out = root->graph;
		return 0;
	}
	if (!roots->v[0].name)
		return fail(ctx, "the policy has no 'roots'; leave out --root");
	ctx_set_error(ctx, FAILURE_TROUBLE, "say which root is meant: %s", roots_names(ctx, roots));
	return with_hint(ctx, "git loop-graph --root %s", roots->v[0].name);
}

static int check_parity(struct ctx *ctx, const struct project *project, const struct graph *graph)
{
	struct strings problems = { 0 };

	if (template_parity(&problems, ctx, project, graph) < 0)
		return -1;
	if (!problems.n)
		return cli_say(ctx, "%s: the graph, the manifest and the templates agree",
			       graph->name);
	ctx_set_error(ctx, FAILURE_REFUSED, "%s", strings_join(ctx, &problems, "\n"));
	return with_hint(ctx, "templates and their manifest.yaml go in " SETTINGS_DIR
			      "/templates/; 'git add' them");
}

static int run(struct ctx *ctx, const struct args *args)
{
	const char *format = args_get(args, "format");
	const struct graph *graph = shipped_graphs[0];
	struct project project;
	struct buf out = BUF(ctx);

	if (args_at_most_one(ctx, args, "check format") < 0)
		return -1;
	if (command_open(&project, ctx, args) < 0) {
		if (!source_found_no_repo(ctx, args) || args_get(args, "check"))
			return -1;
		project = (struct project){ 0 };
	} else if (choose_graph(&graph, ctx, &project, args_get(args, "root")) < 0) {
		return -1;
	}
	if (args_get(args, "check"))
		return check_parity(ctx, &project, graph);
	for (size_t i = 0; i < COUNT_OF(formats); i++) {
		if (format && !str_eq(format, formats[i].name))
			continue;
		formats[i].draw(&out, graph);
		return pager_write(ctx, project.snapshot ? project.snapshot->repo : NULL,
				   buf_span(&out));
	}
	return fail(ctx, "no format '%s'; use %s", format, options[0].help);
}

const struct command graph_command = {
	.name = "git loop-graph",
	.summary = "Show the process graph.",
	.usage = "[<options>]",
	.options = { options, snapshot_options, repo_options },
	.run = run,
};
