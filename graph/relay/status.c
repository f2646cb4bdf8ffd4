/* What a pull request is told: the standing of its items, in one line. */
#include "graph/relay/relay.h"
#include "graph/standing/push-report.h"

#define STATUS_NAME "git-loop"

/*
 * A status belongs to a commit, whichever pull request has it. So the one that protection requires
 * is given only for a protected base, or a pull request could take it along to another.
 */
struct commit_status relay_failure_status(const struct relay *relay, const char *description)
{
	const bool is_protected = project_protects(&relay->project, relay->pull.base);

	return (struct commit_status){ .context = is_protected ? STATUS_NAME
							       : STATUS_NAME "-unprotected",
				       .state = "failure",
				       .description = description,
				       .url = relay->pull.url };
}

static int find_standings(struct relay *relay)
{
	relay->standings = ctx_zalloc(relay->ctx, relay->items.n + 1, sizeof(*relay->standings));
	for (size_t i = 0; i < relay->items.n; i++) {
		struct session *session = NEW(relay->ctx, struct session);

		relay->standings[i] =
			(struct standing){ .change = &session->change, .push = &relay->push };
		if (relay_open_item(session, relay, relay->head, relay->items.v[i]) < 0 ||
		    standing_find(&relay->standings[i]) < 0)
			return -1;
	}
	return 0;
}

/* The author of a pull request cannot decide on it. */
static struct strings logins_awaited(const struct relay *relay, const struct standing *standing)
{
	struct strings logins = { 0 };

	VEC_EACH (person, &standing->people) {
		const char *login = policy_login_of(relay->project.policy, *person);

		if (login && !str_ieq(login, relay->pull.author))
			strings_add(relay->ctx, &logins, login);
	}
	return logins;
}

/* Each time, the gate comes due anew. */
static size_t times_sent_back(const struct standing *standing)
{
	size_t count = 0;

	VEC_EACH (record, &standing->change->item->records)
		count += str_eq(record->node, standing->node) &&
			 str_eq(record->outcome, OUTCOME_CHANGES);
	return count;
}

static void choose_whom_to_ask(struct relay *relay, const char *comment)
{
	const char *mark =
		comment ? str_after(comment + strspn(comment + strlen(COMMENT_MARK), "\r\n") +
					    strlen(COMMENT_MARK),
				    ASKED_MARK)
			: NULL;
	struct ctx *ctx = relay->ctx;

	if (mark && strstr(mark, "-->"))
		relay->asked = strings_split(ctx, span_between(mark, strstr(mark, "-->")), ' ');
	for (size_t i = 0; i < relay->items.n; i++) {
		const struct standing *standing = &relay->standings[i];
		const struct strings logins = logins_awaited(relay, standing);
		const char *gate = standing->gate == NO_NODE
					   ? NULL
					   : ctx_format(ctx, "%s/%s/%zu", relay->items.v[i],
							standing->node, times_sent_back(standing));

		if (!gate || !logins.n || strings_have(&relay->asked, gate))
			continue;
		strings_add(ctx, &relay->asked, gate);
		VEC_EACH (login, &logins)
			strings_add_once(ctx, &relay->to_ask, *login);
	}
}

/* Whether all that the push gate refuses is for an approver to settle. */
static bool only_approvers_help(const struct relay *relay)
{
	VEC_EACH (report, &relay->verdicts) {
		const char *id = project_id_meant(relay->ctx, &relay->project, report->item);
		bool is_theirs = !report_fails(report);

		for (size_t i = 0; i < relay->items.n; i++)
			is_theirs |= str_eq(relay->items.v[i], id) &&
				     relay->standings[i].turn == ACTOR_APPROVER;
		if (!is_theirs)
			return false;
	}
	return true;
}

int relay_choose_status(struct relay *relay, const char *comment)
{
	const struct standing *awaiting = NULL, *unfinished = NULL;
	const char *base = relay->pull.base, *sent_back = NULL;
	struct commit_status *status = &relay->status;
	struct ctx *ctx = relay->ctx;

	if (find_standings(relay) < 0)
		return -1;
	choose_whom_to_ask(relay, comment);
	for (size_t i = relay->items.n; i-- > 0;) {
		const struct standing *standing = &relay->standings[i];

		sent_back =
			item_is_sent_back(standing->change->item) ? relay->items.v[i] : sent_back;
		awaiting = standing->turn == ACTOR_APPROVER ? standing : awaiting;
		unfinished = standing->is_complete ? unfinished : standing;
	}
	*status = relay_failure_status(relay, NULL);
	if (relay->holds_back) {
		status->description = HELD_BACK;
	} else if (sent_back) {
		status->description = ctx_format(
			ctx, "waits for its author, since changes to %s were requested", sent_back);
	} else if (!only_approvers_help(relay) || (push_refusal(&relay->push) && !awaiting)) {
		status->description =
			ctx_format(ctx, "waits for its author, and may not land on %s", base);
	} else if (awaiting) {
		const struct strings logins = logins_awaited(relay, awaiting);

		status->state = "pending";
		status->description =
			ctx_format(ctx, "waits for %s, at %s of %s",
				   logins.n ? strings_join(ctx, &logins, " or ") : "an approver",
				   awaiting->node ? awaiting->node : "the push gate",
				   awaiting->change->item->id);
	} else {
		status->state = "success";
		status->description = ctx_format(
			ctx,
			unfinished ? "waits for its author; its specs so far may land on %s"
				   : "waits for nobody, and may land on %s",
			base);
	}
	return 0;
}
