/* Writes down how runs went. Nothing here changes what an approval covers. */
#ifndef LOOP_GRAPH_VERIFY_WRITE_RESULTS_H
#define LOOP_GRAPH_VERIFY_WRITE_RESULTS_H

#include "common/git/config.h"
#include "graph/judge/item.h"
#include "graph/verify/runner.h"

/* The boxes, the rows of the results and the evidence. What earlier runs of these wrote is
 * replaced. */
int results_write(struct item *item, const struct identity *who, const struct test_runs *runs);

#endif
