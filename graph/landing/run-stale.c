/* A run is fresh if the item's code would land with that run in the place of its approval. */
#include "graph/judge/rounds.h"
#include "graph/judge/runs.h"
#include "graph/landing/landing.h"

/* The item's last approval, or with none of format 2 all of its commits, stand for its code. */
static bool stands_for_code(const struct grant *grant, const struct grant *last_own)
{
	return last_own && grant->owner == last_own->owner &&
	       (grant == last_own || grant->kind != GRANT_APPROVAL);
}

/* *out is the first path that would not land if the run were the item's approval; or NULL. */
static int find_unseen_path(const char **out, struct landing *landing, const struct replay *whole,
			    const struct placed_grants *grants, struct pushed_item *item,
			    const struct record *run)
{
	struct push *push = landing->push;
	struct ctx *ctx = push->ctx;
	const struct pushed_commit *carrier = push_carrier(push, run);
	const struct grant ran = { .kind = GRANT_TESTED,
				   .change =
					   change_to_land(ctx, push->tip, run, item->landed_round),
				   .base = run->code.base,
				   .carrier = carrier ? carrier->commit->tree : NULL };
	const struct grant *last_own = NULL;
	struct mismatches mismatches;
	struct replay replay = *whole;
	struct map paths = { 0 };

	*out = NULL;
	VEC_EACH (placed, grants)
		if (placed->grant.owner == item)
			last_own = &placed->grant;
	if (!last_own ||
	    (last_own->kind == GRANT_APPROVAL && changes_equal(&last_own->change, &ran.change)))
		return 0;
	replay.grants = (struct grants){ 0 };
	replay.only = replay.held = &paths;
	changes_index(&paths, ctx, &ran.change);
	VEC_EACH (placed, grants) {
		if (stands_for_code(&placed->grant, last_own))
			changes_index(&paths, ctx, &placed->grant.change);
		else
			VEC_PUSH(ctx, &replay.grants, placed->grant);
		if (&placed->grant == last_own)
			VEC_PUSH(ctx, &replay.grants, ran);
	}
	if (replay_check(&mismatches, ctx, &replay) < 0)
		return -1;
	*out = mismatches.n ? mismatches.v[0].path : NULL;
	return 0;
}

/* As find_unseen_path(), for a run of either format. */
static int find_stale_path(const char **out, struct landing *landing, const struct replay *replay,
			   const struct placed_grants *grants, struct pushed_item *item,
			   const struct record *run)
{
	bool all;

	if (run->code.known)
		return find_unseen_path(out, landing, replay, grants, item, run);
	if (format_1_lists_commits(&all, landing, item, run) < 0)
		return -1;
	*out = all ? NULL : item->commits.v[item->commits.n - 1]->code.v[0].path;
	return 0;
}

/* A verdict accepts the command that an approved item ran. What lands must pass the one of today.
 */
static void check_commands(struct push *push, const struct placed_grants *grants,
			   struct pushed_item *item)
{
	const struct reviews rounds = item_rounds(pushed_item_judged(item));
	/* A force is spent with the round of work that it was for. */
	const struct strings commands =
		item_unpassed_commands(pushed_item_judged(item), rounds.n > 1 ? rounds.v[1] : NULL);
	const struct sink sink = push_sink(push, &item->notes);
	bool has_code = false;
	struct project own;

	VEC_EACH (placed, grants)
		has_code |= placed->grant.owner == item && placed->grant.change.n;
	if (!has_code || !commands.n)
		return;
	report_finding(&sink, RULE_TESTS_NOT_RUN, POLICY_PATH,
		       policy_line(push->tip->policy, "testCommand"), commands.v[0],
		       "code for '%s' must pass '%s', and no such run is recorded", item->id,
		       commands.v[0]);
	push_advise_folder(push, item);
	if (project_open_rev(&own, push->ctx, push->repo, push->update->tip) == 0 &&
	    !str_eq(own.policy->test_command, push->tip->policy->test_command))
		push_advise(push, &item->notes, STEP(SHARE_TEST_COMMAND, push->name));
	push_advise(push, &item->notes, STEP(VERIFY_AGAIN, item->id));
}

static int find_owed(struct owed_proofs *out, struct push *push, const struct placed_grants *grants,
		     struct pushed_item *item)
{
	const struct record *decision = item_last_decision(item->item);
	struct file_changes code = { 0 };
	struct bearing bearing = { item->item, .change = &code, .memo = push->living };
	struct project *before;
	const char *base;

	*out = (struct owed_proofs){ 0 };
	VEC_EACH (placed, grants)
		for (size_t i = 0; placed->grant.owner == item && i < placed->grant.change.n; i++)
			VEC_PUSH(push->ctx, &code, placed->grant.change.v[i]);
	if (!code.n || !item_owes_proofs(item->item))
		return 0;
	if (bearing_base(&base, item->item, push->start) < 0 ||
	    push_project_at(&before, push, base) < 0)
		return -1;
	bearing.before = before;
	bearing.removes = decision ? decision->review.removes : bearing.removes;
	if (bearing_find(&bearing) < 0)
		return -1;
	*out = bearing_owed(&bearing);
	return 0;
}

static void check_owed(struct push *push, struct pushed_item *item, const struct owed_proofs *owed)
{
	const struct sink sink = push_sink(push, &item->notes);

	VEC_EACH (each, &owed->broken) {
		const struct stated *stated = (*each)->stated;

		report_finding(&sink, RULE_REQUIREMENT_BROKEN, stated->path, stated->line,
			       stated->id, "%s does not hold with the code of '%s': %s", stated->id,
			       item->id, (*each)->text);
	}
	if (owed->unrun.n)
		report_finding(&sink, RULE_RUN_STALE, item->item->dir, 1, owed->unrun.v[0],
			       "the code of '%s' touches %s, whose proof has not been run on it",
			       item->id, strings_sample(push->ctx, &owed->unrun));
	if (owed->broken.n || owed->unrun.n) {
		push_advise_folder(push, item);
		push_advise(push, &item->notes,
			    owed->broken.n
				    ? STEP(MEND_SHIPPED, item->id, owed->broken.v[0]->stated->id)
				    : STEP(VERIFY_AGAIN, item->id));
	}
}

int landing_check_run(struct landing *landing, const struct replay *replay,
		      const struct placed_grants *grants, struct pushed_item *item)
{
	struct push *push = landing->push;
	const struct sink sink = push_sink(push, &item->notes);
	const char *path = NULL, *first = NULL;
	const struct pushed_commit *commit;
	struct strings stale = { 0 };
	struct owed_proofs owed;
	struct records runs;

	if (!item->item || item->is_held || item->has_landed)
		return 0;
	check_commands(push, grants, item);
	if (find_owed(&owed, push, grants, item) < 0)
		return -1;
	check_owed(push, item, &owed);
	if (sink.severities[RULE_RUN_STALE] == SEVERITY_OFF)
		return 0;
	if (item_answering_runs(&runs, pushed_item_judged(item)) < 0)
		return -1;
	VEC_EACH (run, &owed.runs)
		VEC_PUSH(push->ctx, &runs, *run);
	for (size_t i = runs.n; i-- > 0;) {
		const struct record *run = &runs.v[i];
		const bool is_known =
			i + 1 < runs.n && recorded_code_is_shared(&run->code, &run[1].code);

		if (!is_known && find_stale_path(&path, landing, replay, grants, item, run) < 0)
			return -1;
		if (path)
			strings_add(push->ctx, &stale, run_name(run));
		first = first ? first : path;
	}
	if (!first)
		return 0;
	commit = push_last_change(push, first);
	report_finding(&sink, RULE_RUN_STALE, first, 1,
		       commit ? commit->commit->oid : push->update->tip,
		       "this is not the code that the last run of %s saw; %s changed it last",
		       strings_sample(push->ctx, &stale), push_blame(push, first));
	push_advise_folder(push, item);
	push_advise(push, &item->notes, STEP(VERIFY_AGAIN, item->id));
	return 0;
}
