/* Writing files. */
#ifndef LOOP_OS_STORE_H
#define LOOP_OS_STORE_H

#include <sys/types.h>

#include "common/base/listener.h"
#include "common/base/str.h"

/* Makes a folder and those above it. */
int dir_make(struct ctx *ctx, const char *path);
/* Writes a new file, or over an old one, and flushes it to disk. A failure removes it. */
int file_write(struct ctx *ctx, const char *path, struct span data, mode_t mode);
/* The same, in one step: a reader sees the old content or the new. */
int file_replace(struct ctx *ctx, const char *path, struct span data, mode_t mode);
/* The same without waiting for the disk, for a file that matters only to a running program. */
int file_overwrite(struct ctx *ctx, const char *path, struct span data);
/* A private file that is removed when `ctx` is released. */
int file_temporary(const char **out, struct ctx *ctx, struct span data);
/* Waits for an exclusive lock, which lasts until `ctx` is released or the process dies. */
int file_lock(struct ctx *ctx, const char *path, const struct listener *listener);

#endif
