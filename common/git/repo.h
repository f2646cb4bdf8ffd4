/*
 * Read access to the repository that git would find from a folder. libgit2 answers when it can,
 * which saves starting a process, and git's plumbing whenever it cannot. Replace refs are
 * ignored. LOOP_BACKEND=plumbing turns libgit2 off.
 */
#ifndef LOOP_GIT_REPO_H
#define LOOP_GIT_REPO_H

#include "common/os/process.h"

#define MODE_TREE 0040000u
#define MODE_FILE 0100644u
#define MODE_PROGRAM 0100755u
#define MODE_LINK 0120000u
#define MODE_SUBMODULE 0160000u

/* Object ids are strings of hexadecimal digits throughout. */
struct entry {
	const char *path; /* from the top of the repository */
	const char *oid;  /* NULL in the work tree, and when conflicted */
	uint32_t mode;    /* 0 if there is nothing at this path */
	bool conflicted;
};
struct entries {
	struct entry *v;
	size_t n, cap;
};

struct object {
	size_t size;
	struct span data; /* followed by a NUL; p is NULL if the size is over the limit asked for */
};

struct repo {
	bool is_scratch; /* a temporary worktree */
	struct ctx *ctx;
	const char *git_dir, *common_dir; /* absolute */
	const char *work_tree;            /* absolute; NULL if there is none */
	const char *prefix;               /* the folder that it was opened from, from the top */
	const char *start;  /* the folder that it was opened from, or NULL for our own */
	struct strings env; /* changes to the environment of each program that works on it */
	bool sha256;
	bool has_fetched; /* a remote's branches: so even a bare one is a clone, and no server */
	struct library *library; /* NULL if libgit2 cannot read this repository */
	struct batch *batch;     /* git cat-file, once it is needed */
};

/*
 * Opens the repository that holds `dir`. If that is NULL, it is the one that the current folder and
 * git's variables name. It is closed when `ctx` is released.
 */
int repo_open(struct repo *out, struct ctx *ctx, const char *dir);
/* A second handle, for another thread. */
void repo_clone(struct repo *out, struct ctx *ctx, const struct repo *repo);

/* The id of the "commit" or "tree" that `rev` leads to; *out is NULL if it leads to none. */
int repo_resolve(const char **out, struct ctx *ctx, struct repo *repo, const char *rev,
		 const char *type);
int repo_read(struct object *out, struct ctx *ctx, struct repo *repo, const char *oid,
	      size_t limit);
/* The id that a blob of these bytes has here. Nothing is written. */
int repo_hash_blob(const char **out, struct ctx *ctx, const struct repo *repo, struct span text);
/* As repo_resolve() for many object ids at once; *out has an element for each, which may be NULL.
 */
int repo_resolve_all(struct strings *out, struct ctx *ctx, struct repo *repo,
		     const struct strings *oids, const char *type);
/* The entries of one tree, with bare names for paths. */
int repo_read_tree(struct entries *out, struct ctx *ctx, struct repo *repo, const char *oid);
/*
 * The staged files at or below `paths`, without those only intended to be added. *whole says
 * that the whole index was cheap to read and is all there.
 */
int repo_read_index(struct entries *out, bool *whole, struct ctx *ctx, struct repo *repo,
		    const struct strings *paths);
/* The tree that committing the index would give. Like `git write-tree`, it may store trees. */
int repo_staged_tree(const char **out, struct ctx *ctx, struct repo *repo);
/* The short name of the current branch, born or not; NULL if HEAD is detached. */
int repo_branch(const char **out, struct ctx *ctx, struct repo *repo);
/* Whether it is a whole object id, of either length. */
bool oid_is_valid(const char *text);
const char *repo_empty_tree(const struct repo *repo);
int repo_require_work_tree(struct ctx *ctx, const struct repo *repo);

/* Where to open a file that the user named. `repo` may be NULL, here and below. */
const char *repo_typed_file(struct ctx *ctx, const struct repo *repo, const char *typed);
/* The same file as a snapshot names it: from the top, or absolute if it is outside. */
const char *repo_typed_path(struct ctx *ctx, const struct repo *repo, const char *typed);

/* A process, still without arguments, that finds this repository as its own. */
struct process repo_process(struct ctx *ctx, const struct repo *repo);
/* The same at the top of the work tree, with none of the variables by which git finds a repository.
 */
struct process repo_plain_process(struct ctx *ctx, const struct repo *repo);
/* A path from the top, for a git command that is typed where the user is. */
const char *repo_pathspec(struct ctx *ctx, const struct repo *repo, const char *path);

#endif
