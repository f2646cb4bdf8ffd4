#include "graph/board/card.h"

#include "common/base/path.h"
#include "common/text/address.h"
#include "graph/audit/details.h"
#include "graph/board/awaited.h"
#include "graph/board/shipped.h"
#include "graph/judge/legacy.h"
#include "graph/judge/title.h"
#include "graph/push/approvals.h"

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

static void find_attention(struct card *card, struct ctx *ctx, const struct item *item)
{
	const struct verdict *verdict = &item->report.verdicts.v[item->position];
	const struct findings *findings = &verdict->findings;

	if (findings_have(findings, RULE_AWAITING_SELECTION))
		add_attention(card, ctx, "awaiting-selection", "a choice of phases");
	if (findings_have(findings, RULE_AWAITING_REVIEW) &&
	    item->decided[item->position].review != REVIEW_CHANGES)
		add_attention(card, ctx, "awaiting-review",
			      ctx_format(ctx, "a review: %s", verdict->node));
	if (findings_have(findings, RULE_APPROVAL_STALE))
		add_attention(card, ctx, "approval-stale",
			      ctx_format(ctx, "a lapsed approval: %s", verdict->node));
	if (verdict->status == STATUS_BLOCK && findings_have(findings, RULE_CHANGED_SINCE_REVIEW))
		add_attention(card, ctx, "changed-since-review",
			      ctx_format(ctx, "a review of an edit: %s", verdict->node));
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
	if (item->report.complete)
		card->waits_for = "its merge";
	else if (findings_have(findings, RULE_CHANGES_REQUESTED))
		card->waits_for = "the changes requested";
	else
		card->waits_for = ctx_format(ctx, "work on %s", verdict->node);
}

/* The item as one branch has it. */
struct judged_branch {
	const struct branch *branch;
	struct item item;
	struct upstream upstream;
	struct outlook outlook;
	struct awaited awaited;
};

static int judge_on(struct judged_branch **out, struct ctx *ctx, const struct card_source *source,
		    const struct branch *branch)
{
	struct judged_branch *judged = NEW(ctx, struct judged_branch);

	*out = judged;
	judged->branch = branch;
	if (item_open(&judged->item, ctx, project_through(ctx, source->repo, branch->project),
		      source->item->id) < 0 ||
	    item_judge(&judged->item) < 0)
		return -1;
	judged->item.commit = branch->oid;
	judged->upstream = *source->upstream;
	if (!judged->upstream.rules.policy)
		judged->upstream.rules = *judged->item.project;
	judged->outlook = (struct outlook){ .item = &judged->item, .upstream = &judged->upstream };
	if (branch->is_unmerged &&
	    outlook_open(&judged->outlook, &judged->item, &judged->upstream) < 0)
		return -1;
	return awaited_find(&judged->awaited, &judged->outlook, source->me, branch->is_unmerged);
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

			if (!(*out)->item.report.complete || (*out)->awaited.for_new_code)
				return 0;
			if (!may_have_more_code(*branch, source, version) ||
			    !map_add(ctx, &tried, (*branch)->oid))
				continue;
			if (judge_on(&other, ctx, source, *branch) < 0)
				return -1;
			if (other->awaited.for_new_code ||
			    (version == newest && !other->item.report.complete))
				*out = other;
		}
	}
	return 0;
}

/* Whether something about an item that has shipped is still to be done or merged. */
static int has_follow_up(bool *out, const struct judged_branch *judged,
			 const struct card_source *source)
{
	const struct item *item = &judged->item;
	const struct record *approval = item_last_approval(item);
	bool landed = true;

	*out = judged->awaited.for_new_code ||
	       findings_have(&item->report.verdicts.v[item->position].findings,
			     RULE_CHANGES_REQUESTED);
	if (*out || !judged->branch->is_unmerged || judged->branch->is_default)
		return 0;
	if (approval && project_has_record(&landed, item->ctx,
					   project_through(item->ctx, source->repo,
							   source->branches->default_project),
					   approval) < 0)
		return -1;
	*out = !item->report.complete || !landed;
	return 0;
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
	bool follows_up = false, is_merged = !judged->branch->is_unmerged;

	*out = false;
	if (shipping_find(&shipping, ctx, source->repo, branches, card->id) < 0)
		return -1;
	if ((shipping == SHIPPED || shipping == REVERTED) &&
	    has_follow_up(&follows_up, judged, source) < 0)
		return -1;
	if (shipping == NOT_THERE && !is_merged &&
	    outlook_is_spent(&is_merged, &judged->outlook) < 0)
		return -1;
	if (card->ended.reason)
		*out = settle_by_ending(card, shipping, branches);
	else if (is_legacy(&judged->item, branches))
		*out = settle(card, judged->item.report.tasks_open ? GROUP_IDLE : GROUP_SHIPPED,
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
	const struct awaited *awaited = &judged->awaited;
	const struct item *item = &judged->item;

	if (awaited->role == AWAITS_APPROVER) {
		card->gate = item->graph->nodes.v[awaited->gate].id;
		card->waits_on = awaited->people;
		card->is_mine = awaited->is_me;
	} else {
		const struct policy *policy = item->project->policy;

		VEC_EACH (author, &source->item->authors)
			addresses_add_once(item->ctx, &card->waits_on,
					   policy_person(policy, *author));
		card->is_mine = source->me &&
				addresses_have(&card->waits_on, policy_person(policy, source->me));
	}
	if (awaited->for_new_code)
		add_attention(card, item->ctx, "code-moved",
			      ctx_format(item->ctx, "a review of new code: %s", card->gate));
	find_attention(card, item->ctx, item);
	card->group = card->attention.n ? GROUP_NEEDS_YOU : GROUP_IN_PROGRESS;
}

static int add_details(struct card *card, struct item *item)
{
	struct buf html = BUF(item->ctx);
	json_t *details;

	if (item_details(&details, item, &(struct times){ 0 }) < 0)
		return -1;
	put_details_html(&html, json_own(item->ctx, details));
	card->details = buf_text(&html);
	return 0;
}

int card_describe(struct card *card, struct ctx *ctx, const struct card_source *source)
{
	struct judged_branch *judged;
	const struct report *report;
	bool is_settled;

	if (judge(&judged, ctx, source) < 0 || item_title(&card->title, &judged->item) < 0 ||
	    try_to_settle(&is_settled, card, judged, source) < 0)
		return -1;
	card->details = "";
	if (source->wants_details && add_details(card, &judged->item) < 0)
		return -1;
	report = &judged->item.report;
	card->ref = judged->branch->name;
	card->is_local = judged->branch->is_local;
	card->node = report->position;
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
