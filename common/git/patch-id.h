/* The ids by which records of format 1 name code. Stored records depend on every detail. */
#ifndef LOOP_GIT_PATCH_ID_H
#define LOOP_GIT_PATCH_ID_H

#include "common/git/changes.h"

/*
 * An id of paths, modes and changed lines, without context. Unlike `git patch-id` it counts white
 * space, and depends on neither attributes nor git's version.
 */
int patch_id(const char **out, struct ctx *ctx, struct repo *repo,
	     const struct file_changes *changes);
/* The same for the net effect of changes that were made in this order. */
int patch_id_of_steps(const char **out, struct ctx *ctx, struct repo *repo,
		      const struct file_changes *steps);

#endif
