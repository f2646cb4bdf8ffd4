/* For trace-artifacts: whether results, runs and evidence bear out the ticks of a plan. */
#ifndef LOOP_HOOKS_TICKS_H
#define LOOP_HOOKS_TICKS_H

#include "common/plan/trace.h"
#include "hooks/hook.h"

int ticks_check(struct call *call, const struct trace *trace);

#endif
