/*
 * Another protected branch may take a state that the default branch has had. Being in its history
 * is not enough: a push can bring any commit there, so long as a later one undoes it.
 *
 * git does not record where pushes ended, so the history is judged again twice: up to the state,
 * and up to the tip. Whatever came without a grant on the way to the state must be just what came
 * without one on the way to the tip. Then the server's owner put it there, and it has stayed.
 */
#include "graph/judge/rounds.h"
#include "graph/landing/past.h"

/* What a history has at one path that no grant explains. */
struct debt {
	const char *path;
	struct file_version last;
	size_t times;
	bool is_foreign_setting; /* it has been a setting that the tip does not have */
};

struct debts {
	struct push *push;
	VEC(struct debt *) all;
	struct map by_path;
};

static int add_debts(struct debts *debts, const char *before, const char *after)
{
	struct push *push = debts->push;
	struct file_changes changes = { 0 };
	struct project *home;

	if (changes_of_revs(&changes, push->ctx, push->repo, before, after) < 0 ||
	    push_project_at(&home, push, push->default_commit) < 0)
		return -1;
	VEC_EACH (change, &changes) {
		const bool is_setting = project_is_setting(push->tip, change->path);
		struct debt *debt = map_get(&debts->by_path, change->path);
		struct file_version today = change->after;

		if (!debt) {
			debt = NEW(push->ctx, struct debt);
			debt->path = change->path;
			map_put(push->ctx, &debts->by_path, debt->path, debt);
			VEC_PUSH(push->ctx, &debts->all, debt);
		}
		if (is_setting &&
		    file_version_at(&today, push->ctx, home->snapshot, change->path) < 0)
			return -1;
		debt->last = change->after;
		debt->times++;
		debt->is_foreign_setting |= !file_version_equal(today, change->after);
	}
	return 0;
}

static int judge_next_push(struct debts *debts, struct past *past)
{
	struct ctx scratch = { 0 };
	struct push push;
	int rc = past_next(&push, &scratch, past);

	if (rc < 0)
		ctx_copy_error(past->ctx, &scratch);
	else if (push_refusal(&push))
		rc = add_debts(debts, push.old_commit, push.update->tip);
	ctx_release(&scratch);
	return rc;
}

/* A merge can make any commit look older than the policy, so the start is held to the adoption. */
static int list_debts(struct debts *out, struct push *push, const struct commits *adoptions,
		      const char *end)
{
	struct past past = { .ctx = push->ctx, .repo = push->repo, .range = end };

	*out = (struct debts){ .push = push };
	if (past_open(&past) < 0)
		return -1;
	past.known.baseline = &push->tip->policy->baseline;
	past.known.asks_only_for_grants = true;
	VEC_EACH (adoption, adoptions)
		if (add_debts(out, adoption->oid, past.start) < 0)
			return -1;
	while (past.done < past.total)
		if (judge_next_push(out, &past) < 0)
			return -1;
	return 0;
}

/* The commits that add the policy. Nothing was promised of a commit that all of them have. */
static int list_adoptions(struct commits *out, bool *is_older, struct push *push, const char *state)
{
	const struct history_query query = { STRINGS(push->default_commit),
					     .paths = STRINGS(POLICY_PATH), .only = "A",
					     .words = "" };

	if (history_read(out, push->ctx, push->repo, &query) < 0)
		return -1;
	*is_older = true;
	for (size_t i = 0; *is_older && i < out->n; i++)
		if (history_contains(is_older, push->ctx, push->repo, out->v[i].oid, state) < 0)
			return -1;
	return 0;
}

/* *out is a path at which no push could have left the default branch as `state` has it; or NULL. */
static int find_passing_path(const char **out, struct push *push, const char *state)
{
	struct debts to_state, to_tip;
	struct commits adoptions;
	bool is_older;

	*out = NULL;
	if (list_adoptions(&adoptions, &is_older, push, state) < 0)
		return -1;
	if (is_older)
		return 0;
	if (list_debts(&to_state, push, &adoptions, state) < 0 ||
	    (to_state.all.n && list_debts(&to_tip, push, &adoptions, push->default_commit) < 0))
		return -1;
	VEC_EACH (each, &to_state.all) {
		const struct debt *debt = *each, *kept = map_get(&to_tip.by_path, debt->path);
		const bool has_stayed = kept && kept->times == debt->times &&
					file_version_equal(kept->last, debt->last);

		if ((!has_stayed || debt->is_foreign_setting) &&
		    (!*out || project_is_code(push->tip, debt->path)))
			*out = debt->path;
	}
	return 0;
}

/* Whether the item's last final decision in `then` has been replaced without having landed. */
static int was_withdrawn(bool *out, struct push *push, const struct project *then,
			 const struct project *today, const char *id)
{
	const struct record *decision;
	struct item *old, *new;
	struct reviews rounds;

	*out = false;
	if (item_find(&old, push->ctx, then, id) < 0 || item_find(&new, push->ctx, today, id) < 0)
		return -1;
	if (!old || !new)
		return 0;
	decision = item_last_decision(old);
	rounds = item_rounds(new);
	*out = decision && decision->code.change.n;
	for (size_t i = 0; *out && !item_is_sent_back(new) && i < rounds.n; i++)
		*out = !changes_equal(&rounds.v[i]->code.change, &decision->code.change);
	return 0;
}

/* *out is a later record, by which an approval in `state` was taken back; or NULL. */
static int find_withdrawal(const char **out, struct push *push, const char *state)
{
	struct file_changes since = { 0 };
	struct project *then, *today;
	struct map seen = { 0 };
	bool withdrawn = false;

	if (push_project_at(&then, push, state) < 0 ||
	    push_project_at(&today, push, push->default_commit) < 0 ||
	    changes_of_revs(&since, push->ctx, push->repo, state, push->default_commit) < 0)
		return -1;
	for (size_t i = 0; !withdrawn && i < since.n; i++) {
		const char *path = since.v[i].path, *id = push_record_owner(push, path);

		if (id && path_may_grant(path) && map_add(push->ctx, &seen, id) &&
		    was_withdrawn(&withdrawn, push, then, today, id) < 0)
			return -1;
		*out = withdrawn ? path : NULL;
	}
	return 0;
}

static int check_state(struct push *push, const char *state)
{
	const struct sink sink = push_sink(push, &push->general);
	const char *home = push->destination->branch, *path = NULL, *record = NULL;
	bool is_known = str_eq(state, push->default_commit);

	if (!is_known && push->old_commit &&
	    history_contains(&is_known, push->ctx, push->repo, push->old_commit, state) < 0)
		return -1;
	if (!is_known && (find_withdrawal(&record, push, state) < 0 ||
			  (!record && find_passing_path(&path, push, state) < 0)))
		return -1;
	if (!path && !record)
		return 0;
	report_finding(
		&sink, RULE_CODE_MOVED, record ? record : path, 1, state,
		"'%s' would take %.7s, which is in the history of '%s', but no push could have ended there: %s",
		push->name, state, home,
		record ? "it has code of this item whose approval was taken back"
		       : "nothing grants this file as it is in that commit");
	push_advise(push, &push->general, STEP(CUT_ELSEWHERE, push->default_commit));
	return 0;
}

int push_check_states(struct push *push)
{
	const char *home = push->destination->branch;

	if (push->destination->past || !push->default_commit || str_eq(home, push->name) ||
	    !project_protects(push->tip, home))
		return 0;
	VEC_EACH (base, &push->bases)
		if (check_state(push, *base) < 0)
			return -1;
	return 0;
}
