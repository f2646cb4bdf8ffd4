#include "graph/edit/update-log.h"

#include "common/base/limits.h"
#include "common/base/timestamp.h"
#include "common/spec/log.h"
#include "common/spec/writer.h"
#include "graph/edit/edit.h"
#include "graph/judge/rounds.h"

/* When a record says that the item left that node; else NULL. */
static const char *left_at(const struct item *item, int32_t index)
{
	const struct decided *decided = &item->decided[index];
	const struct node *node = &item->graph->nodes.v[index];
	const struct record *run = records_last_run(&item->records);

	if (decided->force)
		return decided->force->at;
	if (node->gate == GATE_SELECTION && item->selection)
		return item->selection->at;
	if (decided->review == REVIEW_APPROVED)
		return decided->latest->at;
	return run && index == graph_verifier(item->graph) ? run->at : NULL;
}

/*
 * A node was entered when the one before it was left. Where no record says when that was, it is
 * now, but no later than the next approval. `since` is the time of the entry before.
 */
static const char *entered_at(const struct item *item, int32_t index, const char *since,
			      const char *now)
{
	int32_t before = index - 1;
	const char *at;

	while (before >= 0 && item->report.verdicts.v[before].status == STATUS_SKIP)
		before--;
	at = before >= 0 ? left_at(item, before) : NULL;
	if (at && strcmp(at, since) >= 0)
		return at;
	at = now;
	VEC_EACH (record, &item->records) {
		const bool moves_on =
			record->kind == RECORD_SELECT || str_eq(record->outcome, OUTCOME_APPROVED);

		if (!record->problem && moves_on &&
		    graph_find(item->graph, record->node) >= index &&
		    strcmp(record->at, since) >= 0 && strcmp(record->at, at) < 0)
			at = record->at;
	}
	return at;
}

int log_update(struct item *item, const struct identity *who)
{
	const char *name = item->graph->roles.log;
	struct identity then = { .email = who->email, .at = "" };
	struct log_entry last = { 0 };
	struct artifact *log;
	int64_t seconds;
	int32_t first;
	bool made;

	if (item_artifact(&log, item, name) < 0)
		return -1;
	/* After a final approval, a new file would count as an edit. */
	if (!log && name && !item_last_decision(item) &&
	    edit_scaffold(&made, item, name, NULL, NULL) < 0)
		return -1;
	if (log)
		last = log_last_entry(item->ctx, log->doc);
	if (time_parse(&seconds, last.at))
		then.at = last.at;
	first = graph_find(item->graph, last.node) + 1;
	if (first > item->position || (log && log->raw.n > LIMIT_CATCH_UP_BYTES))
		first = item->position;
	for (int32_t index = first; index <= item->position; index++) {
		const struct node *node = &item->graph->nodes.v[index];

		if (item->report.verdicts.v[index].status == STATUS_SKIP)
			continue;
		then.at = entered_at(item, index, then.at, who->at);
		if (edit_act(item, &then, node, &node->entry, &(struct args){ 0 }) < 0)
			return -1;
	}
	return item_judge(item);
}

int log_find_editable(struct artifact **out, struct item *item)
{
	if (item_artifact(out, item, item->graph->roles.log) < 0)
		return -1;
	if (*out && (!(*out)->doc || (*out)->doc->front.problem ||
		     writer_require_staged(&item->files, *out) < 0))
		*out = NULL;
	return 0;
}
