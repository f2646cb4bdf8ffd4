#include "graph/edit/baseline.h"

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/branches.h"
#include "common/text/encoding.h"
#include "graph/judge/legacy.h"

static int append(struct item_files *files, const char *comment, struct strings *entries)
{
	struct ctx *ctx = files->ctx;
	struct artifact *file;
	const char *gap = "";
	struct edit edit;

	if (!entries->n)
		return 0;
	if (item_files_get(&file, files, BASELINE_PATH) < 0 ||
	    item_files_load(files, file, LIMIT_ARTIFACT_BYTES) < 0)
		return -1;
	if (file->text.n)
		gap = str_ends(file->text.p, "\n") ? "\n" : "\n\n";
	strings_sort(entries);
	edit = (struct edit){ file->text.n, 0,
			      ctx_format(ctx, "%s# %s\n%s\n", gap, comment,
					 strings_join(ctx, entries, "\n")) };
	item_files_put(files, BASELINE_PATH,
		       text_edit(ctx, file->raw.p ? file->raw : span_of(""),
				 &(struct edits){ &edit, 1, 0 }));
	return 0;
}

int baseline_find_candidates(struct strings *out, struct session *session)
{
	const struct project *project = &session->project;
	struct ctx *ctx = session->ctx;
	struct strings ids;

	*out = (struct strings){ 0 };
	if (project_items(&ids, NULL, ctx, project) < 0)
		return -1;
	VEC_EACH (id, &ids) {
		struct item item;

		if (item_open(&item, ctx, project, *id) < 0 ||
		    records_load(&item.records, &item.files, item.dir) < 0)
			return -1;
		if (!item_has_decision(&item) && !baseline_lists(project->policy, &item))
			strings_add(ctx, out, *id);
	}
	return 0;
}

static int note_open_tasks(struct session *session, const struct strings *ids)
{
	const struct project *project = &session->project;
	struct ctx *ctx = session->ctx;
	const char *example = NULL;

	VEC_EACH (id, ids) {
		struct artifact *list;
		struct item item;
		size_t open;

		if (item_open(&item, ctx, project, *id) < 0 ||
		    item_artifact(&list, &item, item.graph->roles.tasks) < 0)
			return -1;
		open = list && list->doc ? tasks_read(ctx, list->doc).open : 0;
		if (!open)
			continue;
		session_note(session, "  %s has %zu open task%s", *id, open, open == 1 ? "" : "s");
		example = example ? example : *id;
	}
	example = example ? example : ids->v[0];
	session_note(
		session, "to take one up, delete its line there, or make a decision on it: %s",
		legacy_take_up_command(ctx, project_item_root(project, example)->graph, example));
	return 0;
}

/* *out is its entry, if it is on the default branch and only the milder rules find it complete. */
static int find_outdated(const char **out, struct ctx *ctx, const struct project *project,
			 struct snapshot *home, const char *id)
{
	struct project trial = *project;
	struct policy listing = *project->policy;
	struct entry landed = { 0 };
	const char *entry;
	struct item item;

	*out = NULL;
	if (item_read(&item, ctx, project, id) < 0)
		return -1;
	entry = item.report.complete ? NULL : item_baseline_entry(&item);
	if (entry &&
	    snapshot_find(&landed, ctx, home,
			  ctx_format(ctx, "%s/" RECORDS_DIR "/%s", item.dir, path_base(entry))) < 0)
		return -1;
	if (!landed.mode)
		return 0;
	listing.baseline = (struct map){ 0 };
	VEC_EACH (record, &item.records)
		if (!record->problem && !record->is_signed)
			map_add(ctx, &listing.baseline, record_hash(ctx, record));
	map_add(ctx, &listing.baseline, entry);
	trial.policy = &listing;
	if (item_read(&item, ctx, &trial, id) < 0)
		return -1;
	*out = item.report.complete ? entry : NULL;
	return 0;
}

static int list_outdated(struct strings *out, struct session *session)
{
	struct ctx *ctx = session->ctx;
	struct default_branch base;
	struct snapshot home;
	struct strings ids;

	if (default_branch_find(&base, ctx, session->repo) < 0 ||
	    project_items(&ids, NULL, ctx, &session->project) < 0 ||
	    (base.oid && snapshot_of_rev(&home, ctx, session->repo, base.oid) < 0))
		return -1;
	for (size_t i = 0; base.oid && i < ids.n; i++) {
		const char *entry;

		if (find_outdated(&entry, ctx, &session->project, &home, ids.v[i]) < 0)
			return -1;
		if (!entry)
			continue;
		strings_add(ctx, out, entry);
		session_note(session,
			     "listed %s in " BASELINE_PATH
			     ": it landed under milder rules, which apply until its next decision",
			     ids.v[i]);
	}
	return 0;
}

int baseline_add_items(struct session *session, struct item_files *files)
{
	struct strings ids, keys = { 0 }, outdated = { 0 };

	if (baseline_find_candidates(&ids, session) < 0 || list_outdated(&outdated, session) < 0 ||
	    append(files, "Work items that landed under milder rules, each with its last decision.",
		   &outdated) < 0)
		return -1;
	if (!ids.n && outdated.n)
		return 0;
	if (!ids.n) {
		session_note(
			session,
			"found no work item to add to the baseline; only staged or committed ones count");
		return 0;
	}
	VEC_EACH (id, &ids)
		strings_add(session->ctx, &keys, project_item_key(&session->project, *id));
	session_note(session, "listed in " BASELINE_PATH ", where nobody has to decide on them: %s",
		     strings_sample(session->ctx, &ids));
	if (note_open_tasks(session, &ids) < 0)
		return -1;
	return append(
		files,
		"Work items from before git-loop. Each is left alone until it has a decision.",
		&keys);
}

/* `seen` holds the blobs that have been read. */
static int collect_hashes(struct strings *out, struct map *seen, struct ctx *ctx,
			  const struct project *project)
{
	VEC_EACH (root, &project->roots) {
		struct entries entries;

		if (snapshot_list(&entries, ctx, project->snapshot, root->spec_dir) < 0)
			return -1;
		VEC_EACH (entry, &entries) {
			struct record record;

			if (!entry->oid ||
			    !str_eq(path_base(path_dir(ctx, entry->path)), RECORDS_DIR) ||
			    !map_add(ctx, seen, entry->oid))
				continue;
			if (record_read_blob(&record, ctx, project->snapshot->repo, entry->path,
					     entry->oid) < 0)
				return -1;
			if (!record.problem && record_is_decision(&record) &&
			    (policy_approves(project->policy, record.by) ||
			     policy_retires(project->policy, record.by)) &&
			    !map_get(&project->policy->baseline, record_hash(ctx, &record)))
				strings_add(ctx, out, record_hash(ctx, &record));
		}
	}
	return 0;
}

int baseline_add_records(struct session *session, struct item_files *files)
{
	struct ctx *ctx = session->ctx;
	struct strings hashes = { 0 };
	struct refs branches;
	struct map seen = { 0 };

	if (branch_refs_list(&branches, ctx, session->repo) < 0 ||
	    collect_hashes(&hashes, &seen, ctx, &session->project) < 0)
		return -1;
	VEC_EACH (branch, &branches) {
		struct project *project;

		if (project_at(&project, ctx, &session->project, branch->oid) < 0 ||
		    collect_hashes(&hashes, &seen, ctx, project) < 0)
			return -1;
	}
	strings_sort(&hashes);
	if (hashes.n)
		session_note(session,
			     "listed %zu earlier decision%s in " BASELINE_PATH
			     ", from the branches that this clone has; later ones must be signed",
			     hashes.n, hashes.n == 1 ? "" : "s");
	return append(files, "Decisions from before signatures were required, by their hashes.",
		      &hashes);
}
