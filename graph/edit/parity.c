/* Holds a graph, its manifest and its templates to each other. */
#include "common/base/path.h"
#include "graph/edit/template.h"

struct parity_check {
	struct ctx *ctx;
	const struct project *project;
	const struct graph *graph;
	struct strings *problems;
	const struct node *node;
};

/* Runs the node's gate on the untouched template, which stands in for the artifact `name`. */
static int try_template(struct parity_check *check, const char *names, const char *name,
			const char *text)
{
	struct ctx *ctx = check->ctx;
	struct findings findings = { 0 };
	bool gated = false;
	struct args args;
	struct policy policy;
	struct item_files files = {
		.ctx = ctx, .snapshot = check->project->snapshot, .policy = &policy, .dir = "item"
	};
	struct call call = { ctx,  &files, &args, files.dir, { ctx, policy.severities, &findings },
			     false };

	policy_defaults(&policy);
	policy.source = check->project->policy->source;
	item_files_put(&files, path_join(ctx, files.dir, name),
		       template_fill(ctx, text,
				     (const struct setting[]){
					     { "id", "item" }, { "title", "A title" }, { 0 } }));
	VEC_EACH (step, &check->node->exit) {
		if (step->hook != &validate_artifacts || !strings_have(&step->args.operands, names))
			continue;
		gated = true;
		args = step->args;
		args.operands = (struct strings){ &name, 1, 0 };
		if (step->hook->check(&call) < 0)
			return -1;
	}
	VEC_EACH (finding, &findings)
		if (finding_is(finding, RULE_SECTION_MISSING))
			strings_add(
				ctx, check->problems,
				ctx_format(
					ctx,
					"the template of %s lacks the section '%s' that %s gates",
					name, finding->subject, check->node->id));
	/* Locking is one command, so it must not be all that a template lacks. */
	if (gated &&
	    findings_count(&findings, SEVERITY_ERROR) == findings_have(&findings, RULE_NOT_LOCKED))
		strings_add(ctx, check->problems,
			    ctx_format(ctx, "the untouched template of %s passes %s", name,
				       check->node->id));
	return 0;
}

static int try_artifact(struct parity_check *check, bool gated, const char *names)
{
	const struct strings choices = strings_split(check->ctx, span_of(names), '|');

	VEC_EACH (name, &choices) {
		const char *text;

		if (strchr(*name, '*')) /* no one file could be started */
			continue;
		if (template_find(&text, check->ctx, check->project, check->graph, *name) < 0)
			return -1;
		if (!text)
			strings_add_once(
				check->ctx, check->problems,
				ctx_format(check->ctx, "%s is not in the manifest", *name));
		else if (gated && try_template(check, names, *name, text) < 0)
			return -1;
	}
	return 0;
}

int template_parity(struct strings *problems, struct ctx *ctx, const struct project *project,
		    const struct graph *graph)
{
	struct parity_check check = { ctx, project, graph, problems, NULL };

	if (graph->roles.log && try_artifact(&check, false, graph->roles.log) < 0)
		return -1;
	VEC_EACH (node, &graph->nodes) {
		check.node = node;
		VEC_EACH (names, &node->produces)
			if (try_artifact(&check, false, *names) < 0)
				return -1;
		VEC_EACH (step, &node->exit)
			VEC_EACH (names, &step->args.operands)
				if (step->hook == &validate_artifacts &&
				    try_artifact(&check, true, *names) < 0)
					return -1;
	}
	strings_sort(problems);
	return 0;
}
