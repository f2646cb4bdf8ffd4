#include "graph/cmd/writing.h"

#include <unistd.h>

#include "common/base/limits.h"
#include "graph/standing/lapse.h"
#include "graph/standing/standing.h"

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

int writing_print_position(struct session *session, enum finish finish)
{
	const struct style style = { .colour = cli_wants_colour(STDOUT_FILENO),
				     .brief = true,
				     .prefix = session->repo->prefix };
	struct item *item = &session->item;
	struct standing standing = { .change = &session->change, .me = session->who.email };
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
	if (standing_find(&standing) < 0)
		return -1;
	report.complete = !standing.node;
	report.position = standing.node ? standing.node : standing_words(&standing);
	report.next = standing.next;
	if (standing.is_code_unapproved)
		report.detail = ctx_format(item->ctx, "%s" CODE_UNAPPROVED "\n",
					   report.detail ? report.detail : "");
	if (standing.broken)
		report.detail =
			ctx_format(item->ctx, "%sits code breaks %s\n",
				   report.detail ? report.detail : "", standing.broken->stated->id);
	if (!standing.is_complete)
		VEC_PUSH(item->ctx, &report.verdicts,
			 (struct verdict){ .node = "push", .findings = standing.refusals });
	VEC_EACH (lane, &session->change.lanes)
		if (strings_have(&(*lane)->require, report.position))
			report.detail = ctx_format(
				item->ctx, "%sthe lane '%s' requires %s for this code\n",
				report.detail ? report.detail : "", (*lane)->name, report.position);
	format_table.report(&out, &style, &report, 0);
	return cli_write(session->ctx, buf_span(&out));
}

int writing_finish(struct session *session, enum finish finish)
{
	struct strings unstaged = { 0 };

	if (finish == FINISH_SILENT)
		session->listener = listener_without_news(session->ctx, session->listener);
	if (session_write(session, &session->item.files) < 0)
		return -1;
	item_files_unstaged(&unstaged, &session->item.files);
	if (session_judge(session, session->item.files.name.key) < 0 ||
	    (finish != FINISH_SILENT && writing_print_position(session, finish) < 0))
		return -1;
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
