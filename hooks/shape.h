/* The checks of validate-artifacts that a graph spells out itself: patterns, blanks and nesting. */
#ifndef LOOP_HOOKS_SHAPE_H
#define LOOP_HOOKS_SHAPE_H

#include "hooks/hook.h"

/* Fails if a pattern is invalid, or an option lacks the one that it goes with. */
int shape_vet(struct ctx *ctx, const struct args *args);
void shape_check(struct call *call, const struct artifact *artifact);

#endif
