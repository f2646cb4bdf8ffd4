/* How requirements, tasks and the rows of a plan refer to each other. */
#ifndef LOOP_PLAN_TRACE_H
#define LOOP_PLAN_TRACE_H

#include "common/plan/plan.h"
#include "common/plan/requirements.h"
#include "common/plan/task-list.h"

/* Names of files, as item_files_match() takes them. Each may be NULL. */
struct trace_files {
	const char *requirements, *plan, *tasks;
};

struct trace {
	struct ctx *ctx;
	const struct requirements *requirements;
	struct plan *plan;      /* NULL if there is none */
	const char *tasks_path; /* the same */
	struct task_list task_list;
	bool wants_tasks; /* its graph has a list of them */
	bool bare;        /* the tasks write 1.2, not R1.2 */
};

int trace_read(struct trace *out, struct item_files *files, const char *dir,
	       const struct trace_files *names);
/* How to name a requirement to this item's people. */
const char *trace_name(const struct trace *trace, const struct requirement *requirement);

/* Who cites what: for each key, a list of the tasks, or the rows, that cite it. */
struct citers {
	const void **v;
	size_t n, cap;
};

struct coverage {
	struct map by_key;
	struct citers of_all;
	struct strings families; /* a key of each family that is cited */
};

struct coverage trace_tasks(const struct trace *trace);
struct coverage trace_rows(const struct trace *trace);
/* Those that cite the requirement, its parent or "all". */
struct citers coverage_of(struct ctx *ctx, const struct coverage *coverage,
			  const struct requirement *requirement);
/*
 * Whether something should cite it. That is so for numbered criteria and for requirements without
 * any; for a family such as NFR, if it is cited at all or stands alone. `family` overrides this.
 */
bool coverage_expects(const struct trace *trace, const struct coverage *coverage,
		      const struct requirement *requirement, const char *family);

#endif
