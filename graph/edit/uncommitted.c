#include "graph/edit/uncommitted.h"

int uncommitted_list(struct uncommitted *out, struct item *item)
{
	struct ctx *ctx = item->ctx;
	struct process git = git_command(
		ctx, item_repo(item), "--no-optional-locks", "status", "--porcelain", "-z",
		"--no-renames", "--untracked-files=normal", "--ignore-submodules=untracked", NULL);

	*out = (struct uncommitted){ 0 };
	if (git_run(&git, ctx) < 0)
		return -1;
	/* Each entry is "XY <path>": X compares the index with HEAD, and Y the file with the index.
	 */
	for (struct span line; span_split(&line, &git.out, '\0');) {
		const char *path = span_from(line, 3).p;
		bool holds_the_specs = false;

		VEC_EACH (root, &item->project->roots)
			holds_the_specs |= str_after(root->spec_dir, path) != NULL;
		if (!project_is_code(item->project, path) || holds_the_specs)
			continue;
		if (*line.p == '?') {
			strings_add(ctx, &out->untracked, path);
			continue;
		}
		strings_add(ctx, &out->changed, path);
		if (span_at(line, 1) != ' ')
			strings_add(ctx, &out->unstaged, path);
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
