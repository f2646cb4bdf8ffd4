/* The steps with git itself, by which work gets to other people and onto a protected branch. */
#include "common/base/path.h"
#include "common/os/file.h"
#include "graph/change/sharing.h"
#include "graph/change/uncommitted.h"
#include "graph/judge/rounds.h"
#include "graph/standing/push-report.h"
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

static struct next_step commit_step(const struct standing *standing)
{
	const struct change *change = standing->change;

	if (change->is_merging)
		return STEP(COMMIT_MERGE, NULL);
	if (!change->item)
		return STEP(COMMIT_OWN, NULL);
	return STEP(COMMIT, commit_subject_for(change, standing->node));
}

/* Where even that branch would refuse the work, the steps are those that the push gate asks for. */
static int add_push(struct next_steps *next, bool *is_refused, const struct change *change,
		    const struct sharing *sharing)
{
	const char *remote = change->upstream->default_branch.remote;
	const char *refspec = ctx_format(change->ctx, "HEAD:refs/heads/%s", sharing->branch);
	const struct finding *refusal;
	struct ctx *ctx = change->ctx;
	struct push *push;

	if (standing_forecast(&push, change,
			      (struct update){ sharing->branch, .old = sharing->theirs }) < 0)
		return -1;
	refusal = push_refusal(push);
	*is_refused = refusal;
	if (refusal && change->item && finding_is(refusal, RULE_CODE_UNAPPROVED)) {
		*is_refused = false;
		if (!sharing->has_specs)
			next_add(ctx, next,
				 STEP(PUSH_SPECS_ALONE, change->item->id,
				      item_gate_before_code(change->item, false)));
	} else if (refusal) {
		push_next_of_all(next, push);
	} else if (sharing->rewritten && sharing->has_news) {
		next_add(
			ctx, next,
			STEP(PICK_AND_PUSH, remote, refspec,
			     ctx_format(ctx, "%.12s..%.12s", sharing->rewritten, sharing->theirs)));
	} else if (sharing->rewritten) {
		next_add(ctx, next, STEP(PUSH_REWRITTEN, remote, refspec));
	} else {
		next_add(ctx, next,
			 str_eq(sharing->branch, change->branch) ? STEP(PUSH, remote)
								 : STEP(PUSH_TO, remote, refspec));
	}
	return 0;
}

static int add_tidying(struct next_steps *next, const struct change *change)
{
	struct uncommitted code;

	if (uncommitted_list(&code, change->item) < 0)
		return -1;
	if (code.unstaged.n || code.untracked.n)
		next_add(
			change->ctx, next,
			STEP(TIDY, strings_sample(change->ctx, code.unstaged.n ? &code.unstaged
									       : &code.untracked)));
	return 0;
}

/* Steps that stage something are followed by its commit. */
static void add_own_steps(struct next_steps *next, const struct change *change,
			  const struct next_steps *own)
{
	enum action_kind last = KIND_PLAIN;

	VEC_EACH (step, own) {
		VEC_PUSH(change->ctx, next, *step);
		if (action_table[step->action].kind != KIND_INSTEAD)
			last = action_table[step->action].kind;
	}
	if (last != KIND_STAGES && last != KIND_RUNS)
		return;
	VEC_PUSH(change->ctx, next,
		 change->item
			 ? STEP(COMMIT, ctx_format(change->ctx, "docs(%s): %s", change->item->id,
						   last == KIND_RUNS ? "verify" : "put right"))
			 : STEP(COMMIT_OWN, NULL));
}

/* The approver works on the branch at the remote, so all of the work has to get there first. */
static int add_handover(struct next_steps *next, struct standing *standing,
			const struct sharing *sharing)
{
	const struct change *change = standing->change;
	struct next_steps own = standing->next, pushing = { 0 };
	bool is_refused = false;

	if (sharing->is_unpushed && add_push(&pushing, &is_refused, change, sharing) < 0)
		return -1;
	add_own_steps(next, change, &pushing);
	if (is_refused && pushing.n)
		return 0;
	if (sharing->branch && !is_refused)
		own.v[0].reach = " --remote";
	add_own_steps(next, change, &own);
	return 0;
}

/* A rebase or a conflict comes before all else. */
static bool finish_git_first(struct standing *standing)
{
	const struct change *change = standing->change;

	if (change->obstacle.n && change->obstacle.v[0].action == ACTION_RESOLVE)
		standing->next = change->obstacle;
	if (change->obstacle.n)
		return true;
	if (!file_exists(path_join(change->ctx, change->repo->git_dir, "rebase-merge")))
		return false;
	standing->next.n = 0;
	next_add(change->ctx, &standing->next, STEP(GO_ON, NULL));
	return true;
}

int journey_add_git_steps(struct standing *standing)
{
	struct change *change = standing->change;
	const struct next_step *first = standing->next.n ? standing->next.v : NULL;
	const enum action_kind kind = first ? action_table[first->action].kind : KIND_MERGES;
	const bool is_decision = first && standing->turn == ACTOR_APPROVER &&
				 first->action != ACTION_SIGN_SETTINGS,
		   hands_over = is_decision && !standing->is_me,
		   runs = kind == KIND_RUNS || (first && (first->action == ACTION_RUN_TESTS ||
							  first->action == ACTION_HAND_OVER));
	const char *id = change->item ? change->item->id : NULL;
	struct next_steps next = { 0 };
	struct sharing sharing;
	bool pulls;

	if (change_try_read(change) < 0)
		return -1;
	if (finish_git_first(standing))
		return 0;
	if (sharing_find(&sharing, change, is_decision && first->args[0] ? first->args[0] : id) <
		    0 ||
	    (runs && change->item && add_tidying(&next, change) < 0))
		return -1;
	pulls = sharing.has_news && !sharing.rewritten && !standing->has_landed &&
		!change->is_merging;
	if (change->is_staged &&
	    (pulls || hands_over || kind == KIND_MERGES ||
	     (kind == KIND_RUNS && (change->is_merging || change_has_staged_code(change)))))
		VEC_PUSH(change->ctx, &next, commit_step(standing));
	if (pulls)
		VEC_PUSH(change->ctx, &next,
			 STEP(PULL, path_join(change->ctx, change->upstream->default_branch.remote,
					      sharing.branch)));
	else if (!hands_over)
		add_own_steps(&next, change, &standing->next);
	else if (add_handover(&next, standing, &sharing) < 0)
		return -1;
	standing->next = next;
	return 0;
}
