#include "graph/standing/stale.h"

#include "graph/judge/noted.h"
#include "graph/judge/runs.h"
#include "graph/landing/landing.h"

int change_was_seen(bool *out, const struct change *change, const struct record *record)
{
	struct mismatches mismatches;

	if (!record->code.known)
		return format_1_lists_change(out, change->ctx, change->repo, record,
					     &change->code.change);
	if (change_compare(&mismatches, change, record, 1) < 0)
		return -1;
	*out = !mismatches.n;
	return 0;
}

int proofs_weigh(struct owed_proofs *out, struct change *change)
{
	const int32_t verifier = graph_verifier(change->item->graph);
	const struct bearing *bearing;

	*out = (struct owed_proofs){ 0 };
	if (verifier != NO_NODE && change->item->position <= verifier &&
	    !records_last_run(&change->item->records))
		return 0;
	if (change_bearing(&bearing, change) < 0)
		return -1;
	*out = bearing_owed(bearing);
	return 0;
}

int broken_proof_find(const struct shipped **out, struct change *change)
{
	struct owed_proofs proofs;
	bool is_fresh = false;

	*out = NULL;
	if (proofs_weigh(&proofs, change) < 0 ||
	    (proofs.broken.n &&
	     change_was_seen(&is_fresh, change, bearing_run_of(change->item, proofs.broken.v[0])) <
		     0))
		return -1;
	if (is_fresh &&
	    change->upstream->rules.policy->severities[RULE_REQUIREMENT_BROKEN] == SEVERITY_ERROR)
		*out = proofs.broken.v[0];
	return 0;
}

int stale_runs_find(struct records *out, struct change *change)
{
	struct owed_proofs proofs;
	struct records runs;
	bool fresh = false;

	*out = (struct records){ 0 };
	if (item_answering_runs(&runs, change->item) < 0 ||
	    (runs.n && change_try_read(change) < 0) || proofs_weigh(&proofs, change) < 0)
		return -1;
	VEC_EACH (run, &proofs.runs)
		VEC_PUSH(change->ctx, &runs, *run);
	for (size_t i = runs.n; change->is_read && i-- > 0;) {
		const struct record *run = &runs.v[i];
		const bool is_known =
			i + 1 < runs.n && recorded_code_is_shared(&run->code, &run[1].code);

		if (!is_known && change_was_seen(&fresh, change, run) < 0)
			return -1;
		if (!fresh)
			VEC_PUSH(change->ctx, out, *run);
	}
	return 0;
}

int stale_runs_describe(const char **out, struct change *change)
{
	struct item *item = change->item;
	const struct strings unrun = item_predates_test_command(item)
					     ? item_unpassed_commands(item, NULL)
					     : (struct strings){ 0 };
	struct strings names = { 0 };
	struct owed_proofs proofs;
	struct records runs;

	*out = NULL;
	if ((unrun.n && change_try_read(change) < 0) || stale_runs_find(&runs, change) < 0 ||
	    proofs_weigh(&proofs, change) < 0)
		return -1;
	VEC_EACH (run, &runs)
		strings_add(item->ctx, &names, run_name(run));
	if (unrun.n && change->code.change.n)
		*out = ctx_format(
			item->ctx,
			"the test command '%s' is newer than the approval; run 'git loop-verify %s --stale' [tests-not-run]",
			unrun.v[0], item->id);
	else if (names.n)
		*out = ctx_format(
			item->ctx,
			"%s %s stale: the code has changed since %s last run; run 'git loop-verify %s --stale' [run-stale]",
			strings_sample(item->ctx, &names), names.n == 1 ? "is" : "are",
			names.n == 1 ? "its" : "their", item->id);
	else if (proofs.unrun.n)
		*out = ctx_format(
			item->ctx,
			"the code touches %s, whose proof has not been run on it; run 'git loop-verify %s --stale' [run-stale]",
			strings_sample(item->ctx, &proofs.unrun), item->id);
	return 0;
}

int fresh_approvals_find(struct reviews *out, struct change *change, int32_t gate)
{
	struct item *item = change->item;
	const bool is_final = gate == graph_final_gate(item->graph);
	struct reviews standing = item->decided[gate].approvals;

	*out = (struct reviews){ 0 };
	if (item->project->policy->severities[RULE_CHANGED_SINCE_REVIEW] == SEVERITY_ERROR &&
	    noted_files_unchanged(&standing, item, gate) < 0)
		return -1;
	if (standing.n && is_final && change_try_read(change) < 0)
		return -1;
	VEC_EACH (approval, &standing) {
		bool covers = true;

		if (is_final && change->code.change.n &&
		    change_was_seen(&covers, change, *approval) < 0)
			return -1;
		if (covers)
			VEC_PUSH(item->ctx, out, *approval);
	}
	return 0;
}
