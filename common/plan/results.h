/* The table of verification results. */
#ifndef LOOP_PLAN_RESULTS_H
#define LOOP_PLAN_RESULTS_H

#include "common/markdown/section.h"
#include "common/markdown/table.h"

enum outcome {
	OUTCOME_OTHER,
	OUTCOME_FAILED,
	OUTCOME_NOT_RUN,
};

struct result {
	struct row row;
	struct span activity, outcome_text, evidence;
	struct strings
		ids; /* the activities that it is about; its whole first cell if it names none */
	enum outcome outcome;
	bool control; /* marked red or a negative control: meant to fail */
};

struct results {
	struct result *v;
	size_t n, cap;
};

/* The filled rows of every table in the sections. */
struct results results_read(struct ctx *ctx, const struct sections *sections);
/* Whether text says "not yet executed", in one of its usual wordings. */
bool text_says_not_run(struct span text);

#endif
