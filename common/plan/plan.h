/* A testing plan: its matrix, activities and results. */
#ifndef LOOP_PLAN_PLAN_H
#define LOOP_PLAN_PLAN_H

#include "common/markdown/task.h"
#include "common/plan/cited-tests.h"
#include "common/plan/requirements.h"
#include "common/plan/results.h"
#include "common/spec/item-files.h"

#define RESULTS_SECTION "Verification results"
#define EVIDENCE_FILE "evidence/verification.md" /* from the plan's folder */

struct matrix_row {
	const char *id;
	uint32_t line;
	struct span type, how; /* the cells that say what kind of test it is, and what to run */
	bool applies, explained;
	bool is_once;                        /* it is not run again after its item has shipped */
	const struct requirement *criterion; /* under which it stands as a "_Test:_"; else NULL */
	struct strings shipped;              /* the "<item>:<id>" that it cites */
	struct strings requirements;         /* that it, or the trace table, cites */
	struct cited_tests tests;
	uint32_t activities;         /* how many name it, apart from repeats */
	const struct result *result; /* the last that is no negative control, or NULL */
};

struct activity {
	struct task
		task; /* of a row that stands for its activity: no mark, and done by its result */
	struct blocks details; /* what stands below its line, up to any box of its own */
	struct strings ids;
	const char *name; /* unique in the plan: "T1", "T2, T8", "T1 (2)" or its first words */
	bool is_implied;  /* it stands for a row with a command that no box runs, and counts as
			     ticked */
	const struct requirement *criterion; /* as that of its row */
	bool repeats;                        /* an earlier activity has the same ids */
};

struct plan {
	const struct artifact
		*artifact; /* or, if there is no such file, that of the requirements */
	const char *dir;   /* of its item */
	bool has_file;
	VEC(struct matrix_row) rows;
	struct map rows_by_key, rows_of_criteria; /* the second by id */
	VEC(struct activity) activities;
	bool rows_are_activities;   /* it has no section for those */
	bool has_results_elsewhere; /* such a plan that names EVIDENCE_FILE, and has no results
				       section */
	struct blocks environment;
	struct sections result_sections;
	struct results results;
	size_t citations; /* pairs of a row and a requirement; not read on beyond the limit */
};

/* What stands in the results, which no approval covers, supplies nothing else. */
struct plan *plan_read(struct item_files *files, struct artifact *artifact);
/* inline-tests.c: a copy of the plan, which may be NULL, with a row for each "_Test:_" of the
 * requirements. */
struct plan *plan_with_tests(struct item_files *files, const struct plan *plan,
			     const struct requirements *requirements, const struct artifact *spec,
			     const char *dir);
/* The file in which an activity stands. */
const char *plan_activity_path(const struct plan *plan, const struct activity *activity);
/* Fails if its rows and activities multiply beyond the limits. */
int plan_check_size(struct ctx *ctx, const struct plan *plan);
/* NULL if there is no such row. */
struct matrix_row *plan_row(struct ctx *ctx, const struct plan *plan, const char *id);
/* A hash of all that says what an activity runs, so that a run of something else is told apart. */
const char *plan_activity_digest(struct ctx *ctx, const struct plan *plan,
				 const struct activity *activity);
/* The same apart from how the Markdown is spelled. */
const char *plan_activity_structure(struct ctx *ctx, const struct plan *plan,
				    const struct activity *activity);

#endif
