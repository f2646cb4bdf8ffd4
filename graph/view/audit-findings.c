#include "graph/view/audit-findings.h"

#include "common/base/timestamp.h"
#include "common/git/diff.h"
#include "common/text/address.h"
#include "common/text/secret.h"
#include "graph/judge/rounds.h"
#include "graph/judge/runs.h"

#define LONGEST_REASON 300

struct tally {
	struct audit *audit;
	struct push *push;
	struct map told;    /* for is_news() */
	struct map refused; /* a set of commits */
};

static const char *copy_or_null(struct ctx *ctx, const char *text)
{
	return text ? ctx_strdup(ctx, text) : NULL;
}

static void add(struct tally *tally, struct exception exception)
{
	struct audit *audit = tally->audit;

	exception.commit = ctx_strdup(audit->ctx, exception.commit);
	exception.message =
		ctx_strdup(audit->ctx, secret_mask(tally->push->ctx, exception.message));
	exception.item = copy_or_null(audit->ctx, exception.item);
	exception.rule = copy_or_null(audit->ctx, exception.rule);
	exception.lane = copy_or_null(audit->ctx, exception.lane);
	audit->refused += exception.is_refused;
	VEC_PUSH(audit->ctx, &audit->exceptions, exception);
}

/* One exception stands for all of its kind about a commit and an item. Either may be NULL. */
static bool is_news(struct tally *tally, const char *kind, const char *commit, const char *item)
{
	struct ctx *ctx = tally->push->ctx;

	return map_add(ctx, &tally->told,
		       ctx_format(ctx, "%s %s %s", kind, commit ? commit : "", item ? item : ""));
}

static void add_refusals(struct tally *tally, const struct push_notes *notes, const char *item)
{
	struct push *push = tally->push;

	VEC_EACH (finding, &notes->findings) {
		const struct pushed_commit *last = finding->severity == SEVERITY_ERROR
							   ? push_last_change(push, finding->path)
							   : NULL;
		const char *commit = last ? last->commit->oid : push->update->tip,
			   *kind = "unapproved";
		const bool lacks_item = finding_is(finding, RULE_ITEM_REQUIRED) ||
					finding_is(finding, RULE_ITEM_UNKNOWN) ||
					finding_is(finding, RULE_LANE_UNMET);

		if (finding->severity != SEVERITY_ERROR)
			continue;
		if (project_is_setting(push->tip, finding->path))
			kind = "policy-changed";
		else if (lacks_item && !item)
			kind = "no-item";
		map_add(push->ctx, &tally->refused, commit);
		if (is_news(tally, kind,
			    item && !project_is_code(push->tip, finding->path) ? NULL : commit,
			    item))
			add(tally,
			    (struct exception){ kind, commit, finding_line(push->ctx, finding, ""),
						item, finding->rule, .is_refused = true });
	}
}

/* The lines of the policy that went and came, such as " (-'strict: true')"; "" for another file. */
static int describe_edit(const char **out, struct push *push, const struct file_change *change)
{
	const char *const blobs[] = { change->before.oid, change->after.oid };
	struct strings lines = { 0 };
	struct ctx *ctx = push->ctx;
	struct diff diff;

	*out = "";
	if (!str_eq(change->path, POLICY_PATH) || !file_version_is_file(change->before) ||
	    !file_version_is_file(change->after))
		return 0;
	if (diff_of_blobs(&diff, ctx, push->repo, blobs, COLOUR_NEVER) < 0)
		return -1;
	for (struct span line; span_split(&line, &diff.text, '\n');)
		if (span_starts(line, "+") || span_starts(line, "-"))
			strings_add(ctx, &lines,
				    ctx_format(ctx, "%c'%.*s'", *line.p,
					       SPAN_ARG(span_trim(span_from(line, 1)))));
	*out = ctx_format(
		ctx, " (%s)",
		span_excerpt(ctx, span_of(strings_join(ctx, &lines, " ")), LONGEST_REASON));
	return 0;
}

static int add_settings(struct tally *tally, const struct commit *commit, const char *what)
{
	struct ctx *ctx = tally->push->ctx;
	struct strings settings = { 0 };

	VEC_EACH (change, &commit->changes) {
		const char *edit;

		if (!project_is_setting(tally->push->tip, change->path))
			continue;
		if (describe_edit(&edit, tally->push, change) < 0)
			return -1;
		strings_add(ctx, &settings, ctx_format(ctx, "%s%s", change->path, edit));
	}
	if (settings.n && is_news(tally, "policy-changed", commit->oid, NULL))
		add(tally, (struct exception){
				   "policy-changed", commit->oid,
				   .message = ctx_format(ctx, "%s, changes %s", what,
							 strings_join(ctx, &settings, ", ")) });
	return 0;
}

/* The item that it names, or else one whose folder it takes back. */
static const char *item_reverted(struct push *push, const struct pushed_commit *pushed)
{
	const char *id = pushed->items.n ? pushed->items.v[0]->id : NULL;

	VEC_EACH (change, &pushed->commit->changes)
		id = id ? id : push_folder_owner(push, change->path);
	return id;
}

static int add_commit(struct tally *tally, const struct pushed_commit *pushed)
{
	const struct commit *commit = pushed->commit;
	struct ctx *ctx = tally->push->ctx;
	const char *what = ctx_format(
		ctx, "%s, by %s", span_excerpt(ctx, commit_subject(commit), 80), commit->author);

	if (add_settings(tally, commit, what) < 0)
		return -1;
	if (map_get(&tally->refused, commit->oid))
		return 0;
	if (pushed->reverts)
		what = ctx_format(ctx, "%s, reverts %.7s", what, pushed->reverts);
	if (pushed->lane)
		what = ctx_format(ctx, "%s, in the lane '%s'", what, pushed->lane);
	if (pushed->reverts)
		add(tally,
		    (struct exception){ "revert", commit->oid, what,
					item_reverted(tally->push, pushed), .lane = pushed->lane });
	else if (pushed->code.n && !pushed->items.n)
		add(tally,
		    (struct exception){ "no-item", commit->oid, what, .lane = pushed->lane });
	return 0;
}

/* At the commit that brings the record, or else at the end of the push. */
static void add_about_record(struct tally *tally, const char *kind, const struct item *item,
			     const struct record *record, const char *what)
{
	const struct pushed_commit *carrier = push_carrier(tally->push, record);
	struct ctx *ctx = tally->push->ctx;
	const char *reason =
		record->reason && record->kind != RECORD_REVIEW && record->kind != RECORD_RUN
			? span_excerpt(ctx, span_of(record->reason), LONGEST_REASON)
			: NULL;

	add(tally,
	    (struct exception){ kind, carrier ? carrier->commit->oid : tally->push->update->tip,
				ctx_format(ctx, "%s %s%s%s", record->by, what, reason ? ": " : "",
					   reason ? reason : ""),
				.item = item->id });
}

/* `is_first` says that the audit has not listed the item yet, so all its records are news. */
static int add_decisions(struct tally *tally, struct item *item, bool is_first)
{
	struct ctx *ctx = item->ctx;
	struct records runs;

	VEC_EACH (record, &item->records) {
		struct strings skipped = { 0 };

		if (!str_eq(record->standing, STANDS) ||
		    !(is_first || push_carrier(tally->push, record)))
			continue;
		for (size_t index = 0; index < item->graph->nodes.n; index++)
			if (item->decided[index].skip == record)
				strings_add(ctx, &skipped, item->graph->nodes.v[index].id);
		if (skipped.n)
			add_about_record(
				tally, "skipped", item, record,
				ctx_format(ctx, "skipped %s", strings_join(ctx, &skipped, ", ")));
		if (!is_first && str_eq(record->outcome, OUTCOME_CHANGES))
			add_about_record(
				tally, "unapproved", item, record,
				ctx_format(ctx,
					   "requested changes at %s, and its code is on the branch",
					   record->node));
		if (record->kind == RECORD_FORCE)
			add_about_record(tally, "forced", item, record,
					 ctx_format(ctx, "forced %s", record->node));
		if (record_is_final_approval(item, record) &&
		    addresses_have(&record->review.authors, record->by))
			add_about_record(tally, "self-approved", item, record,
					 "approved code that they wrote a part of");
	}
	if (item_answering_runs(&runs, item) < 0)
		return -1;
	VEC_EACH (run, &runs)
		if ((!run->command || run->run.counts.by_hand) &&
		    (is_first || push_carrier(tally->push, run)))
			add_about_record(
				tally, "manual", item, run,
				ctx_format(ctx, "passed %s%s by hand%s",
					   run->command ? "a part of " : "", run_name(run),
					   run->run.overrides ? ", in place of its command" : ""));
	return 0;
}

static json_t *commit_json(struct ctx *ctx, const struct commit *commit)
{
	return json_pack(
		"{s:s,s:o,s:o}", "commit", commit->oid, "subject",
		json_from(secret_mask(ctx, span_excerpt(ctx, commit_subject(commit), 200))),
		"author", json_from(commit->author));
}

/* An item that lands again keeps its place and its commits, and has its latest details. */
static int add_item(struct tally *tally, struct pushed_item *pushed)
{
	const struct push *push = tally->push;
	struct item *item = pushed_item_judged(pushed);
	json_t *earlier = json_object_get(tally->audit->items, pushed->id), *details, *commits;
	const struct times times = timeline_times_of(&tally->audit->past.timeline, pushed->id);

	if (add_decisions(tally, item, !earlier) < 0 || item_details(&details, item, &times) < 0)
		return -1;
	commits = earlier ? json_incref(json_at(earlier, "commits")) : json_array();
	VEC_EACH (commit, &pushed->commits)
		json_array_append_new(commits, commit_json(push->ctx, (*commit)->commit));
	json_object_set_new(details, "commits", commits);
	json_object_set_new(details, "revertedBy",
			    earlier ? json_incref(json_at(earlier, "revertedBy")) : json_array());
	if (earlier && !pushed->commits.n)
		json_object_set(details, "landedAt", json_at(earlier, "landedAt"));
	else
		json_object_set_new(
			details, "landedAt",
			json_string(time_text(push->ctx,
					      push->commits.v[push->commits.n - 1].committed_at)));
	json_object_set_new(details, "refused",
			    json_boolean(json_is_true(json_at(earlier, "refused")) ||
					 findings_count(&pushed->notes.findings, SEVERITY_ERROR)));
	json_object_set_new(tally->audit->items, pushed->id, details);
	return 0;
}

/* Where the array has that commit, by itself or as an object's "commit"; else the array's size. */
static size_t position_of(json_t *commits, const char *oid)
{
	json_t *each;
	size_t i;

	json_array_foreach (commits, i, each)
		if (str_eq(json_is_string(each) ? json_string_value(each) : text_at(each, "commit"),
			   oid))
			break;
	return i;
}

/* An item lists the pure reverts of its work, until they are reverted in turn. */
static void note_revert(struct tally *tally, const struct pushed_commit *revert)
{
	const char *owner = item_reverted(tally->push, revert), *id;
	json_t *item;

	json_object_foreach (tally->audit->items, id, item) {
		json_t *reverts = json_at(item, "revertedBy"), *commits = json_at(item, "commits");

		if (json_array_remove(reverts, position_of(reverts, revert->reverts)) == 0)
			continue;
		if (str_eq(id, owner) ||
		    position_of(commits, revert->reverts) < json_array_size(commits))
			json_array_append_new(reverts, json_string(revert->commit->oid));
	}
}

int audit_add_push(struct audit *audit, struct push *push)
{
	struct tally tally = { .audit = audit, .push = push };

	add_refusals(&tally, &push->general, NULL);
	VEC_EACH (pushed, &push->items)
		add_refusals(&tally, &(*pushed)->notes, (*pushed)->id);
	for (size_t i = 0; i < push->commits.n; i++)
		if (add_commit(&tally, &push->pushed[i]) < 0)
			return -1;
	VEC_EACH (pushed, &push->items) {
		const struct item *item = (*pushed)->item;
		const bool has_shipped =
			item &&
			((*pushed)->commits.n ||
			 ((*pushed)->last_record &&
			  (item->report.complete || json_object_get(audit->items, item->id))));

		if (has_shipped && add_item(&tally, *pushed) < 0)
			return -1;
	}
	for (size_t i = 0; i < push->commits.n; i++)
		if (push->pushed[i].reverts)
			note_revert(&tally, &push->pushed[i]);
	return 0;
}
