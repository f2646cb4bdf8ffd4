#include "graph/standing/shipped.h"

#include "common/git/history.h"
#include "common/spec/message.h"
#include "graph/change/approvals.h"
#include "graph/judge/decisions.h"
#include "graph/judge/rounds.h"
#include "graph/standing/stale.h"

#define MOST_VERSIONS 100
#define MOST_PATHS 100

/* An item whose final gate was skipped or forced has shipped if it was ever complete here. */
static int was_complete(bool *out, const struct item *item, const struct branches *branches)
{
	const struct branch_item *found = map_get(&branches->by_id, item->id);
	struct ctx *ctx = item->ctx;

	for (size_t i = 0, tried = 0; !*out && i < found->commits.n && tried < MOST_VERSIONS; i++) {
		struct project *project;
		struct item then;

		if (map_get(&branches->unmerged, found->commits.v[i]))
			continue;
		tried++;
		if (project_at(&project, ctx, item->project, found->commits.v[i]) < 0 ||
		    item_open(&then, ctx, project, item->id) < 0)
			return -1;
		then.position_only = true;
		if (item_judge(&then) < 0)
			return -1;
		*out = then.report.complete && then.files.entries.n;
	}
	return 0;
}

/* Later work may also move or replace all of its files, and then it has shipped all the same. */
static int was_reverted_or_never_landed(bool *out, const struct item *item,
					const struct recorded_code *code, const char *tip)
{
	struct strings paths = changes_paths(item->ctx, &code->change);
	struct ctx *ctx = item->ctx;
	const char *base = NULL;
	struct commits commits;

	if (code->base && repo_resolve(&base, ctx, item_repo(item), code->base, "commit") < 0)
		return -1;
	paths.n = paths.n < MOST_PATHS ? paths.n : MOST_PATHS;
	if (history_read(&commits, ctx, item_repo(item),
			 &(struct history_query){ STRINGS(tip), STRINGS(base), .paths = paths }) <
	    0)
		return -1;
	*out = !commits.n;
	VEC_EACH (commit, &commits)
		*out |= span_find(commit->message, REVERT_WORDS) != NULL;
	return 0;
}

/* Every round must be gone: undoing a follow-up leaves the item shipped. */
static int is_reverted(bool *out, const struct item *item, const char *tip)
{
	const struct reviews rounds = item_rounds(item);

	*out = true;
	for (size_t i = 0; *out && i < rounds.n; i++) {
		struct presence undone;

		if (round_find_undone(&undone, item->ctx,
				      (const struct project *[]){ item->project, item->project },
				      rounds.v[i], NULL, NULL) < 0)
			return -1;
		*out = undone.after;
		if (*out && was_reverted_or_never_landed(out, item, &rounds.v[i]->code, tip) < 0)
			return -1;
	}
	return 0;
}

int shipping_find(enum shipping *out, struct ctx *ctx, struct repo *repo,
		  const struct branches *branches, const char *id)
{
	const char *archived;
	struct item item;
	bool is_so = false;
	int32_t final;

	*out = NOT_THERE;
	if (!branches->default_project)
		return 0;
	if (item_open(&item, ctx, project_through(ctx, repo, branches->default_project), id) < 0 ||
	    decisions_load(&item) < 0)
		return -1;
	if (!item.files.entries.n) {
		if (project_find_archived(&archived, ctx, item.project, id) < 0)
			return -1;
		*out = archived ? SHIPPED : NOT_THERE;
		return 0;
	}
	if (item_last_decision(&item)) {
		if (is_reverted(&is_so, &item, branches->base.oid) < 0)
			return -1;
		*out = is_so ? REVERTED : SHIPPED;
		return 0;
	}
	final = graph_final_gate(item.graph);
	if ((final == NO_NODE || item.decided[final].skip || item.decided[final].force) &&
	    was_complete(&is_so, &item, branches) < 0)
		return -1;
	if (is_so)
		*out = SHIPPED;
	else
		*out = item.records.n ? UNDER_WAY : UNDECIDED;
	return 0;
}

int change_has_landed(bool *out, struct change *change)
{
	const char *home = change->upstream->default_branch.oid;
	const struct record *decision = item_last_decision(change->item);
	struct map commits = { 0 };
	struct project *there;

	*out = false;
	if (!home || !decision || !change->item->report.complete)
		return 0;
	if (change_try_read(change) < 0 ||
	    project_at(&there, change->ctx, change->project, home) < 0 ||
	    project_has_record(out, change->ctx, there, decision) < 0)
		return -1;
	/* Work that starts from the branch's tip is meant to land, whatever that once had. */
	if (!*out && !str_eq(change->base, home) &&
	    history_list(&commits, NULL, change->ctx, change->repo,
			 &(struct history_query){ STRINGS(home), .paths = STRINGS(decision->path),
						  .words = "", .most = 1 }) < 0)
		return -1;
	*out |= commits.n > 0;
	return *out && change->code.change.n ? change_was_seen(out, change, decision) : 0;
}
