#include "common/git/worktrees.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/path.h"
#include "common/git/command.h"
#include "common/os/file.h"

/* The folder's name goes on with the id of its process. */
#define PREFIX "git-loop-red-"

struct scratch_tree {
	const struct repo *repo;
	const char *path;
};

/* For each: "worktree <path>", and then such as "branch <ref>". */
static int list(struct strings *out, struct ctx *ctx, const struct repo *repo)
{
	return git_fields(out, ctx,
			  git_command(ctx, repo, "worktree", "list", "--porcelain", "-z", NULL));
}

int worktree_add(struct ctx *ctx, const struct repo *repo, const char *path, const char *branch,
		 const char *start)
{
	struct process git = git_command(ctx, repo, "worktree", "add", "--quiet", NULL);

	if (start)
		strings_add_all(ctx, &git.argv, "--no-track", "-B", branch, NULL);
	strings_add_all(ctx, &git.argv, path, start ? start : branch, NULL);
	return git_run(&git, ctx);
}

int worktree_remove(struct ctx *ctx, const struct repo *repo, const char *path)
{
	return git_do(ctx, git_command(ctx, repo, "-c", "status.showUntrackedFiles=normal",
				       "worktree", "remove", path, NULL));
}

void worktree_catch_up(struct ctx *ctx, const struct repo *worktree, const char *commit)
{
	git_do(ctx, git_command(ctx, worktree, "merge", "--quiet", "--ff-only", "--no-autostash",
				"--no-overwrite-ignore", commit, NULL));
}

int worktree_of_branch(const char **out, struct ctx *ctx, const struct repo *repo,
		       const char *branch)
{
	const char *path = NULL;
	struct strings lines;

	*out = NULL;
	if (list(&lines, ctx, repo) < 0)
		return -1;
	VEC_EACH (line, &lines) {
		path = str_after(*line, "worktree ") ? str_after(*line, "worktree ") : path;
		if (str_eq(str_after(*line, "branch refs/heads/"), branch))
			*out = path;
	}
	return 0;
}

/* The user's own index must stay out of it, also when we were started by a hook. */
static struct process git_for_scratch(struct ctx *ctx, const struct repo *repo)
{
	struct process git = git_command(ctx, repo, "-c", "core.hooksPath=/dev/null", NULL);

	strings_add(ctx, &git.env, "GIT_INDEX_FILE");
	git.own_group = true; /* Ctrl-C must not leave it half done */
	return git;
}

/* Tests may have left folders that cannot be written. What git does not know of goes too. */
static void remove_tree(void *data)
{
	const struct scratch_tree *tree = data;
	struct ctx ctx = { 0 };
	struct process wipe = { .own_group = true }, git = git_for_scratch(&ctx, tree->repo);

	strings_add_all(&ctx, &wipe.argv, "sh", "-c", "chmod -R u+rwX \"$1\"; rm -rf \"$1\"", "sh",
			tree->path, NULL);
	strings_add_all(&ctx, &git.argv, "worktree", "remove", "--force", "--force", tree->path,
			NULL);
	process_run(&wipe, &ctx);
	process_run(&git, &ctx);
	ctx_release(&ctx);
}

int scratch_tree_open(struct repo *out, struct ctx *ctx, const struct repo *repo,
		      const char *commit)
{
	const char *parent = getenv("TMPDIR");
	char *path = ctx_format(ctx, "%s/" PREFIX "%ld-XXXXXX",
				parent && *parent == '/' ? parent : "/tmp", (long)getpid());
	struct scratch_tree *tree = NEW(ctx, struct scratch_tree);
	struct process git = git_for_scratch(ctx, repo);

	if (!mkdtemp(path))
		return fail(ctx, "cannot make the folder '%s': %s", path, strerror(errno));
	*tree = (struct scratch_tree){ repo, path };
	ctx_defer(ctx, remove_tree, tree);
	strings_add_all(ctx, &git.argv, "worktree", "add", "--quiet", "--detach", path, commit,
			NULL);
	if (git_run(&git, ctx) < 0)
		return fail(ctx, "cannot make a temporary worktree: %s", ctx->error);
	if (repo_open(out, ctx, path) < 0)
		return -1;
	out->is_scratch = true;
	return 0;
}

int scratch_tree_take(struct ctx *ctx, const struct repo *scratch, const char *commit,
		      const struct strings *paths)
{
	struct process git = git_for_scratch(ctx, scratch);

	strings_add_all(ctx, &git.argv, "restore", "--staged", "--worktree", "--source", commit,
			NULL);
	git_give_paths(&git, ctx, paths);
	return paths->n ? git_run(&git, ctx) : 0;
}

int scratch_trees_sweep(struct ctx *ctx, const struct repo *repo)
{
	struct strings lines;

	if (!file_exists(path_join(ctx, repo->common_dir, "worktrees")))
		return 0;
	if (list(&lines, ctx, repo) < 0)
		return -1;
	VEC_EACH (line, &lines) {
		struct scratch_tree tree = { repo, str_after(*line, "worktree ") };
		const char *owner = tree.path ? str_after(path_base(tree.path), PREFIX) : NULL;
		char *end = NULL;
		const pid_t pid = owner ? (pid_t)strtol(owner, &end, 10) : 0;

		if (pid > 0 && strlen(end) == strlen("-XXXXXX") && kill(pid, 0) < 0 &&
		    errno == ESRCH)
			remove_tree(&tree);
	}
	return 0;
}
