/* The false claims, and the decisions of retired approvers, that the tip of a push introduces. */
#include "common/base/path.h"
#include "graph/judge/rounds.h"
#include "graph/landing/push.h"

/* A record that is invalid here may be waiting only for settings that come with it. */
static int changes_settings(bool *out, struct push *push)
{
	struct entry theirs = { 0 }, ours;
	struct project *remote;

	if (push->default_commit &&
	    (push_project_at(&remote, push, push->default_commit) < 0 ||
	     snapshot_find(&theirs, push->ctx, remote->snapshot, SETTINGS_DIR) < 0))
		return -1;
	if (snapshot_find(&ours, push->ctx, push->tip->snapshot, SETTINGS_DIR) < 0)
		return -1;
	*out = ours.oid && !str_eq(ours.oid, theirs.oid);
	return 0;
}

/* Then they differ because the remote's have moved on. */
static int has_older_settings(bool *out, struct push *push)
{
	struct entry ours;

	if (snapshot_find(&ours, push->ctx, push->tip->snapshot, SETTINGS_DIR) < 0)
		return -1;
	return claims_had_file(out, push->ctx, &push->before, SETTINGS_DIR, ours.oid);
}

static int is_valid_by_own_settings(bool *out, struct push *push, const char *id, const char *path)
{
	struct project own;
	struct item item;

	if (changes_settings(out, push) < 0)
		return -1;
	if (!*out)
		return 0;
	*out = false;
	if (project_open_rev(&own, push->ctx, push->repo, push->update->tip) < 0)
		return 0; /* which is reported elsewhere */
	if (item_open(&item, push->ctx, &own, project_id_meant(push->ctx, &own, id)) < 0 ||
	    records_load(&item.records, &item.files, item.dir) < 0)
		return -1;
	VEC_EACH (record, &item.records)
		*out |= str_eq(record->path, path) && !record->problem &&
			!policy_retires(own.policy, record->by);
	return 0;
}

/* *out says whether it did, because the record is valid under the settings that the push has. */
static int advise_settings_first(bool *out, struct push *push, struct pushed_item *pushed,
				 const char *path)
{
	bool is_behind = false;

	if (is_valid_by_own_settings(out, push, pushed->id, path) < 0 ||
	    (*out && push->default_commit && has_older_settings(&is_behind, push) < 0))
		return -1;
	if (is_behind)
		push_advise(push, &pushed->notes,
			    STEP(DECIDE_AGAIN, push->default_commit,
				 push_pathspec(push, ctx_format(push->ctx, "%s*", path))));
	else if (*out)
		push_advise(push, &pushed->notes,
			    STEP(SETTINGS_FIRST,
				 push->default_commit ? push->default_commit
						      : push->destination->policy,
				 push->update->tip));
	return 0;
}

static int check_findings(struct push *push, struct pushed_item *pushed)
{
	struct findings claims = { 0 }, to_advise = { 0 };
	struct ctx *ctx = push->ctx;

	if (claims_introduced(&claims, pushed->item, &push->before) < 0)
		return -1;
	VEC_EACH (finding, &claims) {
		const bool is_record = finding_is(finding, RULE_RECORD_INVALID);
		bool had = false, advised = false;

		if (is_record && claims_had_file(&had, ctx, &push->before, finding->path, NULL) < 0)
			return -1;
		if (had)
			continue;
		if (is_record && advise_settings_first(&advised, push, pushed, finding->path) < 0)
			return -1;
		finding->message = ctx_format(ctx, "%s: %s", push_blame(push, finding->path),
					      finding->message);
		VEC_PUSH(ctx, &pushed->notes.findings, *finding);
		if (!advised)
			VEC_PUSH(ctx, &to_advise, *finding);
	}
	claims_advise(&pushed->notes.next, pushed->item, &to_advise);
	return 0;
}

static int check_retired(struct push *push, struct pushed_item *pushed)
{
	const struct sink sink = push_sink(push, &pushed->notes);
	struct ctx *ctx = push->ctx;

	VEC_EACH (record, &pushed->item->records) {
		bool had, advised;

		if (record->problem || !record_is_decision(record) ||
		    !policy_retires(push->tip->policy, record->by))
			continue;
		if (push_had_record(&had, push, record) < 0)
			return -1;
		if (!had && pushed->landed &&
		    project_has_record(&had, ctx, pushed->landed->project, record) < 0)
			return -1;
		if (had)
			continue;
		report_finding(&sink, RULE_RECORD_INVALID, record->path, 1, path_base(record->path),
			       "%s: '%s' is retired, and can add no decision",
			       push_blame(push, record->path), record->by);
		if (advise_settings_first(&advised, push, pushed, record->path) < 0)
			return -1;
		if (!advised)
			push_advise(
				push, &pushed->notes,
				STEP(REMOVE_RECORD, push_pathspec(push, ctx_format(push->ctx, "%s*",
										   record->path))));
	}
	return 0;
}

int push_check_claims(struct push *push)
{
	struct strings ids;

	if (claims_changed_items(&ids, push->ctx, push->tip, &push->before) < 0)
		return -1;
	VEC_EACH (id, &ids) {
		struct pushed_item *pushed = push_item(push, *id);

		if (push_judge_item(push, pushed) < 0 || check_findings(push, pushed) < 0)
			return -1;
	}
	/* An item that comes straight into the archive is not among those, and its records count
	 * too. */
	VEC_EACH (pushed, &push->items) {
		if (push_judge_item(push, *pushed) < 0)
			return -1;
		if ((*pushed)->item && check_retired(push, *pushed) < 0)
			return -1;
	}
	return 0;
}
