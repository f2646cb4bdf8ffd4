#include "common/cli/source.h"

#include "common/base/path.h"
#include "common/cli/cli.h"
#include "common/git/work-tree.h"
#include "common/text/escape.h"

#define MOST_ASKED 1000
#define MOST_NAMED 3

const struct option repo_options[] = {
	{ .name = "repo", .arg = "<dir>", .help = "run as if started in <dir>" },
	{ 0 },
};

const struct option snapshot_options[] = {
	{ .name = "rev", .arg = "<commit>", .help = "read that commit instead of the index" },
	{ .name = "worktree", .help = "read the work tree instead of the index" },
	{ 0 },
};

int source_open_repo(struct repo **out, struct ctx *ctx, const struct args *args)
{
	*out = NEW(ctx, struct repo);
	if (repo_open(*out, ctx, args_get(args, "repo")) == 0)
		return 0;
	if (source_found_no_repo(ctx, args))
		return with_hint(ctx,
				 "run this inside a repository, or name one with --repo <dir>");
	return -1;
}

bool source_found_no_repo(const struct ctx *ctx, const struct args *args)
{
	return ctx->failure == FAILURE_NO_REPOSITORY && !args_get(args, "rev") &&
	       !args_get(args, "repo");
}

int source_open_snapshot(struct snapshot **out, struct ctx *ctx, struct repo *repo,
			 const struct args *args)
{
	const char *rev = args_get(args, "rev");

	if (args_at_most_one(ctx, args, "rev worktree") < 0)
		return -1;
	*out = NEW(ctx, struct snapshot);
	if (rev)
		return snapshot_of_rev(*out, ctx, repo, rev);
	if (!args_get(args, "worktree"))
		return snapshot_of_usual(*out, ctx, repo);
	if (!repo->work_tree)
		return fail(ctx, "--worktree needs a work tree, and there is none here");
	snapshot_of_worktree(*out, ctx, repo);
	return 0;
}

/* A filter may explain why the bytes differ. */
static struct strings unstaged_for_git(struct ctx *ctx, const struct repo *repo,
				       const struct strings *paths)
{
	struct strings listed;

	if (!paths->n || paths->n > MOST_ASKED ||
	    files_list(&listed, ctx, repo, FILES_UNSTAGED, paths) < 0)
		return *paths;
	return listed;
}

void source_hint_unstaged(struct ctx *ctx, const struct repo *repo, const struct strings *suspects)
{
	const struct strings differing = unstaged_for_git(ctx, repo, suspects), *paths = &differing;
	struct buf text = BUF(ctx);

	if (!paths->n)
		return;
	buf_puts(
		&text,
		"the index was judged, and the work tree differs; use --worktree, or run:\n  git add");
	for (size_t i = 0; i < paths->n && i < MOST_NAMED; i++) {
		buf_putc(&text, ' ');
		put_shell(&text, path_relative(ctx, paths->v[i], repo->prefix));
	}
	if (paths->n > MOST_NAMED)
		buf_printf(&text, "  # and %zu more", paths->n - MOST_NAMED);
	cli_tell("hint", buf_text(&text));
}
