/*
 * A file may have one form in the work tree and another in git: line ends, an encoding, LFS,
 * git-crypt. Only git knows how to turn one into the other.
 */
#ifndef LOOP_GIT_FILTER_H
#define LOOP_GIT_FILTER_H

#include "common/git/repo.h"

/* The id that `git add` would give these bytes at `path`. Nothing is stored. */
int filter_hash(const char **out, struct ctx *ctx, const struct repo *repo, const char *path,
		struct span bytes);
/* The same, and stores the blob. With a NULL `path` it stores the bytes as they are. */
int filter_store(const char **out, struct ctx *ctx, const struct repo *repo, const char *path,
		 struct span bytes);
/* What a checkout of that blob at `path` would write. */
int filter_check_out(struct span *out, struct ctx *ctx, const struct repo *repo, const char *path,
		     const char *oid);
/* Why a blob is not the file itself, such as that it is encrypted; or NULL. */
const char *filter_stand_in(struct span blob);

#endif
