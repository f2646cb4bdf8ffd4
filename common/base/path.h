/* Paths with '/' between their parts. "" is the top of the repository. */
#ifndef LOOP_BASE_PATH_H
#define LOOP_BASE_PATH_H

#include "common/base/str.h"

const char *path_join(struct ctx *ctx, const char *dir, const char *name);
const char *path_dir(struct ctx *ctx, const char *path);
const char *path_base(const char *path);
/* Resolves ".", ".." and repeated slashes. NULL if the path climbs out of the top. */
const char *path_clean(struct ctx *ctx, const char *path);
/* `name` as seen from `dir`, cleaned if it can be. An absolute name and "-" stay as they are. */
const char *path_resolve(struct ctx *ctx, const char *dir, const char *name);
/* The rest of a path that lies below `dir`, or NULL. */
const char *path_below(const char *path, const char *dir);
/* How to name `path` from inside `dir`. */
const char *path_relative(struct ctx *ctx, const char *path, const char *dir);
/* Whether a glob matches all of it. Wildcards stay within a part; a part "**" is any number of
 * them. */
bool path_matches(const char *glob, const char *path);
/* For the policy's globs: as git's ":(glob)", except that one without a slash applies at any depth.
 */
bool path_is_selected(const char *glob, const char *path);

#endif
