/* Measures code that belongs to no item, for the lanes. */
#ifndef LOOP_GRAPH_PUSH_LOOSE_CODE_H
#define LOOP_GRAPH_PUSH_LOOSE_CODE_H

#include "common/git/changes.h"
#include "common/spec/lanes.h"

struct sized_path sized_path_of(const struct file_change *change, size_t lines);
/* `steps` are changes in the order in which they were made. Those that follow on count as one. */
struct loose_code loose_code_of(struct ctx *ctx, struct repo *repo,
				const struct file_changes *steps);

#endif
