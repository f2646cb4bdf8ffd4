#include "graph/view/details.h"

#include "common/base/timestamp.h"
#include "common/spec/log.h"
#include "graph/judge/follow.h"
#include "graph/judge/runs.h"
#include "graph/judge/title.h"

const char *text_at(json_t *object, const char *path)
{
	const char *text = json_text_at(object, path);

	return text ? text : "";
}

const char *joined_at(struct ctx *ctx, json_t *object, const char *path)
{
	json_t *list = json_at(object, path);
	struct strings texts = { 0 };

	for (size_t i = 0; i < json_array_size(list); i++)
		strings_add(ctx, &texts, json_string_value(json_array_get(list, i)));
	return strings_join(ctx, &texts, ", ");
}

const char *duration_text(struct ctx *ctx, int64_t seconds)
{
	if (seconds < 90)
		return ctx_format(ctx, "%d s", (int)seconds);
	if (seconds < 5400)
		return ctx_format(ctx, "%d min", (int)((seconds + 30) / 60));
	return seconds < 172800 ? ctx_format(ctx, "%.1f h", (double)seconds / 3600)
				: ctx_format(ctx, "%.1f d", (double)seconds / 86400);
}

static void add_time(struct times *times, struct ctx *ctx, const char *text)
{
	int64_t seconds;

	if (time_parse(&seconds, text))
		VEC_PUSH(ctx, times, seconds);
}

/* -1 if nothing is known to have come before. */
static int64_t time_since_last(const struct times *events, int64_t at)
{
	int64_t least = -1;

	VEC_EACH (event, events)
		if (*event <= at && (least < 0 || at - *event < least))
			least = at - *event;
	return least;
}

/*
 * A decision was waited for since the last thing before it: a record, a commit, or the log's entry
 * for its gate. The last two do not count within the decision's own second, where they may be its
 * doing.
 */
static int add_waits(json_t *details, struct item *item, const struct times *commits)
{
	json_t *waits = json_object();
	struct times earlier_records = { 0 };
	struct ctx *ctx = item->ctx;
	struct artifact *log;
	int64_t first = INT64_MAX;

	json_object_set_new(details, "waited", waits);
	if (item_artifact(&log, item, item->graph->roles.log) < 0)
		return -1;
	VEC_EACH (record, &item->records) {
		const bool is_awaited =
			record->kind == RECORD_SELECT || record->kind == RECORD_REVIEW;
		const struct strings entries = log && is_awaited
						       ? log_times_of(ctx, log->doc, record->node)
						       : (struct strings){ 0 };
		struct times others = { commits->v, commits->n, 0 };
		int64_t at, wait, by_others;

		if (record->problem || !time_parse(&at, record->at))
			continue;
		VEC_EACH (entry, &entries)
			add_time(&others, ctx, *entry);
		wait = time_since_last(&earlier_records, at);
		by_others = time_since_last(&others, at - 1);
		if (by_others >= 0 && (wait < 0 || by_others < wait))
			wait = by_others + 1;
		if (is_awaited && wait >= 0)
			json_object_set_new(waits, record->node,
					    json_integer(json_integer_value(json_object_get(
								 waits, record->node)) +
							 wait));
		if (at - (wait > 0 ? wait : 0) < first)
			first = at - (wait > 0 ? wait : 0);
		VEC_PUSH(ctx, &earlier_records, at);
	}
	VEC_EACH (at, commits)
		first = *at < first ? *at : first;
	json_object_set_new(details, "startedAt",
			    json_from(first == INT64_MAX ? NULL : time_text(ctx, first)));
	return 0;
}

json_t *approval_json(const struct record *record)
{
	return json_pack("{s:o,s:o,s:s,s:b,s:s,s:o,s:o}", "gate", json_from(record->node), "by",
			 json_from(record->by), "at", record->at, "signed", record->is_signed,
			 "standing", record->standing, "relayedBy", json_from(record->relayed_by),
			 "record", json_from(record->path));
}

static json_t *approvals_json(const struct item *item)
{
	json_t *list = json_array();

	VEC_EACH (record, &item->records)
		if (!record->problem && str_eq(record->outcome, OUTCOME_APPROVED))
			json_array_append_new(list, approval_json(record));
	return list;
}

/* The last of each activity and of each test command. */
static json_t *runs_json(const struct item *item)
{
	json_t *list = json_array();
	struct map seen = { 0 };

	for (size_t i = item->records.n; i-- > 0;) {
		const struct record *run = &item->records.v[i];

		if (run->problem || run->kind != RECORD_RUN || run->run.red || !run_name(run) ||
		    !map_add(item->ctx, &seen, run_name(run)))
			continue;
		json_array_insert_new(
			list, 0,
			json_pack("{s:o,s:o,s:s,s:o,s:s,s:b,s:s}", "row",
				  json_from(run->run.proves ? run->run.proves : run->row),
				  "command", json_from(run->command), "outcome", run->outcome, "by",
				  json_from(run->by), "at", run->at, "byHand", run_is_by_hand(run),
				  "counts", test_counts_text(item->ctx, run->run.counts)));
	}
	return list;
}

int item_details(json_t **out, struct item *item, const struct times *commits)
{
	struct traced_requirements traced;
	json_t *requirements;
	const char *title;

	if (item_title(&title, item) < 0 || item_follow(&traced, item) < 0)
		return -1;
	requirements = json_array();
	VEC_EACH (each, &traced)
		json_array_append_new(requirements, traced_requirement_json(each));
	*out = json_pack("{s:s,s:o,s:o,s:o,s:o}", "workItem", item->id, "title", json_from(title),
			 "approvals", approvals_json(item), "runs", runs_json(item), "requirements",
			 requirements);
	if (add_waits(*out, item, commits) == 0)
		return 0;
	json_decref(*out);
	return -1;
}
