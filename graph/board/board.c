#include "graph/board/board.h"

#include "common/base/path.h"
#include "common/os/parallel.h"
#include "graph/judge/decisions.h"
#include "graph/judge/title.h"

#define MOST_FINDINGS 20
#define MOST_VERSIONS "100"

const struct group_info groups[GROUP_COUNT] = { { "needs-you", "Needs you" },
						{ "in-progress", "In progress" },
						{ "shipped", "Shipped" },
						{ "idle", "Idle" } };

struct build {
	struct board *board;
	struct branches *branches;
	struct endings *endings;
};

/* The same project through this thread's handle. */
static struct project *project_for_thread(struct ctx *ctx, struct repo *repo,
					  const struct project *project)
{
	struct project *copy = memcpy(NEW(ctx, struct project), project, sizeof(*project));

	copy->snapshot = NEW(ctx, struct snapshot);
	snapshot_of_tree(copy->snapshot, ctx, repo, project->snapshot->tree,
			 project->snapshot->name);
	return copy;
}

/* An item whose final gate was skipped or forced has shipped if it was ever complete here. */
static int was_complete(bool *out, const struct item *item, const char *commit)
{
	struct ctx *ctx = item->ctx;
	struct process git = git_command(ctx, item_repo(item), "rev-list",
					 "--max-count=" MOST_VERSIONS, commit, NULL);
	const char *dir = item->dir;

	git_add_paths(&git, ctx, &(struct strings){ &dir, 1, 0 });
	if (git_run(&git, ctx) < 0)
		return -1;
	for (struct span oid; !*out && span_split(&oid, &git.out, '\n');) {
		struct project *project;
		struct item then;

		if (project_at(&project, ctx, item->project, span_dup(ctx, oid)) < 0 ||
		    item_open(&then, ctx, project, item->id) < 0)
			return -1;
		then.position_only = true;
		if (item_judge(&then) < 0)
			return -1;
		*out = then.report.complete && then.files.entries.n;
	}
	return 0;
}

static int is_shipped(bool *out, struct ctx *ctx, struct repo *repo,
		      const struct branches *branches, const char *id)
{
	const int32_t final = branches->default_project
				      ? graph_final_gate(branches->default_project->graph)
				      : NO_NODE;
	const char *archived = NULL;
	struct item item;

	*out = false;
	if (!branches->default_project)
		return 0;
	if (item_open(&item, ctx, project_for_thread(ctx, repo, branches->default_project), id) <
		    0 ||
	    decisions_load(&item) < 0)
		return -1;
	if (!item.files.entries.n && project_find_archived(&archived, ctx, item.project, id) < 0)
		return -1;
	*out = archived;
	VEC_EACH (record, &item.records)
		*out |= final != NO_NODE && !record->problem && record->kind == RECORD_REVIEW &&
			str_eq(record->node, item.graph->nodes.v[final].id) &&
			str_eq(record->outcome, OUTCOME_APPROVED);
	if (*out || !item.files.entries.n ||
	    (final != NO_NODE && !item.decided[final].skip && !item.decided[final].force))
		return 0;
	return was_complete(out, &item, branches->base.oid);
}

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

static int describe(struct card *card, struct ctx *ctx, struct repo *repo,
		    const struct branches *branches, const struct branch_item *found)
{
	struct item item;
	bool shipped;

	if (item_open(&item, ctx, project_for_thread(ctx, repo, found->newest->branch->project),
		      found->id) < 0 ||
	    item_judge(&item) < 0 || item_title(&card->title, &item) < 0 ||
	    is_shipped(&shipped, ctx, repo, branches, found->id) < 0)
		return -1;
	card->node = item.report.position;
	card->phase = item.report.phase;
	card->tasks_done = item.report.tasks_done;
	card->tasks_open = item.report.tasks_open;
	draw_rail(card, ctx, &item);
	if (shipped)
		card->waits_for = ctx_format(ctx, "on %s", branches->base.name);
	else
		find_attention(card, ctx, &item);
	card->group = shipped             ? GROUP_SHIPPED
		      : card->attention.n ? GROUP_NEEDS_YOU
					  : GROUP_IN_PROGRESS;
	VEC_EACH (verdict, &item.report.verdicts)
		VEC_EACH (finding, &verdict->findings)
			if (!finding->repeat && (!verdict->ahead || finding->claim) &&
			    finding->severity != SEVERITY_WARNING &&
			    card->findings.n < MOST_FINDINGS)
				strings_add(ctx, &card->findings,
					    finding_line(ctx, finding, item.dir));
	return 0;
}

static void *prepare(struct ctx *ctx, void *data)
{
	struct repo *repo = NEW(ctx, struct repo);

	repo_clone(repo, ctx, ((struct build *)data)->branches->repo);
	return repo;
}

static struct strings copy_of(struct ctx *ctx, const struct strings *list)
{
	struct strings copy = { 0 };

	VEC_EACH (text, list)
		strings_add(ctx, &copy, ctx_strdup(ctx, *text));
	return copy;
}

/* Copies what was made while judging. The other members already last as long as the board. */
static void move_card(struct card *card, struct ctx *ctx)
{
	card->title = ctx_strdup(ctx, card->title);
	card->rail = ctx_strdup(ctx, card->rail);
	card->waits_for = ctx_strdup(ctx, card->waits_for);
	card->phases = copy_of(ctx, &card->phases);
	card->attention = copy_of(ctx, &card->attention);
	card->findings = copy_of(ctx, &card->findings);
}

static void *work(struct ctx *ctx, void *data, void *repo, size_t index)
{
	const struct build *build = data;
	const struct branch_item *found = build->branches->items.v[index];
	struct card *card = NEW(ctx, struct card);
	struct ctx scratch = { 0 };

	*card = (struct card){ .id = found->id,
			       .ref = found->newest->branch->name,
			       .time = found->newest->time };
	if (describe(card, &scratch, repo, build->branches, found) < 0) {
		ctx_copy_error(ctx, &scratch);
		card->rail = NULL;
	} else {
		move_card(card, ctx);
	}
	ctx_release(&scratch);
	return card;
}

static int collect(struct ctx *ctx, void *data, void *result)
{
	const struct build *build = data;
	struct ctx *lasting = build->branches->ctx;
	struct card card = *(struct card *)result;

	if (!card.rail) {
		strings_add(lasting, &build->branches->warnings,
			    ctx_format(lasting, "'%s' is left out: %s", card.id, ctx->error));
		return 0;
	}
	move_card(&card, lasting);
	card.ended = endings_get(build->endings, card.id)->event;
	if (card.ended.reason) {
		card.group = str_eq(card.ended.reason, "pr-closed") ? GROUP_IDLE : GROUP_SHIPPED;
		card.waits_for = str_eq(card.ended.reason, "pr-merged") ? "merged" : "closed";
		card.attention.n = 0;
	}
	card.findings.n = card.group < GROUP_SHIPPED ? card.findings.n : 0;
	VEC_PUSH(lasting, build->board, card);
	return 0;
}

static int compare_cards(const void *a, const void *b)
{
	const struct card *x = a, *y = b;

	if (x->group != y->group)
		return (int)x->group - (int)y->group;
	return x->time != y->time ? (x->time < y->time) - (x->time > y->time)
				  : strcmp(x->id, y->id);
}

int board_build(struct board *out, struct branches *branches, struct endings *endings)
{
	struct build build = { out, branches, endings };
	const struct jobs jobs = { branches->items.n, &build, prepare, work, collect };

	if (branches_date_items(branches) < 0 || jobs_run(&jobs) < 0)
		return -1;
	VEC_SORT(out, compare_cards);
	return 0;
}

const char *card_age(struct ctx *ctx, const struct board *board, const struct card *card)
{
	const long long minutes = board->now > card->time ? (board->now - card->time) / 60 : 0,
			days = minutes / 1440;

	if (days)
		return days > 730 ? ctx_format(ctx, "%lldy", days / 365)
				  : ctx_format(ctx, "%lldd", days);
	return minutes < 60 ? ctx_format(ctx, "%lldm", minutes)
			    : ctx_format(ctx, "%lldh", minutes / 60);
}
