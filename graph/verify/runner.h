/* Runs checks, and says how they went as it goes. */
#ifndef LOOP_GRAPH_VERIFY_RUNNER_H
#define LOOP_GRAPH_VERIFY_RUNNER_H

#include "common/os/shell.h"
#include "graph/judge/item.h"

#define DEFAULT_TIMEOUT_S 1800

/* An activity, the test command, bring-up or tear-down. */
struct test_run {
	const char *name;
	struct strings commands; /* none if it is done by hand */
	const char *digest;      /* of an activity */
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

struct runner {
	struct ctx *ctx;
	struct shell *shell;
	struct map done; /* a command that several activities share runs once */
	const char *current;
	bool tap;
	size_t count;
};

void runner_open(struct runner *out, struct ctx *ctx, const struct repo *repo, uint32_t timeout_s,
		 bool tap);
/* Runs its commands up to the first that fails; with `all`, every one, and afresh. */
int runner_try(struct runner *runner, struct test_run *run, bool all);
/* Tells of one that is not run. */
int runner_skip(struct runner *runner, const struct test_run *run, const char *why);
/* The paths of code that differ from HEAD, or with `staged_will_do` from the index. */
int runner_list_uncommitted(struct strings *changed, struct strings *untracked, struct item *item,
			    bool staged_will_do);
/* Refuses if any is changed, and warns of untracked ones. */
int runner_require_committed(struct item *item, bool staged_will_do);
/* The command that a node's verify-tests stands for, or NULL. */
const char *runner_test_command(const struct item *item, int32_t index);
/* The commands as one line for the shell. */
const char *test_run_command(struct ctx *ctx, const struct test_run *run);

#endif
