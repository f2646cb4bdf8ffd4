#include "common/git/diff.h"

#include "common/base/path.h"
#include "common/git/command.h"
#include "common/text/escape.h"

/* git compares every file with every path that it is given, and a command line has its limit. */
#define PATHS_AT_ONCE 1000
#define HEADER_LINES 4

/* It runs on a work tree and an index that have no attributes. */
static struct process diff_command(struct ctx *ctx, const struct repo *repo,
				   const char *const sides[2], enum diff_colour colour)
{
	struct process git =
		git_command(ctx, repo, "--git-dir", repo->git_dir, "--work-tree", repo->git_dir,
			    "diff", "--no-ext-diff", "--no-textconv", "--no-relative",
			    "--ignore-submodules=none", "--submodule=short", sides[0], sides[1],
			    colour == COLOUR_NEVER ? "--no-color" : NULL, NULL);

	git.dir = repo->git_dir;
	strings_add_all(ctx, &git.env,
			ctx_format(ctx, "GIT_INDEX_FILE=%s",
				   path_join(ctx, repo->git_dir, "loop/no-index")),
			"GIT_ATTR_SOURCE", "GIT_FLUSH=0",
			colour == COLOUR_AS_IN_A_PAGER ? "GIT_PAGER_IN_USE=true"
						       : "GIT_PAGER_IN_USE",
			NULL);
	return git;
}

/* `paths` is NULL for two blobs. */
static int run(struct span *out, struct ctx *ctx, const struct repo *repo,
	       const char *const sides[2], const struct strings *paths, enum diff_colour colour)
{
	struct buf text = BUF(ctx);
	size_t done = 0;

	do {
		struct process git = diff_command(ctx, repo, sides, colour);
		const size_t left = paths ? paths->n - done : 0,
			     count = left < PATHS_AT_ONCE ? left : PATHS_AT_ONCE;
		struct span line;

		if (paths)
			git_add_paths(&git, ctx, &(struct strings){ paths->v + done, count, 0 });
		if (git_run(&git, ctx) < 0)
			return -1;
		for (size_t i = 0; !paths && i < HEADER_LINES; i++)
			span_split(&line, &git.out, '\n');
		buf_put(&text, git.out);
		done += count;
	} while (paths && done < paths->n);
	*out = buf_span(&text);
	return 0;
}

/* A file's own escapes could not be told from git's, so a diff that has any gets no colour. */
static int make(struct diff *out, struct ctx *ctx, const struct repo *repo,
		const char *const sides[2], const struct strings *paths, enum diff_colour colour)
{
	struct buf visible = BUF(ctx);
	struct span plain;

	*out = (struct diff){ span_of(""), false };
	if (paths && !paths->n)
		return 0;
	if (run(&out->text, ctx, repo, sides, paths, colour) < 0)
		return -1;
	if (colour == COLOUR_NEVER || !memchr(out->text.p, '\033', out->text.n))
		return 0;
	if (run(&plain, ctx, repo, sides, paths, COLOUR_NEVER) < 0)
		return -1;
	put_terminal_lines(&visible, plain);
	out->is_coloured = span_same(buf_span(&visible), plain);
	if (!out->is_coloured)
		out->text = plain;
	return 0;
}

int diff_of_paths(struct diff *out, struct ctx *ctx, const struct repo *repo,
		  const char *const trees[2], const struct strings *paths, enum diff_colour colour)
{
	return make(out, ctx, repo, trees, paths, colour);
}

int diff_of_blobs(struct diff *out, struct ctx *ctx, const struct repo *repo,
		  const char *const blobs[2], enum diff_colour colour)
{
	return make(out, ctx, repo, blobs, NULL, colour);
}
