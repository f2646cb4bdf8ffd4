/* Finds the reports that one command writes, among the files that the plan lists. */
#ifndef LOOP_GRAPH_VERIFY_REPORT_FILES_H
#define LOOP_GRAPH_VERIFY_REPORT_FILES_H

#include "common/base/map.h"
#include "common/git/changes.h"
#include "common/git/repo.h"
#include "graph/verify/test-report.h"

struct report_files {
	struct ctx *ctx;
	struct repo *repo;
	const struct file_changes *change; /* whose lines coverage is read for; may be NULL */
	struct strings of_coverage;
	/* the reports so far that were that */ /* in whose work tree the commands run */
	struct strings globs;
	struct map before; /* by path, what `stat` said */
};

/* Before the command. */
int report_files_note(struct report_files *files);
/* After it: reads each file that is new or was written since. */
int report_files_read(struct test_report *out, struct run_facts *coverage,
		      struct report_files *files, struct retries retries);
/* Whether any of the globs is for something else than coverage. */
bool report_files_expect_tests(const struct report_files *files);

#endif
