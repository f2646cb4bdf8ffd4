/* Copies the files that show how a run went into its item. */
#ifndef LOOP_GRAPH_VERIFY_EVIDENCE_H
#define LOOP_GRAPH_VERIFY_EVIDENCE_H

#include "graph/judge/item.h"
#include "graph/verify/runner.h"

/* Text is redacted on its way into the item, unless it lies there already. */
int evidence_take_file(struct test_run *run, struct item *item, const char *typed,
		       const struct strings *credentials);
/* `git loop-qa run` ends by naming its report, which is redacted already. */
int evidence_take_report(struct test_run *run, struct item *item);

#endif
