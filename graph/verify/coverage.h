/* Reads line coverage, as lcov, Cobertura or Go's profile, for the lines that a change adds. */
#ifndef LOOP_GRAPH_VERIFY_COVERAGE_H
#define LOOP_GRAPH_VERIFY_COVERAGE_H

#include "common/git/changes.h"
#include "common/git/content.h"
#include "common/record/run.h"

struct coverage_report {
	struct ctx *ctx;
	struct repo *repo;
	const char *name; /* from the top */
	const struct file_changes *change;
	struct strings tracked;
};

/* The added lines that count. A record has their places in this list, which a rebase leaves alone.
 */
struct added_lines coverage_lines(struct ctx *ctx, struct repo *repo,
				  const struct file_change *change);
/* Whether a report that starts so is one of those. */
bool coverage_is_meant(struct span start);
/* Adds to `uncovered`, or says in `coverage_note` why it tells nothing. */
void coverage_read(struct run_facts *out, const struct coverage_report *report, struct span text);

#endif
