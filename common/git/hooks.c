#include "common/git/hooks.h"

#include "common/git/command.h"

int hooks_folder(const char **out, struct ctx *ctx, const struct repo *repo)
{
	return git_line(out, ctx,
			git_command(ctx, repo, "rev-parse", "--path-format=absolute", "--git-path",
				    "hooks", NULL));
}

bool hooks_folder_is_global(struct ctx *ctx, const struct repo *repo)
{
	struct process git = git_command(ctx, repo, "config", "--show-scope", "--type=path",
					 "core.hooksPath", NULL);

	return git_run(&git, ctx) == 0 &&
	       (span_starts(git.out, "global\t/") || span_starts(git.out, "system\t/"));
}

struct strings hooks_configured(struct ctx *ctx, const struct repo *repo, const char *event)
{
	struct process git = git_command(ctx, repo, "hook", "list", event, NULL);

	return strings_split(ctx, git_run(&git, ctx) == 0 ? git.out : span_of(""), '\n');
}

int hooks_run_lfs(struct ctx *ctx, const struct repo *repo, const struct strings *arguments,
		  struct span input)
{
	struct process lfs = git_command(ctx, repo, "lfs", "pre-push", NULL);

	VEC_EACH (argument, arguments)
		strings_add(ctx, &lfs.argv, *argument);
	lfs.input = input;
	lfs.streams[1] = lfs.streams[2] = STREAM_INHERIT;
	return process_run(&lfs, ctx) < 0 ? -1 : lfs.status;
}

int message_has_trailers(bool *out, struct ctx *ctx, const struct repo *repo, struct span message)
{
	struct process git =
		git_command(ctx, repo, "interpret-trailers", "--parse", "--no-divider", NULL);

	git.input = message;
	if (git_run(&git, ctx) < 0)
		return -1;
	*out = git.out.n;
	return 0;
}
