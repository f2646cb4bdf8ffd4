#include "graph/relay/sync.h"

#include "common/git/remote.h"
#include "graph/relay/reconcile.h"

#define INCOMING "refs/loop/incoming/"
#define TRIES 8

static int pull(struct endings *theirs, struct tracker *tracker, const char *remote)
{
	struct ctx *ctx = tracker->ctx;
	struct strings fetched = { 0 };

	if (remote_mirror_refs(ctx, tracker->repo, remote, ENDINGS, INCOMING) < 0 ||
	    endings_load(theirs, ctx, tracker->repo, INCOMING) < 0)
		return -1;
	VEC_EACH (each, &theirs->all) {
		const struct ending *ours = endings_get(&tracker->endings, (*each)->id);
		const bool was_ended = ours->event.reason;

		if (endings_merge(&tracker->endings, *each) < 0)
			return -1;
		if (was_ended != (ours->event.reason != NULL) &&
		    tracker->listener->say(ctx, "%s was %s elsewhere", ours->id,
					   was_ended ? "reopened" : "closed") < 0)
			return -1;
		strings_add(ctx, &fetched, ctx_format(ctx, INCOMING "%s", ours->id));
	}
	return refs_delete(ctx, tracker->repo, &fetched);
}

/* Never by force: if another clone was quicker, its events are taken in first. */
static int push(struct endings *theirs, struct tracker *tracker, const char *remote)
{
	struct ctx *ctx = tracker->ctx;

	for (int tries = 1;; tries++) {
		struct strings refspecs = { 0 };

		VEC_EACH (ours, &tracker->endings.all) {
			const struct ending *other = endings_get(theirs, (*ours)->id);

			if ((*ours)->is_commit && !str_eq((*ours)->oid, other->oid))
				strings_add(ctx, &refspecs,
					    ctx_format(ctx, "%s" ENDINGS "%s",
						       other->oid && !other->is_commit ? "+" : "",
						       other->id));
		}
		if (!refspecs.n || remote_push(ctx, tracker->repo, remote, &refspecs, NULL) == 0)
			return tracker->listener->say(ctx, "in step with %s", remote);
		if (tries == TRIES || ctx->failure != FAILURE_REFUSED)
			return fail(ctx, "cannot push to '%s': %s", remote, ctx->error);
		if (pull(theirs, tracker, remote) < 0)
			return -1;
	}
}

static int reconcile(struct tracker *tracker, const char *payload)
{
	struct forge forge;

	if (payload)
		return reconcile_event(tracker, payload);
	if (forge_open(&forge, tracker->ctx, tracker->repo) < 0 ||
	    reconcile_git(tracker, &forge) < 0)
		return -1;
	return reconcile_forge(tracker, &forge);
}

int sync_endings(struct tracker *tracker, const char *remote, const char *payload)
{
	struct map ended_before = { 0 };
	struct endings theirs;

	if (!remote && remote_find_usual(&remote, tracker->ctx, tracker->repo) < 0)
		return -1;
	if (remote && pull(&theirs, tracker, remote) < 0)
		return -1;
	VEC_EACH (ending, &tracker->endings.all)
		if ((*ending)->event.reason)
			map_add(tracker->ctx, &ended_before, (*ending)->id);
	tracker->cleans_later = true;
	if (reconcile(tracker, payload) < 0)
		return -1;
	VEC_EACH (ending, &tracker->endings.all) {
		const char *id = (*ending)->id;
		const enum closed_when when =
			map_get(&ended_before, id) ? CLOSED_EARLIER : JUST_CLOSED;

		if ((*ending)->event.reason &&
		    tracker_clean_up(tracker, id, &(*ending)->event, when) < 0)
			return -1;
	}
	if (!remote)
		return tracker->listener->say(tracker->ctx,
					      "there is no remote to exchange endings with");
	return push(&theirs, tracker, remote);
}
