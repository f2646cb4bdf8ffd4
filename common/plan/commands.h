/* What a plan says to run. */
#ifndef LOOP_PLAN_COMMANDS_H
#define LOOP_PLAN_COMMANDS_H

#include "common/plan/plan.h"

/* From its rows of the matrix, else from its own line. None means that it is done by hand. */
struct strings commands_of_activity(struct item_files *files, const struct plan *plan,
				    const struct activity *activity);

struct environment {
	struct strings bring_up, tear_down;
	struct strings credentials; /* names of variables */
	struct strings by_hand; /* which of the two have a command that cannot be run as written */
};

struct environment commands_of_environment(struct item_files *files, const struct plan *plan);

#endif
