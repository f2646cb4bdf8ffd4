/* Which items each commit of code belongs to. */
#include "common/spec/message.h"
#include "graph/change/lanes.h"
#include "graph/judge/legacy.h"
#include "graph/judge/rounds.h"
#include "graph/landing/push.h"

static void add_owner(struct push *push, struct pushed_commit *commit, struct pushed_item *item)
{
	VEC_EACH (owner, &commit->items)
		if (*owner == item)
			return;
	VEC_PUSH(push->ctx, &commit->items, item);
	VEC_PUSH(push->ctx, &item->commits, commit);
}

/* A commit that the remote has is not refused again on its way to an unprotected ref. */
static int is_old_news(bool *out, struct push *push, const struct commit *commit)
{
	*out = push->is_import;
	if (*out || push->is_protected || push->update->since)
		return 0;
	return push_is_published(out, push, commit);
}

static int report_unknown(struct push *push, const struct commit *commit, const char *name)
{
	const struct strings namesakes = project_ids_like(push->ctx, push->tip, name);
	const struct sink sink = push_sink(push, &push->general);
	bool old_news;

	if (is_old_news(&old_news, push, commit) < 0)
		return -1;
	if (old_news)
		return 0;
	report_finding(&sink, RULE_ITEM_UNKNOWN,
		       commit->changes.n ? commit->changes.v[0].path
					 : push->tip->roots.v[0].spec_dir,
		       1, name, "commit %s has '" ITEM_TRAILER ": %s', and %s",
		       commit_name(push->ctx, commit), name,
		       namesakes.n > 1 ? ctx_format(push->ctx, "that may be any of %s",
						    strings_sample(push->ctx, &namesakes))
				       : "there is no such work item");
	return push_advise_replacing(push, &push->general, commit, "correct the trailer");
}

int push_report_unnamed(struct push *push, const struct commit *commit, const char *path,
			uint32_t line)
{
	const struct lane *lane = lanes_requiring(&push->tip->policy->lanes, path);
	const struct sink sink = push_sink(push, &push->general);

	if (lane)
		report_finding(
			&sink, RULE_LANE_UNMET, path, line, lane->name,
			"commit %s names no work item, and the lane '%s' requires one for this file",
			commit_name(push->ctx, commit), lane->name);
	else
		report_finding(
			&sink, RULE_ITEM_REQUIRED, path, line, commit->oid,
			"commit %s changes code and names no work item, which the policy requires%s%s",
			commit_name(push->ctx, commit), push->why_no_lane ? "; " : "",
			push->why_no_lane ? push->why_no_lane : "");
	return push_advise_replacing(push, &push->general, commit,
				     "add the trailer '" ITEM_TRAILER
				     ": <id>'; 'git loop-new <id>' starts an item");
}

/* *found says whether there is such an item. */
static int follow_name(bool *found, struct push *push, struct pushed_commit *commit,
		       const char *name)
{
	struct pushed_item *item =
		push_item(push, project_id_among(push->ctx, push->tip, name, &push->changed));

	if (push_judge_item(push, item) < 0)
		return -1;
	*found = item->item;
	if (!item->item || item_is_legacy(item->item))
		return 0;
	if (commit->code.n && !item->is_reverted)
		add_owner(push, commit, item);
	return 0;
}

static int follow_names(struct push *push, struct pushed_commit *commit)
{
	const struct mentions mentions =
		project_mentions(push->ctx, push->tip, commit->commit->message);
	bool found;

	commit->opts_out = mentions.opts_out;
	for (size_t i = 0; i < mentions.names.n; i++) {
		if (follow_name(&found, push, commit, mentions.names.v[i]) < 0)
			return -1;
		if (found || i >= mentions.trailers)
			continue;
		commit->names_unknown = true;
		if (report_unknown(push, commit->commit, mentions.names.v[i]) < 0)
			return -1;
	}
	return 0;
}

static bool is_unclaimed(const struct pushed_commit *commit)
{
	return commit->code.n && !commit->opts_out;
}

/* A squash needs no name: a commit that brings an item's final approval belongs to that item. */
static int follow_approvals(struct push *push, struct pushed_item *item)
{
	if (!item->last_record)
		return 0;
	if (push_judge_item(push, item) < 0)
		return -1;
	for (size_t i = 0; item->item && i < item->item->records.n; i++) {
		const struct record *record = &item->item->records.v[i];
		struct pushed_commit *carrier = record_is_final_decision(item->item, record)
							? push_carrier(push, record)
							: NULL;
		bool had;

		if (!carrier || !is_unclaimed(carrier))
			continue;
		if (push_had_record(&had, push, record) < 0)
			return -1;
		if (!had)
			add_owner(push, carrier, item);
	}
	return 0;
}

/* Whether the push adds a record to the item, or starts it. An import starts all old specs. */
static int brings(bool *out, struct push *push, const struct pushed_item *pushed)
{
	bool is_old = push->is_import || !pushed->first || !pushed->item || pushed->home_commit;

	for (size_t i = 0; !is_old && i < push->before.n; i++) {
		const struct project *home;

		if (project_locate_item(&home, push->ctx, push->before.v[i], pushed->id) < 0)
			return -1;
		is_old = home;
	}
	*out = pushed->item && !pushed->is_reverted && (pushed->last_record || !is_old) &&
	       !item_is_legacy(pushed->item);
	return 0;
}

/* The one item that the push brings, if it is unfinished; else NULL. */
static int find_sole_unfinished(struct pushed_item **out, struct push *push)
{
	size_t count = 0;

	*out = NULL;
	VEC_EACH (item, &push->items) {
		bool is_brought;

		if (brings(&is_brought, push, *item) < 0)
			return -1;
		if (is_brought)
			*out = ++count == 1 && !(*item)->item->report.complete ? *item : NULL;
	}
	return 0;
}

/* Forgetting a name must not take an item's code past its gates. */
static int presume_names(struct push *push)
{
	struct pushed_item *sole;

	if (find_sole_unfinished(&sole, push) < 0)
		return -1;
	for (size_t i = 0; sole && i < push->commits.n; i++) {
		struct pushed_commit *commit = &push->pushed[i];
		const bool predates_it = push->is_import && commit->commit < sole->first;

		if (commit->items.n || commit->names_unknown || !is_unclaimed(commit) ||
		    predates_it)
			continue;
		add_owner(push, commit, sole);
		if (!sole->presumed)
			sole->presumed = commit->commit;
	}
	return 0;
}

/* Code that comes before a final decision needs no name. */
static size_t count_covered_commits(const struct push *push)
{
	size_t count = 0;

	VEC_EACH (pushed, &push->items) {
		const struct record *last =
			(*pushed)->item ? item_last_decision((*pushed)->item) : NULL;
		const struct pushed_commit *carrier = last ? push_carrier(push, last) : NULL;

		if (carrier && carrier->position > count)
			count = carrier->position;
	}
	return count;
}

/* The landing holds a protected branch to this by content. Elsewhere it is an early warning. */
static int require_names(struct push *push)
{
	const struct policy *policy = push->tip->policy;
	VEC(const struct pushed_commit *) unnamed = { 0 };
	struct file_changes steps = { 0 };
	const size_t covered = count_covered_commits(push);
	bool all_reverts = true;

	if (push->is_protected && policy->severities[RULE_CODE_MOVED] == SEVERITY_ERROR)
		return 0;
	for (size_t i = 0; i < push->commits.n; i++) {
		const struct pushed_commit *commit = &push->pushed[i];
		bool old_news;

		if (!commit->code.n || commit->items.n || commit->names_unknown || i < covered)
			continue;
		if (is_old_news(&old_news, push, commit->commit) < 0)
			return -1;
		if (old_news)
			continue;
		VEC_PUSH(push->ctx, &unnamed, commit);
		all_reverts &= span_find(commit->commit->message, REVERT_WORDS) != NULL;
		VEC_EACH (change, &commit->code)
			VEC_PUSH(push->ctx, &steps, *change);
	}
	VEC_EACH (item, &push->items)
		all_reverts |= (*item)->is_reverted;
	if (lane_of_loose_code(&push->why_no_lane, push->ctx, push->tip, &steps, all_reverts))
		return 0;
	VEC_EACH (commit, &unnamed)
		if (push_report_unnamed(push, (*commit)->commit, (*commit)->code.v[0].path, 1) < 0)
			return -1;
	return 0;
}

static int compare_positions(const void *a, const void *b)
{
	const struct pushed_commit *x = *(struct pushed_commit *const *)a,
				   *y = *(struct pushed_commit *const *)b;

	return (x->position > y->position) - (x->position < y->position);
}

int push_attribute(struct push *push)
{
	for (size_t i = 0; i < push->commits.n; i++)
		if (follow_names(push, &push->pushed[i]) < 0)
			return -1;
	VEC_EACH (item, &push->items)
		if (follow_approvals(push, *item) < 0)
			return -1;
	if (presume_names(push) < 0)
		return -1;
	VEC_EACH (item, &push->items)
		VEC_SORT(&(*item)->commits, compare_positions);
	return push->tip->policy->require_item ? require_names(push) : 0;
}
