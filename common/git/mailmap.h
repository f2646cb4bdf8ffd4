/* .mailmap, by which one person has several addresses. */
#ifndef LOOP_GIT_MAILMAP_H
#define LOOP_GIT_MAILMAP_H

#include "common/git/snapshot.h"

#define MAILMAP_PATH ".mailmap"

struct mailmap;

/* *out is NULL if the snapshot has none. It lasts as long as the context. */
int mailmap_load(const struct mailmap **out, struct ctx *ctx, struct snapshot *snapshot);
/* The address that this one stands for, or itself. Lines that go by a name as well do not apply. */
const char *mailmap_resolve(const struct mailmap *mailmap, const char *email);

#endif
