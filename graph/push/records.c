/* Records are only ever added, and the settings change only as they themselves allow. */
#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/record/signature.h"
#include "common/text/encoding.h"
#include "graph/push/internal.h"

/* Renormalising line ends changes no record. */
static int same_text(bool *out, struct gate *gate, const char *a, const char *b)
{
	struct object x, y;
	struct span left, right;

	*out = str_eq(a, b);
	if (*out || !a || !b)
		return 0;
	if (repo_read(&x, gate->ctx, gate->repo, a, LIMIT_YAML_BYTES) < 0 ||
	    repo_read(&y, gate->ctx, gate->repo, b, LIMIT_YAML_BYTES) < 0)
		return -1;
	*out = x.data.p && y.data.p && text_decode(&left, gate->ctx, x.data) &&
	       text_decode(&right, gate->ctx, y.data) && span_same(left, right);
	return 0;
}

/* What the gate would refuse to land must be removable, or the branch could never be merged. */
static int could_land(bool *out, struct gate *gate, const char *commit, const char *id,
		      const char *path)
{
	struct project *project;
	struct records records;
	struct item item;

	*out = false;
	if (project_at(&project, gate->ctx, gate->tip, commit) < 0 ||
	    item_open(&item, gate->ctx, project, id) < 0 ||
	    records_load(&records, &item.files, id) < 0)
		return -1;
	VEC_EACH (record, &records)
		*out |= str_after(path, record->path) && !record->problem &&
			!(record_is_decision(record) &&
			  policy_retires(project->policy, record->by));
	return 0;
}

/* Where the tip has it: an item that this push archives takes its records along. */
static int find_record(struct entry *out, bool *stays, struct gate *gate, const char *id,
		       const char *path)
{
	struct ctx *ctx = gate->ctx;
	const char *archived = NULL;
	bool old = false;

	if (project_has_item(stays, ctx, gate->tip, id) < 0 ||
	    (!*stays && project_find_archived(&archived, ctx, gate->tip, id) < 0) ||
	    (archived && claims_had_file(&old, ctx, &gate->before, archived, NULL) < 0))
		return -1;
	if (archived && !old) {
		*stays = true;
		path = path_join(ctx, archived,
				 path_below(path, project_item_dir(ctx, gate->tip, id)));
	}
	return snapshot_find(out, ctx, gate->tip->snapshot, path);
}

/* `commit` had the record as change->old_oid; the tip must have it too. */
static int check_kept(struct gate *gate, struct map *told, const char *commit,
		      const struct file_change *change, bool landed)
{
	const char *id = change->old_oid ? gate_record_owner(gate, change->path) : NULL;
	struct ctx *ctx = gate->ctx;
	struct concern *concern;
	bool stays, same;
	struct entry now;
	struct sink sink;

	if (!id || map_get(told, change->path))
		return 0;
	if (find_record(&now, &stays, gate, id, change->path) < 0 ||
	    same_text(&same, gate, change->old_oid, entry_is_file(&now) ? now.oid : NULL) < 0 ||
	    (stays && !same && !landed && could_land(&stays, gate, commit, id, change->path) < 0))
		return -1;
	if (!stays || same)
		return 0;
	concern = gate_concern(gate, id);
	sink = gate_sink(gate, concern);
	map_add(ctx, told, change->path);
	report_finding(&sink, RULE_RECORD_CHANGED, change->path, 1, path_base(change->path),
		       "%s %s this record, and records are only ever added",
		       gate_blame(gate, change->path), now.mode ? "changes" : "removes");
	gate_advise(gate, concern, "git checkout %.12s -- %s  # then commit", commit,
		    claims_pathspec(ctx, gate->tip, change->path));
	return gate_judge_item(gate, concern);
}

static int changes_since(struct file_changes *out, struct gate *gate, const struct project *then,
			 const char *dir)
{
	struct entry old, new;

	*out = (struct file_changes){ 0 };
	if (snapshot_find(&old, gate->ctx, then->snapshot, dir) < 0 ||
	    snapshot_find(&new, gate->ctx, gate->tip->snapshot, dir) < 0)
		return -1;
	return changes_between(out, gate->ctx, gate->repo, dir,
			       old.mode == MODE_TREE ? old.oid : NULL,
			       new.mode == MODE_TREE ? new.oid : NULL);
}

static int check_since(struct gate *gate, struct map *told, const struct project *then,
		       const char *commit, bool landed)
{
	struct file_changes changes;

	if (changes_since(&changes, gate, then, then->spec_dir) < 0)
		return -1;
	VEC_EACH (change, &changes)
		if (check_kept(gate, told, commit, change, landed) < 0)
			return -1;
	return 0;
}

int gate_check_records(struct gate *gate)
{
	struct map told = { 0 };

	for (size_t i = 0; i < gate->before.n; i++)
		if (check_since(gate, &told, gate->before.v[i], gate->bases.v[i],
				gate->protected || !gate->is_range) < 0)
			return -1;
	if (gate->old && check_since(gate, &told, gate->old, gate->old_commit, gate->protected) < 0)
		return -1;
	/* One that came and went within these commits, or that a merge left out. */
	VEC_EACH (commit, &gate->commits) {
		VEC_EACH (change, &commit->changes) {
			struct file_change added = { .path = change->path,
						     .old_oid = change->new_oid };

			if (check_kept(gate, &told, commit->oid, &added, false) < 0)
				return -1;
		}
	}
	return 0;
}

static int check_signed(struct gate *gate, const struct commit *commit, const char *path)
{
	const struct sink sink = gate_sink(gate, &gate->general);
	struct object object;
	bool good;

	if (repo_read(&object, gate->ctx, gate->repo, commit->oid, SIZE_MAX) < 0 ||
	    signature_verify_commit(&good, gate->ctx, gate->tip->policy, object.data,
				    gate->repo->sha256) < 0)
		return -1;
	if (good)
		return 0;
	report_finding(&sink, RULE_POLICY_UNSIGNED, path, 1, commit->oid,
		       "commit %s changes the settings, and no current approver signed it",
		       commit_name(gate->ctx, commit));
	gate_advise(
		gate, &gate->general,
		"git -c gpg.format=ssh rebase --force-rebase --gpg-sign %.7s~  # by an approver",
		commit->oid);
	return 0;
}

/* A forced push could take settings back without any commit that changes them. */
static int check_rewind(struct gate *gate)
{
	const struct sink sink = gate_sink(gate, &gate->general);
	struct file_changes changes;
	bool had;

	if (changes_since(&changes, gate, gate->old, SETTINGS_DIR) < 0)
		return -1;
	VEC_EACH (change, &changes) {
		if (claims_had_file(&had, gate->ctx, &gate->before, change->path, change->old_oid) <
		    0)
			return -1;
		if (had == (change->old_oid != NULL) ||
		    strings_have(&gate->bases, gate->old_commit))
			continue;
		report_finding(&sink, RULE_POLICY_UNSIGNED, change->path, 1, gate->commit,
			       "moving '%s' to %.7s takes back a change to the settings",
			       gate->name, gate->commit);
		gate_advise(gate, &gate->general, "git rebase %.12s", gate->old_commit);
	}
	return 0;
}

int gate_check_settings(struct gate *gate)
{
	const bool signing =
		gate->protected && gate->tip->policy->signatures && gate->destination->policy;
	const struct sink sink = gate_sink(gate, &gate->general);
	const char *changed = NULL;
	struct project next;

	VEC_EACH (commit, &gate->commits) {
		const char *path = NULL;

		VEC_EACH (change, &commit->changes)
			if (project_is_setting(gate->tip, change->path))
				changed = path = change->path;
		if (path && signing && check_signed(gate, commit, path) < 0)
			return -1;
	}
	/* Once it had landed, nothing could be judged any more, not even the repair. */
	if (changed && project_open_rev(&next, gate->ctx, gate->repo, gate->commit) < 0) {
		report_finding(&sink, RULE_POLICY_INVALID, changed, 1, "", "%s: %s",
			       gate_blame(gate, changed), gate->ctx->error);
		gate_advise(gate, &gate->general, "git add %s  # once it is corrected; then commit",
			    claims_pathspec(gate->ctx, gate->tip, changed));
	}
	return signing && gate->old ? check_rewind(gate) : 0;
}
