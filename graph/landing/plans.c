/* A draft QA plan may go anywhere but to a protected branch. Errors that it had there may stay. */
#include "common/base/path.h"
#include "common/qa/plan.h"
#include "graph/landing/push.h"

static int lint(struct findings *out, struct push *push, const struct project *project,
		const char *path)
{
	struct args args = { .operands = { &path, 1, 0 } };
	struct item_files files;
	struct call call = {
		push->ctx, &files, &args, "", { push->ctx, project->policy->severities, out }, false
	};

	*out = (struct findings){ 0 };
	if (item_files_open(&files, push->ctx, project->snapshot, project->policy, NULL) < 0)
		return -1;
	return lint_artifacts.check(&call);
}

/* Uses up an earlier finding that is like this one. */
static bool take_alike(struct findings *earlier, const struct finding *finding)
{
	VEC_EACH (old, earlier) {
		if (str_eq(old->rule, finding->rule) && str_eq(old->subject, finding->subject)) {
			old->rule = "";
			return true;
		}
	}
	return false;
}

static int check_plan(struct push *push, const char *path)
{
	struct findings now, earlier = { 0 }, then;
	struct ctx *ctx = push->ctx;

	if (lint(&now, push, push->tip, path) < 0)
		return -1;
	VEC_EACH (project, &push->before) {
		if (lint(&then, push, *project, path) < 0)
			return -1;
		VEC_EACH (finding, &then)
			VEC_PUSH(ctx, &earlier, *finding);
	}
	VEC_EACH (finding, &now) {
		if (finding->severity != SEVERITY_ERROR ||
		    finding_is(finding, RULE_ARTIFACT_MISSING) || take_alike(&earlier, finding))
			continue;
		finding->message =
			ctx_format(ctx, "%s: %s", push_blame(push, path), finding->message);
		VEC_PUSH(ctx, &push->general.findings, *finding);
		push_advise(push, &push->general, STEP(CORRECT_PLAN, path));
	}
	return 0;
}

int push_check_plans(struct push *push)
{
	struct map seen = { 0 };

	for (size_t i = 0; i < push->commits.n; i++)
		VEC_EACH (change, &push->commits.v[i].changes)
			if (path_below(change->path, QA_PLANS) && qa_is_plan(change->path, NULL) &&
			    map_add(push->ctx, &seen, change->path) &&
			    check_plan(push, change->path) < 0)
				return -1;
	return 0;
}
