/* Which policy judges an update, and the order of the checks. */
#include "graph/landing/examine.h"

#include "common/record/signature.h"
#include "graph/landing/push.h"

/* The default branch as it was last fetched from this remote; NULL if it never was. */
static int find_last_fetched(const char **out, struct push *push)
{
	const struct destination *destination = push->destination;

	*out = NULL;
	if (!destination->branch || !destination->url)
		return 0;
	return repo_resolve(out, push->ctx, push->repo,
			    ctx_format(push->ctx, "refs/remotes/%s/%s", destination->remote,
				       destination->branch),
			    "commit");
}

static int open_policy(struct push *push, const char *source)
{
	const char *tip = push->update->tip;
	const struct past_push *past = push->destination->past;
	struct project project, pushed, *judging = &project;
	struct ctx *ctx = push->ctx;
	struct policy *policy;

	if (project_open_trial(&project, ctx, push->repo, source,
			       past ? past->trial : (struct policy_trial){ 0 }) < 0)
		return fail(ctx, "in commit %.7s, whose policy judges this: %s", source,
			    ctx->error);
	if (tip && !project.policy->present &&
	    project_open_rev(&pushed, ctx, push->repo, tip) == 0 &&
	    project_follow_adoption(&project, ctx, &pushed) < 0)
		return -1;
	push->is_import = !push->destination->commit && !push->update->since && tip;
	VEC_EACH (branch, &push->destination->branches)
		push->is_import &= !project_protects(&project, branch->name);
	project.policy = policy = memcpy(NEW(ctx, struct policy), project.policy, sizeof(*policy));
	if (!push->destination->is_forecast)
		policy->memo = past ? past->memo : signature_memo_open(ctx);
	policy->later_baseline = past ? past->baseline : NULL;
	if (past && past->asks_only_for_grants && !policy->require_item)
		memcpy(policy->severities, policy->lenient, sizeof(policy->lenient));
	if (push->is_import) { /* old history is not held to today's rules */
		policy->approvers.n = policy->retired.n = 0;
		policy->signatures = policy->require_item = false;
	}
	if (project_at(&push->tip, ctx, &project, tip ? tip : source) < 0)
		return -1;
	return project_learn_ids(push->tip, ctx, &(struct projects){ &judging, 1, 0 });
}

/* Leaves push->tip NULL if a deletion cannot be judged. */
static int read_policy(struct push *push, const char *branch)
{
	const struct destination *destination = push->destination;
	const struct update *update = push->update;
	/* Without a default branch, a branch answers to its own policy, else to any other's. */
	const char *wanted =
		!destination->commit && update->old ? update->old : destination->policy;
	const char *newest = update->tip, *source;

	if (wanted && repo_resolve(&newest, push->ctx, push->repo, wanted, "commit") < 0)
		return -1;
	source = newest;
	if (!source && find_last_fetched(&source, push) < 0)
		return -1;
	if (!source && !update->tip)
		return 0;
	if (source && open_policy(push, source) < 0)
		return -1;
	push->is_protected = source && (destination->past || project_protects(push->tip, branch));
	if (!newest && update->tip && (!source || push->is_protected))
		return push_fail_unfetched(push, "the branch whose policy judges this", wanted,
					   destination->branch);
	push->default_commit = destination->commit ? source : NULL;
	return 0;
}

static int read_old(struct push *push, const char *branch)
{
	const struct update *update = push->update;
	const char *old = branch ? update->old : NULL;

	if (old && repo_resolve(&push->old_commit, push->ctx, push->repo, old, "commit") < 0)
		return -1;
	if (push->is_protected && old && !push->old_commit)
		return push_fail_unfetched(
			push, ctx_format(push->ctx, "the protected branch '%s'", branch), old,
			branch);
	if (update->since && push->is_protected)
		push->old_commit = update->since;
	return push->old_commit ? push_project_at(&push->old, push, push->old_commit) : 0;
}

static void check_history(struct push *push)
{
	const struct sink sink = push_sink(push, &push->general);
	const struct update *update = push->update;

	if (push->is_protected && !update->tip && update->old) {
		report_finding(&sink, RULE_HISTORY_REWRITTEN, POLICY_PATH,
			       policy_line(push->tip->policy, "protected"), push->name,
			       "this deletes the protected branch '%s', which is at %.7s",
			       push->name, update->old);
		push_advise(push, &push->general, STEP(UNPROTECT, NULL));
	} else if (push->rewrites) {
		report_finding(
			&sink, RULE_HISTORY_REWRITTEN, POLICY_PATH,
			policy_line(push->tip->policy, "protected"), push->name,
			"this moves the protected branch '%s' to %.7s, which does not contain its tip %.7s",
			push->name, update->tip, push->old_commit);
		push_advise(push, &push->general, STEP(KEEP_HISTORY, push->old_commit));
	}
}

typedef int push_step(struct push *push);

static push_step *const import_steps[] = { push_check_secrets, push_check_settings, push_attribute,
					   push_check_items, NULL };
static push_step *const usual_steps[] = {
	push_verify_signatures,
	push_weigh_rounds,
	push_check_claims,
	push_check_secrets,
	push_check_records,
	push_check_settings,
	push_attribute,
	push_apply_lanes,
	push_check_takeovers,
	push_check_items,
	NULL,
};
static push_step *const protected_steps[] = { push_check_states,
					      push_check_plans,
					      push_check_landed_specs,
					      push_check_in_force,
					      push_check_living_documents,
					      push_check_landing,
					      push_check_spec_files,
					      push_check_objections,
					      NULL };

static int run_steps(struct push *push, push_step *const *steps)
{
	for (; *steps; steps++)
		if ((*steps)(push) < 0)
			return -1;
	return 0;
}

/* Another protected branch has its own. */
static void take_test_command(struct push *push)
{
	const char *branch = push->old_commit ? push->old_commit : push->start;

	if (push->is_protected && branch && push->default_commit &&
	    !str_eq(push->name, push->destination->branch))
		project_take_test_command(push->tip, push->ctx, branch);
}

static int judge_commits(struct push *push, const struct updates *earlier)
{
	if (push_read_commits(push, earlier) < 0)
		return -1;
	if (push->is_import)
		return run_steps(push, import_steps);
	take_test_command(push);
	if (run_steps(push, usual_steps) < 0)
		return -1;
	return push->is_protected ? run_steps(push, protected_steps) : 0;
}

int push_examine(struct push *out, struct ctx *ctx, struct repo *repo,
		 const struct destination *destination, const struct updates *updates, size_t index)
{
	const struct update *update = &updates->v[index];
	const struct updates earlier = { updates->v, index, 0 };
	const char *branch = update->ref ? str_after(update->ref, "refs/heads/") : NULL;

	*out = (struct push){ .ctx = ctx,
			      .repo = repo,
			      .destination = destination,
			      .update = update,
			      .name = branch ? branch : update->ref,
			      .general.detail = BUF(ctx) };
	out->own_living.ctx = ctx;
	out->living = destination->past ? destination->past->living : &out->own_living;
	if (read_policy(out, branch) < 0)
		return -1;
	if (!out->tip)
		return 0;
	if (update->tip && (read_old(out, branch) < 0 || judge_commits(out, &earlier) < 0))
		return -1;
	check_history(out);
	return 0;
}
