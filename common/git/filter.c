#include "common/git/filter.h"

#include "common/git/command.h"

static int hash_object(const char **out, struct process *git, struct ctx *ctx,
		       const struct repo *repo, const char *path)
{
	strings_add_all(ctx, &git->argv, "--stdin",
			path ? ctx_format(ctx, "--path=%s", path) : "--no-filters", NULL);
	git->dir = repo->work_tree;
	if (git_run(git, ctx) < 0)
		return -1;
	*out = span_dup(ctx, span_trim(git->out));
	return 0;
}

int filter_hash(const char **out, struct ctx *ctx, const struct repo *repo, const char *path,
		struct span bytes)
{
	struct process git = git_command(ctx, repo, "hash-object", NULL);

	git.input = bytes;
	return hash_object(out, &git, ctx, repo, path);
}

int filter_store(const char **out, struct ctx *ctx, const struct repo *repo, const char *path,
		 struct span bytes)
{
	/* A new file of ours has plain line ends, whatever a later checkout would make of them. */
	struct process git =
		git_command(ctx, repo, "-c", "core.safecrlf=false", "hash-object", "-w", NULL);

	git.input = bytes;
	return hash_object(out, &git, ctx, repo, path);
}

int filter_check_out(struct span *out, struct ctx *ctx, const struct repo *repo, const char *path,
		     const char *oid)
{
	struct process git = git_command(ctx, repo, "cat-file", "--filters",
					 ctx_format(ctx, "--path=%s", path), oid, NULL);

	git.dir = repo->work_tree;
	if (git_run(&git, ctx) < 0)
		return -1;
	*out = git.out;
	return 0;
}

const char *filter_stand_in(struct span blob)
{
	static const char encrypted[] = "\0GITCRYPT";

	if (blob.n > sizeof(encrypted) && !memcmp(blob.p, encrypted, sizeof(encrypted)))
		return "git has only git-crypt's ciphertext of it, which git-loop cannot read; exempt it in .gitattributes with '!filter !diff', then 'git add --renormalize' it";
	if (span_starts(blob, "version https://git-lfs.github.com/spec/"))
		return "git has only an LFS pointer to it, which git-loop cannot read; exempt it in .gitattributes with '!filter !diff !merge', then 'git add --renormalize' it";
	return NULL;
}
