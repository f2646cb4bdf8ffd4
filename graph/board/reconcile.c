#include "graph/board/reconcile.h"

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

/* By a commit's id, the commit as the default branch first had it: itself, or the merge that
 * brought it. */
static int find_landings(struct map *out, struct tracker *tracker)
{
	struct strings revisions = { 0 }, options = { 0 };
	struct ctx *ctx = tracker->ctx;
	struct arrivals arrivals;
	struct commits commits;

	strings_add(ctx, &revisions, tracker->branches.base.oid);
	strings_add_all(ctx, &options, "--diff-merges=off", "--no-patch", NULL);
	if (history_read(&commits, ctx, tracker->repo, &revisions, &options) < 0)
		return -1;
	arrivals = history_arrivals(ctx, &commits);
	VEC_EACH (arrival, &arrivals)
		VEC_EACH (commit, &arrival->brought)
			map_put(ctx, out, commit->oid, &arrival->brought.v[arrival->brought.n - 1]);
	return 0;
}

/* `commit` is its id, its time and its author. An event that came after it landed stands. */
static int close_by_commit(struct tracker *tracker, struct map *landings, const char *id,
			   const struct strings *commit)
{
	struct ending_event event = { .reason = "issue-closed",
				      .at = time_text(tracker->ctx,
						      strtoll(commit->v[1], NULL, 10)),
				      .source = "git",
				      .actor = commit->n > 2 ? commit->v[2] : NULL };
	const struct ending *last = endings_get(&tracker->endings, id);
	const struct commit *landing;
	bool seen = false;

	if (last->event.reason || str_eq(last->cause, commit->v[0]) ||
	    (last->seen &&
	     history_contains(&seen, tracker->ctx, tracker->repo, last->seen, commit->v[0]) == 0 &&
	     seen))
		return 0;
	if (!landings->n && find_landings(landings, tracker) < 0)
		return -1;
	landing = map_get(landings, commit->v[0]);
	if (landing)
		event.at = time_text(tracker->ctx, landing->committed_at);
	if (strcmp(event.at, last->event.at) < 0)
		return 0;
	return tracker_add_event(tracker, id, &event, commit->v[0]);
}

int reconcile_git(struct tracker *tracker, const struct forge *forge)
{
	struct ctx *ctx = tracker->ctx;
	struct process git =
		git_command(ctx, tracker->repo, "log", "-z", "--topo-order", "--no-show-signature",
			    "--no-notes", "--format=%H %ct %ae%n%B", "--regexp-ignore-case",
			    "--extended-regexp",
			    "--grep=(close|fix|resolve)[a-z]*:?[[:space:]]*[-A-Za-z0-9_./]*#[0-9]",
			    tracker->branches.base.oid, NULL);
	struct map done = { 0 }, landings = { 0 };

	if (tracker->branches.base.oid && git_run(&git, ctx) < 0)
		return -1;
	for (struct span text, head;
	     span_split(&text, &git.out, '\0') && span_split(&head, &text, '\n');) {
		const struct strings commit = strings_split(ctx, head, ' ');

		for (size_t at = 0; commit.n >= 2 && at < text.n; at++) {
			const bool starts_word = !at || !is_alnum(text.p[at - 1]);
			const unsigned long number =
				starts_word ? closed_number(span_from(text, at), forge->repository)
					    : 0;
			const char *id = number ? ctx_format(ctx, "issue-%lu", number) : NULL;

			if (id && map_add(ctx, &done, id) && tracker_knows(tracker, id) &&
			    close_by_commit(tracker, &landings, id, &commit) < 0)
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
