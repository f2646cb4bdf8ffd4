#include "graph/edit/session.h"

#include <unistd.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/spec/writer.h"
#include "graph/judge/binding.h"

int session_open(struct session *out, struct ctx *ctx, const struct args *args)
{
	*out = (struct session){ .ctx = ctx };
	if (source_open_repo(&out->repo, ctx, args) < 0)
		return -1;
	if (repo_require_work_tree(ctx, out->repo) < 0)
		return with_hint(
			ctx,
			"run it in a clone; 'git loop-init --server' sets up a bare repository");
	return identity_load(&out->who, ctx);
}

int session_read(struct session *session, bool lock)
{
	struct snapshot *index = NEW(session->ctx, struct snapshot);

	if (lock && writer_lock(session->ctx, session->repo) < 0)
		return -1;
	snapshot_of_index(index, session->repo);
	return project_open(&session->project, session->ctx, index, NULL);
}

int session_judge(struct session *session, const struct args *args, bool lock)
{
	if (session_read(session, lock) < 0)
		return -1;
	return command_judge(&session->item, session->ctx, &session->project, args);
}

int session_begin(struct session *out, struct ctx *ctx, const struct args *args)
{
	return session_open(out, ctx, args) < 0 ? -1 : session_judge(out, args, true);
}

void session_note(struct session *session, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	strings_add(session->ctx, &session->news, ctx_vformat(session->ctx, format, args));
	va_end(args);
}

int session_write(struct session *session, struct item_files *files)
{
	struct strings written = { 0 };

	if (writer_commit(&written, files) < 0)
		return -1;
	VEC_EACH (path, &written)
		session_note(session, "staged %s",
			     path_relative(session->ctx, *path, session->repo->prefix));
	VEC_EACH (line, &session->news)
		if (!session->silent && cli_say(session->ctx, "%s", *line) < 0)
			return -1;
	session->news.n = 0;
	source_publish_label(files);
	return 0;
}

int session_finish(struct session *session)
{
	const struct style style = { .colour = cli_wants_colour(STDOUT_FILENO),
				     .brief = true,
				     .prefix = session->repo->prefix };
	struct item *item = &session->item;
	struct buf out = BUF(session->ctx);
	struct strings unstaged = { 0 };
	struct report report;
	bool looks_back;

	if (session_write(session, &item->files) < 0 || item_judge(item) < 0)
		return -1;
	report = item_report(item, FAIL_ON_UNMET, NO_NODE);
	/* Whoever decides should see the warnings of the nodes that have passed. */
	looks_back = session->reviews || report.complete ||
		     item->graph->nodes.v[item->position].gate == GATE_REVIEW;
	for (int32_t i = 0; i < (int32_t)report.verdicts.n; i++)
		report.verdicts.v[i].ahead =
			i > item->position || (i < item->position && !looks_back);
	if (item->decided[item->position].review == REVIEW_LAPSED &&
	    bindings_show_changes(&report.detail, item) < 0)
		return -1;
	if (report.complete)
		strings_add(session->ctx, &report.next, "commit what is staged, and push");
	format_table.report(&out, &style, &report, 0);
	source_unstaged(&unstaged, &item->files);
	if (!session->silent && cli_write(session->ctx, buf_span(&out)) < 0)
		return -1;
	source_hint_unstaged(session->ctx, session->repo, &unstaged);
	return EXIT_FINE;
}

int session_reason(const char **out, struct ctx *ctx, const struct args *args)
{
	const char *given = args_get(args, "reason");
	const struct span reason = span_trim(span_of(given ? given : ""));

	if (!reason.n)
		return fail(ctx, "say why, with --reason <text>");
	if (reason.n > LIMIT_FEEDBACK_BYTES)
		return fail(ctx, "the reason is longer than the limit of %zu KiB",
			    LIMIT_FEEDBACK_BYTES >> 10);
	*out = span_dup(ctx, reason);
	return 0;
}
