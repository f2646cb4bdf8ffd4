#include "graph/edit/ending.h"

#include "common/base/path.h"
#include "common/base/timestamp.h"
#include "common/forge/forge.h"
#include "common/git/history.h"
#include "common/git/refs.h"
#include "common/git/stage.h"
#include "common/os/store.h"
#include "graph/model/graph.h"

#define VERSION 1

static const char *state_of(const char *reason)
{
	return str_eq(reason, "pr-merged") ? "merged" : "closed";
}

static const char *object_id(const char *text)
{
	return text && strlen(text) >= 40 && !text[strspn(text, "0123456789abcdef")] ? text : NULL;
}

static void read_event(struct ending *ending, struct ctx *ctx, struct span body)
{
	struct ending_event event;
	int64_t seconds;
	json_t *json;

	if (json_parse(&json, ctx, ending->id, body) < 0)
		return;
	ending->is_newer = json_integer_value(json_at(json, "version")) > VERSION;
	event = (struct ending_event){ json_text_at(json, "ended.reason"), json_text_at(json, "at"),
				       json_text_at(json, "source"), json_text_at(json, "actor"),
				       reason_for_dropping(
					       json_text_at(json, "ended.stateReason")) };
	if (json_integer_value(json_at(json, "version")) != VERSION ||
	    !str_eq(json_text_at(json, "item"), ending->id) || !time_parse(&seconds, event.at) ||
	    !event.source || !str_is_listed(event.source, "manual git poll webhook") ||
	    !(json_is_null(json_at(json, "ended")) ||
	      (event.reason && str_is_listed(event.reason, "issue-closed pr-merged pr-closed"))))
		return;
	ending->event = event;
	ending->cause = object_id(json_text_at(json, "cause"));
	ending->seen = object_id(json_text_at(json, "seen"));
}

struct ending *endings_get(struct endings *endings, const char *id)
{
	struct ending *ending = map_get(&endings->by_id, id);

	if (!ending) {
		ending = NEW(endings->ctx, struct ending);
		*ending = (struct ending){ .id = id, .event.at = "" };
		map_put(endings->ctx, &endings->by_id, id, ending);
		VEC_PUSH(endings->ctx, &endings->all, ending);
	}
	return ending;
}

int endings_load(struct endings *out, struct ctx *ctx, struct repo *repo, const char *prefix)
{
	struct refs refs = { 0 };

	*out = (struct endings){ .ctx = ctx, .repo = repo };
	if (refs_list(&refs, ctx, repo, prefix) < 0)
		return -1;
	VEC_EACH (ref, &refs) {
		const char *id = str_after(ref->name, prefix), *body;
		struct ending *ending = item_id_is_valid(id) ? endings_get(out, id) : NULL;
		struct commit commit;

		if (!ending)
			continue;
		if (commit_read(&commit, ctx, repo, ref->oid) < 0)
			return -1;
		ending->oid = ref->oid;
		ending->is_commit = commit.tree;
		body = commit.tree ? span_find(commit.message, "\n\n") : NULL;
		if (body)
			read_event(ending, ctx, span_of(body));
	}
	return 0;
}

int endings_lock(struct endings *out, struct ctx *ctx, struct repo *repo,
		 const struct listener *listener)
{
	if (dir_make(ctx, path_join(ctx, repo->common_dir, "loop")) < 0 ||
	    file_lock(ctx, path_join(ctx, repo->common_dir, "loop/endings-lock"), listener) < 0)
		return -1;
	return endings_load(out, ctx, repo, ENDINGS);
}

json_t *ending_event_json(const struct ending_event *event)
{
	if (!event->reason)
		return json_null();
	return json_pack("{s:s,s:s,s:s,s:s,s:s,s:o,s:s*}", "state", state_of(event->reason), "kind",
			 str_after(event->reason, "pr-") ? "pull-request" : "issue", "reason",
			 event->reason, "at", event->at, "source", event->source, "actor",
			 json_from(event->actor), "stateReason", event->dropped_as);
}

static const char *message_of(struct ctx *ctx, const struct ending *ending, const char *prefix)
{
	const struct ending_event *event = &ending->event;
	struct buf out = BUF(ctx);

	buf_printf(&out, "%s%s %s\n\n", prefix, event->reason ? "Close" : "Reopen", ending->id);
	put_json(&out,
		 json_pack("{s:i,s:s,s:s,s:s?,s:o,s:s?,s:s?,s:o}", "version", VERSION, "item",
			   ending->id, "at", event->at, "source", event->source, "actor",
			   json_from(event->actor), "cause", ending->cause, "seen", ending->seen,
			   "ended", ending_event_json(event)),
		 NULL);
	buf_putc(&out, '\n');
	return buf_text(&out);
}

static int move_ref(struct endings *endings, struct ending *ending, const struct ending *next,
		    const char *oid)
{
	struct ctx *ctx = endings->ctx;

	if (ref_move(ctx, endings->repo, ctx_format(ctx, ENDINGS "%s", ending->id), ending->oid,
		     oid) < 0)
		return -1;
	memmove(ending, next, sizeof(*ending));
	ending->oid = oid;
	ending->is_commit = true;
	return 0;
}

int endings_append(struct endings *endings, const struct ending *next, const char *other)
{
	struct ctx *ctx = endings->ctx;
	struct ending *ending = endings_get(endings, next->id);
	const char *oid;

	if (ending->is_newer || next->is_newer)
		return fail(ctx, ENDINGS "%s is from a newer git-loop; upgrade this one",
			    ending->id);
	if (commit_store(&oid, ctx, endings->repo, repo_empty_tree(endings->repo),
			 &STRINGS(ending->is_commit ? ending->oid : NULL, other),
			 message_of(ctx, next, other ? "Merge: " : ""), BY_ANYBODY) < 0)
		return -1;
	return move_ref(endings, ending, next, oid);
}

int endings_merge(struct endings *endings, const struct ending *theirs)
{
	struct ending *ours = endings_get(endings, theirs->id);
	struct ctx *ctx = endings->ctx;
	bool known = false, behind = true;
	int order;

	if (!theirs->is_commit || str_eq(ours->oid, theirs->oid))
		return 0;
	if (ours->is_commit &&
	    history_contains(&known, ctx, endings->repo, ours->oid, theirs->oid) < 0)
		return -1;
	if (known)
		return 0;
	if (ours->is_commit &&
	    history_contains(&behind, ctx, endings->repo, theirs->oid, ours->oid) < 0)
		return -1;
	if (behind)
		return move_ref(endings, ours, theirs, theirs->oid);
	order = strcmp(ours->event.at, theirs->event.at);
	if (!order) /* any rule will do that every clone follows; a reopening hides nothing */
		order = strcmp(message_of(ctx, ours, ""), message_of(ctx, theirs, ""));
	return endings_append(endings, order > 0 && !theirs->is_newer ? ours : theirs, theirs->oid);
}
