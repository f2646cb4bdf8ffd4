#include "graph/board/ending.h"

#include "common/base/path.h"
#include "common/git/config.h"
#include "common/git/history.h"
#include "common/os/store.h"
#include "common/text/escape.h"
#include "common/text/json.h"
#include "graph/model/graph.h"

#define VERSION 1

static const char *state_of(const char *reason)
{
	return str_eq(reason, "pr-merged") ? "merged" : "closed";
}

static bool is_among(const char *word, const char *words)
{
	for (struct span rest = span_of(words), each; word && span_split(&each, &rest, ' ');)
		if (span_eq(each, word))
			return true;
	return false;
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
				       json_text_at(json, "source"), json_text_at(json, "actor") };
	if (json_integer_value(json_at(json, "version")) != VERSION ||
	    !str_eq(json_text_at(json, "item"), ending->id) || !time_parse(&seconds, event.at) ||
	    !is_among(event.source, "manual git poll webhook") ||
	    !(json_is_null(json_at(json, "ended")) ||
	      is_among(event.reason, "issue-closed pr-merged pr-closed")))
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
	struct process git =
		git_command(ctx, "for-each-ref",
			    "--format=%(objectname) %(objecttype) %(refname)%00%(contents:body)%00",
			    prefix, NULL);

	*out = (struct endings){ .ctx = ctx, .repo = repo };
	if (git_run(&git, ctx) < 0)
		return -1;
	for (struct span head, body;
	     span_split(&head, &git.out, '\0') && span_split(&body, &git.out, '\0');) {
		const struct strings words = strings_split(ctx, span_trim(head), ' ');
		const char *id = words.n == 3 ? str_after(words.v[2], prefix) : NULL;
		struct ending *ending = id && id_is_valid(id) ? endings_get(out, id) : NULL;

		if (!ending)
			continue;
		ending->oid = words.v[0];
		ending->is_commit = str_eq(words.v[1], "commit");
		if (ending->is_commit)
			read_event(ending, ctx, body);
	}
	return 0;
}

int endings_lock(struct endings *out, struct ctx *ctx, struct repo *repo)
{
	if (dir_make(ctx, path_join(ctx, repo->common_dir, "loop")) < 0 ||
	    file_lock(ctx, path_join(ctx, repo->common_dir, "loop/endings-lock")) < 0)
		return -1;
	return endings_load(out, ctx, repo, ENDINGS);
}

static void put_origin(struct buf *out, const struct ending_event *event)
{
	put_json_member(out, "at", event->at);
	put_json_member(out, "source", event->source);
	put_json_member(out, "actor", event->actor);
}

void put_ending_event(struct buf *out, const struct ending_event *event)
{
	if (!event->reason) {
		buf_puts(out, "null");
		return;
	}
	buf_printf(out, "{\"state\": \"%s\"", state_of(event->reason));
	put_json_member(out, "kind", str_after(event->reason, "pr-") ? "pull-request" : "issue");
	put_json_member(out, "reason", event->reason);
	put_origin(out, event);
	buf_putc(out, '}');
}

static struct span message_of(struct ctx *ctx, const struct ending *ending, bool merge)
{
	struct buf out = BUF(ctx);

	buf_printf(&out, "%s%s %s\n\n{\"version\": %d", merge ? "Merge: " : "",
		   ending->event.reason ? "Close" : "Reopen", ending->id, VERSION);
	put_json_member(&out, "item", ending->id);
	put_origin(&out, &ending->event);
	put_json_member(&out, "cause", ending->cause);
	put_json_member(&out, "seen", ending->seen);
	buf_puts(&out, ", \"ended\": ");
	put_ending_event(&out, &ending->event);
	buf_puts(&out, "}\n");
	return buf_span(&out);
}

static int move_ref(struct endings *endings, struct ending *ending, const struct ending *next,
		    const char *oid)
{
	struct ctx *ctx = endings->ctx;
	struct process git = git_command(ctx, "update-ref", "--no-deref",
					 ctx_format(ctx, ENDINGS "%s", ending->id), oid,
					 ending->oid ? ending->oid : "", NULL);

	if (git_run(&git, ctx) < 0)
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
	struct process tree = git_command(ctx, "mktree", NULL);
	struct process git = git_command(ctx, "-c", "i18n.commitEncoding=UTF-8", "commit-tree",
					 "--no-gpg-sign", repo_empty_tree(endings->repo), NULL);
	struct identity who;

	if (ending->is_newer || next->is_newer)
		return fail(ctx, ENDINGS "%s is from a newer git-loop; upgrade this one",
			    ending->id);
	if (identity_load(&who, ctx) < 0) /* as in CI */
		strings_add_all(ctx, &git.env, "GIT_AUTHOR_NAME=git-loop",
				"GIT_AUTHOR_EMAIL=", "GIT_COMMITTER_NAME=git-loop",
				"GIT_COMMITTER_EMAIL=", NULL);
	if (ending->is_commit)
		strings_add_all(ctx, &git.argv, "-p", ending->oid, NULL);
	if (other)
		strings_add_all(ctx, &git.argv, "-p", other, NULL);
	git.input = message_of(ctx, next, other);
	if (git_run(&tree, ctx) < 0 || git_run(&git, ctx) < 0)
		return -1;
	return move_ref(endings, ending, next, span_dup(ctx, span_trim(git.out)));
}

int endings_merge(struct endings *endings, const struct ending *theirs)
{
	struct ending *ours = endings_get(endings, theirs->id);
	struct ctx *ctx = endings->ctx;
	bool known = !theirs->is_commit || str_eq(ours->oid, theirs->oid),
	     behind = !ours->is_commit;
	int order;

	if ((!known && !behind && history_contains(&known, ctx, ours->oid, theirs->oid) < 0) ||
	    (!known && !behind && history_contains(&behind, ctx, theirs->oid, ours->oid) < 0))
		return -1;
	if (known || behind)
		return known ? 0 : move_ref(endings, ours, theirs, theirs->oid);
	order = strcmp(ours->event.at, theirs->event.at);
	if (!order) /* any rule will do that every clone follows; a reopening hides nothing */
		order = -strcmp(message_of(ctx, theirs, false).p, message_of(ctx, ours, false).p);
	return endings_append(endings, order > 0 && !theirs->is_newer ? ours : theirs, theirs->oid);
}
