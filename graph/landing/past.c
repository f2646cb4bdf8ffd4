#include "graph/landing/past.h"

#include "common/base/path.h"
#include "common/record/signature.h"
#include "graph/living/living.h"

static int read_range(struct commits *out, struct past *past, struct range range)
{
	const char *since = NULL, *cut;
	struct ctx *ctx = past->ctx;

	if (commit_named(&past->end, ctx, past->repo, range.end) < 0 ||
	    (range.start && commit_named(&since, ctx, past->repo, range.start) < 0) ||
	    history_read(out, ctx, past->repo,
			 &(struct history_query){ STRINGS(past->end), .stops = STRINGS(since) }) <
		    0 ||
	    history_find_cut(&cut, ctx, past->repo, out) < 0)
		return -1;
	past->start = since;
	if (since && !out->n && !str_eq(since, past->end)) {
		ctx_set_error(ctx, FAILURE_TROUBLE,
			      "%s holds no commit: its end is older than its start", past->range);
		return with_hint(ctx, "git loop-audit %s..%s", range.end, range.start);
	}
	if (cut) {
		ctx_set_error(ctx, FAILURE_TROUBLE,
			      "this clone is shallow, and lacks what came before %.7s", cut);
		return with_hint(ctx, "git fetch --unshallow");
	}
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
	return ctx_finish(past->ctx, &scratch, rc);
}

/* Nothing was promised until the policy came. A first commit is no push onto anything. */
static int pass_until_adoption(struct past *past)
{
	const struct arrivals *arrivals = &past->timeline.arrivals;

	past->start = past->end;
	for (; past->position < arrivals->n; past->position++) {
		const struct arrival *arrival = &arrivals->v[past->position];
		bool is_adopted = arrival->from && past->trial.text.p;

		if (arrival->from && !is_adopted &&
		    has_policy(&is_adopted, past, arrival->from) < 0)
			return -1;
		if (is_adopted) {
			past->start = arrival->from;
			break;
		}
		past->left_out += arrival->brought.n;
	}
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
	past->branch = past->home.name = home.name ? home.name : "main";
	if (home.name && project_protects(project, own) && project_protects(project, home.name) &&
	    !str_eq(own, home.name)) {
		past->branch = own;
		past->home = home;
	}
	return 0;
}

/* `home` is the default branch's commit, if this is another branch. */
static int examine(struct push *out, struct ctx *ctx, struct past *past, size_t first, size_t last,
		   const char *home)
{
	const struct arrivals *arrivals = &past->timeline.arrivals;
	struct destination *destination = NEW(ctx, struct destination);
	struct update *update = NEW(ctx, struct update);

	*update = (struct update){ .ref = ctx_format(ctx, "refs/heads/%s", past->branch),
				   .tip = arrivals->v[last].commit->oid,
				   .old = arrivals->v[first].from };
	for (size_t i = first; !home && i <= last; i++)
		VEC_EACH (commit, &arrivals->v[i].brought)
			VEC_PUSH(ctx, &update->commits, *commit);
	*destination = (struct destination){ .remote = "origin",
					     .branch = past->home.name,
					     .commit = home ? home : update->old,
					     .policy = home ? home : past->policy,
					     .past = &past->known };
	return push_examine(out, ctx, past->repo, destination, &(struct updates){ update, 1, 0 },
			    0);
}

/*
 * A push to another branch was judged by the default branch as it was then: at some time between
 * its last commit and today. Only the settings and the push's own items make a difference.
 */
static int examine_in_its_time(struct push *out, struct ctx *ctx, struct past *past, size_t first,
			       size_t last)
{
	const struct commit *tip = past->timeline.arrivals.v[last].commit;
	struct history_query query = { STRINGS(past->home.oid), STRINGS(tip->oid),
				       .without_changes = true };
	struct commits later;
	struct push then;

	if (examine(out, ctx, past, first, last, past->home.oid) < 0)
		return -1;
	if (!past->home.oid || !push_refusal(out))
		return 0;
	strings_add(ctx, &query.paths, SETTINGS_DIR);
	VEC_EACH (pushed, &out->items)
		strings_add(ctx, &query.paths, project_item_dir(ctx, out->tip, (*pushed)->id));
	if (history_read(&later, ctx, past->repo, &query) < 0)
		return -1;
	for (size_t i = later.n; i-- > 0 && push_refusal(out);)
		if (later.v[i].committed_at >= tip->committed_at && later.v[i].parents.n &&
		    examine(&then, ctx, past, first, last, later.v[i].parents.v[0]) == 0 &&
		    !push_refusal(&then))
			*out = then;
	return 0;
}

static bool positions_have(const struct positions *positions, size_t position)
{
	VEC_EACH (each, positions)
		if (*each == position)
			return true;
	return false;
}

/* History gets the benefit of the doubt: a push ended wherever the push gate would have taken it.
 */
static int find_push(struct push *out, size_t *last, struct ctx *ctx, struct past *past,
		     size_t first)
{
	size_t fallback;
	struct positions ends = timeline_ends(&fallback, ctx, &past->timeline, first), amends;
	struct push at_fallback = { 0 };

	if (!positions_have(&ends, fallback))
		VEC_PUSH(ctx, &ends, fallback);
	for (size_t i = 0; i < ends.n; i++) {
		*last = ends.v[i];
		if (examine_in_its_time(out, ctx, past, first, *last) < 0)
			return -1;
		if (!push_refusal(out))
			return 0;
		if (*last != fallback)
			continue;
		at_fallback = *out;
		amends = timeline_amends(ctx, &past->timeline, fallback, push_refusal(out)->path);
		VEC_EACH (end, &amends)
			if (!positions_have(&ends, *end))
				VEC_PUSH(ctx, &ends, *end);
	}
	*last = fallback;
	*out = at_fallback;
	return 0;
}

static bool leaves_policy_unreadable(const struct push *push)
{
	struct project next;

	return findings_have(&push->general.findings, RULE_POLICY_INVALID) &&
	       project_open_rev(&next, push->ctx, push->repo, push->update->tip) < 0;
}

static void note_losses(struct past *past, const struct commits *commits)
{
	VEC_EACH (commit, commits)
		VEC_EACH (change, &commit->changes)
			if (!change->after.mode)
				map_add(past->ctx, &past->known.lost, path_base(change->path));
}

static void move_past(struct past *past, size_t last)
{
	for (; past->position <= last; past->position++) {
		const struct commits *brought = &past->timeline.arrivals.v[past->position].brought;

		past->done += brought->n;
		note_losses(past, brought);
	}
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

/* By the newest policy that can be read. */
static int open_project(struct project *out, struct past *past, const struct commits *commits)
{
	for (size_t i = commits->n; i-- > 0;)
		if (project_open_trial(out, past->ctx, past->repo, commits->v[i].oid,
				       past->trial) == 0)
			return 0;
	return project_open_trial(out, past->ctx, past->repo, past->start ? past->start : past->end,
				  past->trial);
}

int past_open(struct past *past)
{
	struct ctx *ctx = past->ctx;
	const struct range range = range_split(ctx, past->range);
	struct commits commits, losses;
	struct project project;

	past->known = (struct past_push){ past->trial, signature_memo_open(ctx),
					  .living = NEW(ctx, struct living_memo) };
	past->known.living->ctx = ctx;
	if (read_range(&commits, past, range) < 0 || open_project(&project, past, &commits) < 0 ||
	    find_branch(past, &project, range.end) < 0 ||
	    timeline_read(&past->timeline, ctx, &project, &commits,
			  (struct line_clues){ past->start, past->branch,
					       .home = past->home.name }) < 0 ||
	    pass_until_adoption(past) < 0 || has_policy(&past->has_policy, past, past->end) < 0 ||
	    history_read(&losses, ctx, past->repo,
			 &(struct history_query){ STRINGS(past->start),
						  .paths = roots_spec_dirs(ctx, &project.roots),
						  .only = "D" }) < 0)
		return -1;
	note_losses(past, &losses);
	past->has_policy |= past->trial.text.p != NULL;
	past->policy = past->start;
	past->total = commits.n - past->left_out;
	past->known.baseline = &project.policy->baseline;
	return 0;
}
