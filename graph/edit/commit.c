#include "graph/edit/commit.h"

/* On standard input, since there may be more than fit in arguments. */
static void give_paths(struct process *git, struct ctx *ctx, const struct strings *paths)
{
	struct buf list = BUF(ctx);

	VEC_EACH (path, paths) {
		buf_printf(&list, ":(top,literal)%s", *path);
		buf_putc(&list, '\0');
	}
	strings_add_all(ctx, &git->argv, "--pathspec-from-file=-", "--pathspec-file-nul", NULL);
	strings_add(ctx, &git->env, "GIT_LITERAL_PATHSPECS");
	git->input = buf_span(&list);
}

int commit_stage(struct ctx *ctx, const struct repo *repo, const struct strings *paths)
{
	struct process git = git_command(ctx, repo, "add", "--all", NULL);

	give_paths(&git, ctx, paths);
	return paths->n ? git_run(&git, ctx) : 0;
}

int commit_make(struct item *item, const char *message, const char *task,
		const struct strings *paths)
{
	struct ctx *ctx = item->ctx;
	struct process git =
		git_command(ctx, item_repo(item), "commit", "--quiet", "--message", message,
			    "--trailer", ctx_format(ctx, "Loop-Item: %s", item->id), NULL);

	if (task)
		strings_add_all(ctx, &git.argv, "--trailer",
				ctx_format(ctx, TASK_TRAILER ": %s", task), NULL);
	if (paths)
		give_paths(&git, ctx, paths);
	git.streams[2] = STREAM_OUTPUT;
	if (process_run(&git, ctx) < 0)
		return -1;
	return git.status ? refuse(ctx, "git did not commit:\n%s",
				   without_error_marks(ctx, span_trim(git.out)))
			  : 0;
}
