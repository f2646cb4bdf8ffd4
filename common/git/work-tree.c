#include "common/git/work-tree.h"

#include <unistd.h>

#include "common/base/path.h"
#include "common/git/command.h"
#include "common/os/file.h"
#include "common/os/store.h"
#include "common/text/escape.h"

static struct process at_top(struct ctx *ctx, const struct repo *repo)
{
	return git_command(ctx, repo, "-C", repo->work_tree, NULL);
}

int dirty_files_list(struct dirty_files *out, struct ctx *ctx, const struct repo *repo,
		     enum untracked untracked)
{
	struct process git = git_command(
		ctx, repo, "--no-optional-locks", "status", "--porcelain", "-z", "--no-renames",
		untracked == UNTRACKED_FILES ? "--untracked-files=all" : "--untracked-files=normal",
		untracked == UNTRACKED_IN_SUBMODULES ? "--ignore-submodules=none"
						     : "--ignore-submodules=untracked",
		NULL);

	*out = (struct dirty_files){ 0 };
	if (git_run(&git, ctx) < 0)
		return -1;
	/* Each is "XY <path>": X compares the index with HEAD, and Y the file with the index. */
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

/* git compares them once they are in an index of their own, without those marks. */
int files_list_overlooked(struct strings *out, struct ctx *ctx, const struct repo *repo)
{
	struct process list = at_top(ctx, repo), fill = at_top(ctx, repo), diff = at_top(ctx, repo);
	struct buf entries = BUF(ctx);
	const char *index;

	*out = (struct strings){ 0 };
	strings_add_all(ctx, &list.argv, "ls-files", "-z", "-v", "--stage", NULL);
	if (git_run(&list, ctx) < 0)
		return -1;
	for (struct span line; span_split(&line, &list.out, '\0');) {
		const char tag = span_at(line, 0), *path = span_find(line, "\t") + 1;

		if (to_lower(tag) == 's' ? file_exists(path_join(ctx, repo->work_tree, path))
					 : is_lower(tag))
			buf_printf(&entries, "%s%c", line.p + 2, 0);
	}
	if (!entries.n)
		return 0;
	if (file_temporary(&index, ctx, span_of("")) < 0)
		return -1;
	unlink(index); /* an empty file is no index */
	strings_add_all(ctx, &fill.argv, "-c", "core.ignoreStat=false", "update-index", "-z",
			"--index-info", NULL);
	strings_add_all(ctx, &diff.argv, "-c", "diff.autoRefreshIndex=true", "diff", "--name-only",
			"-z", NULL);
	strings_add(ctx, &fill.env, ctx_format(ctx, "GIT_INDEX_FILE=%s", index));
	diff.env = fill.env;
	fill.input = buf_span(&entries);
	return git_run(&fill, ctx) < 0 ? -1 : git_fields(out, ctx, diff);
}

int files_list(struct strings *out, struct ctx *ctx, const struct repo *repo, enum file_kind kind,
	       const struct strings *paths)
{
	struct process git = at_top(ctx, repo);

	strings_add_all(ctx, &git.argv, "ls-files", "-z",
			kind == FILES_UNSTAGED ? "--modified" : "--cached",
			kind == FILES_TRACKED ? NULL : "--others",
			kind == FILES_MATCHING_UNIGNORED ? "--exclude-standard" : NULL, NULL);
	git_add_paths(&git, ctx, kind < FILES_MATCHING ? paths : &(struct strings){ 0 });
	for (size_t i = 0; kind >= FILES_MATCHING && i < paths->n; i++)
		strings_add(ctx, &git.argv, ctx_format(ctx, ":(glob)%s", paths->v[i]));
	return git_fields(out, ctx, git);
}

int path_is_sparse(bool *out, struct ctx *ctx, const struct repo *repo, const char *path)
{
	struct process git = git_command(ctx, repo, "ls-files", "-t", NULL);

	git_add_paths(&git, ctx, &STRINGS(path));
	if (git_run(&git, ctx) < 0)
		return -1;
	*out = span_starts(git.out, "S ");
	return 0;
}

bool folder_is_sparse(struct ctx *ctx, const struct repo *repo, const char *dir)
{
	struct process git = git_command(ctx, repo, "add", "--dry-run", NULL);

	git_add_paths(&git, ctx, &STRINGS(dir));
	return file_exists(path_join(ctx, repo->git_dir, "info/sparse-checkout")) &&
	       git_run(&git, ctx) < 0;
}

const char *sparse_add_command(struct ctx *ctx, const struct repo *repo, const char *dir)
{
	const char *at_top =
		*repo->prefix ? ctx_format(ctx, "-C %s ", path_relative(ctx, "", repo->prefix))
			      : "";

	return ctx_format(ctx, "git %ssparse-checkout add %s", at_top, shell_word(ctx, dir));
}
