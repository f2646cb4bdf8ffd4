/* Whose code each commit is, and whether that item is far enough along for it. */
#include "common/spec/message.h"
#include "common/text/escape.h"
#include "graph/judge/advice.h"
#include "graph/push/internal.h"

static void own(struct gate *gate, struct concern *concern, struct patch *patch)
{
	if (concern->patches.n && concern->patches.v[concern->patches.n - 1] == patch)
		return;
	VEC_PUSH(gate->ctx, &concern->patches, patch);
	patch->owners++;
}

static void advise_rewording(struct gate *gate, const struct commit *commit, const char *why)
{
	if (str_eq(commit->oid, gate->commit))
		gate_advise(gate, &gate->general, "git commit --amend  # %s", why);
	else
		gate_advise(gate, &gate->general, "git rebase -i %s  # reword %.7s: %s",
			    commit->parents.n ? ctx_format(gate->ctx, "%.7s~", commit->oid)
					      : "--root",
			    commit->oid, why);
}

static int follow_names(struct gate *gate, const struct commit *commit, struct patch *patch,
			const struct strings *names, bool must_exist)
{
	const struct sink sink = gate_sink(gate, &gate->general);

	VEC_EACH (name, names) {
		struct concern *concern = gate_concern(gate, *name);

		if (gate_locate(gate, concern) < 0)
			return -1;
		if (concern->home && patch)
			own(gate, concern, patch);
		if (concern->home || !must_exist)
			continue;
		report_finding(&sink, RULE_ITEM_UNKNOWN,
			       commit->changes.n ? commit->changes.v[0].path : gate->tip->spec_dir,
			       1, *name,
			       "commit %s has '" ITEM_TRAILER
			       ": %s', and there is no such work item",
			       commit_name(gate->ctx, commit), *name);
		advise_rewording(gate, commit, "correct the trailer");
	}
	return 0;
}

static struct concern *sole_item(const struct gate *gate)
{
	struct concern *sole = NULL;

	VEC_EACH (concern, &gate->concerns) {
		if ((*concern)->adds_records && sole)
			return NULL;
		sole = (*concern)->adds_records ? *concern : sole;
	}
	return sole;
}

/* What a merge adds of its own is part of the work that it merges. */
static void share_merge(struct gate *gate, struct patch *patch)
{
	VEC_EACH (concern, &gate->concerns)
		if ((*concern)->patches.n)
			own(gate, *concern, patch);
}

static int attribute(struct gate *gate, const struct commit *commit, struct concern *sole)
{
	const struct mentions mentions = message_mentions(gate->ctx, commit->message);
	const struct sink sink = gate_sink(gate, &gate->general);
	struct patch *patch = patch_of(gate->ctx, gate->tip, commit);

	if (follow_names(gate, commit, patch, &mentions.trailers, true) < 0 ||
	    follow_names(gate, commit, patch, &mentions.scopes, false) < 0)
		return -1;
	if (patch && !patch->owners && !mentions.opts_out && commit->parents.n > 1)
		share_merge(gate, patch);
	if (!patch || patch->owners || mentions.trailers.n)
		return 0;
	/* A first push brings the history from before there were work items. */
	if (!gate->destination->commit && !gate->before.n) {
		if (!gate->first_spec || commit < gate->first_spec)
			return 0;
		sole = sole && commit >= sole->first ? sole : NULL;
	}
	if (gate->tip->policy->require_item) {
		report_finding(
			&sink, RULE_ITEM_REQUIRED, patch->changes.v[0].path, 1, commit->oid,
			"commit %s changes code and names no work item, which the policy requires",
			commit_name(gate->ctx, commit));
		advise_rewording(gate, commit, "add the trailer '" ITEM_TRAILER ": <id>'");
	} else if (sole && !mentions.opts_out) {
		own(gate, sole, patch);
		sole->presumed = sole->presumed ? sole->presumed : commit;
	}
	return 0;
}

/* Says why a node is not met, and what to type about it. */
static void explain(struct gate *gate, struct concern *concern)
{
	struct item *item = concern->item;
	const struct strings advice = advice_for(item, item->position);

	VEC_EACH (finding, &item->report.verdicts.v[item->position].findings)
		if (finding->severity != SEVERITY_WARNING && !finding->claim)
			findings_add(gate->ctx, &concern->findings, finding);
	VEC_EACH (line, &advice)
		gate_advise(gate, concern, "%s", *line);
}

static const char *first_undecided_gate(const struct item *item)
{
	const int32_t final = graph_final_gate(item->graph);
	const int32_t work = final == NO_NODE ? (int32_t)item->graph->nodes.n
					      : item->graph->nodes.v[final].changes;

	for (int32_t index = 0; index < work; index++)
		if (item->graph->nodes.v[index].gate && !item->decided[index].approved_once &&
		    !verdict_is_met(&item->report.verdicts.v[index]))
			return item->graph->nodes.v[index].id;
	return NULL;
}

/* If the branch has the record already, the code that it lists may have come with it. */
static int find_landed(struct patches *out, struct gate *gate, const struct concern *concern,
		       const struct record *record)
{
	struct strings options = { 0 };
	struct ctx *ctx = gate->ctx;
	struct commits commits;
	bool had;

	*out = (struct patches){ 0 };
	if (claims_had_file(&had, ctx, &gate->before, record->path, NULL) < 0)
		return -1;
	strings_add_all(ctx, &options, "--no-merges", "--fixed-strings",
			ctx_format(ctx, "--grep=%s", concern->id), NULL);
	if (!had || history_read(&commits, ctx, gate->repo, &gate->bases, &options) < 0)
		return had ? -1 : 0;
	VEC_EACH (commit, &commits) {
		const struct mentions mentions = message_mentions(ctx, commit->message);
		struct patch *patch = patch_of(ctx, gate->tip, commit);

		if (patch && (strings_have(&mentions.trailers, concern->id) ||
			      strings_have(&mentions.scopes, concern->id)))
			VEC_PUSH(ctx, out, patch);
	}
	return 0;
}

static int find_unseen(const struct patch **out, struct gate *gate, const struct concern *concern,
		       const struct record *record)
{
	struct shipment shipment = { .patches = concern->patches };

	if (find_landed(&shipment.landed, gate, concern, record) < 0 ||
	    (gate->bases.n == 1 && code_id_between(&shipment.whole, gate->ctx, gate->tip,
						   gate->bases.v[0], gate->commit) < 0))
		return -1;
	return code_find_unseen(out, gate->ctx, gate->repo, record, &shipment);
}

static bool is_final_approval(const struct item *item, const struct record *record)
{
	return record->kind == RECORD_REVIEW && !record->problem &&
	       str_eq(record->node, item->graph->nodes.v[graph_final_gate(item->graph)].id) &&
	       str_eq(record->outcome, OUTCOME_APPROVED);
}

/* Holds the code of `concern` to the standing final approvals of `approved`. One is enough. */
static int find_unapproved(const struct patch **out, struct gate *gate,
			   const struct concern *concern, const struct item *approved)
{
	VEC_EACH (record, &approved->records)
		if (*out && is_final_approval(approved, record) &&
		    str_eq(record->standing, STANDS) && find_unseen(out, gate, concern, record) < 0)
			return -1;
	return 0;
}

static const struct commit *commit_adding(const struct gate *gate, const char *path)
{
	VEC_EACH (commit, &gate->commits)
		VEC_EACH (change, &commit->changes)
			if (str_eq(change->path, path))
				return commit;
	return NULL;
}

/*
 * An approval leaves out what had landed by then. A fork or a mirror gets several such rounds in
 * one push, so there each approval answers for the code that was committed before it.
 */
static int find_unapproved_by_round(const struct patch **out, struct gate *gate,
				    const struct concern *concern)
{
	struct concern rest = *concern;
	bool stands = false;

	VEC_EACH (record, &concern->item->records) {
		const struct commit *end = is_final_approval(concern->item, record)
						   ? commit_adding(gate, record->path)
						   : NULL;
		struct concern round = rest;
		const struct patch *unseen;

		if (!end)
			continue;
		while (round.patches.n && round.patches.v[round.patches.n - 1]->commit > end)
			round.patches.n--;
		if (find_unseen(&unseen, gate, &round, record) < 0)
			return -1;
		if (unseen)
			continue;
		stands = str_eq(record->standing, STANDS);
		rest.patches.v += round.patches.n;
		rest.patches.n -= round.patches.n;
	}
	if (stands)
		*out = rest.patches.n ? rest.patches.v[0] : NULL;
	return 0;
}

/* The commands that move an item on need its folder. */
static void advise_restoring(struct gate *gate, struct concern *concern)
{
	if (concern->home->archived)
		gate_advise(
			gate, concern, "git mv %s %s  # at the top of the work tree",
			shell_word(gate->ctx, concern->home->archived),
			shell_word(gate->ctx, project_item_dir(gate->ctx, gate->tip, concern->id)));
	else if (concern->home != gate->tip)
		gate_advise(gate, concern, "git checkout %.12s -- %s", concern->home_commit,
			    claims_pathspec(gate->ctx, gate->tip, concern->item->dir));
}

static int check_approval(struct gate *gate, struct concern *concern)
{
	const struct item *item = concern->item;
	const int32_t final = graph_final_gate(item->graph);
	const struct patch *unseen = concern->patches.v[0];
	const struct sink sink = gate_sink(gate, concern);

	if (final == NO_NODE || item->report.verdicts.v[final].status == STATUS_SKIP ||
	    item->report.verdicts.v[final].forced)
		return 0;
	if (find_unapproved(&unseen, gate, concern, item) < 0 ||
	    (unseen && find_unapproved_by_round(&unseen, gate, concern) < 0))
		return -1;
	/* Of two items squashed together, only the one approved last saw the whole. */
	VEC_EACH (other, &gate->concerns)
		if (unseen && *other != concern && concern->patches.n == 1 &&
		    (*other)->patches.n == 1 && (*other)->patches.v[0] == unseen &&
		    (gate_judge_item(gate, *other) < 0 ||
		     find_unapproved(&unseen, gate, concern, (*other)->item) < 0))
			return -1;
	if (!unseen)
		return 0;
	report_finding(&sink, RULE_CODE_MOVED, unseen->changes.v[0].path, 1, unseen->commit->oid,
		       "commit %s is not among the code that the final approval of '%s' saw",
		       commit_name(gate->ctx, unseen->commit), item->id);
	advise_restoring(gate, concern);
	gate_advise(
		gate, concern,
		"git loop-review %s --approve  # by an approver, with that code checked out; then commit",
		item->id);
	return 0;
}

static int check_run(struct gate *gate, struct concern *concern)
{
	const struct sink sink = gate_sink(gate, concern);
	const struct record *last = records_last_run(&concern->item->records);
	const struct patch *unseen = NULL;

	if (!last)
		return 0;
	/* Where the plan is run, a tick that no run bears out is news. */
	VEC_EACH (verdict, &concern->item->report.verdicts)
		VEC_EACH (finding, &verdict->findings)
			if (finding_is(finding, RULE_TICK_WITHOUT_RUN) &&
			    finding->severity == SEVERITY_WARNING)
				findings_add(gate->ctx, &concern->findings, finding);
	if (find_unseen(&unseen, gate, concern, last) < 0)
		return -1;
	if (!unseen)
		return 0;
	report_finding(&sink, RULE_RUN_STALE, unseen->changes.v[0].path, 1, unseen->commit->oid,
		       "commit %s is not among the code that the last run of '%s' saw",
		       commit_name(gate->ctx, unseen->commit), concern->id);
	gate_advise(gate, concern, "git loop-verify %s  # then commit", concern->id);
	return 0;
}

static int check_item(struct gate *gate, struct concern *concern)
{
	const struct patch *first = concern->patches.v[0];
	const char *commit = commit_name(gate->ctx, first->commit), *undecided;
	const struct sink sink = gate_sink(gate, concern);

	if (gate_judge_item(gate, concern) < 0)
		return -1;
	undecided = first_undecided_gate(concern->item);
	if (undecided)
		report_finding(&sink, RULE_CODE_UNAPPROVED, first->changes.v[0].path, 1, undecided,
			       "commit %s is code for '%s', and nobody has decided its %s yet",
			       commit, concern->id, undecided);
	else if (!gate->protected)
		return 0;
	else if (!concern->item->report.complete)
		report_finding(
			&sink, RULE_ITEM_INCOMPLETE, first->changes.v[0].path, 1,
			concern->item->report.position,
			"commit %s is code for '%s', which must be complete before it reaches '%s'",
			commit, concern->id, gate->name);
	else
		return check_run(gate, concern) < 0 ? -1 : check_approval(gate, concern);
	advise_restoring(gate, concern);
	explain(gate, concern);
	if (concern->presumed == first->commit)
		gate_advise(gate, concern,
			    "or, if %.7s is other work, say so with the trailer '" ITEM_TRAILER
			    ": none'; it names no item, and came with the records of this one",
			    first->commit->oid);
	return 0;
}

int gate_check_code(struct gate *gate)
{
	struct concern *sole = sole_item(gate);

	if (sole && gate_locate(gate, sole) < 0)
		return -1;
	VEC_EACH (commit, &gate->commits)
		if (attribute(gate, commit, sole && sole->home ? sole : NULL) < 0)
			return -1;
	VEC_EACH (concern, &gate->concerns)
		if ((*concern)->patches.n && check_item(gate, *concern) < 0)
			return -1;
	return 0;
}
