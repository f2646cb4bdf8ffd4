/* The table of verification results. */
#ifndef LOOP_PLAN_RESULTS_H
#define LOOP_PLAN_RESULTS_H

#include "common/markdown/section.h"
#include "common/markdown/table.h"
#include "common/plan/outcome.h"
#include "common/spec/item-files.h"

struct result {
	const struct artifact *file;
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

/* Adds the filled rows of every table in the sections. */
void results_read(struct results *out, struct ctx *ctx, const struct artifact *file,
		  const struct sections *sections);
/* The same for every table of the file that has a column for the outcome. */
void results_read_anywhere(struct results *out, struct ctx *ctx, const struct artifact *file);
uint32_t result_line(const struct result *result);

#endif
