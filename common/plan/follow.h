/* Each requirement with its tasks, rows, results and evidence, ready to be shown. */
#ifndef LOOP_PLAN_FOLLOW_H
#define LOOP_PLAN_FOLLOW_H

#include "common/plan/trace.h"
#include "common/record/record.h"
#include "common/text/json.h"

/* A row of the matrix as it is shown. Outcome and evidence may be NULL. */
struct traced_row {
	const char *id, *outcome, *evidence;
	bool failed;
	const struct record *run, *red; /* the last of each; may be NULL */
};

struct traced_test {
	const char *row, *name;
	const char *outcome; /* in the last report; NULL if there was none */
};

/* One requirement, and all that follows from it. */
struct traced_requirement {
	const char *id, *text;
	const struct requirement *requirement;
	struct strings tasks, gaps;
	VEC(const struct traced_row *) rows;
	VEC(struct traced_test) tests;
	struct strings stale; /* the rows that last ran before it was as it is now */
};

struct traced_requirements {
	struct traced_requirement *v;
	size_t n, cap;
};

/* `family` is as coverage_expects() takes it. */
int trace_follow(struct traced_requirements *out, struct item_files *files,
		 const struct trace *trace, const struct records *records, const char *family);
/* A new object. */
json_t *traced_requirement_json(const struct traced_requirement *traced);
/* Whether it was seen to fail without the change. */
bool traced_row_is_red(const struct traced_row *row);

#endif
