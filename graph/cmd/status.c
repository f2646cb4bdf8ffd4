#include "graph/cmd/status.h"

#include <time.h>

#include "common/git/config.h"
#include "common/text/escape.h"
#include "graph/change/change.h"
#include "graph/cmd/commands.h"
#include "graph/git-hooks/install.h"
#include "graph/judge/item-lookup.h"
#include "graph/judge/legacy.h"
#include "graph/standing/next.h"
#include "graph/standing/standing.h"
#include "graph/view/board.h"

#define MOST_WAITING 10
#define MOST_FINDINGS 5

const struct option status_options[] = {
	{ .name = "format", .arg = "<format>", .choices = "text|json", .help = "text or json" },
	{ 0 },
};

struct situation {
	struct ctx *ctx;
	struct project project;
	struct upstream upstream;
	const char *legacy; /* the item that the branch names in vain, or NULL */
	struct item item;
	struct change change;
	struct standing standing;
	struct board board; /* what waits on this person */
	struct strings lines;
};

static void add_line(struct situation *here, const char *label, const char *text)
{
	strings_add(here->ctx, &here->lines, ctx_format(here->ctx, "%-7s %s", label, text));
}

static int find_standing(struct situation *here)
{
	struct change *change = &here->change;
	struct ctx *ctx = here->ctx;
	const char *branch, *id;
	bool is_legacy = false;

	*change = change_without_item(ctx, &here->project, &here->upstream);
	if (upstream_read(&here->upstream, ctx, &here->project) < 0 ||
	    repo_branch(&branch, ctx, change->repo) < 0 ||
	    project_item_of_branch(&id, ctx, &here->project, branch) < 0 ||
	    (!id && change_try_read(change) < 0))
		return -1;
	if (!id && branch && change_find_item(&id, change) < 0)
		return -1;
	if (id && project_item_is_legacy(&is_legacy, ctx, &here->project, id) < 0)
		return -1;
	here->legacy = is_legacy ? id : NULL;
	if (id && !is_legacy &&
	    (item_read(&here->item, ctx, &here->project, id) < 0 ||
	     change_open(change, &here->item, &here->upstream) < 0))
		return -1;
	return standing_find(&here->standing);
}

static void add_findings(struct situation *here, const char *label, const struct findings *findings)
{
	size_t shown = 0;

	VEC_EACH (finding, findings)
		if (finding->severity == SEVERITY_ERROR &&
		    !finding_is(finding, RULE_EVIDENCE_STALE) && shown++ < MOST_FINDINGS)
			add_line(here, label,
				 ctx_format(here->ctx, "%s [%s]",
					    finding_line(here->ctx, finding,
							 here->change.repo->prefix),
					    finding->rule));
}

static void add_standing(struct situation *here)
{
	const struct standing *standing = &here->standing;
	const struct change *change = &here->change;
	const char *place = change->branch ? ctx_format(here->ctx, "the branch %s", change->branch)
					   : "a detached HEAD";
	struct strings lanes = { 0 };
	struct ctx *ctx = here->ctx;

	if (change->item)
		strings_add(ctx, &here->lines,
			    ctx_format(ctx, "%s: %s, on %s", change->item->id,
				       standing_words(standing), place));
	else if (here->legacy)
		strings_add(ctx, &here->lines,
			    ctx_format(ctx, "%s is in the baseline, so %s names no work item",
				       here->legacy, place));
	else
		strings_add(ctx, &here->lines, ctx_format(ctx, "%s names no work item", place));
	if (standing->people.n)
		add_line(here, "awaits:", strings_join(ctx, &standing->people, " or "));
	VEC_EACH (lane, &change->lanes)
		strings_add(ctx, &lanes, (*lane)->name);
	for (size_t i = 0; standing->push && i < standing->push->commits.n; i++)
		if (standing->push->pushed[i].lane)
			strings_add_once(ctx, &lanes, standing->push->pushed[i].lane);
	if (lanes.n)
		add_line(here, "lane:",
			 ctx_format(ctx, "%s%s", strings_join(ctx, &lanes, ", "),
				    change->item ? "" : ", so its code needs no item"));
	if (change->item && item_needs_agent(change->item))
		add_findings(here, "to do:",
			     &change->item->report.verdicts.v[change->item->position].findings);
	if (standing->broken)
		add_line(here, "broken:",
			 ctx_format(ctx, "%s %s", standing->broken->stated->id,
				    standing->broken->text));
	VEC_EACH (stale, &standing->stale)
		add_line(here, "stale:", *stale);
	if (!standing->has_landed)
		add_findings(here, "held:", &standing->refusals);
}

static int add_hooks(struct situation *here)
{
	struct strings missing = { 0 }, managed = { 0 };
	struct ctx *ctx = here->ctx;

	if (hooks_list_missing(&missing, &managed, ctx, here->change.repo) < 0)
		return -1;
	if (missing.n)
		add_line(here, "hooks:",
			 ctx_format(ctx, "%s not installed; run 'git loop-init'",
				    strings_join(ctx, &missing, " and ")));
	if (managed.n)
		add_line(here, "hooks:",
			 ctx_format(ctx, "off: %s; 'git loop-init' shows what to add there",
				    strings_join(ctx, &managed, ", and ")));
	if (!missing.n && !managed.n)
		add_line(here, "hooks:", "installed");
	return 0;
}

/* The item in hand is left out: its standing is newer than its card. */
static int find_waiting(struct situation *here)
{
	const struct item *item = here->change.item;
	struct branches branches;
	struct endings endings;

	if (branches_read(&branches, here->ctx, here->change.repo) < 0)
		return -1;
	VEC_KEEP(other, &branches.items,
		 !item || here->standing.has_landed ||
			 !str_eq((*other)->key, item->files.name.key));
	if (branches.items.n &&
	    (endings_load(&endings, here->ctx, here->change.repo, ENDINGS) < 0 ||
	     board_build(&here->board, &branches, &endings) < 0))
		return -1;
	board_keep_mine(&here->board);
	return 0;
}

static void add_waiting(struct situation *here)
{
	const struct board *board = &here->board;
	struct ctx *ctx = here->ctx;

	if (board->n || !here->change.item)
		strings_add(ctx, &here->lines,
			    board->n ? "waits on you:"
				     : "waits on you: nothing, as far as this clone has fetched");
	for (size_t i = 0; i < board->n && i < MOST_WAITING; i++)
		strings_add(ctx, &here->lines,
			    ctx_format(ctx, "  %s, on %s: %s", board->v[i].id, board->v[i].ref,
				       board->v[i].waits_for));
	if (board->n > MOST_WAITING)
		strings_add(ctx, &here->lines,
			    ctx_format(ctx, "  and %zu more; see 'git loop-board --mine'",
				       board->n - MOST_WAITING));
}

/* With nothing to do here: what waits elsewhere, or else something new. */
static void look_further(struct situation *here)
{
	struct next_steps *next = &here->standing.next;
	const struct card *card = here->board.n ? here->board.v : NULL;
	struct ctx *ctx = here->ctx;
	struct next_step step;
	const char *branch;

	if (!card) {
		next_add(ctx, next,
			 here->project.policy->present ? STEP(BEGIN, NULL) : STEP(ADOPT, NULL));
		return;
	}
	branch = card->is_local ? card->ref : strchr(card->ref, '/') + 1;
	step = strings_have(&card->attention, "awaiting-selection") ? STEP(SHOW_SELECTION, card->id)
								    : STEP(SHOW_REVIEW, card->id);
	if (card->gate && !card->is_local)
		step.reach = ctx_format(ctx, " --remote --branch %s", shell_word(ctx, branch));
	else if (!card->is_local || !str_eq(branch, here->change.branch))
		next_add(ctx, next, STEP(SWITCH, branch));
	next_add(ctx, next, card->gate ? step : STEP(CHECK, card->id));
}

static int print_json(const struct situation *here)
{
	static const struct json_break breaks[] = { { "refusals", "\n ", "\n  " },
						    { "next", "\n ", "\n  " },
						    { 0 } };
	const struct standing *standing = &here->standing;
	const struct item *item = here->change.item;
	struct buf out = BUF(here->ctx);

	put_json(&out,
		 json_pack("{s:o,s:o,s:b,s:b,s:o,s:o,s:o,s:o}", "workItem",
			   json_from(item ? item->id : NULL), "node", json_from(standing->node),
			   "lands", standing->lands, "landed", standing->has_landed, "stale",
			   json_from_list(&standing->stale), "awaits",
			   json_from_list(&standing->people), "refusals",
			   findings_json(&standing->refusals), "next",
			   next_json(here->ctx, &standing->next)),
		 breaks);
	buf_putc(&out, '\n');
	return cli_write(here->ctx, buf_span(&out));
}

int status_run(struct ctx *ctx, const struct args *args)
{
	const bool is_json = str_eq(args_get(args, "format"), "json");
	struct situation here = { .ctx = ctx, .board.now = time(NULL) };
	struct identity me = { 0 };

	if (command_open(&here.project, ctx, args) < 0)
		return ctx->hint ? -1 : with_hint(ctx, "run 'git loop -h' for the commands");
	identity_load(&me, ctx, here.project.snapshot->repo); /* anybody may look */
	here.standing =
		(struct standing){ .change = &here.change, .me = me.email, .asks_always = is_json };
	here.board.me = me.email;
	if (find_standing(&here) < 0)
		return -1;
	if (is_json)
		return print_json(&here);
	add_standing(&here);
	if ((here.change.repo->work_tree && add_hooks(&here) < 0) ||
	    (me.email && find_waiting(&here) < 0))
		return -1;
	if (me.email)
		add_waiting(&here);
	if (project_hint_if_before_policy(ctx, &here.project))
		return cli_say_lines(ctx, &here.lines) < 0 ? -1
							   : cli_say(ctx, "next: %s", ctx->hint);
	if (!here.standing.next.n)
		look_further(&here);
	return cli_say_lines(ctx, &here.lines) < 0 ? -1
						   : command_say_next(ctx, &here.standing.next);
}
