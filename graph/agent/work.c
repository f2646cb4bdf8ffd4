#include "graph/agent/work.h"

#include "common/os/file.h"

int work_find_here(struct work *work, const char *typed)
{
	return item_judge_named(&work->item, work->ctx, &work->project, typed);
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
	const struct record *frozen =
		work->item.selection ? work->item.selection : &(struct record){ 0 };
	const char *choice[FACET_COUNT] = { frozen->harness ? frozen->harness : work->place.harness,
					    frozen->model, frozen->effort };
	struct harnesses harnesses;

	if (harnesses_load(&harnesses, work->ctx, item_repo(&work->item)) < 0)
		return -1;
	launch->harness = harnesses_resolve(choice, &harnesses.warnings, work->ctx, &harnesses);
	launch->model = choice[FACET_MODEL];
	launch->effort = choice[FACET_EFFORT];
	VEC_EACH (warning, &harnesses.warnings)
		work->listener->warn("%s", *warning);
	if (launch->harness)
		return 0;
	ctx_set_error(work->ctx, FAILURE_TROUBLE,
		      harnesses.n ? "no harness was chosen, and none is the default"
				  : "no harness is declared on this machine");
	if (harnesses.n)
		ctx_set_hint(work->ctx, "git config loop.defaultHarness %s", harnesses.v[0].name);
	else
		ctx_set_hint(work->ctx,
			     "git config --global loop.harness.<name>.command <command>");
	return 0;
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
