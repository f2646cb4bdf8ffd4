/* Turns each remark that is a decision, and is not a record yet, into a commit on top of the head.
 */
#include <time.h>

#include "common/base/limits.h"
#include "common/base/timestamp.h"
#include "common/git/history.h"
#include "common/record/signature.h"
#include "common/record/signing.h"
#include "common/text/address.h"
#include "common/text/secret.h"
#include "graph/edit/comment.h"
#include "graph/edit/remote.h"
#include "graph/edit/review.h"
#include "graph/edit/select.h"
#include "graph/relay/order.h"
#include "graph/relay/relay.h"
#include "graph/standing/subject.h"

/* One remark, while it is relayed. A step that refuses says why the remark grants nothing. */
struct attempt {
	struct relay *relay;
	const struct remark *remark;
	struct order order;
	const char *address; /* of the approver */
};

/* A relay that cannot sign is broken, which is not the reviewer's mistake. */
static int require_key(const struct session *session, const char *address)
{
	const struct span probe = span_of("git-loop");
	struct ctx *ctx = session->ctx;
	struct span signature;
	bool is_listed;

	if (signature_make(&signature, ctx, session->repo, probe) < 0) {
		ctx_set_error(ctx, FAILURE_TROUBLE, "the relay cannot sign: %s", ctx->error);
		return with_hint(
			ctx,
			"set loop.signingKey to its key; the recipes take that from RELAY_KEY or GIT_LOOP_RELAY_KEY");
	}
	if (signers_accept(&is_listed, ctx, session->project.policy->signers, address, probe,
			   signature) < 0)
		return -1;
	return is_listed
		       ? 0
		       : fail(ctx, SIGNERS_PATH " does not list the relay's key for '%s'", address);
}

/* The relay's own address, which the policy must list if it asks for signatures. */
static int find_relay_address(const char **out, const struct session *session)
{
	const struct policy *policy = session->project.policy;
	struct ctx *ctx = session->ctx;
	struct identity me;

	if (identity_load(&me, ctx, session->repo) < 0)
		return -1;
	*out = me.address;
	if (!policy->signatures)
		return 0;
	if (addresses_have(&policy->relays, me.address))
		return require_key(session, me.address);
	ctx_set_error(ctx, FAILURE_TROUBLE,
		      "the policy asks for signatures, and '%s' is not among its 'relays'",
		      me.address);
	return with_hint(
		ctx,
		"set user.email to a relay's address, or list this one there and its key in " SIGNERS_PATH);
}

/* Opens the item on top of what has been relayed so far, as the approver. */
static int open_as_approver(struct session *out, const struct attempt *attempt, const char *id)
{
	const struct relay *relay = attempt->relay;

	if (relay_open_item(out, relay, relay->tip, id) < 0)
		return -1;
	out->is_trial = relay->is_dry_run || relay->why_not_pushed;
	if (out->is_trial && session_judge(out, out->item.files.name.key) < 0)
		return -1;
	out->who = (struct identity){ .address = attempt->address,
				      .email = policy_person(out->project.policy, attempt->address),
				      .source = attempt->remark->url,
				      .at = attempt->remark->at };
	return find_relay_address(&out->who.relayed_by, out);
}

static int commit(struct attempt *attempt, struct session *session)
{
	struct relay *relay = attempt->relay;
	const char *summary = session->summary;

	session->summary = ctx_format(relay->ctx, "%s, for %s", summary, attempt->address);
	if (remote_commit(&relay->tip, session) < 0)
		return -1;
	strings_add(relay->ctx, &relay->news,
		    ctx_format(relay->ctx, "%s: %s", session->item.id, session->summary));
	return 0;
}

/* A suggestion keeps its lines. */
static const char *words_of(struct ctx *ctx, const struct line_remark *remark)
{
	const char *text =
		feedback_of(ctx, (struct span){ remark->body,
						strnlen(remark->body, LIMIT_FEEDBACK_BYTES / 2) });

	if (remark->line && remark->first_line)
		return ctx_format(ctx, "Lines %u to %u: %s", (unsigned)remark->first_line,
				  (unsigned)remark->line, text ? text : "");
	return text ? text : "";
}

/* A comment that has no line in the reviewed text joins the feedback. */
static int add_line_remarks(struct review *review, const struct attempt *attempt, struct item *item)
{
	struct ctx *ctx = item->ctx;
	struct line_remarks remarks;

	if (forge_line_remarks(&remarks, attempt->relay->forge, &attempt->relay->pull,
			       attempt->remark) < 0)
		return -1;
	VEC_EACH (remark, &remarks) {
		const char *body = words_of(ctx, remark);
		const char *typed =
			ctx_format(ctx, "%s:%u:%s", remark->path, (unsigned)remark->line, body);

		if (remark->line && comment_parse(&(struct comments){ 0 }, item, typed) == 0)
			strings_add(ctx, &review->comments, typed);
		else
			review->feedback = ctx_format(
				ctx, "%s%s%s: %s", review->feedback ? review->feedback : "",
				review->feedback ? "\n\n" : "", remark->path, body);
	}
	return 0;
}

/* Whether the same person asks for that later. */
static bool is_followed_by(const struct attempt *attempt, enum order_kind kind)
{
	const struct remarks *all = &attempt->relay->pull.remarks;

	for (const struct remark *later = attempt->remark + 1; later < all->v + all->n; later++)
		if (str_ieq(later->login, attempt->remark->login) && !later->is_dismissed &&
		    !later->is_edited && order_read(attempt->relay->ctx, later).kind == kind)
			return true;
	return false;
}

/* `gate` and `token` are NULL for a request that is about whatever is due. */
static int record_review(struct attempt *attempt, const char *id, const char *gate,
			 const char *token)
{
	struct review review = { .verdict = attempt->order.kind == ORDER_APPROVE ? APPROVE
										 : REQUEST_CHANGES,
				 .feedback = attempt->order.feedback,
				 .gate = gate,
				 .seen = token };
	struct review_subject subject;
	struct session session;

	if (open_as_approver(&session, attempt, id) < 0 ||
	    review_subject_find(&subject, &session.change, gate) < 0)
		return -1;
	if (token && !str_eq(token, subject.seen))
		return refuse(
			session.ctx,
			"what %s decides on has changed since, or the token is of another review; review it again",
			subject.name);
	if (add_line_remarks(&review, attempt, &session.item) < 0 ||
	    review_decide(&session, &review) < 0)
		return -1;
	attempt->relay->holds_back |=
		review.verdict == REQUEST_CHANGES && !is_followed_by(attempt, ORDER_APPROVE);
	return commit(attempt, &session);
}

/* A review is about the gate that was due in the commit that it names. */
static int relay_review(struct attempt *attempt, const char *id)
{
	struct review_subject subject;
	struct session then;
	struct standing standing = { .change = &then.change };

	if (relay_open_item(&then, attempt->relay, attempt->remark->commit, id) < 0 ||
	    review_subject_find(&subject, &then.change, NULL) < 0 || standing_find(&standing) < 0)
		return -1;
	if (attempt->order.kind == ORDER_APPROVE && standing.is_complete)
		return refuse(then.ctx, "'%s' needed no more approvals", id);
	return record_review(attempt, id, subject.name, subject.seen);
}

static int relay_comment(struct attempt *attempt, const char *id)
{
	return record_review(attempt, id, attempt->order.gate, attempt->order.token);
}

static int relay_selection(struct attempt *attempt, const char *id)
{
	const struct args *options = &attempt->order.options;
	struct ctx *ctx = attempt->relay->ctx;
	struct select_choice wanted = { .import = args_get(options, "import"),
					.opt_ins = args_all(ctx, options, "opt-in"),
					.skips = args_all(ctx, options, "skip") };
	struct harnesses harnesses;
	struct session session;

	for (enum facet facet = 0; facet < FACET_COUNT; facet++)
		wanted.names[facet] = args_get(options, facet_names[facet]);
	if (open_as_approver(&session, attempt, id) < 0 || select_require_open(&session) < 0 ||
	    harnesses_load(&harnesses, ctx, session.repo) < 0 ||
	    select_decide(&session, &harnesses, &wanted) < 0)
		return -1;
	return commit(attempt, &session);
}

/* The last valid record of the item that comes from that remark, or NULL. */
static const struct record *record_from(const struct item *item, const struct remark *remark)
{
	for (size_t i = item->records.n; i-- > 0;)
		if (!item->records.v[i].problem && str_eq(item->records.v[i].source, remark->url))
			return &item->records.v[i];
	return NULL;
}

static int withdraw(struct attempt *attempt, const char *id, const struct record *review)
{
	struct record record = { .kind = RECORD_WITHDRAWAL,
				 .node = review->node,
				 .reason = "the review was dismissed on the forge" };
	struct session session;

	attempt->address = review->by;
	if (open_as_approver(&session, attempt, id) < 0)
		return -1;
	session.who.at = time_text(session.ctx, time(NULL));
	if (edit_record(&session.item, &session.who, &record) < 0)
		return -1;
	session.summary = ctx_format(session.ctx, "withdraw a review of %s", review->node);
	attempt->relay->holds_back = true;
	return commit(attempt, &session);
}

static int require_approver(struct attempt *attempt)
{
	const struct relay *relay = attempt->relay;
	const struct remark *remark = attempt->remark;
	const struct policy *policy = relay->project.policy;

	if (!remark->login)
		return refuse(relay->ctx, "its account no longer exists");
	if (remark->is_by_bot)
		return refuse(relay->ctx, "it comes from a bot or an app");
	if (str_ieq(remark->login, relay->pull.author))
		return refuse(relay->ctx, "it is by the author of this pull request");
	attempt->address = policy_address_of(policy, remark->login);
	if (!attempt->address || !policy_approves(policy, attempt->address))
		return refuse(relay->ctx,
			      "'logins' in the policy does not make that login an approver");
	if (remark->is_edited)
		return refuse(relay->ctx,
			      "it was edited, and others can edit a comment too; write a new one");
	return attempt->order.kind == ORDER_UNCLEAR
		       ? refuse(relay->ctx, "%s", attempt->order.problem)
		       : 0;
}

static int require_reviewed_commit(const struct attempt *attempt)
{
	const struct relay *relay = attempt->relay;
	const struct remark *review = attempt->remark;
	const char *pushed_at = relay->pull.force_pushed_at, *commit = NULL;
	bool is_kept = false;

	if (!review->commit)
		return refuse(relay->ctx,
			      "the forge does not say which commit it is of; review again");
	if (repo_resolve(&commit, relay->ctx, relay->repo, review->commit, "commit") < 0 ||
	    (commit &&
	     history_contains(&is_kept, relay->ctx, relay->repo, relay->head, commit) < 0))
		return -1;
	if (!is_kept || (pushed_at && strcmp(pushed_at, review->at) >= 0))
		return refuse(relay->ctx, "it is from before a force-push; review again");
	return 0;
}

/* Against any other base, the forge's diff may leave out code that the approval would cover. */
static int require_whole_diff(const struct attempt *attempt)
{
	const struct relay *relay = attempt->relay;
	const struct pull_request *pull = &relay->pull;

	if (!project_protects(&relay->project, pull->shown_base) &&
	    !str_eq(pull->shown_base, pull->default_branch))
		return refuse(
			relay->ctx,
			"against '%s' the forge may show only a part of the work; see all of it by the link in this comment, and approve with its last line",
			pull->shown_base);
	if (pull->retargeted_at && strcmp(pull->retargeted_at, attempt->remark->at) >= 0)
		return refuse(relay->ctx, "it is from before the base was changed; review again");
	return 0;
}

/* A selection is for one item. Anything else is tried on each, since the comment shows them all. */
static int choose_items(struct strings *out, const struct attempt *attempt)
{
	const struct relay *relay = attempt->relay;
	const char *named = attempt->order.item ? project_id_meant(relay->ctx, &relay->project,
								   attempt->order.item)
						: NULL;

	*out = (struct strings){ 0 };
	VEC_EACH (id, &relay->items)
		if (!named || str_eq(named, *id))
			strings_add(relay->ctx, out, *id);
	if (!out->n)
		return refuse(relay->ctx, "this pull request has no %swork item",
			      named ? "such " : "");
	if (attempt->order.kind == ORDER_SELECT && out->n > 1)
		return refuse(relay->ctx, "say which item, as in '/loop select %s --all'",
			      out->v[0]);
	return 0;
}

/* It refuses only if no item takes it. */
static int relay_remark(struct attempt *attempt)
{
	struct relay *relay = attempt->relay;
	const bool is_review = attempt->remark->kind != REMARK_COMMENT;
	int (*step)(struct attempt *, const char *) = is_review ? relay_review : relay_comment;
	const size_t before = relay->news.n;
	struct strings ids;

	if (attempt->order.kind == ORDER_SELECT)
		step = relay_selection;
	if (require_approver(attempt) < 0 || choose_items(&ids, attempt) < 0)
		return -1;
	if (attempt->remark->kind == REMARK_APPROVAL && require_whole_diff(attempt) < 0)
		return -1;
	if (is_review && require_reviewed_commit(attempt) < 0) {
		/* A force-push must not shake off a request, so that is taken to be about the head.
		 */
		if (attempt->order.kind != ORDER_REQUEST || relay->ctx->failure != FAILURE_REFUSED)
			return -1;
		step = relay_comment;
	}
	VEC_EACH (id, &ids)
		if (step(attempt, *id) < 0 && relay->ctx->failure != FAILURE_REFUSED)
			return -1;
	return relay->news.n > before ? 0 : -1;
}

struct opened_items {
	struct session *v;
	size_t n, cap;
};

static bool is_relayed(const struct opened_items *items, const struct remark *remark)
{
	VEC_EACH (each, items)
		if (record_from(&each->item, remark))
			return true;
	return false;
}

/* By something later from the same person: a decision that has been relayed, or a request. */
static bool is_superseded(const struct attempt *attempt, const struct opened_items *items)
{
	const struct remarks *all = &attempt->relay->pull.remarks;

	for (const struct remark *later = attempt->remark + 1; later < all->v + all->n; later++)
		if (later->kind != REMARK_NOTE && str_ieq(later->login, attempt->remark->login) &&
		    is_relayed(items, later))
			return true;
	return attempt->order.kind == ORDER_APPROVE && is_followed_by(attempt, ORDER_REQUEST);
}

static int withdraw_everywhere(struct attempt *attempt, const struct opened_items *items)
{
	VEC_EACH (each, items) {
		const struct record *record = record_from(&each->item, attempt->remark);

		if (record && record->kind == RECORD_REVIEW &&
		    withdraw(attempt, each->item.id, record) < 0)
			return -1;
	}
	return 0;
}

/* The line comments of a review that takes no side go to the first item, and stand at its next
 * gate. */
static int relay_note(struct attempt *attempt, const char *id)
{
	struct record record = { .kind = RECORD_COMMENT };
	struct relay *relay = attempt->relay;
	struct line_remarks remarks;
	struct session session, then;
	int32_t gate;

	if (relay->why_not_pushed || require_approver(attempt) < 0)
		return 0;
	if (forge_line_remarks(&remarks, relay->forge, &relay->pull, attempt->remark) < 0 ||
	    (remarks.n && open_as_approver(&session, attempt, id) < 0))
		return -1;
	if (!remarks.n || session.item.report.complete)
		return 0;
	if (require_reviewed_commit(attempt) < 0 ||
	    relay_open_item(&then, relay, attempt->remark->commit, id) < 0)
		then = session;
	VEC_EACH (remark, &remarks) {
		const char *text = words_of(relay->ctx, remark);

		if (*text &&
		    (!remark->line || comment_parse(&record.review.comments, &then.item,
						    ctx_format(relay->ctx, "%s:%u:%s", remark->path,
							       (unsigned)remark->line, text)) < 0))
			VEC_PUSH(relay->ctx, &record.review.comments,
				 (struct comment){ remark->path, 1, .text = text });
	}
	for (gate = session.item.position; gate + 1 < (int32_t)session.item.graph->nodes.n &&
					   session.item.graph->nodes.v[gate].gate != GATE_REVIEW;)
		gate++;
	record.node = session.item.graph->nodes.v[gate].id;
	session.summary = "comment";
	return edit_record(&session.item, &session.who, &record) < 0 ? -1
								     : commit(attempt, &session);
}

/* Once one of a person's remarks counts, their earlier mistakes are of no interest. */
static void forget_ignored(struct relay *relay, const char *login)
{
	VEC_KEEP(each, &relay->ignored, !str_ieq(each->remark->login, login));
}

int relay_decide(struct relay *relay)
{
	struct ctx *ctx = relay->ctx;
	struct opened_items items = { ctx_zalloc(ctx, relay->items.n + 1, sizeof(struct session)),
				      relay->items.n, 0 };

	relay->tip = relay->head;
	for (size_t i = 0; i < items.n; i++)
		if (relay_open_item(&items.v[i], relay, relay->head, relay->items.v[i]) < 0)
			return -1;
	VEC_EACH (remark, &relay->pull.remarks) {
		struct attempt attempt = { .relay = relay,
					   .remark = remark,
					   .order = order_read(ctx, remark) };

		if (remark->is_dismissed && withdraw_everywhere(&attempt, &items) < 0)
			return -1;
		if (remark->kind == REMARK_NOTE && items.n && !is_relayed(&items, remark) &&
		    !is_superseded(&attempt, &items) && relay_note(&attempt, relay->items.v[0]) < 0)
			return -1;
		/* Where there is no item, a review is the forge's business alone. */
		if (attempt.order.kind == ORDER_NONE || remark->is_dismissed ||
		    (!items.n && remark->kind != REMARK_COMMENT) || is_relayed(&items, remark) ||
		    is_superseded(&attempt, &items))
			continue;
		if (relay_remark(&attempt) == 0)
			forget_ignored(relay, remark->login);
		else if (ctx->failure == FAILURE_REFUSED)
			VEC_PUSH(ctx, &relay->ignored,
				 (struct ignored_remark){
					 remark,
					 ctx_strndup(ctx, ctx->error, strcspn(ctx->error, "\n")) });
		else
			return -1;
	}
	return 0;
}
