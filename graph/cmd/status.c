#include "graph/cmd/status.h"

#include <time.h>

#include "common/base/path.h"
#include "common/git/config.h"
#include "common/spec/message.h"
#include "common/text/escape.h"
#include "graph/board/awaited.h"
#include "graph/board/board.h"
#include "graph/cmd/commands.h"
#include "graph/git-hooks/install.h"
#include "graph/judge/advice.h"
#include "graph/judge/item-lookup.h"
#include "graph/judge/legacy.h"
#include "graph/push/loose-code.h"
#include "graph/push/stale-runs.h"

#define MOST_WAITING 10

struct situation {
	struct ctx *ctx;
	struct repo *repo;
	struct project project;
	struct upstream upstream;
	const char *me;            /* NULL if git does not know */
	const char *branch, *item; /* each may be NULL */
	struct strings next;
};

static int say_lanes(const struct outlook *outlook)
{
	struct ctx *ctx = outlook->item->ctx;
	struct strings names = { 0 };

	VEC_EACH (lane, &outlook->lanes)
		strings_add(ctx, &names, (*lane)->name);
	return names.n ? cli_say(ctx, "lane:   %s", strings_join(ctx, &names, ", ")) : 0;
}

static int say_stale(struct outlook *outlook, const struct awaited *awaited, const char *runs)
{
	const struct item *item = outlook->item;
	struct ctx *ctx = item->ctx;

	if (runs && cli_say(ctx, "stale:  %s", runs) < 0)
		return -1;
	if (awaited->for_new_code &&
	    cli_say(ctx, "stale:  the final approval does not cover the code as it is now") < 0)
		return -1;
	VEC_EACH (verdict, &item->report.verdicts) {
		VEC_EACH (finding, &verdict->findings) {
			const bool is_stale = finding_is(finding, RULE_APPROVAL_STALE) ||
					      finding_is(finding, RULE_EVIDENCE_STALE) ||
					      finding_is(finding, RULE_CHANGED_SINCE_REVIEW);

			if (is_stale && !finding->repeat &&
			    cli_say(ctx, "stale:  %s",
				    finding_line(ctx, finding, item_repo(item)->prefix)) < 0)
				return -1;
		}
	}
	return 0;
}

static void advise(struct situation *here, struct item *item, const struct awaited *awaited,
		   const char *stale_runs, bool is_spent)
{
	const bool is_done =
		item->report.complete || item->position == graph_final_gate(item->graph);
	const struct default_branch *base = &here->upstream.default_branch;
	struct ctx *ctx = here->ctx;

	if (stale_runs && is_done)
		strings_add(ctx, &here->next,
			    ctx_format(ctx, "git loop-verify %s --stale", item->id));
	else if (awaited->for_new_code || !item->report.complete)
		here->next = awaited_advice(awaited, item);
	else if (is_spent && !str_eq(here->branch, base->name))
		strings_add(ctx, &here->next,
			    ctx_format(ctx, "git switch %s && git pull  # it has been merged",
				       shell_word(ctx, base->name)));
	else if (base->name && !is_spent)
		strings_add(ctx, &here->next,
			    ctx_format(ctx, "commit, push, and merge it into %s", base->name));
}

static int say_item(struct situation *here)
{
	struct item *item = NEW(here->ctx, struct item);
	struct ctx *ctx = here->ctx;
	struct awaited awaited;
	struct outlook outlook;
	const char *stale_runs;
	bool is_spent;

	if (item_judge_named(item, ctx, &here->project, here->item) < 0 ||
	    outlook_open(&outlook, item, &here->upstream) < 0 ||
	    awaited_find(&awaited, &outlook, here->me, true) < 0 ||
	    outlook_describe_stale_runs(&stale_runs, &outlook) < 0 ||
	    outlook_is_spent(&is_spent, &outlook) < 0)
		return -1;
	if (cli_say(ctx, "%s: %s%s, on the branch %s", item->id, item->report.complete ? "" : "at ",
		    item->report.position, here->branch) < 0)
		return -1;
	if (awaited.people.n &&
	    cli_say(ctx, "awaits: %s", strings_join(ctx, &awaited.people, " or ")) < 0)
		return -1;
	advise(here, item, &awaited, stale_runs, is_spent);
	return say_lanes(&outlook) < 0 ? -1 : say_stale(&outlook, &awaited, stale_runs);
}

/* Whether the branch's code could land without an item. */
static int say_lane_without_item(struct situation *here, const struct branch_work *work)
{
	const struct policy *policy = here->upstream.rules.policy;
	struct ctx *ctx = here->ctx;
	struct file_changes change;
	const struct lane *lane;
	struct loose_code code;
	const char *why;

	change = project_code_of(ctx, &here->upstream.rules, &work->all);
	code = loose_code_of(ctx, here->repo, &change);
	code.is_revert = work->commits.n > 1;
	VEC_EACH (commit, &work->commits)
		code.is_revert &= !*commit->oid || span_find(commit->message, REVERT_WORDS);
	lane = lanes_admit(&why, ctx, &policy->lanes, &code);
	VEC_EACH (file, &change)
		if (lanes_requiring(&policy->lanes, file->path))
			return cli_say(ctx, "lane:   its code needs an item: %s", why);
	if (!change.n || !policy->require_item)
		return 0;
	if (lane)
		return cli_say(ctx, "lane:   %s, so its code needs no item", lane->name);
	return cli_say(ctx, "lane:   none, so its code needs an item%s%s", why ? ": " : "",
		       why ? why : "");
}

static int say_hooks(struct situation *here)
{
	struct strings missing = { 0 }, managed = { 0 };
	struct ctx *ctx = here->ctx;

	if (!here->repo->work_tree)
		return 0;
	if (hooks_list_missing(&missing, &managed, ctx, here->repo) < 0)
		return -1;
	if (missing.n && cli_say(ctx, "hooks:  %s not installed; run 'git loop-init'",
				 strings_join(ctx, &missing, " and ")) < 0)
		return -1;
	if (managed.n)
		return cli_say(ctx, "hooks:  off: %s; 'git loop-init' shows what to add there",
			       strings_join(ctx, &managed, ", and "));
	return missing.n ? 0 : cli_say(ctx, "hooks:  installed");
}

static const char *command_for(struct ctx *ctx, const struct card *card,
			       const struct situation *here)
{
	const bool is_here = card->is_local && str_eq(card->ref, here->branch);
	const char *local = card->is_local ? card->ref : strchr(card->ref, '/') + 1;
	const char *go =
		is_here ? "" : ctx_format(ctx, "git switch %s && ", shell_word(ctx, local));
	const char *verb =
		strings_have(&card->attention, "awaiting-selection") ? "select" : "review";

	if (!card->gate)
		return ctx_format(ctx, "%sgit loop-check %s", go, card->id);
	if (!card->is_local)
		return ctx_format(ctx, "git loop-%s %s --remote --branch %s", verb, card->id,
				  shell_word(ctx, local));
	return ctx_format(ctx, "%sgit loop-%s %s", go, verb, card->id);
}

static int say_waiting(struct situation *here)
{
	struct board board = { .me = here->me, .now = time(NULL) };
	struct ctx *ctx = here->ctx;
	struct branches branches;
	struct endings endings;

	if (!here->me)
		return 0;
	if (branches_read(&branches, ctx, here->repo) < 0 ||
	    endings_load(&endings, ctx, here->repo, ENDINGS) < 0 ||
	    board_build(&board, &branches, &endings) < 0)
		return -1;
	board_keep_mine(&board);
	if (cli_say(ctx, "waits on you:%s",
		    board.n ? "" : " nothing, as far as this clone has fetched") < 0)
		return -1;
	for (size_t i = 0; i < board.n && i < MOST_WAITING; i++)
		if (cli_say(ctx, "  %s, on %s: %s", board.v[i].id, board.v[i].ref,
			    board.v[i].waits_for) < 0)
			return -1;
	if (board.n && !here->next.n)
		strings_add(ctx, &here->next, command_for(ctx, board.v, here));
	return board.n > MOST_WAITING ? cli_say(ctx, "  and %zu more; see 'git loop-board --mine'",
						board.n - MOST_WAITING)
				      : 0;
}

static bool changes_folder(const struct situation *here, const struct branch_work *work,
			   const char *id)
{
	const char *dir = project_item_dir(here->ctx, &here->project, id);

	VEC_EACH (change, &work->all)
		if (path_below(change->path, dir))
			return true;
	return false;
}

/* The item that the newest of these commits names, if any does. Of namesakes, the one that is
 * changed. */
static int find_named_item(struct situation *here, const struct branch_work *work)
{
	struct strings ids;

	if (project_items(&ids, NULL, here->ctx, &here->project) < 0)
		return -1;
	VEC_EACH (commit, &work->commits) {
		const struct mentions mentions =
			project_mentions(here->ctx, &here->project, commit->message);

		VEC_EACH (id, &ids)
			if (mentions_have(&mentions, *id) ||
			    (mentions_have(&mentions, path_base(*id)) &&
			     changes_folder(here, work, *id)))
				here->item = *id;
	}
	return 0;
}

static int say_branch(struct situation *here)
{
	struct branch_work work = { .ctx = here->ctx,
				    .upstream = &here->upstream,
				    .project = &here->project };
	const bool may_have_work =
		!here->item && here->repo->work_tree && here->upstream.protected.n;
	bool is_legacy = false;

	if (may_have_work && branch_work_read(&work) < 0 && here->ctx->failure != FAILURE_REFUSED)
		return -1;
	if (work.staged && here->branch && !project_protects(&here->upstream.rules, here->branch) &&
	    find_named_item(here, &work) < 0)
		return -1;
	if (here->item &&
	    project_item_is_legacy(&is_legacy, here->ctx, &here->project, here->item) < 0)
		return -1;
	if (is_legacy)
		return cli_say(here->ctx,
			       "%s is in the baseline, so the branch %s names no work item",
			       here->item, here->branch);
	if (here->item)
		return say_item(here);
	if (cli_say(here->ctx, "%s names no work item",
		    here->branch ? ctx_format(here->ctx, "the branch %s", here->branch)
				 : "a detached HEAD") < 0)
		return -1;
	return work.staged ? say_lane_without_item(here, &work) : 0;
}

int status_run(struct ctx *ctx, const struct args *args)
{
	struct situation here = { .ctx = ctx };
	struct identity me;

	if (command_open(&here.project, ctx, args) < 0)
		return ctx->hint ? -1 : with_hint(ctx, "run 'git loop -h' for the commands");
	here.repo = here.project.snapshot->repo;
	if (identity_load(&me, ctx, here.repo) == 0)
		here.me = me.email;
	if (upstream_read(&here.upstream, ctx, &here.project) < 0 ||
	    repo_branch(&here.branch, ctx, here.repo) < 0 ||
	    project_item_of_branch(&here.item, ctx, &here.project, here.branch) < 0)
		return -1;
	if (say_branch(&here) < 0 || say_hooks(&here) < 0 || say_waiting(&here) < 0)
		return -1;
	if (project_hint_if_before_policy(ctx, &here.project)) {
		here.next.n = 0;
		strings_add(ctx, &here.next, ctx->hint);
	}
	if (!here.next.n)
		strings_add(
			ctx, &here.next,
			here.project.policy->present
				? "git loop-new <id> --title <text>  # 'git loop -h' lists the commands"
				: "git loop-init --strict  # 'git loop -h' lists the commands");
	VEC_EACH (line, &here.next)
		if (cli_say(ctx, "%s %s", line == here.next.v ? "next:" : "     ", *line) < 0)
			return -1;
	return EXIT_FINE;
}
