#include "graph/edit/uncommitted.h"

#include <unistd.h>

#include "common/base/path.h"
#include "common/os/file.h"
#include "common/os/store.h"
#include "common/text/escape.h"

#define MOST_PATHS_IN_A_HINT 10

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

/* The entries that git does not look at, as `git update-index --index-info` takes them. */
static int list_unwatched(struct buf *out, struct item *item)
{
	const struct repo *repo = item_repo(item);
	struct ctx *ctx = item->ctx;
	struct process git = git_command(ctx, repo, "-C", repo->work_tree, "ls-files", "-z", "-v",
					 "--stage", NULL);

	if (git_run(&git, ctx) < 0)
		return -1;
	for (struct span line; span_split(&line, &git.out, '\0');) {
		const char tag = span_at(line, 0), *path = span_find(line, "\t") + 1;
		const bool is_sparse = to_lower(tag) == 's';

		if ((is_sparse || is_lower(tag)) && project_is_code(item->project, path) &&
		    (!is_sparse || file_exists(path_join(ctx, repo->work_tree, path))))
			buf_printf(out, "%s%c", line.p + 2, 0);
	}
	return 0;
}

/* git compares them once they are in an index of their own, without assume-unchanged or
 * skip-worktree. */
static int list_overlooked(struct strings *out, struct item *item)
{
	const struct repo *repo = item_repo(item);
	struct ctx *ctx = item->ctx;
	struct process fill =
		git_command(ctx, repo, "-C", repo->work_tree, "-c", "core.ignoreStat=false",
			    "update-index", "-z", "--index-info", NULL);
	struct process diff =
		git_command(ctx, repo, "-C", repo->work_tree, "-c", "diff.autoRefreshIndex=true",
			    "diff", "--name-only", "-z", NULL);
	struct buf entries = BUF(ctx);
	const char *index;

	if (list_unwatched(&entries, item) < 0)
		return -1;
	if (!entries.n)
		return 0;
	if (file_temporary(&index, ctx, span_of("")) < 0)
		return -1;
	unlink(index); /* an empty file is no index */
	strings_add(ctx, &fill.env, ctx_format(ctx, "GIT_INDEX_FILE=%s", index));
	diff.env = fill.env;
	fill.input = buf_span(&entries);
	if (git_run(&fill, ctx) < 0 || git_run(&diff, ctx) < 0)
		return -1;
	*out = strings_split(ctx, diff.out, '\0');
	return 0;
}

static const char *typed(const struct session *session, const char *path)
{
	return shell_word(session->ctx, path_relative(session->ctx, path, session->repo->prefix));
}

static int hint_untracked(const struct session *session, const struct strings *paths)
{
	struct ctx *ctx = session->ctx;
	struct buf to_add = BUF(ctx), to_exclude = BUF(ctx);

	for (size_t i = 0; i < paths->n && i < MOST_PATHS_IN_A_HINT; i++) {
		buf_printf(&to_add, " %s", typed(session, paths->v[i]));
		buf_printf(&to_exclude, " %s",
			   shell_word(ctx, ctx_format(ctx, "/%s", paths->v[i])));
	}
	return with_hint(
		ctx,
		"git add --%s && git commit  # what is a part of the work\n"
		"printf '%%s\\n'%s >>\"$(git rev-parse --git-path info/exclude)\"  # what is not; or list it in .gitignore",
		buf_text(&to_add), buf_text(&to_exclude));
}

int uncommitted_refuse(struct session *session, enum baseline baseline)
{
	struct ctx *ctx = session->ctx;
	struct strings overlooked = { 0 };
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
	if (list_overlooked(&overlooked, &session->item) < 0)
		return -1;
	if (overlooked.n) {
		ctx_set_error(
			ctx, FAILURE_REFUSED,
			"git was told to overlook the edits to %s, and a run is a record of committed code",
			strings_sample(ctx, &overlooked));
		return with_hint(
			ctx,
			"git update-index --no-assume-unchanged %s && git update-index --no-skip-worktree %s  # then commit the edit, or stash it",
			typed(session, overlooked.v[0]), typed(session, overlooked.v[0]));
	}
	if (!code.untracked.n)
		return 0;
	if (baseline == MAY_BE_UNTRACKED) {
		session->listener->warn("the run may depend on what is not tracked: %s",
					strings_sample(ctx, &code.untracked));
		return 0;
	}
	ctx_set_error(
		ctx, FAILURE_REFUSED,
		"git does not track %s, and a run is a record of committed code; nothing was run",
		strings_sample(ctx, &code.untracked));
	return hint_untracked(session, &code.untracked);
}
