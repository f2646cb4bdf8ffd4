/* Which lane a change is in. */
#ifndef LOOP_GRAPH_CHANGE_LANES_H
#define LOOP_GRAPH_CHANGE_LANES_H

#include "graph/judge/project.h"

/* If the lane requires an item, the first of its paths that the change has; else NULL. */
const char *lane_required_for(const struct lane *lane, const struct file_changes *change);
struct sized_path sized_path_of(const struct file_change *change, size_t lines);
/*
 * As lanes_admit(), for code without an item. `steps` are changes in the order in which they were
 * made, and those that follow on count as one.
 */
const struct lane *lane_of_loose_code(const char **why, struct ctx *ctx,
				      const struct project *project,
				      const struct file_changes *steps, bool is_revert);

#endif
