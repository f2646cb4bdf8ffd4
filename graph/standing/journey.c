/* The steps with git itself, by which work gets to other people and onto a protected branch. */
#include "common/base/path.h"
#include "graph/change/change.h"
#include "graph/judge/rounds.h"
#include "graph/standing/standing.h"

void journey_land(struct standing *standing, struct branch_tip into, const char *why_catch_up)
{
	const struct change *change = standing->change;
	const struct default_branch *home = &change->upstream->default_branch;
	struct next_steps *next = &standing->next;
	struct ctx *ctx = change->ctx;
	const char *theirs =
		home->remote && into.name ? path_join(ctx, home->remote, into.name) : into.name;

	if (why_catch_up) {
		next_add(ctx, next, STEP(CATCH_UP, theirs, why_catch_up));
	} else if (standing->has_landed && (!change->is_staged || !standing->lands)) {
		if (!str_eq(change->branch, home->name))
			next_add(ctx, next,
				 home->remote ? STEP(LEAVE, home->name) : STEP(SWITCH, home->name));
	} else if (into.oid && home->remote) {
		if (!str_eq(change->base, into.oid))
			next_add(ctx, next,
				 STEP(CATCH_UP, theirs,
				      "it has moved on; a pull request needs no such merge"));
		next_add(ctx, next, STEP(LAND, home->remote, into.name));
	} else if (into.oid) {
		next_add(ctx, next,
			 STEP(LAND_HERE, change->branch ? change->branch : change->tip, into.name));
	}
}

static struct next_step commit_step(const struct change *change, bool has_code)
{
	if (change->is_merging)
		return STEP(COMMIT_MERGE, NULL);
	if (!change->item)
		return STEP(COMMIT_OWN, NULL);
	return STEP(COMMIT, ctx_format(change->ctx, "%s(%s): reach %s", has_code ? "feat" : "docs",
				       change->item->id, change->item->report.position));
}

static struct next_step push_step(const struct change *change)
{
	const struct project *rules = &change->upstream->rules;
	const char *gate =
		change->item && rules->policy->severities[RULE_CODE_UNAPPROVED] == SEVERITY_ERROR
			? item_gate_before_code(change->item, false)
			: NULL;

	VEC_EACH (commit, &change->commits)
		if (gate && project_code_of(change->ctx, rules, &commit->changes).n &&
		    commit_is_about(change->ctx, change->project, commit, change->item->id))
			return STEP(PUSH_SPECS_ALONE, change->item->dir, gate);
	return STEP(PUSH, change->upstream->default_branch.remote);
}

int journey_add_git_steps(struct standing *standing)
{
	struct change *change = standing->change;
	const struct next_steps own = standing->next;
	const enum action_kind kind = own.n ? action_table[own.v[0].action].kind : KIND_MERGES;
	const bool hands_over = standing->turn == ACTOR_APPROVER && !standing->is_me &&
				own.v[0].action != ACTION_SIGN_SETTINGS;
	const char *remote = change->upstream->default_branch.remote;
	struct next_steps next = { 0 };
	struct ctx *ctx = change->ctx;
	bool stages = false;
	enum sharing sharing;

	if (change_try_read(change) < 0 || change_find_sharing(&sharing, change) < 0)
		return -1;
	if (change->obstacle.n && change->obstacle.v[0].action == ACTION_RESOLVE)
		standing->next = change->obstacle;
	if (sharing == UNPULLED && !standing->has_landed && !change->is_merging) {
		standing->next.n = 0;
		if (change->is_staged)
			next_add(ctx, &standing->next,
				 commit_step(change, change_has_staged_code(change)));
		next_add(ctx, &standing->next, STEP(PULL, path_join(ctx, remote, change->branch)));
	}
	if (change->obstacle.n ||
	    (sharing == UNPULLED && !standing->has_landed && !change->is_merging))
		return 0;
	if (change->is_staged &&
	    (hands_over || kind == KIND_MERGES ||
	     (kind == KIND_RUNS && (change->is_merging || change_has_staged_code(change)))))
		VEC_PUSH(ctx, &next, commit_step(change, change_has_staged_code(change)));
	if (hands_over && sharing == DIVERGED)
		VEC_PUSH(ctx, &next, STEP(JOIN, path_join(ctx, remote, change->branch)));
	if (hands_over && sharing != SHARED)
		VEC_PUSH(ctx, &next, push_step(change));
	VEC_EACH (step, &own) {
		VEC_PUSH(ctx, &next, *step);
		if (action_table[step->action].kind != KIND_INSTEAD)
			stages = action_table[step->action].kind == KIND_STAGES ||
				 action_table[step->action].kind == KIND_RUNS;
	}
	if (stages)
		VEC_PUSH(ctx, &next,
			 change->item
				 ? STEP(COMMIT,
					ctx_format(ctx, "docs(%s): %s", change->item->id,
						   action_table[own.v[0].action].kind == KIND_RUNS
							   ? "verify"
							   : "put right"))
				 : STEP(COMMIT_OWN, NULL));
	standing->next = next;
	return 0;
}
