/* Puts small scripts among a repository's hooks, and takes them out again. */
#ifndef LOOP_GRAPH_GIT_HOOKS_INSTALL_H
#define LOOP_GRAPH_GIT_HOOKS_INSTALL_H

#include "common/git/repo.h"

enum hook_side {
	CLONE_HOOKS,  /* commit-msg and pre-push */
	SERVER_HOOKS, /* pre-receive */
};

/* Both add what they did, or what is left for the user to do, to `news`. */
int hooks_install(struct strings *news, struct ctx *ctx, const struct repo *repo,
		  enum hook_side side);
int hooks_uninstall(struct strings *news, struct ctx *ctx, const struct repo *repo);
/* The hooks of a clone that do not run ours: in `managed` if a known manager has them, else in
 * `missing`. */
int hooks_list_missing(struct strings *missing, struct strings *managed, struct ctx *ctx,
		       const struct repo *repo);

#endif
