/* Where git looks for its hooks, and what it does for one. */
#ifndef LOOP_GIT_HOOKS_H
#define LOOP_GIT_HOOKS_H

#include "common/git/repo.h"

/* git itself follows core.hooksPath, from whichever configuration sets it. */
int hooks_folder(const char **out, struct ctx *ctx, const struct repo *repo);
/* Whether the user's or the system's configuration names one folder for all repositories. */
bool hooks_folder_is_global(struct ctx *ctx, const struct repo *repo);
/* The names of those that git runs from its configuration. One that is too old lists none. */
struct strings hooks_configured(struct ctx *ctx, const struct repo *repo, const char *event);
/* Runs what the pre-push hook of Git LFS would, and returns its status. */
int hooks_run_lfs(struct ctx *ctx, const struct repo *repo, const struct strings *arguments,
		  struct span input);
/* Whether git finds trailers at the end of a commit's message. */
int message_has_trailers(bool *out, struct ctx *ctx, const struct repo *repo, struct span message);

#endif
