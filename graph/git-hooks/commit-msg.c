/* The early warning. It also labels a commit with its work item and that item's phase. */
#include <stdlib.h>

#include "common/base/limits.h"
#include "common/git/config.h"
#include "common/git/hooks.h"
#include "common/os/file.h"
#include "common/os/store.h"
#include "common/spec/message.h"
#include "graph/git-hooks/git-hooks.h"
#include "graph/landing/new-commit.h"

struct message_file {
	struct ctx *ctx;
	struct repo *repo;
	struct draft draft;
	bool empty; /* git will abort the commit for want of a message */
};

/* git aborts when its template comes back untouched, too. */
static int is_template(bool *out, struct message_file *message, const char *comment)
{
	struct ctx *ctx = message->ctx;
	const char *path;
	struct span text;

	if (config_path(&path, ctx, message->repo, "commit.template") < 0)
		return -1;
	*out = file_read(&text, ctx, path, LIMIT_YAML_BYTES) == 0 &&
	       span_same(draft_read(ctx, text, comment, true).message, message->draft.message);
	return 0;
}

static int read_draft(struct message_file *message, const char *path)
{
	const bool edited = !str_eq(getenv("GIT_EDITOR"), ":");
	struct config config = { 0 };
	const char *comment = "#";
	struct span file;

	if (file_read(&file, message->ctx, path, SIZE_MAX / 2) < 0 ||
	    (draft_may_have_comments(file) &&
	     config_load(&config, message->ctx, message->repo) < 0))
		return -1;
	VEC_EACH (setting, &config)
		if (*setting->value && (str_eq(setting->name, "core.commentchar") ||
					str_eq(setting->name, "core.commentstring")))
			comment = setting->value;
	message->draft =
		draft_read(message->ctx, file, comment,
			   edited || str_eq(config_get(&config, "commit.cleanup"), "strip"));
	message->empty = draft_is_empty(&message->draft);
	if (message->empty || !edited || !config_get(&config, "commit.template"))
		return 0;
	return is_template(&message->empty, message, comment);
}

/* They join the last paragraph if git then takes that for trailers. */
static int add_trailers(const struct message_file *message, const char *path,
			const struct strings *trailers)
{
	const struct draft *draft = &message->draft;
	struct ctx *ctx = message->ctx;
	const struct span joined = draft_with_trailers(ctx, draft, trailers, IN_LAST_PARAGRAPH);
	bool joins = draft_ends_with_item(draft); /* which saves asking */
	struct buf file = BUF(ctx);

	if (!joins && draft_has_body(draft) &&
	    message_has_trailers(&joins, ctx, message->repo, joined) < 0)
		return -1;
	buf_put(&file,
		joins ? joined : draft_with_trailers(ctx, draft, trailers, IN_NEW_PARAGRAPH));
	buf_put(&file, draft->tail);
	return file_overwrite(ctx, path, buf_span(&file));
}

int commit_msg_run(const struct invocation *call)
{
	struct message_file message = { .ctx = call->ctx, .repo = call->repo };
	struct new_commit commit = { .ctx = call->ctx, .repo = call->repo };
	struct reports reports = { 0 };

	if (call->arguments.n != 1)
		return fail(call->ctx, "commit-msg takes the file that holds the message");
	if (read_draft(&message, call->arguments.v[0]) < 0)
		return -1;
	commit.message = message.draft.message;
	if (new_commit_judge(&reports, &commit) < 0)
		return -1;
	if (reports_tell(call->ctx, &reports, "this commit"))
		return EXIT_REFUSED;
	if (message.empty)
		return EXIT_FINE;
	if (new_commit_label(&commit) < 0)
		return -1;
	if (!commit.trailers.n)
		return EXIT_FINE;
	return add_trailers(&message, call->arguments.v[0], &commit.trailers);
}
