#include "graph/edit/override.h"

#include "graph/edit/review.h"
#include "graph/edit/selection.h"
#include "graph/judge/rounds.h"

int override_skip(struct session *session, const char *name, const char *reason)
{
	struct record record = { .kind = RECORD_SKIP, .node = name, .reason = reason };
	struct item *item = &session->item;
	struct ctx *ctx = session->ctx;
	struct strings ids;

	if (edit_require_approver(item, &session->who) < 0 ||
	    selection_expand(&ids, item, name) < 0)
		return -1;
	VEC_EACH (id, &ids) {
		const int32_t index = graph_find(item->graph, *id);
		const char *via = item->report.verdicts.v[index].via;

		if (index >= item->position && (!via || str_eq(via, "optional")))
			strings_add(ctx, &record.skip, *id);
	}
	if (!record.skip.n) {
		ctx_set_error(ctx, FAILURE_REFUSED,
			      "'%s' is no longer ahead of '%s': it is passed or off already",
			      record.node, item->id);
		return with_hint(ctx, "git loop-check %s", item->id);
	}
	if (edit_record(item, &session->who, &record) < 0)
		return -1;
	session_note(session, "%s skipped %s", record.by, strings_join(ctx, &record.skip, ", "));
	return 0;
}

/* A force goes with the final decision that follows it, so more code needs another. */
static bool may_be_spent(const struct item *item, int32_t index)
{
	const struct record *force = item->decided[index].force, *last = item_last_decision(item);

	return force && (index == graph_final_gate(item->graph) || (last && last > force));
}

static int check_forceable(struct item *item, const char *id)
{
	const struct node *node;
	int32_t index;

	if (graph_node_named(&index, item->ctx, item->graph, id) < 0) {
		item->ctx->failure = FAILURE_REFUSED;
		return with_hint(item->ctx, "'git loop-graph' lists the steps");
	}
	node = &item->graph->nodes.v[index];
	if (item_requires(item, node) || node->next == NO_NODE)
		ctx_set_error(item->ctx, FAILURE_REFUSED,
			      "'%s' is required, so it cannot be forced", id);
	else if (verdict_is_met(&item->report.verdicts.v[index]) && !may_be_spent(item, index))
		ctx_set_error(item->ctx, FAILURE_REFUSED,
			      "'%s' does not hold '%s' up, so there is nothing to force", id,
			      item->id);
	else
		return 0;
	return with_hint(item->ctx, "git loop-check %s", item->id);
}

int override_force(struct session *session, const char *node, const char *reason)
{
	struct record record = { .kind = RECORD_FORCE, .node = node, .reason = reason };
	struct item *item = &session->item;

	if (edit_require_approver(item, &session->who) < 0 || check_forceable(item, node) < 0)
		return -1;
	if (graph_find(item->graph, node) == graph_final_gate(item->graph) &&
	    review_bind_force(&record, session) < 0)
		return -1;
	if (edit_record(item, &session->who, &record) < 0)
		return -1;
	session_note(session, "%s forced %s; its real verdict stays visible", record.by, node);
	return 0;
}

int override_allow_removal(struct session *session, const char *reason)
{
	struct item *item = &session->item;
	struct record record = { .kind = RECORD_REMOVAL,
				 .node = item->report.position,
				 .reason = reason };

	if (edit_require_approver(item, &session->who) < 0 ||
	    edit_record(item, &session->who, &record) < 0)
		return -1;
	session_note(session, "%s allowed the removal of %s", record.by, item->id);
	return 0;
}
