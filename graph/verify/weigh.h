/* Whether a run passed: by its exit status, its report, and the tests that its row cites. */
#ifndef LOOP_GRAPH_VERIFY_WEIGH_H
#define LOOP_GRAPH_VERIFY_WEIGH_H

#include "graph/verify/cited-file.h"
#include "graph/verify/runner.h"

/* What all the commands of a run did. */
struct run_result {
	const char *failure; /* such as "exit status 2", or NULL */
	struct test_report report;
	struct run_place place;
	struct closing_count closing;
	bool expects_report;            /* the plan lists some */
	const struct test_index *index; /* of the report, once something has been looked up in it */
};

/* Sets the outcome, the detail, the remarks and the facts about tests. */
void weigh_run(struct test_run *run, const struct runner *runner, const struct run_result *result);

#endif
