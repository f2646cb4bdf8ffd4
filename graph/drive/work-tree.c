#include "graph/drive/work-tree.h"

#include "common/base/path.h"
#include "common/text/escape.h"
#include "graph/edit/commit.h"
#include "graph/edit/uncommitted.h"

int work_tree_begin(struct foreign_files *foreign, struct item *item)
{
	struct ctx *ctx = item->ctx;
	struct dirty_files dirty;

	if (dirty_files_list(&dirty, ctx, item_repo(item), UNTRACKED_FILES) < 0)
		return -1;
	VEC_EACH (file, &dirty) {
		const bool is_items = path_below(file->path, item->dir) && !file->is_untracked;

		if (file->is_conflicted)
			return refuse(ctx, "'%s' has a merge conflict; resolve it, and commit",
				      file->path);
		if (is_items && file->is_unstaged) {
			ctx_set_error(
				ctx, FAILURE_REFUSED,
				"'%s' has unstaged edits, which would be mixed up with the agent's",
				file->path);
			return with_hint(ctx, "git add %s  # to build on them; then run this again",
					 shell_word(ctx, ctx_format(ctx, ":/%s", item->dir)));
		}
		if (!is_items)
			map_add(foreign->ctx, &foreign->paths,
				ctx_strdup(foreign->ctx, file->path));
	}
	return 0;
}

int work_tree_disown_untracked(struct foreign_files *foreign, struct item *item)
{
	struct dirty_files dirty;

	if (dirty_files_list(&dirty, item->ctx, item_repo(item), UNTRACKED_FILES) < 0)
		return -1;
	VEC_EACH (file, &dirty)
		if (file->is_untracked)
			map_add(foreign->ctx, &foreign->paths,
				ctx_strdup(foreign->ctx, file->path));
	return 0;
}

int work_tree_stage(const struct foreign_files *foreign, struct item *item)
{
	struct strings paths = { 0 };
	struct dirty_files dirty;

	if (dirty_files_list(&dirty, item->ctx, item_repo(item), UNTRACKED_FILES) < 0)
		return -1;
	VEC_EACH (file, &dirty)
		if ((file->is_unstaged || file->is_untracked) &&
		    !map_get(&foreign->paths, file->path))
			strings_add(item->ctx, &paths, file->path);
	return commit_stage(item->ctx, item_repo(item), &paths);
}

int work_tree_list_staged(struct strings *out, const struct foreign_files *foreign,
			  struct item *item)
{
	struct dirty_files dirty;

	*out = (struct strings){ 0 };
	if (dirty_files_list(&dirty, item->ctx, item_repo(item), UNTRACKED_FOLDERS) < 0)
		return -1;
	VEC_EACH (file, &dirty)
		if (file->is_staged && !map_get(&foreign->paths, file->path))
			strings_add(item->ctx, out, file->path);
	return 0;
}

int work_tree_compare(struct strings *out, struct item *item, const char *before, const char *after)
{
	struct process git = git_command(item->ctx, item_repo(item), "diff-tree", "-r", "-z",
					 "--name-only", before, after, NULL);

	if (git_run(&git, item->ctx) < 0)
		return -1;
	*out = strings_split(item->ctx, git.out, '\0');
	return 0;
}
