/* Shows long output on a terminal through git's pager. */
#ifndef LOOP_CLI_PAGER_H
#define LOOP_CLI_PAGER_H

#include "common/git/repo.h"

/*
 * Like cli_write(), but if this is a terminal and the text is taller than it, the text and all
 * later output go to the pager. Releasing `ctx` waits for the user to leave it. `repo` may be NULL.
 */
int pager_write(struct ctx *ctx, const struct repo *repo, struct span text);
/* For a terminal: the same, but it returns only when the user has left the pager. */
int pager_show(struct ctx *ctx, const struct repo *repo, struct span text);

#endif
