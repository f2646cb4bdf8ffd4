/* A scenario as the steps that the runner takes. What is not understood whole is not guessed. */
#ifndef LOOP_QA_SCRIPT_H
#define LOOP_QA_SCRIPT_H

#include "common/http/http.h"
#include "common/qa/expect.h"
#include "common/qa/plan.h"

#define QA_VERBS "get|post|put|patch|delete|head|options"

struct capture {
	struct span path, name;
};

enum step_kind {
	STEP_PRECONDITION,
	STEP_MAIN,
	STEP_DATABASE,
	STEP_EDGE,
	STEP_OTHER
};

/* Why a line cannot be carried out. */
struct complaint {
	uint32_t line;
	const char *problem;
	struct span words;         /* that are not understood, */
	const struct forms *forms; /* and what would be; or NULL */
};

struct complaints {
	struct complaint *v;
	size_t n, cap;
};

struct qa_step {
	enum step_kind kind;
	uint32_t line;
	const char *name;
	const char *problem;          /* the first reason why it cannot be executed, or NULL */
	struct complaints complaints; /* all of them, but for those that it has from another step */
	struct request request;
	bool is_only_labelled; /* its request is the main one, with words that change nothing */
	VEC(struct capture) captures;
	struct expectation expectation;
	struct page_flow *page; /* in an FE scenario, in place of the request; else NULL */
	struct span sql, rows;  /* of a DB check: the query and what it should give */
};

struct script {
	struct qa_step *v;
	size_t n, cap;
};

struct script script_read(const struct qa_plan *plan, const struct qa_entry *scenario);
void step_complain(struct qa_step *step, struct ctx *ctx, struct complaint complaint);
/* All of a step that is not understood, each `problem` in full and with how to write it. */
struct complaints step_complaints(struct ctx *ctx, const struct qa_step *step,
				  const struct qa_entry *scenario);
/* Where a step says what it expects. */
uint32_t step_expected_line(const struct qa_step *step, const struct qa_entry *scenario);
/* An FE scenario whose Expected is all prose. That is no fault, since a person can carry it out. */
bool script_is_for_a_person(const struct script *script);
/* Splits an edge case at an arrow, else at the first colon. */
void edge_case_split(struct span *trigger, struct span *expected, struct span text);
/* Takes "POST /notes" off a text, with or without backticks. */
bool request_take_start(struct request *out, struct ctx *ctx, struct span *rest);
bool header_is_credential(struct span name);
/* The headers that a field lists. False if it holds anything else as well. */
bool request_read_headers(struct request *out, struct ctx *ctx, const struct qa_field *field);
/* The same for its payload. */
bool request_read_payload(struct request *out, struct ctx *ctx, const struct qa_field *field);
/* From "Name: value". */
bool request_set_header(struct request *request, struct ctx *ctx, struct span text);
/* An empty name stands for all that hold a credential. False if it had none. */
bool request_drop_header(struct request *request, struct ctx *ctx, struct span name);
/* False at a code span, which is no label, and at a word such as "without", which is none either.
 */
bool trigger_take_label_word(struct span *word, struct span *text);
/* Such as "logged-out": a trigger with that word must change who asks. */
bool trigger_word_is_about_caller(struct span word);
/* Makes `request`, a copy of the main one, what an edge case or a precondition says. */
bool request_vary(struct qa_step *step, struct ctx *ctx, struct span text);

#endif
