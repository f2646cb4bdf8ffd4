/* What a plan says to run. docs/verification.md has the grammar. */
#ifndef LOOP_PLAN_COMMANDS_H
#define LOOP_PLAN_COMMANDS_H

#include "common/plan/plan.h"
#include "common/plan/steps.h"

/* From its rows of the matrix, then from its own line. No steps means that it is done by hand. */
struct procedure commands_of_activity(struct item_files *files, const struct plan *plan,
				      const struct activity *activity);
bool row_has_command(struct item_files *files, const struct matrix_row *row);

struct environment {
	struct procedure bring_up, tear_down;
	struct strings credentials; /* names of variables */
	struct strings reports;     /* globs of JUnit XML files */
};

struct environment commands_of_environment(struct item_files *files, const struct plan *plan);

#endif
