/* The libgit2 back end. */
#include <git2.h>
#include <pthread.h>
#include <stdlib.h>

#include "common/base/path.h"
#include "common/git/backend.h"
#include "common/os/file.h"

struct library {
	git_repository *repository;
	git_odb *odb;
};

static void initialise(void)
{
	git_libgit2_init();
	/* zlib's checksum already catches a damaged object, and git does not rehash either. */
	git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0);
	git_libgit2_opts(GIT_OPT_ENABLE_CACHING, 0);
}

void library_initialise(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	pthread_once(&once, initialise);
}

static void close_library(void *data)
{
	const struct library *library = data;

	git_odb_free(library->odb);
	git_repository_free(library->repository);
}

static const char *without_slash(struct ctx *ctx, const char *dir)
{
	const size_t len = strlen(dir);

	return ctx_strndup(ctx, dir, len - (len > 1 && dir[len - 1] == '/'));
}

/* Fills in the paths, unless git may see the work tree elsewhere than libgit2 does. */
static bool locate(struct repo *repo, git_repository *repository)
{
	struct ctx *ctx = repo->ctx;
	const char *top = git_repository_workdir(repository),
		   *here = repo->start ? repo->start : file_real_path(ctx, ".");

	repo->git_dir = without_slash(ctx, git_repository_path(repository));
	repo->common_dir = without_slash(ctx, git_repository_commondir(repository));
	repo->work_tree = top ? without_slash(ctx, top) : NULL;
	repo->prefix = "";
	if (!here || file_exists(path_join(ctx, repo->git_dir, "config.worktree")))
		return false;
	if (!top || str_eq(here, repo->work_tree))
		return true;
	repo->prefix = path_below(here, repo->work_tree);
	return repo->prefix && !getenv("GIT_DIR") && !str_eq(here, repo->git_dir) &&
	       !path_below(here, repo->git_dir);
}

bool library_open(struct repo *repo)
{
	struct library *library = NEW(repo->ctx, struct library);

	if (getenv("GIT_WORK_TREE") || getenv("GIT_COMMON_DIR"))
		return false;
	library_initialise();
	ctx_defer(repo->ctx, close_library, library);
	if (git_repository_open_ext(&library->repository, repo->start, GIT_REPOSITORY_OPEN_FROM_ENV,
				    NULL) < 0 ||
	    git_repository_odb(&library->odb, library->repository) < 0 ||
	    (!repo->git_dir && !locate(repo, library->repository)))
		return false;
	repo->library = library;
	return true;
}

bool library_finds_nothing(const struct repo *repo)
{
	if (!repo->start && getenv("GIT_DIR"))
		return false;
	library_initialise();
	return git_repository_open_ext(NULL, repo->start ? repo->start : ".", 0,
				       getenv("GIT_CEILING_DIRECTORIES")) == GIT_ENOTFOUND;
}

static const char *oid_text(struct ctx *ctx, const git_oid *oid)
{
	char hex[65];

	return ctx_strdup(ctx, git_oid_tostr(hex, sizeof(hex), oid));
}

bool library_resolve(const char **out, struct ctx *ctx, struct repo *repo, const char *rev,
		     const char *type)
{
	git_object *named = NULL, *peeled = NULL;
	const bool found = !git_revparse_single(&named, repo->library->repository, rev) &&
			   !git_object_peel(&peeled, named, git_object_string2type(type));

	if (found)
		*out = oid_text(ctx, git_object_id(peeled));
	git_object_free(peeled);
	git_object_free(named);
	return found;
}

bool library_read(struct object *out, struct ctx *ctx, struct repo *repo, const char *oid,
		  size_t limit)
{
	git_odb *odb = repo->library->odb;
	git_odb_object *object;
	git_object_t type;
	git_oid id;

	*out = (struct object){ 0 };
	if (git_oid_fromstr(&id, oid) < 0 ||
	    (limit != SIZE_MAX && git_odb_read_header(&out->size, &type, odb, &id) < 0))
		return false;
	if (out->size > limit)
		return true;
	if (git_odb_read(&object, odb, &id) < 0)
		return false;
	out->size = git_odb_object_size(object);
	out->data = (struct span){ ctx_strndup(ctx, git_odb_object_data(object), out->size),
				   out->size };
	git_odb_object_free(object);
	return true;
}

bool library_head(const char **out, struct ctx *ctx, struct repo *repo)
{
	git_reference *head;
	const char *target;

	if (git_reference_lookup(&head, repo->library->repository, "HEAD") < 0)
		return false;
	target = git_reference_symbolic_target(head);
	*out = target ? ctx_strdup(ctx, target) : NULL;
	git_reference_free(head);
	return true;
}

/* A symbolic ref that leads nowhere is left out, as git does. */
bool library_list_refs(struct refs *out, struct ctx *ctx, const struct repo *repo,
		       const char *folder)
{
	git_reference_iterator *all;
	git_reference *ref, *direct;
	int rc;

	if (git_reference_iterator_glob_new(&all, repo->library->repository,
					    ctx_format(ctx, "%s*", folder)) < 0)
		return false;
	while (!(rc = git_reference_next(&ref, all))) {
		const char *target = git_reference_symbolic_target(ref);

		if (!git_reference_resolve(&direct, ref)) {
			VEC_PUSH(ctx, out,
				 (struct ref){ ctx_strdup(ctx, git_reference_name(ref)),
					       oid_text(ctx, git_reference_target(direct)),
					       target ? ctx_strdup(ctx, target) : NULL });
			git_reference_free(direct);
		}
		git_reference_free(ref);
	}
	git_reference_iterator_free(all);
	return rc == GIT_ITEROVER;
}
