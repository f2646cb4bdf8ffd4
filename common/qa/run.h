/* Carries out scenarios. All text in the results is redacted. */
#ifndef LOOP_QA_RUN_H
#define LOOP_QA_RUN_H

#include "common/qa/database.h"
#include "common/qa/mask.h"
#include "common/qa/script.h"
#include "common/qa/webdriver.h"

struct qa_check {
	const char *name, *expected, *actual;
	enum step_kind step;
	uint32_t line;
	struct qa_verdict verdict;
	const char
		*sent; /* the request or the steps, with variables by name; NULL if nothing was */
	struct span picture; /* of the page after a failure, as a PNG; p is NULL if there is none */
	const char *attachment; /* a file beside the report: that picture, or evidence; or NULL */
	bool is_by_hand;
	bool is_optional; /* a DB check without a connection, whose skip is not its scenario's */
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

struct qa_browser {
	const char *watch_script, *look_script; /* set by the caller, from templates/qa */
	struct webdriver driver; /* the caller may set its URL; else one is started */
	const char *trouble;     /* why there is no browser, or NULL */
};

struct qa_run {
	struct qa_browser browser;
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
	struct map kept_strings; /* a set: the names of those that were no numbers */
	struct strings cookies;
};

/* Finds the base URL, and fails unless its host is loopback or allowed. */
int qa_run_open(struct qa_run *out, const struct qa_plan *plan, const struct strings *allowed,
		uint32_t timeout_s);
struct qa_result qa_run_scenario(struct qa_run *run, const struct qa_entry *scenario);
/* Sets its status from those of its checks. */
void qa_result_settle(struct qa_result *result);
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
/* Makes a path or a URL a whole URL on the run's host, with its variables filled in. */
struct qa_verdict qa_fill_target(struct span *url, struct qa_run *run);
/* page-run.c: a step that has a `page`. */
struct qa_verdict qa_run_page(struct qa_check *check, struct qa_run *run, struct ctx *scratch,
			      const struct qa_step *step);
/* Holds a response to an expectation. */
struct qa_verdict qa_judge(struct qa_run *run, struct ctx *scratch,
			   const struct expectation *expectation, const struct response *response);
/* The value at "items[0].id", or NULL. */
json_t *qa_follow(struct ctx *ctx, json_t *value, struct span path);
/* As json_equal(), but 1 is 1.0. */
bool qa_same(json_t *a, json_t *b);

#endif
