/* The two back ends behind repo.h. */
#ifndef LOOP_GIT_BACKEND_H
#define LOOP_GIT_BACKEND_H

#include "common/git/refs.h"
#include "common/git/repo.h"

/* Once for the process, from any thread. */
void library_initialise(void);

/* libgit2. False means "ask git", which then has the last word and the better message. */
bool library_open(struct repo *repo);
/* Whether there is no repository at all, as opposed to one that cannot be read. */
bool library_finds_nothing(const struct repo *repo);
bool library_resolve(const char **out, struct ctx *ctx, struct repo *repo, const char *rev,
		     const char *type);
bool library_read(struct object *out, struct ctx *ctx, struct repo *repo, const char *oid,
		  size_t limit);
bool library_head(const char **out, struct ctx *ctx, struct repo *repo);
bool library_list_refs(struct refs *out, struct ctx *ctx, const struct repo *repo,
		       const char *folder);

/* The index file itself, in the same way; see index.c. */
bool index_read(struct entries *out, struct ctx *ctx, const struct repo *repo);
bool index_tree(const char **out, struct ctx *ctx, const struct repo *repo);
/* The bytes of the file; none if there is no index yet. */
struct span index_map(struct ctx *ctx, const struct repo *repo);
/* Both from the file's bytes. `out` may be NULL, and *tree is NULL unless the file knows it. */
bool index_parse(struct entries *out, const char **tree, struct ctx *ctx, struct span file);
const char *oid_to_hex(struct ctx *ctx, const char *raw, size_t len);

int plumbing_open(struct repo *repo);
int plumbing_resolve(const char **out, struct ctx *ctx, const struct repo *repo, const char *rev,
		     const char *type);
int plumbing_read(struct object *out, struct ctx *ctx, struct repo *repo, const char *oid,
		  size_t limit);
int plumbing_read_index(struct entries *out, struct ctx *ctx, const struct repo *repo,
			const struct strings *paths);
int plumbing_head(const char **out, struct ctx *ctx, const struct repo *repo);

struct tree_reader {
	const char *oid;
	struct span rest;
	size_t id_size;
};

/* A NULL id is the empty tree. */
int tree_open(struct tree_reader *out, struct ctx *ctx, struct repo *repo, const char *oid);
/* Appends the next entry, if there is one. */
int tree_read_entry(struct entries *out, struct ctx *ctx, struct tree_reader *tree);
/* Passes over the next entry of both, if that is the same. */
bool trees_skip_equal(struct tree_reader *a, struct tree_reader *b);

#endif
