#include "graph/cmd/writing.h"

#include <unistd.h>

#include "common/base/limits.h"
#include "graph/board/awaited.h"
#include "graph/judge/lapse.h"

int writing_open(struct session *out, struct ctx *ctx, const struct args *args)
{
	struct repo *repo;

	if (source_open_repo(&repo, ctx, args) < 0 ||
	    session_open(out, ctx, repo, &cli_listener) < 0)
		return -1;
	return session_identify(out);
}

int writing_lock(struct session *session, const struct args *args)
{
	if (session_lock(session) < 0)
		return -1;
	return session_judge(session, command_item(args));
}

int writing_begin(struct session *out, struct ctx *ctx, const struct args *args)
{
	if (writing_open(out, ctx, args) < 0)
		return -1;
	return writing_lock(out, args);
}

/* Unlike the verdict, this knows who wrote the code, and whether the approvals cover it. */
static int advise(struct report *report, struct session *session, enum finish finish)
{
	struct item *item = &session->item;
	struct awaited awaited;

	if (awaited_find(&awaited, &session->outlook, session->who.email, true) < 0)
		return -1;
	if (awaited.for_new_code) {
		report->complete = report->ok = false;
		report->position = item->graph->nodes.v[awaited.gate].id;
	}
	if (report->complete && finish == FINISH_COMMITTED)
		strings_add(session->ctx, &report->next, "push, and merge it");
	else if (report->complete)
		strings_add(session->ctx, &report->next,
			    session->commit ? "its author pulls, and merges it"
					    : "commit what is staged, and push");
	else
		report->next = awaited_advice(&awaited, item);
	VEC_EACH (lane, &session->outlook.lanes)
		if (!report->complete && strings_have(&(*lane)->require, report->position))
			strings_add(session->ctx, &report->next,
				    ctx_format(session->ctx,
					       "the lane '%s' requires %s for this code",
					       (*lane)->name, report->position));
	return 0;
}

int writing_print_position(struct session *session, enum finish finish)
{
	const struct style style = { .colour = cli_wants_colour(STDOUT_FILENO),
				     .brief = true,
				     .prefix = session->repo->prefix };
	struct item *item = &session->item;
	struct report report = item_report(item, FAIL_ON_UNMET, NO_NODE);
	const bool at_review = item->graph->nodes.v[item->position].gate == GATE_REVIEW;
	/* Whoever decides should see the warnings of the nodes that have passed. */
	const bool looks_back = finish == FINISH_REVIEW || report.complete || at_review;
	struct buf out = BUF(session->ctx);

	for (int32_t i = 0; i < (int32_t)report.verdicts.n; i++)
		report.verdicts.v[i].ahead =
			i > item->position || (i < item->position && !looks_back);
	if (item->decided[item->position].review == REVIEW_LAPSED &&
	    lapse_describe(&report.detail, item) < 0)
		return -1;
	if (advise(&report, session, finish) < 0)
		return -1;
	format_table.report(&out, &style, &report, 0);
	return cli_write(session->ctx, buf_span(&out));
}

int writing_finish(struct session *session, enum finish finish)
{
	struct strings unstaged = { 0 };

	if (finish == FINISH_SILENT)
		session->listener = listener_without_news(session->ctx, session->listener);
	if (session_write(session, &session->item.files) < 0 || item_judge(&session->item) < 0)
		return -1;
	if (finish != FINISH_SILENT && writing_print_position(session, finish) < 0)
		return -1;
	item_files_unstaged(&unstaged, &session->item.files);
	source_hint_unstaged(session->ctx, session->repo, &unstaged);
	return EXIT_FINE;
}

int writing_reason(const char **out, struct ctx *ctx, const struct args *args)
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
