#include "graph/relay/reconcile.h"

#include <stdlib.h>
#include <time.h>

#include "common/base/limits.h"
#include "common/base/timestamp.h"
#include "common/forge/forge.h"
#include "common/os/file.h"
#include "common/text/encoding.h"
#include "common/text/json.h"

/* The number, if the text starts with a closing keyword and "#7" or "<repository>#7". */
static unsigned long closed_number(struct span text, const char *repository)
{
	static const char *const keywords[] = { "closes", "closed",   "close",    "fixes",  "fixed",
						"fix",    "resolves", "resolved", "resolve" };

	for (size_t i = 0; i < COUNT_OF(keywords); i++) {
		struct span rest = text, end;

		if (!span_eat(&rest, keywords[i]) || !is_one_of(span_at(rest, 0), ": \t"))
			continue;
		rest = span_skip(rest, ": \t");
		if (repository)
			span_eat(&rest, repository);
		if (!span_eat(&rest, "#"))
			return 0;
		end = span_skip(rest, "0123456789");
		return end.n < rest.n && !is_alnum(span_at(end, 0)) ? strtoul(rest.p, NULL, 10) : 0;
	}
	return 0;
}

/* An event that came after the commit landed, by itself or by a merge, stands. */
static int close_by_commit(struct tracker *tracker, const char *id, const struct commit *commit,
			   const struct commit *landing)
{
	const struct ending_event event = { .reason = "issue-closed",
					    .at = time_text(tracker->ctx, landing->committed_at),
					    .source = "git",
					    .actor = *commit->author ? commit->author : NULL };
	const struct ending *last = endings_get(&tracker->endings, id);
	bool seen = false;

	if (last->event.reason || str_eq(last->cause, commit->oid) ||
	    strcmp(event.at, last->event.at) < 0 ||
	    (last->seen &&
	     history_contains(&seen, tracker->ctx, tracker->repo, last->seen, commit->oid) == 0 &&
	     seen))
		return 0;
	return tracker_add_event(tracker, id, &event, commit->oid);
}

static struct strings items_closed_by(struct ctx *ctx, struct span text, const char *repository)
{
	struct strings ids = { 0 };

	for (size_t at = 0; at < text.n && memchr(text.p + at, '#', text.n - at); at++) {
		const bool starts_word = !at || !is_alnum(text.p[at - 1]);
		const unsigned long number =
			starts_word ? closed_number(span_from(text, at), repository) : 0;

		if (number)
			strings_add(ctx, &ids, ctx_format(ctx, "issue-%lu", number));
	}
	return ids;
}

/* Newest first, since only the last commit to close an item counts. */
int reconcile_git(struct tracker *tracker, const struct forge *forge)
{
	const struct default_branch *base = &tracker->branches.base;
	struct ctx *ctx = tracker->ctx;
	struct map done = { 0 };
	struct arrivals arrivals;
	struct commits commits;

	if (history_read(&commits, ctx, tracker->repo,
			 &(struct history_query){ STRINGS(base->oid), .without_changes = true }) <
	    0)
		return -1;
	arrivals = history_arrivals(ctx, &commits, &(struct map){ 0 });
	for (size_t i = arrivals.n; i-- > 0;) {
		for (size_t j = arrivals.v[i].brought.n; j-- > 0;) {
			const struct commit *commit = &arrivals.v[i].brought.v[j];
			const struct strings ids =
				items_closed_by(ctx, commit->message, forge->repository);

			VEC_EACH (id, &ids)
				if (map_add(ctx, &done, *id) && tracker_knows(tracker, *id) &&
				    close_by_commit(tracker, *id, commit, arrivals.v[i].commit) < 0)
					return -1;
		}
	}
	return 0;
}

static const char *time_or_now(struct ctx *ctx, const char *at)
{
	const char *utc = time_in_utc(ctx, at);

	return utc ? utc : time_text(ctx, time(NULL));
}

static int poll_ticket(struct tracker *tracker, struct forge *forge, const char *id)
{
	struct ending_event event = { .reason = "issue-closed", .source = "poll" };
	struct ticket ticket;

	if (forge_ticket(&ticket, forge, ticket_of(id)) < 0) {
		tracker->listener->warn("'%s' is left as it is: %s", id, tracker->ctx->error);
		return 0;
	}
	if (ticket.is_pull_request)
		event.reason = ticket.is_merged ? "pr-merged" : "pr-closed";
	else
		event.dropped_as = ticket.dropped_as;
	event.at = time_or_now(tracker->ctx, ticket.closed_at);
	event.actor = ticket.closed_by;
	return ticket.is_closed ? tracker_add_event(tracker, id, &event, NULL) : 0;
}

int reconcile_forge(struct tracker *tracker, struct forge *forge)
{
	struct ctx *ctx = tracker->ctx;
	const struct ending_event reopening = { .at = time_or_now(ctx, NULL), .source = "poll" };
	struct map open = { 0 };
	struct tickets tickets;

	if (!forge->kind)
		return 0;
	if (forge_open_tickets(&tickets, forge) < 0) {
		tracker->listener->warn("no ticket was reconciled: %s", ctx->error);
		return 0;
	}
	VEC_EACH (ticket, &tickets)
		map_add(ctx, &open, ctx_format(ctx, "%llu", (unsigned long long)ticket->number));
	VEC_EACH (item, &tracker->branches.items) {
		const char *id = (*item)->id;
		const struct ending_event *last = &endings_get(&tracker->endings, id)->event;
		const bool is_open =
			map_get(&open, ctx_format(ctx, "%llu", (unsigned long long)ticket_of(id)));
		/* What was given up may have been taken up and finished since. */
		const bool may_change =
			!last->reason || str_eq(last->reason, "pr-closed") || last->dropped_as;

		if (!ticket_of(id))
			continue;
		if (is_open && tracker_add_event(tracker, id, &reopening, NULL) < 0)
			return -1;
		if (!is_open && may_change && poll_ticket(tracker, forge, id) < 0)
			return -1;
	}
	return 0;
}

int reconcile_event(struct tracker *tracker, const char *path)
{
	static const char *const prefixes[] = { "issue", "pr" }; /* the two share their numbers */
	struct ending_event event = { .source = "webhook" };
	struct ctx *ctx = tracker->ctx;
	json_t *payload, *pull, *ticket;
	struct span text;
	bool closed;

	if (file_read_whole(&text, ctx, repo_typed_file(ctx, tracker->repo, path),
			    LIMIT_EVIDENCE_BYTES) < 0)
		return -1;
	if (!text_decode(&text, ctx, text))
		return fail(ctx, "%s:1: binary data, not JSON", path);
	if (json_parse(&payload, ctx, path, text) < 0)
		return -1;
	pull = json_at(payload, "pull_request");
	ticket = pull ? pull : json_at(payload, "issue");
	if (!json_is_integer(json_at(ticket, "number")) || !json_text_at(payload, "action"))
		return fail(ctx, "%s:1: this is no 'issues' or 'pull_request' payload", path);
	closed = str_eq(json_text_at(payload, "action"), "closed");
	if (closed)
		event.reason = !pull                                   ? "issue-closed"
			       : json_is_true(json_at(pull, "merged")) ? "pr-merged"
								       : "pr-closed";
	else if (!str_eq(json_text_at(payload, "action"), "reopened"))
		return 0;
	event.at = time_or_now(ctx, json_text_at(ticket, closed ? "closed_at" : "updated_at"));
	event.actor = json_text_at(payload, "sender.login");
	if (closed && !pull)
		event.dropped_as = reason_for_dropping(json_text_at(ticket, "state_reason"));
	for (size_t i = 0; i < (pull ? 2u : 1u); i++) {
		const char *id =
			ctx_format(ctx, "%s-%lld", prefixes[i],
				   (long long)json_integer_value(json_at(ticket, "number")));
		const struct ending_event *last = &endings_get(&tracker->endings, id)->event;

		/* Jobs finish in any order, and can be run again. Only one clock's times compare.
		 */
		if (str_eq(last->source, "webhook") && strcmp(event.at, last->at) < 0)
			continue;
		if (tracker_knows(tracker, id) && tracker_add_event(tracker, id, &event, NULL) < 0)
			return -1;
	}
	return 0;
}
