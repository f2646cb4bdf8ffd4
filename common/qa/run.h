/* Carries out scenarios. All text in the results is redacted. */
#ifndef LOOP_QA_RUN_H
#define LOOP_QA_RUN_H

#include "common/qa/database.h"
#include "common/qa/http.h"
#include "common/qa/mask.h"

struct qa_check {
	const char *name, *expected, *actual;
	enum step_kind step;
	uint32_t line;
	struct qa_verdict verdict;
};

struct qa_result {
	const char *id, *title;
	const char *blocked_by; /* "" if it is not */
	enum qa_status status;
	const char *kind;
	VEC(struct qa_check) checks;
};

struct qa_results {
	struct qa_result *v;
	size_t n, cap;
};

struct qa_run {
	struct ctx *ctx;
	const struct qa_plan *plan;
	const char *base, *host;
	const char *dir; /* where a database's relative path starts; NULL for the current folder */
	uint32_t timeout_s;
	struct redactor redactor;
	bool answered;     /* the app has, at least once */
	unsigned silences; /* time-outs before that */
	/* Of the current scenario. */
	struct map captured;
	struct strings cookies;
};

/* Finds the base URL, and fails unless its host is loopback or allowed. */
int qa_run_open(struct qa_run *out, const struct qa_plan *plan, const struct strings *allowed,
		uint32_t timeout_s);
struct qa_result qa_run_scenario(struct qa_run *run, const struct qa_entry *scenario);
const char *qa_status_name(enum qa_status status);

enum qa_spelling {
	SPELL_PLAIN,
	SPELL_HEADER,
	SPELL_URL,
	SPELL_JSON,
	SPELL_SQL
};

/* Fills in variables and captures, so that no value can be more than a value in its place. */
struct qa_verdict qa_fill(struct span *text, struct qa_run *run, enum qa_spelling spelling);
/* Holds a response to an expectation. */
struct qa_verdict qa_judge(struct qa_run *run, struct ctx *scratch,
			   const struct expectation *expectation, const struct response *response);
/* The value at "items[0].id", or NULL. */
json_t *qa_follow(struct ctx *ctx, json_t *value, struct span path);
/* As json_equal(), but 1 is 1.0. */
bool qa_same(json_t *a, json_t *b);

#endif
