#include "common/git/stage.h"

#include <poll.h>

#include "common/base/buf.h"
#include "common/git/backend.h"
#include "common/git/command.h"
#include "common/git/config.h"
#include "common/os/store.h"

/* Editors hold the index's lock for moments at a time, so a failure is tried again for a while. */
#define TRIES 40
#define PAUSE_MS 50

int index_stage(struct ctx *ctx, const struct repo *repo, struct span entries)
{
	for (int tries = 1;; tries++) {
		struct process git =
			git_command(ctx, repo, "update-index", "--add", "-z", "--index-info", NULL);

		git.input = entries;
		git.dir = repo->work_tree;
		if (git_run(&git, ctx) == 0)
			return 0;
		if (tries == TRIES)
			return fail(ctx, "cannot stage: %s", ctx->error);
		poll(NULL, 0, PAUSE_MS);
	}
}

static struct process with_index(struct ctx *ctx, const struct repo *repo, const char *index,
				 const char *command)
{
	struct process git = git_command(ctx, repo, "-c", "core.splitIndex=false", "-c",
					 "core.sparseCheckout=false", command, NULL);

	strings_add(ctx, &git.env, ctx_format(ctx, "GIT_INDEX_FILE=%s", index));
	return git;
}

int tree_find_filtered(const char **out, struct ctx *ctx, const struct repo *repo, const char *tree,
		       const struct strings *paths)
{
	struct process read, check;
	struct strings fields;
	const char *index;

	*out = NULL;
	if (file_temporary(&index, ctx, span_of("")) < 0)
		return -1;
	read = with_index(ctx, repo, index, "read-tree");
	strings_add(ctx, &read.argv, tree);
	check = with_index(ctx, repo, index, "check-attr");
	check.dir = repo->work_tree;
	strings_add_all(ctx, &check.argv, "--cached", "-z", "filter", "--", NULL);
	VEC_EACH (path, paths)
		strings_add(ctx, &check.argv, *path);
	if (git_run(&read, ctx) < 0 || git_run(&check, ctx) < 0)
		return -1;
	/* For each path: its name, that of the attribute, and the value. */
	fields = strings_split(ctx, check.out, '\0');
	for (size_t i = 0; !*out && i + 2 < fields.n; i += 3)
		if (!str_is_listed(fields.v[i + 2], "unspecified unset"))
			*out = fields.v[i];
	return 0;
}

int tree_with_changes(const char **out, struct ctx *ctx, const struct repo *repo, const char *tree,
		      const struct file_changes *changes)
{
	struct process read, update, write;
	struct buf entries = BUF(ctx);
	const char *index;

	*out = tree;
	if (!changes->n)
		return 0;
	if (file_temporary(&index, ctx, span_of("")) < 0)
		return -1;
	/* The mode 0 removes a path, whatever the id is. */
	VEC_EACH (change, changes)
		buf_printf(&entries, "%o %s\t%s%c", (unsigned)change->after.mode,
			   change->after.mode ? change->after.oid : repo_empty_tree(repo),
			   change->path, 0);
	read = with_index(ctx, repo, index, "read-tree");
	strings_add(ctx, &read.argv, tree);
	update = with_index(ctx, repo, index, "update-index");
	strings_add_all(ctx, &update.argv, "--add", "--replace", "-z", "--index-info", NULL);
	update.input = buf_span(&entries);
	write = with_index(ctx, repo, index, "write-tree");
	if (git_run(&read, ctx) < 0 || git_run(&update, ctx) < 0 || git_run(&write, ctx) < 0)
		return -1;
	*out = span_dup(ctx, span_trim(write.out));
	return 0;
}

int index_add(struct ctx *ctx, const struct repo *repo, const struct strings *paths)
{
	struct process git = git_command(ctx, repo, "add", "--all", NULL);

	git_give_paths(&git, ctx, paths);
	return paths->n ? git_run(&git, ctx) : 0;
}

int index_remove(struct ctx *ctx, const struct repo *repo, const char *path)
{
	struct process git = git_command(ctx, repo, "rm", "--quiet", "--force", NULL);

	git_add_paths(&git, ctx, &STRINGS(path));
	return git_run(&git, ctx);
}

void index_refresh(struct ctx *ctx, const struct repo *repo)
{
	git_do(ctx, git_command(ctx, repo, "update-index", "-q", "--unmerged", "--refresh", NULL));
}

int commit_make(struct ctx *ctx, const struct repo *repo, const char *message,
		const struct strings *trailers, const struct strings *paths)
{
	struct process git =
		git_command(ctx, repo, "commit", "--quiet", "--message", message, NULL);

	VEC_EACH (trailer, trailers)
		strings_add_all(ctx, &git.argv, "--trailer", *trailer, NULL);
	if (paths)
		git_give_paths(&git, ctx, paths);
	git.streams[2] = STREAM_OUTPUT;
	if (process_run(&git, ctx) < 0)
		return -1;
	return git.status ? refuse(ctx, "git did not commit:\n%s",
				   without_error_marks(ctx, span_trim(git.out)))
			  : 0;
}

int commit_store(const char **out, struct ctx *ctx, const struct repo *repo, const char *tree,
		 const struct strings *parents, const char *message, enum committer committer)
{
	struct process git = git_command(ctx, repo, "-c", "i18n.commitEncoding=UTF-8",
					 "commit-tree", "--no-gpg-sign", tree, NULL);
	struct config config = { 0 };
	struct identity who;

	if ((committer == BY_THE_USER && config_load(&config, ctx, repo) < 0) ||
	    (str_eq(tree, repo_empty_tree(repo)) &&
	     git_do(ctx, git_command(ctx, repo, "mktree", NULL)) < 0))
		return -1;
	if (config_is_true(config_get(&config, "commit.gpgsign")))
		strings_add(ctx, &git.argv, "-S");
	if (committer == BY_NOBODY ||
	    (committer == BY_ANYBODY && identity_load(&who, ctx, repo) < 0))
		strings_add_all(ctx, &git.env, "GIT_AUTHOR_NAME=git-loop",
				"GIT_AUTHOR_EMAIL=", "GIT_COMMITTER_NAME=git-loop",
				"GIT_COMMITTER_EMAIL=", NULL);
	if (committer == BY_NOBODY)
		strings_add_all(ctx, &git.env, "GIT_AUTHOR_DATE=@4000000000 +0000",
				"GIT_COMMITTER_DATE=@4000000000 +0000", NULL);
	VEC_EACH (parent, parents)
		if (*parent)
			strings_add_all(ctx, &git.argv, "-p", *parent, NULL);
	git.input = span_of(message);
	return git_line(out, ctx, git);
}

static int write_tree_of(const char **out, struct ctx *scratch, struct ctx *ctx,
			 const struct repo *repo)
{
	const struct span index = index_map(scratch, repo);
	struct process git;
	const char *copy;

	*out = repo_empty_tree(repo);
	if (!index.n)
		return 0;
	if (file_temporary(&copy, scratch, index) < 0)
		return -1;
	git = with_index(scratch, repo, copy, "write-tree");
	if (git_run(&git, scratch) < 0)
		return fail(scratch, "cannot read the index: %s", scratch->error);
	*out = span_dup(ctx, span_trim(git.out));
	return 0;
}

/* Of a copy, because git would take the lock of the index and make somebody's commit fail. */
int repo_staged_tree(const char **out, struct ctx *ctx, struct repo *repo)
{
	struct ctx scratch = { 0 };

	if (repo->library && index_tree(out, ctx, repo))
		return 0;
	return ctx_finish(ctx, &scratch, write_tree_of(out, &scratch, ctx, repo));
}

int blob_store(const char **out, struct ctx *ctx, const struct repo *repo, struct span text)
{
	struct process git =
		git_command(ctx, repo, "hash-object", "-w", "--no-filters", "--stdin", NULL);

	git.input = text;
	return git_line(out, ctx, git);
}
