#include "graph/agent/work.h"

#include "common/os/file.h"
#include "graph/edit/advance.h"
#include "graph/standing/next.h"

int work_find_here(struct work *work, const char *typed)
{
	if (item_judge_named(&work->item, work->ctx, &work->project, typed) < 0)
		return -1;
	return change_open(&work->change, &work->item, NULL);
}

bool work_has_worktree(const struct work *work)
{
	return work->place.worktree && file_exists(work->place.worktree);
}

static int enter_worktree(struct work *work, const char *id)
{
	if (project_open_dir(&work->project, work->ctx, work->place.worktree) < 0)
		return -1;
	return work_find_here(work, id);
}

int work_find_detached(struct work *work, const char *typed, enum catch_up catch_up)
{
	const char *id = typed;

	/* An item that is named by its id need not be in this work tree at all. */
	if (id && id_is_valid(id)) {
		id = project_id_meant(work->ctx, &work->project, id);
	} else {
		if (work_find_here(work, typed) < 0)
			return -1;
		id = work->item.id;
	}
	if (workplace_load(&work->place, work->ctx, work->project.snapshot->repo, id) < 0)
		return -1;
	if (!work_has_worktree(work))
		return work_find_here(work, id);
	if (catch_up == CATCH_UP_WORKTREE &&
	    launch_catch_up(&work->place, work->ctx, &work->project, id) < 0)
		return -1;
	return enter_worktree(work, id);
}

int work_make_worktree(struct work *work)
{
	if (launch_make_worktree(&work->place, &work->item) < 0)
		return -1;
	return enter_worktree(work, work->item.id);
}

int work_choose_harness(struct launch *launch, struct work *work)
{
	if (worker_choose(&launch->worker, &work->item, work->place.harness) < 0)
		return -1;
	VEC_EACH (warning, &launch->worker.warnings)
		work->listener->warn("%s", *warning);
	VEC_EACH (path, &work->project.policy->instructions)
		if (!file_exists(snapshot_disk_path(work->ctx, work->project.snapshot, *path)))
			work->listener->warn(
				"the policy's 'instructions' name '%s', which is not there", *path);
	return 0;
}

int work_start_artifact(struct work *work)
{
	struct session session;
	const char *missing;

	if (node_missing_artifact(&missing, &work->item, work->item.position) < 0)
		return -1;
	if (!missing)
		return 0;
	if (session_open(&session, work->ctx, item_repo(&work->item), work->listener) < 0 ||
	    session_lock(&session) < 0 || session_judge(&session, work->item.id) < 0 ||
	    advance_start_artifact(&session) < 0 ||
	    session_write(&session, &session.item.files) < 0 || session_read(&session) < 0)
		return -1;
	work->project = session.project;
	return work_find_here(work, work->item.id);
}

int work_warn_of_other_copy(struct work *work)
{
	const struct repo *repo = work->project.snapshot->repo;
	struct ctx *ctx = work->ctx;
	struct workplace place;

	if (workplace_load(&place, ctx, repo, work->item.id) < 0)
		return -1;
	if (place.worktree && file_exists(place.worktree) &&
	    !str_eq(file_real_path(ctx, place.worktree), file_real_path(ctx, repo->work_tree)))
		work->listener->warn(
			"%s has its own worktree, '%s', and this is another copy; --detach works there",
			work->item.id, place.worktree);
	return 0;
}
