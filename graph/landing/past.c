#include "graph/landing/past.h"

#include "common/record/signature.h"

static int read_range(struct arrivals *out, const char **end_name, struct past *past)
{
	const struct range range = range_split(past->ctx, past->range);
	const char *since = NULL, *cut;
	struct ctx *ctx = past->ctx;
	struct commits commits;

	*end_name = range.end;
	if (commit_named(&past->end, ctx, past->repo, range.end) < 0 ||
	    (range.start && commit_named(&since, ctx, past->repo, range.start) < 0))
		return -1;
	if (history_read(&commits, ctx, past->repo,
			 &(struct history_query){ STRINGS(past->end), .stops = STRINGS(since) }) <
		    0 ||
	    history_find_cut(&cut, ctx, past->repo, &commits) < 0)
		return -1;
	if (since && !commits.n && !str_eq(since, past->end)) {
		ctx_set_error(ctx, FAILURE_TROUBLE,
			      "%s holds no commit: its end is older than its start", past->range);
		return with_hint(ctx, "git loop-audit %s..%s", range.end, range.start);
	}
	if (cut) {
		ctx_set_error(ctx, FAILURE_TROUBLE,
			      "this clone is shallow, and lacks what came before %.7s", cut);
		return with_hint(ctx, "git fetch --unshallow");
	}
	*out = history_arrivals(ctx, &commits);
	return 0;
}

static int has_policy(bool *out, struct past *past, const char *commit)
{
	struct ctx scratch = { 0 };
	struct snapshot snapshot;
	struct entry policy = { 0 };
	const int rc = snapshot_of_rev(&snapshot, &scratch, past->repo, commit) < 0
			       ? -1
			       : snapshot_find(&policy, &scratch, &snapshot, POLICY_PATH);

	*out = policy.mode;
	if (rc < 0)
		ctx_copy_error(past->ctx, &scratch);
	ctx_release(&scratch);
	return rc;
}

/* Nothing was promised until the policy came. A first commit is no push onto anything. */
static int drop_before_adoption(struct arrivals *arrivals, struct past *past)
{
	for (; arrivals->n; arrivals->v++, arrivals->n--) {
		const struct strings *parents = &arrivals->v->commit->parents;
		bool is_adopted = parents->n && past->trial.text.p;

		if (parents->n && !is_adopted && has_policy(&is_adopted, past, parents->v[0]) < 0)
			return -1;
		if (is_adopted) {
			past->start = parents->v[0];
			return 0;
		}
		past->left_out += arrivals->v->brought.n;
	}
	past->start = past->end;
	return 0;
}

static int find_branch(struct past *past, const struct project *project, const char *name)
{
	struct default_branch home;
	const char *own;

	if (default_branch_find(&home, past->ctx, past->repo) < 0)
		return -1;
	if ((!*name || str_eq(name, "HEAD")) && repo_branch(&name, past->ctx, past->repo) < 0)
		return -1;
	own = name && home.remote ? str_after(name, ctx_format(past->ctx, "%s/", home.remote))
				  : NULL;
	own = own ? own : name;
	past->branch = home.name ? home.name : "main";
	if (home.name && project_protects(project, own) && project_protects(project, home.name) &&
	    !str_eq(own, home.name)) {
		past->branch = own;
		past->home = home;
	}
	return 0;
}

static int examine(struct push *out, struct ctx *ctx, struct past *past, size_t first, size_t last)
{
	const struct arrivals *arrivals = &past->timeline.arrivals;
	const char *old = arrivals->v[first].commit->parents.v[0];
	struct destination *destination = NEW(ctx, struct destination);
	struct commits commits = { 0 };
	struct update *update = NEW(ctx, struct update);
	const bool is_default = !past->home.oid;

	for (size_t i = first; is_default && i <= last; i++)
		VEC_EACH (commit, &arrivals->v[i].brought)
			VEC_PUSH(ctx, &commits, *commit);
	*destination = (struct destination){ .remote = "origin",
					     .branch = is_default ? past->branch : past->home.name,
					     .commit = is_default ? old : past->home.oid,
					     .policy = is_default ? past->policy : past->home.oid,
					     .past = &past->known };
	*update = (struct update){ .ref = ctx_format(ctx, "refs/heads/%s", past->branch),
				   .tip = arrivals->v[last].commit->oid,
				   .old = old,
				   .commits = commits };
	return push_examine(out, ctx, past->repo, destination, &(struct updates){ update, 1, 0 },
			    0);
}

/* History gets the benefit of the doubt: a push ended wherever the gate would have taken it. */
static int find_push(struct push *out, size_t *last, struct ctx *ctx, struct past *past,
		     size_t first)
{
	size_t fallback;
	const struct positions ends = timeline_ends(&fallback, ctx, &past->timeline, first);
	struct push at_fallback = { 0 };

	VEC_EACH (end, &ends) {
		*last = *end;
		if (examine(out, ctx, past, first, *end) < 0)
			return -1;
		if (!push_refusal(out))
			return 0;
		if (*end == fallback)
			at_fallback = *out;
	}
	*last = fallback;
	*out = at_fallback;
	return out->tip ? 0 : examine(out, ctx, past, first, fallback);
}

static bool leaves_policy_unreadable(const struct push *push)
{
	struct project next;

	return findings_have(&push->general.findings, RULE_POLICY_INVALID) &&
	       project_open_rev(&next, push->ctx, push->repo, push->update->tip) < 0;
}

static void move_past(struct past *past, size_t last)
{
	for (; past->position <= last; past->position++)
		past->done += past->timeline.arrivals.v[past->position].brought.n;
}

int past_next(struct push *out, struct ctx *ctx, struct past *past)
{
	size_t last;

	if (find_push(out, &last, ctx, past, past->position) < 0)
		return -1;
	if (!leaves_policy_unreadable(out))
		past->policy = out->update->tip;
	move_past(past, last);
	return 0;
}

/* Where the next push likeliest ended, if it cannot have reached that arrival; else SIZE_MAX. */
static size_t end_before(const struct past *past, size_t arrival)
{
	size_t fallback;
	const struct positions ends =
		timeline_ends(&fallback, past->ctx, &past->timeline, past->position);

	VEC_EACH (end, &ends)
		if (*end >= arrival)
			return SIZE_MAX;
	return fallback < arrival ? ends.v[0] : SIZE_MAX;
}

int past_find(struct push *out, struct past *past, const char *commit)
{
	const struct arrivals *arrivals = &past->timeline.arrivals;
	const struct arrival *arrival = map_get(&past->timeline.arrival_of, commit);

	*out = (struct push){ 0 };
	while (arrival && arrivals->v + past->position <= arrival) {
		const size_t end = end_before(past, (size_t)(arrival - arrivals->v));

		if (end != SIZE_MAX) {
			past->policy = arrivals->v[end].commit->oid;
			move_past(past, end);
		} else if (past_next(out, past->ctx, past) < 0) {
			return -1;
		}
	}
	return 0;
}

int past_open(struct past *past)
{
	struct ctx *ctx = past->ctx;
	struct arrivals arrivals;
	struct project project;
	const char *end_name;

	past->known = (struct past_push){ .trial = past->trial, .memo = signature_memo_open(ctx) };
	if (read_range(&arrivals, &end_name, past) < 0 ||
	    drop_before_adoption(&arrivals, past) < 0 ||
	    has_policy(&past->has_policy, past, past->end) < 0)
		return -1;
	past->has_policy |= past->trial.text.p != NULL;
	past->policy = past->start;
	VEC_EACH (arrival, &arrivals)
		past->total += arrival->brought.n;
	if (project_open_trial(&project, ctx, past->repo, past->end, past->trial) < 0 &&
	    project_open_trial(&project, ctx, past->repo, past->start, past->trial) < 0)
		return -1;
	past->known.baseline = &project.policy->baseline;
	if (find_branch(past, &project, end_name) < 0)
		return -1;
	return timeline_read(&past->timeline, ctx, &project, arrivals);
}
