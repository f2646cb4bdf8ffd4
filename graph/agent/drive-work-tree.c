#include "graph/agent/drive-work-tree.h"

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/content.h"
#include "common/git/stage.h"
#include "common/git/work-tree.h"
#include "common/os/file.h"
#include "common/text/escape.h"
#include "graph/agent/drive-notes.h"

#define LEFTOVERS "leftovers"

/* Its path, and a hash of what it holds now. */
static const char *fingerprint(struct item *item, const char *path)
{
	struct ctx scratch = { 0 };
	struct span content = span_of("");
	const char *mark;

	if (file_read(&content, &scratch, path_join(&scratch, item_repo(item)->work_tree, path),
		      LIMIT_EVIDENCE_BYTES) < 0)
		content = span_of("");
	mark = ctx_format(item->ctx, "%s %s", content_hash(&scratch, content), path);
	ctx_release(&scratch);
	return mark;
}

int work_tree_note_leftovers(const struct foreign_files *foreign, struct item *item)
{
	struct strings marks = { 0 };
	struct dirty_files dirty;

	if (dirty_files_list(&dirty, item->ctx, item_repo(item), UNTRACKED_FILES) < 0)
		return -1;
	VEC_EACH (file, &dirty)
		if (!map_get(&foreign->paths, file->path))
			strings_add(item->ctx, &marks, fingerprint(item, file->path));
	return drive_note_write(item, LEFTOVERS, &marks);
}

int work_tree_begin(struct foreign_files *foreign, struct item *item)
{
	struct ctx *ctx = item->ctx;
	struct strings leftovers;
	struct dirty_files dirty;

	if (dirty_files_list(&dirty, ctx, item_repo(item), UNTRACKED_FILES) < 0 ||
	    drive_note_read(&leftovers, item, LEFTOVERS) < 0)
		return -1;
	VEC_EACH (file, &dirty) {
		const bool is_items = path_below(file->path, item->dir) && !file->is_untracked;

		if (file->is_conflicted)
			return refuse(ctx, "'%s' has a merge conflict; resolve it, and commit",
				      file->path);
		if (leftovers.n && strings_have(&leftovers, fingerprint(item, file->path))) {
			foreign->has_leftovers = true;
			continue;
		}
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
	return index_add(item->ctx, item_repo(item), &paths);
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
	struct file_changes changes = { 0 };

	if (changes_of_revs(&changes, item->ctx, item_repo(item), before, after) < 0)
		return -1;
	*out = changes_paths(item->ctx, &changes);
	return 0;
}
