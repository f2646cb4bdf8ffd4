/* Runs the commands of a plan. */
#ifndef LOOP_GRAPH_VERIFY_RUNNER_H
#define LOOP_GRAPH_VERIFY_RUNNER_H

#include "common/base/map.h"
#include "common/git/repo.h"
#include "common/os/shell.h"

#define DEFAULT_TIMEOUT_S 1800

/* An activity, the test command, bring-up or tear-down. */
struct test_run {
	const char *name;
	struct strings commands; /* none if it is done by hand */
	const char *digest;      /* of an activity; NULL for the others */
	bool is_tear_down;       /* all of its commands run, whichever fail */

	/* Once it has run. */
	const char *outcome; /* NULL if it did not, or was interrupted */
	const char *detail;  /* such as "status 2"; "" if there is nothing to add */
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
	struct map done; /* a command that several activities share runs once */
	const struct test_run *current;
};

struct runner *runner_open(struct ctx *ctx, const struct repo *repo, uint32_t timeout_s,
			   struct run_listener *listener);
/* Runs its commands up to the first that fails. */
int runner_run(struct runner *runner, struct test_run *run);
/* Whether it is an activity or the bring-up, whose results the plan holds. */
bool test_run_is_in_plan(const struct test_run *run);
/* The commands as one line for the shell. */
const char *test_run_command(struct ctx *ctx, const struct test_run *run);

#endif
