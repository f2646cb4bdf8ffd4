/* For validate-artifacts: whether the results record runs, and no failure. */
#ifndef LOOP_HOOKS_RECORDED_RESULTS_H
#define LOOP_HOOKS_RECORDED_RESULTS_H

#include "common/plan/plan.h"
#include "hooks/hook.h"

struct file_sections {
	const struct artifact *file;
	struct sections sections;
};

struct result_sections {
	struct file_sections *v;
	size_t n, cap;
};

/* Any of the files may hold the results, in the sections called `name`. */
void recorded_results_check(struct call *call, const struct result_sections *all, const char *name);
/* For a plan whose rows are its activities: each needs a result. */
void recorded_results_check_rows(struct call *call, const struct plan *plan);

#endif
