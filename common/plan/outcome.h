/* What a cell of the results says. docs/verification.md has the grammar. */
#ifndef LOOP_PLAN_OUTCOME_H
#define LOOP_PLAN_OUTCOME_H

#include "common/base/str.h"

enum outcome {
	OUTCOME_UNCLEAR,
	OUTCOME_PASSED,
	OUTCOME_FAILED,
	OUTCOME_NOT_RUN,
};

enum outcome outcome_read(struct span cell);
/* Whether a row, or a cell, is marked as a run that is meant to fail. */
bool outcome_is_red(struct span row);
/* Whether text says "not yet executed", in one of its usual wordings. */
bool text_says_not_run(struct span text);

#endif
