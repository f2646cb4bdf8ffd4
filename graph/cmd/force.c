/* git loop-force */
#include "graph/edit/session.h"

static const struct option options[] = {
	{ .name = "reason", .arg = "<text>", .help = "why; it is recorded" },
	{ 0 },
};

static int check_forceable(struct item *item, const char *id)
{
	const struct node *node;
	int32_t index;

	if (graph_node_named(&index, item->ctx, item->graph, id) < 0) {
		item->ctx->refused = true;
		return with_hint(item->ctx, "'git loop-graph' lists the nodes");
	}
	node = &item->graph->nodes.v[index];
	if (item_requires(item, node) || node->next == NO_NODE)
		ctx_set_error(item->ctx, true, "'%s' is required, so it cannot be forced", id);
	else if (verdict_is_met(&item->report.verdicts.v[index]))
		ctx_set_error(item->ctx, true,
			      "'%s' does not hold '%s' up, so there is nothing to force", id,
			      item->id);
	else
		return 0;
	return with_hint(item->ctx, "git loop-check %s", item->id);
}

static int run(struct ctx *ctx, const struct args *args)
{
	struct record record = { .kind = RECORD_FORCE, .node = args->operands.v[1] };
	struct session session;

	if (session_reason(&record.reason, ctx, args) < 0 ||
	    session_begin(&session, ctx, args) < 0 ||
	    edit_require_approver(&session.item, &session.who) < 0 ||
	    check_forceable(&session.item, record.node) < 0 ||
	    edit_record(&session.item, &session.who, &record) < 0)
		return -1;
	session_note(&session, "%s forced %s; its real verdict stays visible", record.by,
		     record.node);
	return session_finish(&session);
}

const struct command force_command = {
	.name = "git loop-force",
	.summary = "Move a work item past a node that does not pass.",
	.usage = "<id> <node> --reason <text>",
	.options = { options, repo_options },
	.min_operands = 2,
	.max_operands = 2,
	.run = run,
};
