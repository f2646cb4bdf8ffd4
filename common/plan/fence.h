/* Turns a code block into a script that fails if any line of it does. */
#ifndef LOOP_PLAN_FENCE_H
#define LOOP_PLAN_FENCE_H

#include "common/spec/item-files.h"

bool fence_is_shell(const struct block *block);
/* A block without a language may as well hold what is to be printed. */
bool fence_holds_script(struct item_files *files, const struct block *block);
/* In a transcript, only the lines with a prompt are commands. */
const char *fence_script(struct ctx *ctx, const struct block *block);

#endif
