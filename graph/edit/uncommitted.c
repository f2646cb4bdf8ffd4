#include "graph/edit/uncommitted.h"

int dirty_files_list(struct dirty_files *out, struct ctx *ctx, const struct repo *repo,
		     enum untracked untracked)
{
	struct process git = git_command(
		ctx, repo, "--no-optional-locks", "status", "--porcelain", "-z", "--no-renames",
		untracked == UNTRACKED_FILES ? "--untracked-files=all" : "--untracked-files=normal",
		"--ignore-submodules=untracked", NULL);

	*out = (struct dirty_files){ 0 };
	if (git_run(&git, ctx) < 0)
		return -1;
	/* Each entry is "XY <path>": X compares the index with HEAD, and Y the file with the index.
	 */
	for (struct span line; span_split(&line, &git.out, '\0');) {
		const char x = span_at(line, 0), y = span_at(line, 1);

		VEC_PUSH(ctx, out,
			 (struct dirty_file){ .path = span_from(line, 3).p,
					      .is_staged = !is_one_of(x, " ?"),
					      .is_unstaged = !is_one_of(y, " ?"),
					      .is_untracked = x == '?',
					      .is_conflicted = x == 'U' || y == 'U' ||
							       (x == y && is_one_of(x, "AD")) });
	}
	return 0;
}

int uncommitted_list(struct uncommitted *out, struct item *item)
{
	struct ctx *ctx = item->ctx;
	struct dirty_files dirty;

	*out = (struct uncommitted){ 0 };
	if (dirty_files_list(&dirty, ctx, item_repo(item), UNTRACKED_FOLDERS) < 0)
		return -1;
	VEC_EACH (file, &dirty) {
		bool holds_the_specs = false;

		VEC_EACH (root, &item->project->roots)
			holds_the_specs |= str_after(root->spec_dir, file->path) != NULL;
		if (!project_is_code(item->project, file->path) || holds_the_specs)
			continue;
		strings_add(ctx, file->is_untracked ? &out->untracked : &out->changed, file->path);
		if (file->is_unstaged)
			strings_add(ctx, &out->unstaged, file->path);
	}
	return 0;
}

int uncommitted_refuse(struct session *session, enum baseline baseline)
{
	struct ctx *ctx = session->ctx;
	struct uncommitted code;
	const struct strings *differing =
		baseline == MUST_BE_STAGED ? &code.unstaged : &code.changed;

	if (uncommitted_list(&code, &session->item) < 0)
		return -1;
	if (differing->n) {
		ctx_set_error(
			ctx, FAILURE_REFUSED,
			"'%s' has uncommitted changes, and a run is a record of committed code",
			differing->v[0]);
		return with_hint(ctx, "git commit -a  # or 'git stash'; then try again");
	}
	if (code.untracked.n)
		session->listener->warn("the run is no record of what is not tracked: %s",
					strings_sample(ctx, &code.untracked));
	return 0;
}
