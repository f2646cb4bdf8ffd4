#include "graph/board/tracker.h"

#include "common/cli/cli.h"
#include "common/cli/source.h"
#include "graph/agent/workplace.h"

int desk_open(struct desk *out, struct ctx *ctx, const struct args *args)
{
	struct snapshot *snapshot;
	struct repo *repo;

	*out = (struct desk){ .ctx = ctx };
	if (source_open_repo(&repo, ctx, args) < 0 || survey_take(&out->survey, ctx, repo) < 0)
		return -1;
	if (source_open_snapshot(&snapshot, ctx, repo, args) < 0 ||
	    project_open(&out->here, ctx, snapshot, NULL) < 0)
		out->here.policy = NULL;
	return endings_lock(&out->endings, ctx, repo);
}

bool desk_knows(struct desk *desk, const char *id)
{
	bool staged = false;

	return map_get(&desk->survey.by_id, id) ||
	       (desk->here.policy && project_has_item(&staged, desk->ctx, &desk->here, id) == 0 &&
		staged);
}

int desk_require(struct desk *desk, const char *id)
{
	struct strings ids = { 0 };

	if (desk_knows(desk, id) || endings_get(&desk->endings, id)->oid)
		return 0;
	VEC_EACH (item, &desk->survey.items)
		strings_add(desk->ctx, &ids, (*item)->id);
	ctx_set_error(desk->ctx, false, "no branch has a work item '%s'%s", id,
		      did_you_mean(desk->ctx, id, &ids));
	return with_hint(desk->ctx, "'git loop-board' lists them");
}

int desk_stamp(struct desk *desk, const char *id, const struct stamp *stamp, const char *cause)
{
	const struct ending *last = endings_get(&desk->endings, id);
	const struct ending next = { .id = id,
				     .stamp = *stamp,
				     .cause = cause ? cause : last->cause,
				     .seen = desk->survey.base.oid };

	if (!last->stamp.reason == !stamp->reason && !last->is_newer)
		return 0;
	if (endings_append(&desk->endings, &next, NULL) < 0)
		return -1;
	if (!stamp->reason)
		return cli_say(desk->ctx, "reopened %s", id);
	if (cli_say(desk->ctx, "closed %s: %s%s%s", id, stamp->reason, stamp->actor ? ", by " : "",
		    stamp->actor ? stamp->actor : "") < 0)
		return -1;
	return desk->cleans_later ? 0 : desk_clean_up(desk, id, stamp, true);
}

/* The default branch has the say, so that no branch can add its own approver. */
static bool is_approver(const struct desk *desk, const struct stamp *closer)
{
	const struct project *home = desk->survey.home;
	const struct policy *policy =
		home && home->policy->present ? home->policy : desk->here.policy;
	const struct yaml *logins = policy ? yaml_get(&policy->source, "logins") : NULL;

	if (!policy || !closer->actor)
		return false;
	if (str_eq(closer->source, "manual") || str_eq(closer->source, "git"))
		return policy_approves(policy, closer->actor);
	for (size_t i = 0; logins && i < logins->n; i++)
		if (str_ieq(logins->v[i].key, closer->actor))
			return policy_approves(policy, logins->v[i].text);
	return false;
}

int desk_clean_up(struct desk *desk, const char *id, const struct stamp *closer, bool fresh)
{
	struct ctx *ctx = desk->ctx;
	struct workplace place;

	if (workplace_load(&place, ctx, desk->survey.repo, id) < 0)
		return -1;
	if (!is_approver(desk, closer))
		return !fresh && !place.exists
			       ? 0
			       : cli_say(ctx,
					 "cleanup of %s is deferred: unauthorized-actor; an approver can run: git loop-close %s --reason %s",
					 id, id, closer->reason);
	if (!place.exists)
		return 0;
	if (workplace_release(&place, ctx) < 0)
		return cli_say(ctx, "cleanup of %s is deferred: %s", id, ctx->error);
	return cli_say(ctx, "released the worktree and the tmux session of %s", id);
}
