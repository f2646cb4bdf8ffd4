/* Writes down how a run went. Nothing here changes what an approval covers. */
#ifndef LOOP_GRAPH_VERIFY_WRITE_RESULTS_H
#define LOOP_GRAPH_VERIFY_WRITE_RESULTS_H

#include "common/git/config.h"
#include "graph/verify/runner.h"

#define EVIDENCE_FILE "evidence/verification.md"

/* The box, the row of the results and the evidence. What an earlier run wrote is replaced. */
int ledger_enter(struct item *item, const struct identity *who, const struct test_run *run);

#endif
