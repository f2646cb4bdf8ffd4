/* The results of a run, in each of its formats. */
#ifndef LOOP_QA_RESULTS_H
#define LOOP_QA_RESULTS_H

#include "common/qa/run.h"

void qa_put_table(struct buf *out, const struct qa_result *result);
const char *qa_summary(struct ctx *ctx, const struct qa_results *results);
const char *qa_status_text(struct ctx *ctx, enum qa_status status, const char *kind);
void qa_put_json(struct buf *out, const struct qa_results *results);
void qa_put_tap(struct buf *out, const struct qa_results *results);
void qa_put_junit(struct buf *out, const struct qa_results *results, const char *plan);
/* The Markdown file. */
void qa_put_report(struct buf *out, const struct qa_results *results, const char *plan,
		   const char *at);
size_t qa_count(const struct qa_results *results, enum qa_status status);
size_t qa_count_checks(const struct qa_results *results, enum qa_status status);
/* The line by which `git loop-verify` learns what was skipped, and what was done by hand. */
const char *qa_checks_summary(struct ctx *ctx, const struct qa_results *results);

#endif
