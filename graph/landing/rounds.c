/* Whether an item's final decisions have landed, or are taken back. Their code says that. */
#include "graph/judge/rounds.h"
#include "common/base/path.h"
#include "common/spec/message.h"
#include "graph/judge/decisions.h"
#include "graph/landing/push.h"

int push_find_landed(struct push *push, struct pushed_item *pushed)
{
	const struct record *last =
		pushed->item ? item_last_decision(pushed_item_judged(pushed)) : NULL;
	struct presence undone;
	struct project *home;
	bool has_record;

	if (!last || !push->default_commit ||
	    !project_protects(push->tip, push->destination->branch))
		return 0;
	if (push_project_at(&home, push, push->default_commit) < 0 ||
	    project_has_record(&has_record, push->ctx, home, last) < 0)
		return -1;
	if (!has_record)
		return 0;
	if (round_find_undone(&undone, push->ctx, (const struct project *[]){ home, home }, last,
			      push->default_commit, NULL) < 0)
		return -1;
	pushed->has_landed = !undone.after;
	return 0;
}

/* Whether the push undoes the newest `count` rounds, and the oldest of those was there before it.
 */
static int undoes_rounds(bool *out, struct push *push, const struct project *const trees[2],
			 const struct reviews *rounds, size_t count)
{
	struct map settled = { 0 };

	*out = true;
	for (size_t i = count; *out && i-- > 0;) {
		struct presence undone;

		if (round_find_undone(&undone, push->ctx, trees, rounds->v[i], push->default_commit,
				      &settled) < 0)
			return -1;
		*out = undone.after && (i + 1 < count || !undone.before);
		VEC_EACH (change, &rounds->v[i]->code.change)
			map_add(push->ctx, &settled, change->path);
	}
	return 0;
}

static int find_reverted(struct push *push, struct pushed_item *pushed,
			 const struct project *before)
{
	const struct project *const trees[2] = { before, push->tip };
	struct item *then = NEW(push->ctx, struct item);
	const struct project *home;
	struct reviews rounds;

	if (project_locate_item(&home, push->ctx, before, pushed->id) < 0)
		return -1;
	if (!home)
		return 0;
	if (item_open(then, push->ctx, home, pushed->id) < 0 || decisions_load(then) < 0)
		return -1;
	rounds = item_rounds(then);
	for (size_t count = rounds.n; count && !pushed->is_reverted; count--) {
		if (undoes_rounds(&pushed->is_reverted, push, trees, &rounds, count) < 0)
			return -1;
		pushed->kept_round = count < rounds.n ? rounds.v[count] : NULL;
	}
	return 0;
}

/* A new round may undo an earlier one, and is no revert. */
static int brings_decision(bool *out, struct push *push, struct pushed_item *pushed)
{
	const struct record *last;

	*out = false;
	if (!pushed->last_record)
		return 0;
	if (push_judge_item(push, pushed) < 0)
		return -1;
	last = pushed->item ? item_last_decision(pushed->item) : NULL;
	*out = last && push_carrier(push, last);
	return 0;
}

int push_weigh_rounds(struct push *push)
{
	struct project *before;

	if (!policy_takes_reverts(push->tip->policy) || !push->bases.n)
		return 0;
	if (push_project_at(&before, push, push->is_protected ? push->start : push->bases.v[0]) < 0)
		return -1;
	VEC_EACH (pushed, &push->items) {
		bool is_new_round;

		if (brings_decision(&is_new_round, push, *pushed) < 0 ||
		    (!is_new_round && find_reverted(push, *pushed, before) < 0))
			return -1;
	}
	return 0;
}

int push_read_named_commits(struct commits *out, struct push *push, const struct strings *tips,
			    const char *id)
{
	struct ctx *ctx = push->ctx;
	struct commits found;

	*out = (struct commits){ 0 };
	if (history_read(&found, ctx, push->repo,
			 &(struct history_query){ *tips, .words = path_base(id) }) < 0)
		return -1;
	VEC_EACH (commit, &found) {
		const struct mentions mentions = project_mentions(ctx, push->tip, commit->message);

		commit->changes = project_code_of(ctx, push->tip, &commit->changes);
		if (commit->changes.n && strings_have(&mentions.names, id))
			VEC_PUSH(ctx, out, *commit);
	}
	return 0;
}
