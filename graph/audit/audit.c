#include "graph/audit/findings.h"

#include "common/record/signature.h"

struct auditor {
	struct audit *audit;
	struct timeline timeline;
	struct past_push past;
	const char *branch;
	const char *policy; /* the last commit whose policy could be read */
	struct default_branch
		home; /* set only for another protected branch, which takes backports from it */
};

static int resolve(const char **out, struct audit *audit, const char *name)
{
	if (repo_resolve(out, audit->ctx, audit->repo, *name ? name : "HEAD", "commit") < 0)
		return -1;
	return *out ? 0 : fail(audit->ctx, "'%s' names no commit in this clone", name);
}

static int read_range(struct arrivals *out, const char **end_name, struct audit *audit)
{
	const char *dots = strstr(audit->range, ".."), *since = NULL, *cut;
	struct strings revisions = { 0 };
	struct ctx *ctx = audit->ctx;
	struct commits commits;

	*end_name = dots ? dots + 2 + (dots[2] == '.') : audit->range;
	if (resolve(&audit->end, audit, *end_name) < 0 ||
	    (dots && resolve(&since, audit, span_dup(ctx, span_between(audit->range, dots))) < 0))
		return -1;
	strings_add(ctx, &revisions, audit->end);
	revisions_exclude(ctx, &revisions, since);
	if (history_read(&commits, ctx, audit->repo, &revisions, NULL) < 0 ||
	    history_find_cut(&cut, ctx, audit->repo, &commits) < 0)
		return -1;
	if (cut) {
		ctx_set_error(ctx, FAILURE_TROUBLE,
			      "this clone is shallow, and lacks what came before %.7s", cut);
		return with_hint(ctx, "git fetch --unshallow");
	}
	*out = history_arrivals(ctx, &commits);
	return 0;
}

static int has_policy(bool *out, struct audit *audit, const char *commit)
{
	struct ctx scratch = { 0 };
	struct snapshot snapshot;
	struct entry policy = { 0 };
	const int rc = snapshot_of_rev(&snapshot, &scratch, audit->repo, commit) < 0
			       ? -1
			       : snapshot_find(&policy, &scratch, &snapshot, POLICY_PATH);

	*out = policy.mode;
	if (rc < 0)
		ctx_copy_error(audit->ctx, &scratch);
	ctx_release(&scratch);
	return rc;
}

/* Up to the commit that brings the policy, nothing was promised. A first commit is no push onto
 * anything. */
static int drop_before_adoption(struct arrivals *arrivals, struct audit *audit)
{
	const size_t total = arrivals->n;

	for (; arrivals->n; arrivals->v++, arrivals->n--) {
		const struct strings *parents = &arrivals->v->commit->parents;
		bool is_adopted = parents->n && audit->trial.text.p;

		if (parents->n && !is_adopted && has_policy(&is_adopted, audit, parents->v[0]) < 0)
			return -1;
		if (is_adopted) {
			audit->start = parents->v[0];
			return 0;
		}
		audit->left_out += arrivals->v->brought.n;
	}
	audit->start = audit->end;
	if (total && !audit->trial.text.p) {
		bool is_adopted;

		if (has_policy(&is_adopted, audit, audit->end) < 0)
			return -1;
		if (!is_adopted) {
			ctx_set_error(audit->ctx, FAILURE_TROUBLE,
				      "no commit of %s has " POLICY_PATH
				      ", so there is nothing to hold it to",
				      audit->range);
			return with_hint(
				audit->ctx,
				"git loop-audit %s --policy <file>  # tries a policy on it",
				audit->range);
		}
	}
	return 0;
}

static int find_branch(struct auditor *auditor, const struct project *project, const char *name)
{
	struct audit *audit = auditor->audit;
	struct default_branch home;
	const char *own;

	if (default_branch_find(&home, audit->ctx, audit->repo) < 0)
		return -1;
	if ((!*name || str_eq(name, "HEAD")) && repo_branch(&name, audit->ctx, audit->repo) < 0)
		return -1;
	own = name && home.remote ? str_after(name, ctx_format(audit->ctx, "%s/", home.remote))
				  : NULL;
	own = own ? own : name;
	auditor->branch = home.name ? home.name : "main";
	if (home.name && project_protects(project, own) && project_protects(project, home.name) &&
	    !str_eq(own, home.name)) {
		auditor->branch = own;
		auditor->home = home;
	}
	return 0;
}

static int examine(struct push *out, struct ctx *ctx, struct auditor *auditor, size_t first,
		   size_t last)
{
	const struct arrivals *arrivals = &auditor->timeline.arrivals;
	const char *old = arrivals->v[first].commit->parents.v[0];
	struct destination *destination = NEW(ctx, struct destination);
	struct past_push *past = NEW(ctx, struct past_push);
	struct update *update = NEW(ctx, struct update);
	const bool is_default = !auditor->home.oid;

	*past = auditor->past;
	for (size_t i = first; is_default && i <= last; i++)
		VEC_EACH (commit, &arrivals->v[i].brought)
			VEC_PUSH(ctx, &past->commits, *commit);
	*destination =
		(struct destination){ .remote = "origin",
				      .branch = is_default ? auditor->branch : auditor->home.name,
				      .commit = is_default ? old : auditor->home.oid,
				      .policy = is_default ? auditor->policy : auditor->home.oid,
				      .past = past };
	*update = (struct update){ .ref = ctx_format(ctx, "refs/heads/%s", auditor->branch),
				   .tip = arrivals->v[last].commit->oid,
				   .old = old };
	return gate_examine(out, ctx, auditor->audit->repo, destination,
			    &(struct updates){ update, 1, 0 }, 0);
}

/* History gets the benefit of the doubt: a push ended wherever the gate would have taken it. */
static int find_push(struct push *out, size_t *last, struct ctx *ctx, struct auditor *auditor,
		     size_t first)
{
	size_t fallback;
	const struct positions ends = timeline_ends(&fallback, ctx, &auditor->timeline, first);
	struct push at_fallback = { 0 };

	VEC_EACH (end, &ends) {
		*last = *end;
		if (examine(out, ctx, auditor, first, *end) < 0)
			return -1;
		if (!push_is_refused(out))
			return 0;
		if (*end == fallback)
			at_fallback = *out;
	}
	*last = fallback;
	*out = at_fallback;
	return out->tip ? 0 : examine(out, ctx, auditor, first, fallback);
}

static bool leaves_policy_unreadable(const struct push *push)
{
	struct project next;

	return findings_have(&push->general.findings, RULE_POLICY_INVALID) &&
	       project_open_rev(&next, push->ctx, push->repo, push->update->tip) < 0;
}

/* Moves *position past the push that starts there. */
static int take_push(size_t *position, struct ctx *ctx, struct auditor *auditor)
{
	const struct arrival *arrivals = auditor->timeline.arrivals.v;
	struct push push;
	size_t last;

	if (find_push(&push, &last, ctx, auditor, *position) < 0 ||
	    audit_add_push(auditor->audit, &push, &auditor->timeline) < 0)
		return -1;
	if (!leaves_policy_unreadable(&push))
		auditor->policy = arrivals[last].commit->oid;
	for (; *position <= last; ++*position)
		auditor->audit->commits += arrivals[*position].brought.n;
	return 0;
}

int audit_run(struct audit *audit)
{
	struct ctx *ctx = audit->ctx;
	struct auditor auditor = {
		.audit = audit, .past = { .trial = audit->trial, .memo = signature_memo_open(ctx) }
	};
	struct arrivals arrivals;
	struct project project;
	const char *end_name;
	size_t total = 0;

	audit->items = json_own(ctx, json_object());
	if (read_range(&arrivals, &end_name, audit) < 0 ||
	    drop_before_adoption(&arrivals, audit) < 0)
		return -1;
	if (project_open_trial(&project, ctx, audit->repo, audit->end, audit->trial) < 0 &&
	    project_open_trial(&project, ctx, audit->repo, audit->start, audit->trial) < 0)
		return -1;
	if (find_branch(&auditor, &project, end_name) < 0 ||
	    timeline_read(&auditor.timeline, ctx, &project, arrivals) < 0)
		return -1;
	auditor.policy = audit->start;
	VEC_EACH (arrival, &arrivals)
		total += arrival->brought.n;
	for (size_t position = 0; position < arrivals.n;) {
		struct ctx scratch = { 0 };
		const int rc = take_push(&position, &scratch, &auditor);

		if (rc < 0)
			ctx_copy_error(ctx, &scratch);
		ctx_release(&scratch);
		if (rc < 0)
			return -1;
		if (audit->progress)
			audit->progress(audit->commits, total);
	}
	return 0;
}
