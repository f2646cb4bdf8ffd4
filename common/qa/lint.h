/* The rules of a QA plan that a program can decide. */
#ifndef LOOP_QA_LINT_H
#define LOOP_QA_LINT_H

#include "common/qa/plan.h"
#include "common/spec/item-files.h"

/* Citations are looked up in `files`. `allowed` are hosts beside loopback. */
int qa_lint(struct item_files *files, const struct sink *sink, const struct qa_plan *plan,
	    const struct strings *allowed);

/* The rest is shared by its parts. */
struct qa_lint {
	struct ctx *ctx;
	struct item_files *files;
	const struct sink *sink;
	const struct qa_plan *plan;
	const char *host; /* of the base URL, or NULL */
	const struct strings *allowed;
	struct map used;    /* variables */
	struct map lengths; /* of cited files */
	bool needs_setup;
};

#define QA_REPORT(lint, rule, line, subject, ...)                                                  \
	report_finding((lint)->sink, RULE_QA_##rule, (lint)->plan->path, (line), (subject),        \
		       __VA_ARGS__)

int qa_lint_citations(struct qa_lint *lint, const struct tags *tags, uint32_t line);
int qa_lint_scenario(struct qa_lint *lint, const struct qa_entry *scenario);
void qa_lint_text(struct qa_lint *lint);

#endif
