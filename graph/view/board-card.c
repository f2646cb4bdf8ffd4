#include "graph/view/board-card.h"

#include "common/base/path.h"
#include "common/text/address.h"
#include "graph/judge/legacy.h"
#include "graph/judge/rounds.h"
#include "graph/judge/title.h"
#include "graph/standing/shipped.h"
#include "graph/standing/standing.h"
#include "graph/view/details.h"

#define MOST_FINDINGS 20

static void draw_rail(struct card *card, struct ctx *ctx, const struct item *item)
{
	char *rail = ctx_zalloc(ctx, item->graph->nodes.n + 1, 1);

	for (int32_t index = 0; index < (int32_t)item->graph->nodes.n; index++) {
		const char *label = item->graph->nodes.v[index].label;
		char *mark;

		if (!card->phases.n || !str_eq(label, card->phases.v[card->phases.n - 1]))
			strings_add(ctx, &card->phases, label);
		mark = &rail[card->phases.n - 1];
		if (index == item->position && !item->report.complete)
			*mark = '>';
		else if (item->report.verdicts.v[index].status == STATUS_SKIP)
			*mark = (char)(*mark ? *mark : '-');
		else if (*mark != '>')
			*mark = index > item->position ? '.' : '=';
	}
	card->rail = rail;
}

static void add_attention(struct card *card, struct ctx *ctx, const char *reason, const char *words)
{
	strings_add_once(ctx, &card->attention, reason);
	card->waits_for = card->waits_for ? card->waits_for : words;
}

static void find_attention(struct card *card, struct ctx *ctx, const struct standing *standing)
{
	static const struct {
		enum rule rule;
		const char *words;
	} decisions[] = { { RULE_AWAITING_SELECTION, "a choice of phases" },
			  { RULE_AWAITING_REVIEW, "a review" },
			  { RULE_APPROVAL_STALE, "a lapsed approval" },
			  { RULE_CHANGED_SINCE_REVIEW, "a review of an edit" } };
	const struct item *item = standing->change->item;
	const struct findings *findings = &item->report.verdicts.v[item->position].findings;

	VEC_EACH (question, &item->questions)
		add_attention(card, ctx, "question",
			      ctx_format(ctx, "an answer: %s", question->text));
	for (size_t i = 0; card->gate && i < COUNT_OF(decisions); i++)
		if (findings_have(findings, decisions[i].rule))
			add_attention(card, ctx, rule_table[decisions[i].rule].name,
				      i ? ctx_format(ctx, "%s: %s", decisions[i].words, card->gate)
					: decisions[i].words);
	VEC_EACH (artifact, &item->files.asked)
		if ((*artifact)->doc && !item->report.complete &&
		    str_ieq(yaml_get_text(&(*artifact)->doc->front.keys, "status"), "in-review"))
			add_attention(card, ctx, "in-review",
				      ctx_format(ctx, "a reader for %s",
						 path_base((*artifact)->entry.path)));
	VEC_EACH (record, &item->records)
		if (str_eq(record->row, BRING_UP) && str_eq(record->standing, STANDS) &&
		    str_eq(record->outcome, OUTCOME_FAIL) &&
		    graph_find(item->graph, record->node) >= item->position)
			add_attention(card, ctx, "bring-up-failed", "help: bring-up failed");
	if (card->waits_for)
		return;
	if (standing->is_complete)
		card->waits_for = "its merge";
	else if (findings_have(findings, RULE_CHANGES_REQUESTED))
		card->waits_for = "the changes requested";
	else if (standing->has_stale_runs && standing->next.n &&
		 action_table[standing->next.v[0].action].kind == KIND_RUNS)
		card->waits_for = "its tests to run again";
	else
		card->waits_for = standing->node ? ctx_format(ctx, "work on %s", standing->node)
						 : "work on what the push gate refuses";
}

/* The item as one branch has it. */
struct judged_branch {
	const struct branch *branch;
	struct item item;
	struct upstream upstream;
	struct change change;
	struct standing standing;
};

static int judge_on(struct judged_branch **out, struct ctx *ctx, const struct card_source *source,
		    const struct branch *branch)
{
	struct judged_branch *judged = NEW(ctx, struct judged_branch);

	*out = judged;
	judged->branch = branch;
	if (item_read(&judged->item, ctx, project_through(ctx, source->repo, branch->project),
		      source->item->id) < 0)
		return -1;
	judged->item.commit = branch->oid;
	judged->upstream = *source->upstream;
	if (!judged->upstream.rules.policy)
		judged->upstream.rules = *judged->item.project;
	judged->standing =
		(struct standing){ &judged->change, source->me, .is_merged = !branch->is_unmerged };
	judged->change = change_without_item(ctx, judged->item.project, &judged->upstream);
	judged->change.item = &judged->item;
	judged->change.commit = branch->oid;
	if (branch->is_unmerged &&
	    change_open(&judged->change, &judged->item, &judged->upstream) < 0)
		return -1;
	return standing_find(&judged->standing);
}

/* A branch with an older folder counts unless it has been carried on, here or at the remote. */
static bool may_have_more_code(const struct branch *branch, const struct card_source *source,
			       const struct version *version)
{
	const struct branch *newest = source->item->newest->branch;

	return map_get(&branch->names, source->item->id) &&
	       (version == source->item->newest ||
		(!branch->is_carried_on && !str_eq(branch->own_name, newest->own_name)));
}

/* Code leaves the folder as it is, so any branch that names the item may have more. */
static int judge(struct judged_branch **out, struct ctx *ctx, const struct card_source *source)
{
	const struct version *newest = source->item->newest;
	struct map tried = { 0 };

	if (judge_on(out, ctx, source, newest->branch) < 0)
		return -1;
	map_add(ctx, &tried, newest->branch->oid);
	VEC_EACH (version, &source->item->versions) {
		VEC_EACH (branch, &version->branches) {
			struct judged_branch *other;

			if (!(*out)->standing.is_complete)
				return 0;
			if (!may_have_more_code(*branch, source, version) ||
			    !map_add(ctx, &tried, (*branch)->oid))
				continue;
			if (judge_on(&other, ctx, source, *branch) < 0)
				return -1;
			if (!other->standing.is_complete &&
			    (version == newest || other->item.report.complete))
				*out = other;
		}
	}
	return 0;
}

/* Whether something about an item that has shipped is still to be done or merged. */
static bool has_follow_up(const struct judged_branch *judged)
{
	const struct standing *standing = &judged->standing;
	const struct item *item = &judged->item;

	if (item_is_sent_back(item))
		return true;
	return judged->branch->is_unmerged && !judged->branch->is_default &&
	       (item_last_decision(item) ? !standing->has_landed : !standing->is_complete);
}

static bool settle(struct card *card, enum group group, const char *how)
{
	card->group = group;
	card->waits_for = how;
	return true;
}

static bool settle_by_ending(struct card *card, enum shipping shipping,
			     const struct branches *branches)
{
	const bool has_arrived =
		shipping == SHIPPED || shipping == UNDECIDED || !branches->default_project;

	if (str_eq(card->ended.reason, "pr-closed"))
		return settle(card, GROUP_IDLE, "closed");
	if (card->ended.dropped_as)
		return settle(card, GROUP_IDLE,
			      str_eq(card->ended.dropped_as, "duplicate") ? "a duplicate"
									  : "not planned");
	if (shipping == REVERTED)
		return settle(card, GROUP_IDLE, "reverted");
	if (str_eq(card->ended.reason, "pr-merged"))
		return settle(card, GROUP_SHIPPED, "merged");
	return has_arrived ? settle(card, GROUP_SHIPPED, "closed")
			   : settle(card, GROUP_IDLE, "closed before it landed");
}

/* A baseline counts before it has been committed, and on branches that are older than it. */
static bool is_legacy(const struct item *item, const struct branches *branches)
{
	const struct project *const projects[] = { item->project, branches->default_project,
						   branches->staged };

	for (size_t i = 0; i < COUNT_OF(projects); i++)
		if (projects[i] && baseline_lists(projects[i]->policy, item))
			return !item_has_decision(item);
	return false;
}

/* *out says whether the card is shipped or idle. */
static int try_to_settle(bool *out, struct card *card, struct judged_branch *judged,
			 const struct card_source *source)
{
	const struct branches *branches = source->branches;
	struct ctx *ctx = judged->item.ctx;
	enum shipping shipping;
	bool is_there = true;
	const bool follows_up = has_follow_up(judged),
		   is_merged = !judged->branch->is_unmerged || judged->standing.has_landed;

	*out = false;
	if (shipping_find(&shipping, ctx, source->repo, branches, card->id) < 0)
		return -1;
	if (shipping == SHIPPED && !follows_up &&
	    project_has_item(&is_there, ctx,
			     project_through(ctx, source->repo, branches->default_project),
			     card->id) < 0)
		return -1;
	card->is_archived = !is_there;
	if (card->ended.reason)
		*out = settle_by_ending(card, shipping, branches);
	else if (is_legacy(&judged->item, branches))
		*out = settle(card,
			      judged->item.report.tasks_done && !judged->item.report.tasks_open
				      ? GROUP_SHIPPED
				      : GROUP_IDLE,
			      "in the baseline");
	else if (shipping == SHIPPED && !follows_up)
		*out = settle(card, GROUP_SHIPPED, ctx_format(ctx, "on %s", branches->base.name));
	else if (shipping == REVERTED && !follows_up)
		*out = settle(card, GROUP_IDLE, "reverted");
	else if (shipping == NOT_THERE && branches->default_project && is_merged)
		*out = settle(card, GROUP_IDLE,
			      ctx_format(ctx, "taken off %s", branches->base.name));
	return 0;
}

static void say_who_is_awaited(struct card *card, const struct judged_branch *judged,
			       const struct card_source *source)
{
	const struct standing *standing = &judged->standing;
	const struct item *item = &judged->item;

	if (standing->gate != NO_NODE) {
		card->gate = standing->node;
		card->waits_on = standing->people;
		card->is_mine = standing->is_me;
	} else {
		const struct policy *policy = item->project->policy;

		VEC_EACH (author, &source->item->authors)
			addresses_add_once(item->ctx, &card->waits_on,
					   policy_person(policy, *author));
		card->is_mine = source->me &&
				addresses_have(&card->waits_on, policy_person(policy, source->me));
	}
	if (card->gate && item->report.complete)
		add_attention(card, item->ctx, "code-moved",
			      ctx_format(item->ctx, "a review of new code: %s", card->gate));
	find_attention(card, item->ctx, standing);
	card->group = card->attention.n ? GROUP_NEEDS_YOU : GROUP_IN_PROGRESS;
}

int card_describe(struct card *card, struct ctx *ctx, const struct card_source *source)
{
	struct judged_branch *judged;
	const struct report *report;
	bool is_settled;

	if (judge(&judged, ctx, source) < 0 || item_title(&card->title, &judged->item) < 0 ||
	    try_to_settle(&is_settled, card, judged, source) < 0)
		return -1;
	if (source->wants_details &&
	    item_details(&card->details, &judged->item, &(struct times){ 0 }) < 0)
		return -1;
	json_own(ctx, card->details);
	report = &judged->item.report;
	card->ref = judged->branch->name;
	card->is_local = judged->branch->is_local;
	card->node =
		judged->standing.node && !is_settled ? judged->standing.node : report->position;
	card->phase = report->phase;
	card->tasks_done = report->tasks_done;
	card->tasks_open = report->tasks_open;
	draw_rail(card, ctx, &judged->item);
	if (is_settled)
		return 0;
	say_who_is_awaited(card, judged, source);
	VEC_EACH (verdict, &report->verdicts)
		VEC_EACH (finding, &verdict->findings)
			if (!finding->repeat && (!verdict->ahead || finding->claim) &&
			    finding->severity != SEVERITY_WARNING &&
			    card->findings.n < MOST_FINDINGS)
				strings_add(ctx, &card->findings,
					    finding_line(ctx, finding, judged->item.dir));
	return 0;
}
