/* Finds the reports that one command writes, among the files that the plan lists. */
#ifndef LOOP_GRAPH_VERIFY_REPORT_FILES_H
#define LOOP_GRAPH_VERIFY_REPORT_FILES_H

#include "common/base/map.h"
#include "common/git/repo.h"
#include "graph/verify/test-report.h"

struct report_files {
	struct ctx *ctx;
	const struct repo *repo; /* in whose work tree the commands run */
	struct strings globs;
	struct map before; /* by path, what `stat` said */
};

/* Before the command. */
int report_files_note(struct report_files *files);
/* After it: reads each file that is new or was written since. */
int report_files_read(struct test_report *out, struct report_files *files, struct retries retries);

#endif
