/* Records are only ever added. */
#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/text/encoding.h"
#include "graph/landing/push.h"

struct record_check {
	struct push *push;
	struct map reported; /* paths */
	struct map removers; /* a set: the paths that a commit deletes which is no merge */
};

/* A record that some commit has, and that the tip must have too. */
struct earlier_record {
	const char *commit, *path, *oid;
	bool has_landed; /* or is published on this ref; else an invalid one may go */
};

/* Neither new line ends nor a YAML formatter changes a record. */
static int same_text(bool *out, struct push *push, const char *a, const char *b)
{
	struct yaml_file file = { .ctx = push->ctx, .name = "record", .limit = LIMIT_RECORD_BYTES };

	struct span left, right;
	struct object x, y;

	*out = str_eq(a, b);
	if (*out || !a || !b)
		return 0;
	if (repo_read(&x, push->ctx, push->repo, a, LIMIT_RECORD_BYTES) < 0 ||
	    repo_read(&y, push->ctx, push->repo, b, LIMIT_RECORD_BYTES) < 0)
		return -1;
	if (!x.data.p || !y.data.p || !text_decode(&left, push->ctx, x.data) ||
	    !text_decode(&right, push->ctx, y.data))
		return 0;
	*out = span_same(left, right) || yaml_is_respelling(&file, left, right);
	return 0;
}

/* The record at that path, or whose signature is there; NULL unless it is valid and could land. */
static int find_valid(const struct record **out, struct push *push,
		      const struct earlier_record *earlier, const char *id)
{
	struct project *project;
	struct records records;
	struct item item;

	*out = NULL;
	if (push_project_at(&project, push, earlier->commit) < 0)
		return -1;
	project->archived = project_archived_dir_of(push->ctx, project, earlier->path);
	if (item_open(&item, push->ctx, project, id) < 0 ||
	    records_load(&records, &item.files, item.dir) < 0)
		return -1;
	VEC_EACH (record, &records) {
		const bool is_new_by_retired = !record->problem && !earlier->has_landed &&
					       record_is_decision(record) &&
					       policy_retires(project->policy, record->by);

		if (str_after(earlier->path, record->path) && !record->problem &&
		    !is_new_by_retired)
			*out = record;
	}
	return 0;
}

/* Where the tip has it: an item that this push moves into or out of the archive takes its records
 * along. */
static int find_at_tip(struct file_version *out, bool *item_stays, struct push *push,
		       const char *id, const char *path)
{
	const char *folder = push_folder_of(push, path), *now = folder;
	struct ctx *ctx = push->ctx;
	const struct project *home;
	bool is_namesake = false;
	struct entry entry;

	*out = (struct file_version){ 0 };
	if (project_locate_item(&home, ctx, push->tip, id) < 0 ||
	    snapshot_find(&entry, ctx, push->tip->snapshot, folder) < 0)
		return -1;
	if (home && !entry.mode) {
		now = project_item_dir(ctx, home, id);
		if (claims_had_file(&is_namesake, ctx, &push->before, now, NULL) < 0)
			return -1;
	}
	*item_stays = entry.mode || (home && !is_namesake);
	if (!*item_stays)
		return 0;
	return file_version_at(out, ctx, push->tip->snapshot,
			       path_join(ctx, now, path_below(path, folder)));
}

static int may_go(bool *out, struct record_check *check, const struct earlier_record *earlier,
		  const char *id, bool is_removed)
{
	const struct pushed_item *pushed = map_get(&check->push->by_id, id);
	const struct record *record;

	if (find_valid(&record, check->push, earlier, id) < 0)
		return -1;
	if (is_removed && pushed && pushed->is_reverted)
		*out = !record || (!str_eq(record->outcome, OUTCOME_CHANGES) &&
				   (!pushed->kept_round || record->seq > pushed->kept_round->seq));
	else /* what the push gate would refuse to land must be removable */
		*out = !record && !earlier->has_landed;
	return 0;
}

static int check_kept(struct record_check *check, const struct earlier_record *earlier)
{
	struct push *push = check->push;
	const char *id = earlier->oid ? push_record_owner(push, earlier->path) : NULL;
	struct pushed_item *pushed;
	struct file_version now;
	bool item_stays, fine;
	struct sink sink;

	if (!id || map_get(&check->reported, earlier->path))
		return 0;
	if (find_at_tip(&now, &item_stays, push, id, earlier->path) < 0 ||
	    same_text(&fine, push, earlier->oid, file_version_is_file(now) ? now.oid : NULL) < 0)
		return -1;
	/* A whole item may go, by a commit or with rewritten history, but not by a merge alone. */
	if (!item_stays)
		fine = !push->is_protected || push->rewrites ||
		       map_get(&check->removers, earlier->path);
	if (!fine && may_go(&fine, check, earlier, id, !now.mode) < 0)
		return -1;
	if (fine)
		return 0;
	pushed = push_item(push, id);
	sink = push_sink(push, &pushed->notes);
	map_add(push->ctx, &check->reported, earlier->path);
	report_finding(&sink, RULE_RECORD_CHANGED, earlier->path, 1, path_base(earlier->path),
		       "%s %s this record, and records are only ever added",
		       push_blame(push, earlier->path), now.mode ? "changes" : "removes");
	push_advise(push, &pushed->notes,
		    STEP(BRING_BACK, earlier->commit,
			 push_pathspec(push, item_stays ? earlier->path
							: push_folder_of(push, earlier->path))));
	return push_judge_item(push, pushed);
}

static int check_since(struct record_check *check, const struct project *then,
		       struct earlier_record earlier)
{
	struct push *push = check->push;
	struct file_changes changes = { 0 };

	if (push_spec_changes(&changes, push, then) < 0)
		return -1;
	VEC_EACH (change, &changes) {
		earlier.path = change->path;
		earlier.oid = change->before.oid;
		if (check_kept(check, &earlier) < 0)
			return -1;
	}
	return 0;
}

int push_check_records(struct push *push)
{
	const bool is_range = push->update->since;
	struct record_check check = { .push = push };

	for (size_t i = 0; i < push->commits.n; i++)
		VEC_EACH (change, &push->commits.v[i].changes)
			if (!change->after.mode && !commit_is_merge(&push->commits.v[i]))
				map_add(push->ctx, &check.removers, change->path);
	for (size_t i = 0; i < push->before.n; i++)
		if (check_since(&check, push->before.v[i],
				(struct earlier_record){ push->bases.v[i],
							 .has_landed = push->is_protected ||
								       !is_range }) < 0)
			return -1;
	/* Otherwise a base has the old tip, and what has changed since has been through the push
	 * gate.
	 */
	if (push->old && (push->rewrites || !push->is_protected) &&
	    check_since(&check, push->old,
			(struct earlier_record){ push->old_commit,
						 .has_landed = push->is_protected }) < 0)
		return -1;
	/* One that came and went within these commits, or that a merge left out. */
	VEC_EACH (commit, &push->commits)
		VEC_EACH (change, &commit->changes)
			if (check_kept(&check,
				       &(struct earlier_record){ commit->oid, change->path,
								 change->after.oid, false }) < 0)
				return -1;
	return 0;
}
