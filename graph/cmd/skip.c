/* git loop-skip */
#include "graph/edit/selection.h"
#include "graph/edit/session.h"

static const struct option options[] = {
	{ .name = "reason", .arg = "<text>", .help = "why; it is recorded" },
	{ 0 },
};

static int run(struct ctx *ctx, const struct args *args)
{
	struct record record = { .kind = RECORD_SKIP, .node = args->operands.v[1] };
	struct session session;
	struct item *item = &session.item;
	struct strings ids;

	if (session_reason(&record.reason, ctx, args) < 0 ||
	    session_begin(&session, ctx, args) < 0 ||
	    edit_require_approver(item, &session.who) < 0 ||
	    selection_expand(&ids, item, record.node) < 0)
		return -1;
	VEC_EACH (id, &ids) {
		const int32_t index = graph_find(item->graph, *id);
		const char *via = item->report.verdicts.v[index].via;

		if (index >= item->position && (!via || str_eq(via, "optional")))
			strings_add(ctx, &record.skip, *id);
	}
	if (!record.skip.n) {
		ctx_set_error(ctx, true,
			      "'%s' is no longer ahead of '%s': it is passed or off already",
			      record.node, item->id);
		return with_hint(ctx, "git loop-check %s", item->id);
	}
	if (edit_record(item, &session.who, &record) < 0)
		return -1;
	session_note(&session, "%s skipped %s", record.by, strings_join(ctx, &record.skip, ", "));
	return session_finish(&session);
}

const struct command skip_command = {
	.name = "git loop-skip",
	.summary = "Drop a node that is still ahead.",
	.usage = "<id> <node|set> --reason <text>",
	.options = { options, repo_options },
	.min_operands = 2,
	.max_operands = 2,
	.run = run,
};
