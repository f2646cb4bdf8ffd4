#include "graph/change/uncommitted.h"

#include <unistd.h>

#include "common/base/path.h"
#include "common/git/work-tree.h"
#include "common/text/escape.h"

#define MOST_PATHS_IN_A_HINT 10

int uncommitted_list(struct uncommitted *out, struct item *item)
{
	struct ctx *ctx = item->ctx;
	struct dirty_files dirty;

	*out = (struct uncommitted){ 0 };
	if (dirty_files_list(&dirty, ctx, item_repo(item), UNTRACKED_FOLDERS) < 0)
		return -1;
	VEC_EACH (file, &dirty) {
		bool holds_the_specs = false;

		out->has_staged |= file->is_staged;
		if (file->is_unstaged || file->is_untracked)
			strings_add(ctx, &out->left_out, file->path);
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

static const char *typed(const struct item *item, const char *path)
{
	return shell_word(item->ctx, path_relative(item->ctx, path, item_repo(item)->prefix));
}

static int hint_untracked(const struct item *item, const struct strings *paths,
			  enum baseline baseline)
{
	struct ctx *ctx = item->ctx;
	struct buf to_add = BUF(ctx), to_exclude = BUF(ctx);

	for (size_t i = 0; i < paths->n && i < MOST_PATHS_IN_A_HINT; i++) {
		buf_printf(&to_add, " %s", typed(item, paths->v[i]));
		buf_printf(&to_exclude, " %s",
			   shell_word(ctx, ctx_format(ctx, "/%s", paths->v[i])));
	}
	return with_hint(
		ctx,
		"git add --%s%s  # what is a part of the work\n"
		"printf '%%s\\n'%s >>\"$(git rev-parse --git-path info/exclude)\"  # what is not; or list it in .gitignore",
		buf_text(&to_add), baseline == MUST_BE_STAGED ? "" : " && git commit",
		buf_text(&to_exclude));
}

int uncommitted_refuse(struct item *item, enum baseline baseline, const struct listener *listener)
{
	struct ctx *ctx = item->ctx;
	struct strings hidden, overlooked = { 0 };
	struct uncommitted code;
	const struct strings *differing =
		baseline == MUST_BE_STAGED ? &code.unstaged : &code.changed;

	if (uncommitted_list(&code, item) < 0)
		return -1;
	if (differing->n && baseline == MUST_BE_STAGED) {
		ctx_set_error(
			ctx, FAILURE_REFUSED,
			"the edits to %s are not staged, and a run is a record of the code that is committed with it; nothing was run",
			strings_sample(ctx, differing));
		return with_hint(ctx, "git add -u  # or 'git stash --keep-index'; then try again%s",
				 code.untracked.n
					 ? ctx_format(ctx, "\ngit does not track %s either",
						      strings_sample(ctx, &code.untracked))
					 : "");
	}
	if (differing->n) {
		ctx_set_error(
			ctx, FAILURE_REFUSED,
			"'%s' has uncommitted changes, and a run is a record of committed code",
			differing->v[0]);
		return with_hint(ctx, "git commit -a  # or 'git stash'; then try again");
	}
	if (files_list_overlooked(&hidden, ctx, item_repo(item)) < 0)
		return -1;
	VEC_EACH (path, &hidden)
		if (project_is_code(item->project, *path))
			strings_add(ctx, &overlooked, *path);
	if (overlooked.n) {
		ctx_set_error(
			ctx, FAILURE_REFUSED,
			"git was told to overlook the edits to %s, and a run is a record of committed code",
			strings_sample(ctx, &overlooked));
		return with_hint(
			ctx,
			"git update-index --no-assume-unchanged %s && git update-index --no-skip-worktree %s  # then commit the edit, or stash it",
			typed(item, overlooked.v[0]), typed(item, overlooked.v[0]));
	}
	if (!code.untracked.n)
		return 0;
	if (baseline == MAY_BE_UNTRACKED) {
		listener->warn("the run may depend on what is not tracked: %s",
			       strings_sample(ctx, &code.untracked));
		return 0;
	}
	ctx_set_error(
		ctx, FAILURE_REFUSED,
		"git does not track %s, and a run is a record of committed code; nothing was run",
		strings_sample(ctx, &code.untracked));
	return hint_untracked(item, &code.untracked, baseline);
}
