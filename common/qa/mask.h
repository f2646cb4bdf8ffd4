/* Redaction of JSON and of HTTP messages. */
#ifndef LOOP_QA_MASK_H
#define LOOP_QA_MASK_H

#include "common/qa/plan.h"
#include "common/text/json.h"
#include "common/text/redact.h"

bool header_is_sensitive(struct span name);
/* NULL if it is not JSON. */
json_t *qa_json(struct ctx *ctx, struct span text);
/* The same, with a number in the place of each variable and capture. */
json_t *qa_json_template(struct ctx *ctx, struct span text);
/* The first key at any depth that has a sensitive name, or NULL. */
const char *json_sensitive_key(json_t *value);

/* Adds a value, also as JSON and a URL would spell it. */
void mask_value(struct redactor *redactor, struct ctx *ctx, const char *value);
/* Adds the values of the variables that a plan declares. */
void mask_declared(struct redactor *redactor, const struct qa_plan *plan);
/* A copy. */
json_t *mask_json(struct ctx *ctx, const struct redactor *redactor, json_t *value);
/* Cuts each long run of letters and digits short, since it may be a token under any name. */
const char *mask_opaque(struct ctx *ctx, const char *text);
const char *mask_header(struct ctx *ctx, const struct redactor *redactor, struct span name,
			struct span value);
/* A plan's own words, in which a code span may hold JSON or a header. */
const char *mask_words(struct ctx *ctx, const struct redactor *redactor, struct span text);
/* JSON on one line, or a note that the body is withheld. */
const char *mask_body(struct ctx *ctx, const struct redactor *redactor, struct span body);
/* A body, with or without status lines and headers before it. */
struct span mask_message(struct ctx *ctx, const struct redactor *redactor, struct span text);

#endif
