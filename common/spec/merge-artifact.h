/*
 * Merges two versions of an artifact that conflict only in what git-loop has written: the keys
 * `status`, `approvedBy` and `phase`, "Review comments", and the entries of a log.
 */
#ifndef LOOP_SPEC_MERGE_ARTIFACT_H
#define LOOP_SPEC_MERGE_ARTIFACT_H

#include "common/base/str.h"

/* False if they do not conflict at all, or if they conflict in anything else. */
bool artifact_merge(struct span *out, struct ctx *ctx, struct span base, struct span ours,
		    struct span theirs);

#endif
