/* Reads what a sentence says to run, from its code spans and the words between them. */
#ifndef LOOP_PLAN_STEPS_H
#define LOOP_PLAN_STEPS_H

#include "common/spec/item-files.h"

/* False if one of them has to be completed or judged by hand: the rest would prove too little. */
bool steps_add(struct strings *steps, struct item_files *files, struct span text, bool in_cell);
/* Puts each "cd" or "export" before the commands that follow it. On its own it proves nothing. */
struct strings steps_to_commands(struct ctx *ctx, struct strings steps);
bool steps_are_by_hand(struct ctx *ctx, struct span text);
/* Whether an activity's own line rules out what its rows of the matrix would run. */
bool steps_overrule(struct item_files *files, struct span text);

#endif
