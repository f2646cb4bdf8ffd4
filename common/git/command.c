#include "common/git/command.h"

struct process git_command(struct ctx *ctx, const struct repo *repo, ...)
{
	struct process git = repo_process(ctx, repo);
	va_list args;

	strings_add_all(ctx, &git.argv, "git", "--no-replace-objects", NULL);
	/* These would change the meaning of our paths and diffs. */
	strings_add_all(ctx, &git.env, "GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS",
			"GIT_ICASE_PATHSPECS", "GIT_DIFF_OPTS", NULL);
	va_start(args, repo);
	for (const char *arg; (arg = va_arg(args, const char *));)
		strings_add(ctx, &git.argv, arg);
	va_end(args);
	return git;
}

int git_run(struct process *git, struct ctx *ctx)
{
	if (process_run(git, ctx) < 0)
		return -1;
	return git->status ? fail(ctx, "%s", process_complaint(ctx, git)) : 0;
}

void git_add_paths(struct process *git, struct ctx *ctx, const struct strings *paths)
{
	strings_add(ctx, &git->argv, "--");
	VEC_EACH (path, paths)
		strings_add(ctx, &git->argv,
			    **path ? ctx_format(ctx, ":(top,literal)%s", *path) : ":/");
}

int git_line(const char **out, struct ctx *ctx, struct process git)
{
	if (git_run(&git, ctx) < 0)
		return -1;
	*out = ctx_strndup(ctx, git.out.p, git.out.n - str_ends(git.out.p, "\n"));
	return 0;
}

int git_fields(struct strings *out, struct ctx *ctx, struct process git)
{
	if (git_run(&git, ctx) < 0)
		return -1;
	*out = strings_split(ctx, git.out, '\0');
	return 0;
}

int git_do(struct ctx *ctx, struct process git)
{
	return git_run(&git, ctx);
}

void git_give_paths(struct process *git, struct ctx *ctx, const struct strings *paths)
{
	struct buf list = BUF(ctx);

	VEC_EACH (path, paths) {
		buf_printf(&list, ":(top,literal)%s", *path);
		buf_putc(&list, '\0');
	}
	strings_add_all(ctx, &git->argv, "--pathspec-from-file=-", "--pathspec-file-nul", NULL);
	git->input = buf_span(&list);
}
