/* Runs the commands of a plan. */
#ifndef LOOP_GRAPH_VERIFY_RUNNER_H
#define LOOP_GRAPH_VERIFY_RUNNER_H

#include "common/os/shell.h"
#include "common/plan/cited-tests.h"
#include "common/plan/steps.h"
#include "common/report/finding.h"
#include "graph/verify/output-reader.h"
#include "graph/verify/report-files.h"

#define DEFAULT_TIMEOUT_S 1800

/* An activity, the test command, bring-up or tear-down. */
struct test_run {
	const char *name;
	struct procedure procedure;     /* no steps if it is done by hand */
	const char *digest, *structure; /* of an activity; NULL for the others */
	bool is_test;                   /* an activity or the test command */
	bool is_inline;  /* it stands under a criterion, and has no row among the results */
	bool is_partial; /* its row also cites tests that belong to other tasks */
	bool is_once;
	bool is_tear_down;             /* all of its commands run, whichever fail */
	bool has_command;              /* it is recorded by hand, although it could be run */
	const struct shipped *shipped; /* whose proof it is; or NULL */
	struct cited_tests cited;
	struct run_facts facts; /* `requirements` and `red` are set beforehand */

	/* Once it has run. */
	const char *outcome;    /* NULL if it did not, or was interrupted */
	const char *detail;     /* such as "exit status 2"; "" if there is nothing to add */
	struct strings remarks; /* what is wrong with its tests or its report */
	const char *output;
	const char *evidence; /* a file beside the output: a path from the item's folder */
};

struct test_runs {
	struct test_run *v;
	size_t n, cap;
};

/* Hears how the runs go. Each function is given the listener itself. */
struct run_listener {
	/* About ten times a second while a command runs; may be NULL. */
	void (*running)(struct run_listener *self, const struct test_run *run, uint64_t elapsed_ms);
	/* `command` is what ran, redacted. */
	int (*finished)(struct run_listener *self, const struct test_run *run, const char *command);
	int (*skipped)(struct run_listener *self, const struct test_run *run, const char *why);
};

struct runner {
	struct ctx *ctx;
	struct shell *shell;
	struct run_listener *listener;
	const enum severity *severities; /* to be set by the caller; an error fails the run */
	struct report_files reports;     /* the caller may set its globs */
	bool tells_proofs; /* of each as it ends, since none will be tried at a base */
	struct map done;   /* activities with the same commands run once */
	VEC(struct run_result *) reported; /* what the runs with a report came to */
	const struct test_run *current;
	struct output_reader *reader; /* of the running command, or NULL */
};

/* Commands run at the top of the work tree. */
struct runner *runner_open(struct ctx *ctx, struct repo *repo, uint32_t timeout_s,
			   struct run_listener *listener);
/* Runs its commands up to the first that fails. */
int runner_execute(struct runner *runner, struct test_run *run);
/* Tells the listener how it went. */
int runner_tell(struct runner *runner, const struct test_run *run);
/* Both. */
int runner_run(struct runner *runner, struct test_run *run);
/* Whether it is an activity or the bring-up, whose results the plan holds. */
bool test_run_is_in_plan(const struct test_run *run);
/* The commands as one text. */
const char *test_run_command(struct ctx *ctx, const struct test_run *run);

#endif
