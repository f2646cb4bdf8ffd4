#include "graph/standing/standing.h"

#include "common/base/path.h"
#include "common/text/secret.h"
#include "graph/judge/quorum.h"
#include "graph/judge/runs.h"
#include "graph/standing/next.h"
#include "graph/standing/push-report.h"
#include "graph/standing/shipped.h"
#include "graph/standing/stale.h"

static int find_stale(struct standing *standing)
{
	const struct item *item = standing->change->item;
	const char *runs = NULL;

	if (!standing->has_landed && stale_runs_describe(&runs, standing->change) < 0)
		return -1;
	if (!standing->has_landed && broken_proof_find(&standing->broken, standing->change) < 0)
		return -1;
	standing->has_stale_runs = runs;
	if (runs)
		strings_add(item->ctx, &standing->stale, runs);
	VEC_EACH (verdict, &item->report.verdicts)
		VEC_EACH (finding, &verdict->findings)
			if (!finding->repeat && (finding_is(finding, RULE_APPROVAL_STALE) ||
						 finding_is(finding, RULE_EVIDENCE_STALE) ||
						 finding_is(finding, RULE_CHANGED_SINCE_REVIEW)))
				strings_add(
					item->ctx, &standing->stale,
					finding_line(item->ctx, finding, item_repo(item)->prefix));
	return 0;
}

/* The default branch, unless the work is on another protected one, or has left that. */
static int find_destination(struct branch_tip *out, const struct change *change)
{
	const struct default_branch *home = &change->upstream->default_branch;
	bool has_base = change->protected.n < 2 || !change->base;

	*out = (struct branch_tip){ home->name, home->oid };
	if (!has_base &&
	    history_contains(&has_base, change->ctx, change->repo, home->oid, change->base) < 0)
		return -1;
	VEC_EACH (tip, &change->protected) {
		bool is_it = str_eq(tip->name, change->branch);

		if (!is_it && !has_base &&
		    history_contains(&is_it, change->ctx, change->repo, tip->oid, change->base) < 0)
			return -1;
		has_base |= is_it;
		*out = is_it ? *tip : *out;
	}
	return 0;
}

static void add_refusals(struct standing *standing, const struct push_notes *notes)
{
	VEC_EACH (finding, &notes->findings)
		if (finding->severity == SEVERITY_ERROR)
			VEC_PUSH(standing->change->ctx, &standing->refusals, *finding);
}

int standing_forecast(struct push **out, const struct change *change, struct update wanted)
{
	const struct default_branch *home = &change->upstream->default_branch;
	struct destination *destination = NEW(change->ctx, struct destination);
	struct update *update = NEW(change->ctx, struct update);
	struct push *push = NEW(change->ctx, struct push);

	*destination = (struct destination){ .remote = home->remote ? home->remote : "origin",
					     .branches = change->upstream->all,
					     .branch = home->name,
					     .commit = home->oid,
					     .policy = home->oid,
					     .is_forecast = true };
	*update = wanted;
	update->ref = path_join(change->ctx, "refs/heads", wanted.ref);
	update->tip = change->tip;
	update->is_staged = change->is_staged;
	*out = push;
	return push_examine(push, change->ctx, change->repo, destination,
			    &(struct updates){ update, 1, 0 }, 0);
}

/* As if it were merged, so that work need not be up to date. */
static int ask_push_gate(struct standing *standing, struct branch_tip into)
{
	const struct change *change = standing->change;
	struct update update = { into.name, .since = into.oid };
	struct push *push;

	if (change->protected.n == 1 && str_eq(change->protected.v[0].oid, into.oid))
		update.commits = change->commits;
	if (standing_forecast(&push, change, update) < 0)
		return -1;
	standing->push = push;
	return 0;
}

/* *out is a path of code at which it does not merge, and would need a new approval; or NULL. */
static int find_conflict(const char **out, const struct change *change, const char *commit)
{
	struct grant both = { .kind = GRANT_APPROVAL, .base = change->base };
	struct file_changes moves = { 0 };
	struct replay replay = { .repo = change->repo,
				 .diff = &moves,
				 .grants = { &both, 1, 0 },
				 .tip = change->tip,
				 .most_mismatches = SIZE_MAX };
	struct mismatches mismatches;
	struct project *there;

	if (project_at(&there, change->ctx, change->project, commit) < 0)
		return -1;
	replay.old = there->snapshot;
	VEC_EACH (file, &change->all) {
		const bool is_edit = file->before.mode && file->after.mode;
		struct file_version theirs;

		if (file_version_at(&theirs, change->ctx, replay.old, file->path) < 0)
			return -1;
		if (!project_is_code(&change->upstream->rules, file->path) ||
		    (is_edit && file_version_equal(theirs, file->before)))
			continue;
		VEC_PUSH(change->ctx, &both.change, *file);
		if (!is_edit)
			VEC_PUSH(change->ctx, &moves,
				 (struct file_change){ file->path, theirs, file->after });
	}
	if (replay_check(&mismatches, change->ctx, &replay) < 0)
		return -1;
	VEC_EACH (mismatch, &mismatches)
		*out = mismatch->kind == MISMATCH_DIFFERS ? *out : mismatch->path;
	return 0;
}

static int has_moved_on(bool *out, const struct change *change, const struct project *there,
			const char *dir)
{
	struct entry then, now;

	if (snapshot_find(&then, change->ctx, change->at_base->snapshot, dir) < 0 ||
	    snapshot_find(&now, change->ctx, there->snapshot, dir) < 0)
		return -1;
	*out = now.oid && !str_eq(then.oid, now.oid);
	return 0;
}

/* *out is a reason to merge the branch in before anything else; or NULL. */
static int find_reason_to_catch_up(const char **out, const struct standing *standing,
				   struct branch_tip into)
{
	const struct change *change = standing->change;
	bool has_other_settings, has_other_item = false;
	const char *conflict = NULL;
	struct project *there;

	if (!change->protected.n || !change->base || str_eq(change->base, into.oid))
		return 0;
	if (find_conflict(&conflict, change, into.oid) < 0 ||
	    project_at(&there, change->ctx, change->project, into.oid) < 0 ||
	    has_moved_on(&has_other_settings, change, there, SETTINGS_DIR) < 0 ||
	    (change->item && has_moved_on(&has_other_item, change, there, change->item->dir) < 0))
		return -1;
	if (conflict)
		*out = ctx_format(change->ctx, "both have changed %s, and that has to be resolved",
				  conflict);
	else if (standing->refusals.n && has_other_settings)
		*out = "its settings judge, and they have changed";
	else if (standing->refusals.n && has_other_item)
		*out = "an earlier part of this item has landed there";
	return 0;
}

/* Sets `lands`, and the steps that the push gate asks for or by which it lands. */
static int find_landing(struct standing *standing)
{
	struct change *change = standing->change;
	const char *why_catch_up = NULL;
	struct branch_tip into = { 0 };

	if (!standing->push && change_try_read(change) < 0)
		return -1;
	standing->next = change->obstacle;
	if (!standing->push && change->obstacle.n)
		return 0;
	if (!standing->push && change->protected.n && change->commits.n &&
	    (find_destination(&into, change) < 0 ||
	     (into.oid && ask_push_gate(standing, into) < 0)))
		return -1;
	if (standing->push) {
		add_refusals(standing, &standing->push->general);
		VEC_EACH (pushed, &standing->push->items)
			add_refusals(standing, &(*pushed)->notes);
		push_next_of_all(&standing->next, standing->push);
	}
	if (into.oid && !standing->has_landed &&
	    find_reason_to_catch_up(&why_catch_up, standing, into) < 0)
		return -1;
	standing->lands = !standing->refusals.n && !why_catch_up;
	if (standing->lands || standing->has_landed || why_catch_up) {
		standing->next = (struct next_steps){ 0 };
		journey_land(standing, into, why_catch_up);
	}
	return 0;
}

static int await_decision(struct standing *standing, int32_t gate)
{
	struct change *change = standing->change;
	struct item *item = change->item;
	struct strings authors = { 0 };
	struct reviews given;
	bool known;

	if (fresh_approvals_find(&given, change, gate) < 0 ||
	    (gate_bars_authors(item, gate) &&
	     change_authors(&authors, &known, change, gate, standing->me) < 0))
		return -1;
	standing->is_code_unapproved =
		item->report.complete && given.n < item->decided[gate].approvals.n;
	if (standing->is_code_unapproved)
		strings_add(item->ctx, &standing->stale, CODE_UNAPPROVED);
	/* Where the push gate wants more than these, anybody's new approval may be the one. */
	if (!gate_shortfall(item, gate, &given).text)
		given.n = 0;
	standing->gate = gate;
	standing->node = item->graph->nodes.v[gate].id;
	standing->people = gate_awaited(item, gate, &given, &authors);
	standing->is_me = standing->me &&
			  gate_awaits(item, gate, &given,
				      policy_person(item->project->policy, standing->me), &authors);
	standing->next = (struct next_steps){ 0 };
	next_add(item->ctx, &standing->next, next_at_gate(item, gate, &standing->people));
	return 0;
}

/* An approval of code whose runs are stale would not let it land, so the runs come first. */
static bool runs_come_first(const struct standing *standing)
{
	const struct item *item = standing->change->item;

	if (standing->broken)
		return item->position >= graph_verifier(item->graph) && !item_is_at_work(item);
	if (!standing->has_stale_runs ||
	    standing->change->upstream->rules.policy->severities[RULE_RUN_STALE] != SEVERITY_ERROR)
		return false;
	if (item->report.complete)
		return !standing->push ||
		       (standing->refusals.n && standing->next.n &&
			action_table[standing->next.v[0].action].kind != KIND_MERGES);
	return item->position == graph_final_gate(item->graph) &&
	       node_awaits_approver(item, item->position);
}

static int run_again(struct standing *standing)
{
	struct item *item = standing->change->item;
	const int32_t verifier = graph_verifier(item->graph);
	struct records runs;
	bool has_command;

	if (stale_runs_find(&runs, standing->change) < 0)
		return -1;
	has_command = !runs.n;
	VEC_EACH (run, &runs)
		has_command |= run->command || run->run.proves;
	standing->lands &= standing->push != NULL;
	standing->node = (item->report.complete || standing->broken) && verifier != NO_NODE
				 ? item->graph->nodes.v[verifier].id
				 : standing->node;
	standing->next = (struct next_steps){ 0 };
	if (standing->broken)
		next_add(item->ctx, &standing->next,
			 STEP(MEND_SHIPPED, item->id, standing->broken->stated->id));
	else
		next_add(item->ctx, &standing->next,
			 has_command ? STEP(VERIFY_AGAIN, item->id)
				     : STEP(VERIFY_BY_HAND, item->id,
					    secret_mask(item->ctx, run_name(runs.v))));
	return 0;
}

static void ask_first(struct standing *standing, const struct question *question)
{
	const struct next_steps then = standing->next;
	const struct change *change = standing->change;
	struct ctx *ctx = change->ctx;

	standing->next = (struct next_steps){ 0 };
	next_add(ctx, &standing->next,
		 STEP(ANSWER,
		      ctx_format(ctx, "%s:%u",
				 path_relative(ctx, question->path, change->repo->prefix),
				 (unsigned)question->line),
		      question->text, repo_pathspec(ctx, change->repo, question->path)));
	VEC_EACH (step, &then)
		next_add(ctx, &standing->next, *step);
}

/* A failure says nothing of code that has changed since. */
static int lead_on_from_position(struct standing *standing)
{
	struct change *change = standing->change;
	struct item *item = change->item;
	bool fails_still = true;

	standing->next = next_at_node(item, item->position);
	if (standing->next.v[0].action == ACTION_MEND_CODE &&
	    (change_try_read(change) < 0 ||
	     (change->is_read && change_was_seen(&fails_still, change, item_failed_run(item)) < 0)))
		return -1;
	if (!fails_still)
		standing->next.v[0] = STEP(VERIFY_AGAIN, item->id);
	if (item->questions.n && item_is_at_work(item))
		ask_first(standing, item->questions.v);
	return 0;
}

/* The gate of this item that the first of the steps is the decision at; else NO_NODE. */
static int32_t gate_asked_for(const struct standing *standing)
{
	const struct next_step *step = standing->next.v;
	const struct item *item = standing->change->item;

	if (!standing->next.n || action_table[step->action].by != ACTOR_APPROVER ||
	    !step->args[0] ||
	    !(str_eq(step->args[0], item->id) || str_eq(step->args[0], item->files.name.key)))
		return NO_NODE;
	return graph_find(item->graph, step->args[1]);
}

static int find_next(struct standing *standing)
{
	const struct item *item = standing->change->item;
	int32_t gate = gate_asked_for(standing);

	standing->node = item->report.complete ? NULL : item->report.position;
	if (runs_come_first(standing))
		return run_again(standing);
	if (!item->report.complete)
		gate = node_awaits_approver(item, item->position) ? item->position : NO_NODE;
	if (gate != NO_NODE)
		return await_decision(standing, gate);
	return item->report.complete ? 0 : lead_on_from_position(standing);
}

int standing_find(struct standing *standing)
{
	struct change *change = standing->change;
	const struct item *item = change->item;
	const bool is_finished = !item || item->report.complete;

	standing->gate = NO_NODE;
	standing->lands = standing->has_landed = standing->is_complete =
		standing->is_merged && is_finished;
	if (standing->has_landed)
		return 0;
	if (item &&
	    (change_has_landed(&standing->has_landed, change) < 0 || find_stale(standing) < 0))
		return -1;
	if (((is_finished || standing->asks_always) && find_landing(standing) < 0) ||
	    (item && find_next(standing) < 0))
		return -1;
	standing->is_complete = is_finished && (standing->lands || standing->has_landed);
	if (item)
		next_use_one_command(&standing->next, item);
	standing->turn =
		standing->next.n ? action_table[standing->next.v[0].action].by : ACTOR_AUTHOR;
	if (item && item->remote_flags && standing->turn == ACTOR_AUTHOR && standing->next.n) {
		standing->next.v[0] = STEP(LEAVE_TO_AUTHOR, NULL);
		standing->next.n = 1;
	}
	return change->commit ? 0 : journey_add_git_steps(standing);
}

const char *standing_words(const struct standing *standing)
{
	if (standing->node)
		return ctx_format(standing->change->ctx, "at %s", standing->node);
	return standing->is_complete ? standing->change->item->report.position
				     : "held by the push gate";
}
