#include "graph/relay/tracker.h"

#include "graph/agent/workplace.h"

int tracker_open(struct tracker *out, struct ctx *ctx, struct repo *repo,
		 const struct listener *listener)
{
	*out = (struct tracker){ .ctx = ctx, .repo = repo, .listener = listener };
	if (branches_read(&out->branches, ctx, repo) < 0)
		return -1;
	return endings_lock(&out->endings, ctx, repo, listener);
}

bool tracker_knows(struct tracker *tracker, const char *id)
{
	const struct project *here = tracker->branches.staged;
	bool staged = false;

	return map_get(&tracker->branches.by_id, id) ||
	       (here && project_has_item(&staged, tracker->ctx, here, id) == 0 && staged);
}

int tracker_require(struct tracker *tracker, const char *id)
{
	struct strings ids = { 0 };

	if (tracker_knows(tracker, id) || endings_get(&tracker->endings, id)->oid)
		return 0;
	VEC_EACH (item, &tracker->branches.items)
		strings_add(tracker->ctx, &ids, (*item)->id);
	ctx_set_error(tracker->ctx, FAILURE_TROUBLE, "no branch has a work item '%s'%s", id,
		      did_you_mean(tracker->ctx, id, &ids));
	return with_hint(tracker->ctx, "'git loop-board' lists them");
}

/* A ticket may be reopened and closed in another way between two looks at it. */
static bool is_news(const struct ending_event *last, const struct ending_event *event)
{
	if (!last->reason || !event->reason)
		return last->reason || event->reason;
	if (str_eq(last->reason, "pr-closed") && str_eq(event->reason, "pr-merged"))
		return true;
	return str_is_listed(event->source, "poll webhook") &&
	       !last->dropped_as != !event->dropped_as;
}

int tracker_add_event(struct tracker *tracker, const char *id, const struct ending_event *event,
		      const char *cause)
{
	const struct ending *last = endings_get(&tracker->endings, id);
	const struct ending next = { .id = id,
				     .event = *event,
				     .cause = cause ? cause : last->cause,
				     .seen = tracker->branches.base.oid };

	if (!is_news(&last->event, event) && !last->is_newer)
		return 0;
	if (endings_append(&tracker->endings, &next, NULL) < 0)
		return -1;
	if (!event->reason)
		return tracker->listener->say(tracker->ctx, "reopened %s", id);
	if (tracker->listener->say(tracker->ctx, "closed %s: %s%s%s", id, event->reason,
				   event->actor ? ", by " : "",
				   event->actor ? event->actor : "") < 0)
		return -1;
	return tracker->cleans_later ? 0 : tracker_clean_up(tracker, id, event, JUST_CLOSED);
}

/* The default branch has the say, so that no branch can add its own approver. */
static bool is_approver(const struct tracker *tracker, const struct ending_event *closer)
{
	const struct project *home = tracker->branches.default_project;
	const struct project *rules =
		home && home->policy->present ? home : tracker->branches.staged;
	const struct policy *policy = rules ? rules->policy : NULL;
	const char *address;

	if (!policy || !closer->actor)
		return false;
	if (str_eq(closer->source, "manual") || str_eq(closer->source, "git"))
		return policy_approves(policy, closer->actor);
	address = policy_address_of(policy, closer->actor);
	return address && policy_approves(policy, address);
}

int tracker_clean_up(struct tracker *tracker, const char *id, const struct ending_event *closer,
		     enum closed_when when)
{
	struct ctx *ctx = tracker->ctx;
	struct workplace place;

	if (workplace_load(&place, ctx, tracker->repo, id) < 0)
		return -1;
	if (when == CLOSED_EARLIER && !place.exists)
		return 0;
	if (!is_approver(tracker, closer))
		return tracker->listener->say(
			ctx,
			"cleanup of %s is deferred: unauthorized-actor; an approver can run: git loop-close %s --reason %s",
			id, id, closer->reason);
	if (!place.exists)
		return 0;
	if (workplace_release(&place, ctx, tracker->repo) < 0)
		return tracker->listener->say(ctx, "cleanup of %s is deferred: %s", id, ctx->error);
	return tracker->listener->say(ctx, "released the worktree and the tmux session of %s", id);
}
