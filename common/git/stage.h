/* Writes to the index, always through git. */
#ifndef LOOP_GIT_STAGE_H
#define LOOP_GIT_STAGE_H

#include "common/git/repo.h"

/* Stages entries of the form "<mode> <id>\t<path>\0", all or none. */
int index_stage(struct ctx *ctx, const struct repo *repo, struct span entries);

#endif
