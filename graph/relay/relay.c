#include "graph/relay/relay.h"

#include "common/git/remote.h"
#include "graph/edit/remote.h"
#include "graph/judge/legacy.h"
#include "graph/standing/push-report.h"

#define TRIES 5
#define MOST_ITEMS 10

/* What a reviewer would be warned of is in the comment. */
static struct session session_at(const struct relay *relay, const char *commit)
{
	return (struct session){ .ctx = relay->ctx,
				 .repo = relay->repo,
				 .listener = &silent_listener,
				 .commit = commit,
				 .judge = relay->judge };
}

int relay_open_item(struct session *out, const struct relay *relay, const char *commit,
		    const char *id)
{
	const char *key = project_item_key(&relay->project, id);
	struct project *project;
	bool is_there;

	*out = session_at(relay, commit);
	if (project_at(&project, relay->ctx, &relay->project, commit) < 0 ||
	    project_has_item(&is_there, relay->ctx, project, id) < 0)
		return -1;
	if (!is_there)
		return refuse(relay->ctx, "'%s' was not in that commit", id);
	return session_judge(out, key);
}

/* Only objects and remote-tracking branches: nothing of the pull request is checked out. */
static int fetch(struct relay *relay)
{
	const struct pull_request *pull = &relay->pull;
	const char *remote = relay->remote, *own_tip;
	struct repo *repo = relay->repo;
	struct ctx *ctx = relay->ctx;
	struct branch_tips tips;

	if (remote_unshallow(ctx, repo, remote) < 0 ||
	    remote_fetch_branches(&tips, ctx, repo, remote) < 0)
		return -1;
	relay->judge = branch_tips_find(&tips, pull->default_branch);
	relay->base = branch_tips_find(&tips, pull->base);
	if (!relay->judge || !relay->base)
		return fail(ctx,
			    "'%s' has no branch '%s'; is it the repository of this pull request?",
			    remote, relay->base ? pull->default_branch : pull->base);
	if (remote_set_head(ctx, repo, remote, pull->default_branch) < 0)
		return -1;
	/* The branch itself may be ahead of what the forge says of it. */
	own_tip = pull->is_from_fork ? NULL : branch_tips_find(&tips, pull->head_branch);
	relay->head = own_tip ? own_tip : pull->head;
	if (own_tip)
		return 0;
	relay->why_not_pushed = "its branch is in another repository";
	return remote_fetch_ref(
		ctx, repo, remote,
		ctx_format(ctx, "refs/pull/%llu/head", (unsigned long long)pull->number));
}

static int judge_head(struct relay *relay)
{
	struct ctx *ctx = relay->ctx;

	relay->verdicts = (struct reports){ 0 };
	relay->items = (struct strings){ 0 };
	if (project_open_as_pushed(&relay->project, ctx, relay->repo, relay->head, relay->judge) <
		    0 ||
	    push_examine_range(&relay->push, ctx, relay->repo,
			       ctx_format(ctx, "%s..%s", relay->base, relay->head),
			       ctx_format(ctx, "refs/heads/%s", relay->pull.base)) < 0 ||
	    push_add_reports(&relay->verdicts, &relay->push) < 0)
		return -1;
	VEC_EACH (report, &relay->verdicts) {
		const char *id = project_id_meant(ctx, &relay->project, report->item);
		bool is_there, is_legacy = false;

		if (project_has_item(&is_there, ctx, &relay->project, id) < 0 ||
		    (is_there && project_item_is_legacy(&is_legacy, ctx, &relay->project, id) < 0))
			return -1;
		if (is_there && !is_legacy)
			strings_add_once(ctx, &relay->items, id);
	}
	relay->items_left_out = relay->items.n > MOST_ITEMS ? relay->items.n - MOST_ITEMS : 0;
	relay->items.n -= relay->items_left_out;
	return 0;
}

/* A pull request must not bring the policy that says whose word counts. */
static int require_policy(const struct relay *relay)
{
	struct project rules;

	if (project_open_rev(&rules, relay->ctx, relay->repo, relay->judge) < 0)
		return -1;
	if (rules.policy->present)
		return 0;
	ctx_set_error(relay->ctx, FAILURE_TROUBLE, "'%s' has no " POLICY_PATH,
		      relay->pull.default_branch);
	return with_hint(
		relay->ctx,
		"run 'git loop-init', list the reviewers under 'logins' there, and merge that first");
}

static int read_all(struct relay *relay, uint64_t number)
{
	struct forge *forge = relay->forge;

	if (forge_pull_request(&relay->pull, forge, number) < 0)
		return -1;
	if (!relay->pull.is_open)
		return 0;
	/* The remarks first, so that each commit that a review names is there to be fetched. */
	if (forge_own_login(&relay->own_login, forge) < 0 ||
	    forge_read_remarks(&relay->pull, forge) < 0 || fetch(relay) < 0 ||
	    require_policy(relay) < 0 || judge_head(relay) < 0)
		return -1;
	if (!relay->why_not_pushed && (project_protects(&relay->project, relay->pull.head_branch) ||
				       str_eq(relay->pull.head_branch, relay->pull.default_branch)))
		relay->why_not_pushed = "its branch is protected";
	return 0;
}

static int push(bool *lost_race, struct relay *relay)
{
	const struct remote_item where = { .branch = relay->pull.head_branch,
					   .remote = relay->remote };
	const struct commit_status held = relay_failure_status(relay, HELD_BACK);
	struct session session = session_at(relay, relay->head);

	*lost_race = false;
	if (!relay->news.n || relay->is_dry_run || relay->why_not_pushed)
		return 0;
	/* Or a force-push back to it would find its success again. */
	if (relay->holds_back && forge_set_status(relay->forge, relay->head, &held) < 0)
		return -1;
	if (remote_publish(lost_race, &session, &where, relay->tip) < 0) {
		if (relay->ctx->failure != FAILURE_REFUSED)
			return -1;
		relay->listener->warn("%s", relay->ctx->error);
		relay->why_not_pushed =
			"the forge refused the push; the relay's log has the reason";
		return 0;
	}
	if (*lost_race)
		return 0;
	relay->head = relay->tip;
	relay->holds_back = false;
	return judge_head(relay);
}

/* Anybody can start a comment with the mark. */
static bool is_ours(const struct relay *relay, const struct remark *remark)
{
	if (remark->kind != REMARK_COMMENT || !str_after(remark->body, COMMENT_MARK))
		return false;
	return relay->own_login ? str_ieq(remark->login, relay->own_login)
				: remark->login && str_ends(remark->login, "[bot]");
}

/* NULL if there is none. */
static const char *own_comment(const struct relay *relay)
{
	VEC_EACH (remark, &relay->pull.remarks)
		if (is_ours(relay, remark))
			return remark->body;
	return NULL;
}

/* Two runs at once may each add one. Both then keep the oldest. */
static int keep_one_comment(struct relay *relay)
{
	const bool has_nothing_to_say =
		!relay->items.n && !relay->ignored.n && str_eq(relay->status.state, "success");
	struct forge *forge = relay->forge;
	bool is_first = true;

	if (!own_comment(relay) && !has_nothing_to_say &&
	    (forge_add_comment(forge, relay->pull.number, relay->comment) < 0 ||
	     forge_read_remarks(&relay->pull, forge) < 0))
		return -1;
	VEC_EACH (remark, &relay->pull.remarks) {
		if (!is_ours(relay, remark))
			continue;
		if (!is_first && forge_delete_comment(forge, remark->id) < 0)
			return -1;
		if (is_first &&
		    !span_same(span_trim(span_of(remark->body)),
			       span_trim(span_of(relay->comment))) &&
		    forge_edit_comment(forge, remark->id, relay->comment) < 0)
			return -1;
		is_first = false;
	}
	return 0;
}

/* Success comes last and anything else first, so that an outage in between leaves no success. */
static int publish(struct relay *relay)
{
	const bool succeeds = str_eq(relay->status.state, "success");

	if (succeeds && keep_one_comment(relay) < 0)
		return -1;
	if (forge_set_status(relay->forge, relay->head, &relay->status) < 0)
		return -1;
	if (!succeeds && keep_one_comment(relay) < 0)
		return -1;
	if (relay->to_ask.n &&
	    forge_request_reviews(relay->forge, relay->pull.number, &relay->to_ask) < 0)
		relay->listener->warn("nobody could be asked for the review: %s",
				      relay->ctx->error);
	return 0;
}

int relay_run(struct relay *relay, uint64_t number)
{
	const struct relay given = *relay;
	struct ctx *ctx = given.forge->ctx;
	bool lost_race = true;

	for (int tries = 0; lost_race; tries++) {
		if (tries == TRIES)
			return fail(ctx, "'%s' keeps moving, so nothing was relayed; try again",
				    relay->pull.head_branch);
		*relay = given;
		relay->ctx = ctx;
		relay->repo = given.forge->repo;
		if (remote_find_usual(&relay->remote, ctx, relay->repo) < 0)
			return -1;
		if (!relay->remote)
			return fail(ctx, "this clone has no remote");
		if (read_all(relay, number) < 0)
			return -1;
		if (!relay->pull.is_open)
			return 0;
		if (relay_decide(relay) < 0 || push(&lost_race, relay) < 0)
			return -1;
	}
	if (relay_choose_status(relay, own_comment(relay)) < 0 || relay_write_comment(relay) < 0)
		return -1;
	return relay->is_dry_run ? 0 : publish(relay);
}
