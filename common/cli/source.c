#include "common/cli/source.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/path.h"
#include "common/cli/cli.h"
#include "common/forge/github.h"
#include "common/os/file.h"
#include "common/text/encoding.h"
#include "common/text/escape.h"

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

/* The path in an environment variable, made absolute so that it survives a chdir. */
static const char *path_from_env(struct ctx *ctx, const char *name)
{
	const char *path = getenv(name);
	const char *dir = path ? file_real_path(ctx, path_dir(ctx, path)) : NULL;

	return dir ? path_join(ctx, dir, path_base(path)) : NULL;
}

/*
 * Inside a hook the environment describes the hook's repository, which `dir` need not be. If it
 * is, the index being committed and the objects being pushed are still the ones to read.
 */
static int open_elsewhere(struct repo *repo, struct ctx *ctx, const char *dir)
{
	static const char *const local[] = {
		"GIT_DIR",        "GIT_COMMON_DIR",       "GIT_WORK_TREE",
		"GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES"
	};
	const char *index = path_from_env(ctx, "GIT_INDEX_FILE");
	const char *objects = path_from_env(ctx, "GIT_OBJECT_DIRECTORY");
	const char *alternates = getenv("GIT_ALTERNATE_OBJECT_DIRECTORIES");

	alternates = ctx_strdup(ctx, alternates ? alternates : "");
	if (chdir(dir) < 0)
		return fail(ctx, "cannot enter '%s': %s", dir, strerror(errno));
	for (size_t i = 0; i < COUNT_OF(local); i++)
		unsetenv(local[i]);
	if (repo_open(repo, ctx) < 0)
		return -1;
	if (index && str_eq(path_dir(ctx, index), repo->git_dir))
		setenv("GIT_INDEX_FILE", index, 1);
	if (!objects || !path_below(objects, path_join(ctx, repo->common_dir, "objects")))
		return 0;
	setenv("GIT_OBJECT_DIRECTORY", objects, 1);
	setenv("GIT_ALTERNATE_OBJECT_DIRECTORIES", alternates, 1);
	return repo_open(repo, ctx);
}

int source_open_repo(struct repo **out, struct ctx *ctx, const struct args *args)
{
	const char *dir = args_get(args, "repo");

	*out = NEW(ctx, struct repo);
	if ((dir ? open_elsewhere(*out, ctx, dir) : repo_open(*out, ctx)) == 0)
		return 0;
	if (source_found_no_repo(ctx, args))
		return with_hint(ctx,
				 "run this inside a repository, or name one with --repo <dir>");
	return -1;
}

bool source_found_no_repo(const struct ctx *ctx, const struct args *args)
{
	return str_after(ctx->error, "not a git repository (") && !args_get(args, "rev") &&
	       !args_get(args, "repo");
}

int source_open_snapshot(struct snapshot **out, struct ctx *ctx, struct repo *repo,
			 const struct args *args)
{
	const char *rev = args_get(args, "rev");

	if (args_at_most_one(ctx, args, "rev worktree") < 0)
		return -1;
	*out = NEW(ctx, struct snapshot);
	if (args_get(args, "worktree")) {
		if (!repo->work_tree)
			return fail(ctx, "--worktree needs a work tree, and there is none here");
		snapshot_of_worktree(*out, ctx, repo);
	} else if (rev || !repo->work_tree) {
		return snapshot_of_rev(*out, ctx, repo, rev ? rev : "HEAD");
	} else {
		snapshot_of_index(*out, repo);
	}
	return 0;
}

const char *source_path(struct ctx *ctx, const struct snapshot *snapshot, const char *typed)
{
	const struct repo *repo = snapshot->repo;
	const char *dir, *path;

	if (!repo || str_eq(typed, "-"))
		return typed;
	path = *typed == '/' ? NULL : path_clean(ctx, path_join(ctx, repo->prefix, typed));
	if (path)
		return path;
	dir = file_real_path(ctx, path_dir(ctx, typed));
	path = dir ? path_join(ctx, dir, path_base(typed)) : typed;
	return repo->work_tree && path_below(path, repo->work_tree)
		       ? path_below(path, repo->work_tree)
		       : path;
}

static bool differs_on_disk(const struct snapshot *snapshot, const struct artifact *artifact)
{
	struct ctx ctx = { 0 };
	const char *path = snapshot_disk_path(&ctx, snapshot, artifact->entry.path);
	struct span raw, text;
	bool differs;

	/* A staged file that is not on disk may only be outside a sparse checkout. */
	if (!artifact->entry.mode)
		differs = file_exists(path);
	else
		differs = artifact->text.p && artifact->entry.oid &&
			  file_read(&raw, &ctx, path, 4 * artifact->raw.n + 4) == 0 &&
			  !span_same(raw, artifact->raw) &&
			  !(text_decode(&text, &ctx, raw) && span_same(text, artifact->text));
	ctx_release(&ctx);
	return differs;
}

void source_unstaged(struct strings *out, const struct item_files *files)
{
	if (files->snapshot->kind == SNAPSHOT_INDEX)
		VEC_EACH (artifact, &files->asked)
			if (differs_on_disk(files->snapshot, *artifact))
				strings_add(files->ctx, out, (*artifact)->entry.path);
}

void source_publish_label(struct item_files *files)
{
	if (files->label.item &&
	    github_set_phase(files->ctx, files->label.item, files->policy->label_prefix,
			     files->label.phase) < 0)
		cli_tell("warning", ctx_format(files->ctx, "the ticket's label is not set: %s",
					       files->ctx->error));
	files->label.item = NULL;
}

void source_hint_unstaged(struct ctx *ctx, const struct repo *repo, const struct strings *paths)
{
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
