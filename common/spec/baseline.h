/* What predates a rule, .the-loop/baseline: work items, and the hashes of unsigned records. */
#ifndef LOOP_SPEC_BASELINE_H
#define LOOP_SPEC_BASELINE_H

#include "common/base/map.h"
#include "common/git/snapshot.h"

#define BASELINE_PATH ".the-loop/baseline"

/* The set of its entries, which is empty if there is no such file. */
int baseline_load(struct map *out, struct ctx *ctx, struct snapshot *snapshot);

#endif
