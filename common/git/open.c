/* Finds a repository, and chooses the back end that reads it. */
#include <errno.h>
#include <stdlib.h>

#include "common/base/path.h"
#include "common/git/backend.h"
#include "common/os/file.h"

/* The variables by which git tells a hook where its repository is. */
static const char *const local_variables[] = {
	"GIT_DIR",        "GIT_COMMON_DIR",       "GIT_WORK_TREE",
	"GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES"
};

/* The path in a variable, made absolute; NULL if there is none. */
static const char *path_from_env(struct ctx *ctx, const char *name)
{
	const char *path = getenv(name), *dir;

	if (!path)
		return NULL;
	dir = file_real_path(ctx, path_join(ctx, path_dir(ctx, path), "."));
	return dir ? path_join(ctx, dir, path_base(path)) : NULL;
}

static void set_variable(struct repo *repo, const char *name, const char *value)
{
	strings_add(repo->ctx, &repo->env, ctx_format(repo->ctx, "%s=%s", name, value));
}

/* If it is the hook's own repository, the index being committed and the objects being pushed count.
 */
static void keep_hook_state(struct repo *repo)
{
	struct ctx *ctx = repo->ctx;
	const char *index = path_from_env(ctx, "GIT_INDEX_FILE");
	const char *objects = path_from_env(ctx, "GIT_OBJECT_DIRECTORY");
	const char *alternates = getenv("GIT_ALTERNATE_OBJECT_DIRECTORIES");

	if (index && str_eq(path_dir(ctx, index), repo->git_dir))
		set_variable(repo, "GIT_INDEX_FILE", index);
	if (objects && path_below(objects, path_join(ctx, repo->common_dir, "objects"))) {
		set_variable(repo, "GIT_OBJECT_DIRECTORY", objects);
		set_variable(repo, "GIT_ALTERNATE_OBJECT_DIRECTORIES",
			     alternates ? alternates : "");
	}
}

/* Inside a hook the environment describes the hook's repository, which need not be the one at
 * `dir`. */
static int start_from(struct repo *repo, const char *dir)
{
	struct ctx *ctx = repo->ctx;

	repo->start = *dir ? file_real_path(ctx, path_join(ctx, dir, ".")) : NULL;
	if (!repo->start)
		return fail(ctx, "cannot enter '%s': %s", dir, strerror(*dir ? errno : ENOENT));
	for (size_t i = 0; i < COUNT_OF(local_variables); i++)
		if (getenv(local_variables[i]))
			strings_add(ctx, &repo->env, local_variables[i]);
	return 0;
}

int repo_open(struct repo *out, struct ctx *ctx, const char *dir)
{
	bool try_library;

	*out = (struct repo){ .ctx = ctx };
	if (dir && start_from(out, dir) < 0)
		return -1;
	/* libgit2 reads our own environment, so only git can be given a changed one. */
	try_library = !out->env.n && !str_eq(getenv("LOOP_BACKEND"), "plumbing");
	if (try_library && library_open(out))
		return 0;
	if (plumbing_open(out) < 0) {
		if (library_finds_nothing(out))
			ctx->failure = FAILURE_NO_REPOSITORY;
		return -1;
	}
	if (dir)
		keep_hook_state(out);
	return 0;
}

void repo_clone(struct repo *out, struct ctx *ctx, const struct repo *repo)
{
	*out = *repo;
	out->ctx = ctx;
	out->library = NULL;
	out->batch = NULL;
	if (repo->library)
		library_open(out);
}
