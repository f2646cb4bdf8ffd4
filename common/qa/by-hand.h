/* Results of scenarios that a person or an agent has carried out, in
 * docs/testing/by-hand/<plan>/<id>.yaml. */
#ifndef LOOP_QA_BY_HAND_H
#define LOOP_QA_BY_HAND_H

#include "common/qa/run.h"

#define QA_BY_HAND "docs/testing/by-hand"

struct hand_result {
	const char *outcome; /* "pass" or "fail" */
	const char *by, *at;
	const char *evidence;  /* the name of a file beside it */
	const char *structure; /* of the scenario as it was then */
	const char *cited; /* of the files that it cites; NULL in version 1, which does not say */
};

/* From the top of the work tree. */
const char *hand_result_path(const struct qa_plan *plan, const struct qa_entry *scenario);
/* A hash of what the scenario says, which no formatter changes. */
const char *scenario_structure(const struct qa_plan *plan, const struct qa_entry *scenario);
/* A hash of the files that it cites, as they are under `top`. */
const char *scenario_cited_files(const struct qa_plan *plan, const struct qa_entry *scenario,
				 const char *top);
struct span hand_result_render(struct ctx *ctx, const struct hand_result *result);
/*
 * Gives a scenario's result what was recorded for it, if anything. That settles only the checks
 * which the runner could not make. *evidence is then the path of that file from `top`, and else
 * NULL.
 */
int hand_result_apply(const char **evidence, struct qa_result *result, const struct qa_plan *plan,
		      const struct qa_entry *scenario, const char *top);

#endif
