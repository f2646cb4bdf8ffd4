#include "graph/verify/all.h"

#include "graph/judge/claims.h"
#include "graph/verify/verification.h"

struct choosing {
	struct ctx *ctx;
	const struct project *project;
	struct upstream upstream;
	struct project *base;
	struct living living;
	struct map approved; /* by an item's key, whether its commands may run */
};

static int open_base(struct choosing *choosing)
{
	struct change change =
		change_without_item(choosing->ctx, choosing->project, &choosing->upstream);
	const char *base;

	if (upstream_read(&choosing->upstream, choosing->ctx, choosing->project) < 0 ||
	    change_try_read(&change) < 0)
		return -1;
	base = change.is_read ? change.base : change.head;
	if (project_at(&choosing->base, choosing->ctx, &choosing->upstream.rules,
		       base ? base : repo_empty_tree(change.repo)) < 0)
		return -1;
	return project_learn_ids(choosing->base, choosing->ctx, NULL);
}

/* An edit that nobody has approved leaves a shipped item as it was. */
static int add_own_item(struct choosing *choosing, const char *id)
{
	struct stating_item *own = NEW(choosing->ctx, struct stating_item);
	bool *is_approved = NEW(choosing->ctx, bool);
	const struct stating_item *landed;
	struct item *item;

	if (item_find(&item, choosing->ctx, choosing->project, id) < 0)
		return -1;
	if (!item) {
		living_replace(&choosing->living, project_item_key(choosing->base, id), NULL);
		return 0;
	}
	if (stating_item_read(own, choosing->ctx, item, AS_IF_IN_FORCE) < 0)
		return -1;
	*is_approved = plan_require_approval(item, &choosing->upstream.default_branch) == 0;
	landed = living_item(&choosing->living, own->key);
	if (landed && !*is_approved)
		return 0;
	own->is_in_force |= landed != NULL;
	living_replace(&choosing->living, own->key, own);
	map_put(choosing->ctx, &choosing->approved, own->key, is_approved);
	return 0;
}

static int add_own_items(struct choosing *choosing)
{
	struct project *here;
	struct strings new, old;
	const char *tree;

	if (repo_staged_tree(&tree, choosing->ctx, choosing->project->snapshot->repo) < 0 ||
	    project_at(&here, choosing->ctx, choosing->project, tree) < 0 ||
	    claims_changed_items(&new, choosing->ctx, here,
				 &(struct projects){ &choosing->base, 1, 0 }) < 0 ||
	    claims_changed_items(&old, choosing->ctx, choosing->base,
				 &(struct projects){ &here, 1, 0 }) < 0)
		return -1;
	VEC_EACH (id, &old)
		strings_add_once(choosing->ctx, &new, *id);
	VEC_EACH (id, &new)
		if (add_own_item(choosing, *id) < 0)
			return -1;
	return 0;
}

int all_proofs_choose(struct all_proofs *out, struct ctx *ctx, const struct project *project)
{
	struct choosing choosing = { ctx, .project = project };

	*out = (struct all_proofs){ 0 };
	if (open_base(&choosing) < 0 ||
	    living_read(&choosing.living, ctx, choosing.base, IF_IN_FORCE, NULL) < 0 ||
	    add_own_items(&choosing) < 0)
		return -1;
	living_link(&choosing.living, NULL);
	VEC_EACH (each, &choosing.living.all) {
		struct test_run run = proof_run_of(ctx, *each);
		bool is_approved;

		if ((*each)->superseder || !(*each)->owner->is_in_force)
			continue;
		out->without_command += !run.procedure.steps.n;
		if (!run.procedure.steps.n)
			continue;
		if (prover_is_approved(&is_approved, ctx, &choosing.approved, choosing.base,
				       (*each)->prover) < 0)
			return -1;
		if (!is_approved)
			proof_leave_unproved(&run, NOT_APPROVED);
		VEC_PUSH(ctx, &out->runs, run);
	}
	return 0;
}
