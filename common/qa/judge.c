/* Whether a response is what was expected. It is judged as it may be shown: redacted. */
#include <stdlib.h>

#include "common/qa/run.h"

#define PASSES ((struct qa_verdict){ QA_PASS, NULL, NULL })

json_t *qa_follow(struct ctx *ctx, json_t *value, struct span path)
{
	const struct strings steps = path_steps(ctx, path);
	uint64_t index;

	VEC_EACH (step, &steps)
		value = json_is_array(value) && str_to_number(&index, *step, UINT32_MAX)
				? json_array_get(value, index)
				: json_object_get(value, *step);
	return value;
}

bool qa_same(json_t *a, json_t *b)
{
	bool same = json_array_size(a) == json_array_size(b) &&
		    json_object_size(a) == json_object_size(b);

	if (json_is_number(a) && json_is_number(b) && json_typeof(a) != json_typeof(b))
		return json_number_value(a) == json_number_value(b);
	if (!a || !b || json_typeof(a) != json_typeof(b) ||
	    !(json_is_array(a) || json_is_object(a)))
		return json_equal(a, b);
	for (size_t i = 0; same && i < json_array_size(a); i++)
		same = qa_same(json_array_get(a, i), json_array_get(b, i));
	for (void *at = json_object_iter(a); same && at; at = json_object_iter_next(a, at))
		same = qa_same(json_object_iter_value(at),
			       json_object_get(b, json_object_iter_key(at)));
	return same;
}

/* A plan may write a string without its quotes, unless that is JSON of another type. */
static bool is_value(struct ctx *ctx, json_t *actual, struct span value, bool in_part)
{
	json_t *wanted = qa_json(ctx, value);
	const char *text = json_string_value(actual);

	if (!text || (wanted && !json_is_string(wanted)))
		return wanted && qa_same(actual, wanted);
	value = wanted ? span_of(json_string_value(wanted)) : value;
	return in_part ? strstr(text, span_dup(ctx, value)) != NULL : span_eq(value, text);
}

static bool has_type(json_t *actual, struct span type)
{
	if (json_is_number(actual))
		return span_ieq(type, "number") || span_ieq(type, "numeric") ||
		       (span_ieq(type, "integer") && json_is_integer(actual));
	if (json_is_array(actual))
		return span_ieq(type, "array") || span_ieq(type, "list");
	return span_ieq(type, json_is_object(actual)    ? "object"
			      : json_is_string(actual)  ? "string"
			      : json_is_boolean(actual) ? "boolean"
							: "");
}

static bool holds(struct ctx *ctx, const struct clause *clause, json_t *actual, bool brittle)
{
	switch (clause->kind) {
	case CLAUSE_PRESENT:
		return actual;
	case CLAUSE_ABSENT:
		return !actual;
	case CLAUSE_TYPE:
		return has_type(actual, clause->value);
	case CLAUSE_COUNT:
		return json_is_array(actual) &&
		       json_array_size(actual) == strtoul(clause->value.p, NULL, 10);
	case CLAUSE_AT_LEAST:
		return json_is_array(actual) &&
		       json_array_size(actual) >= strtoul(clause->value.p, NULL, 10);
	case CLAUSE_CONTAINS:
		for (size_t i = 0; i < json_array_size(actual); i++)
			if (is_value(ctx, json_array_get(actual, i), clause->value, false))
				return true;
		return json_is_string(actual)
			       ? is_value(ctx, actual, clause->value, true) ||
					 span_find(span_of(json_string_value(actual)),
						   span_dup(ctx, clause->value))
			       : json_object_getn(actual, clause->value.p, clause->value.n) != NULL;
	default:
		return is_value(ctx, actual, clause->value, brittle);
	}
}

static struct qa_verdict masked(struct ctx *ctx, struct span key)
{
	return (struct qa_verdict){
		QA_SKIP, NULL,
		ctx_format(ctx, "cannot confirm: value masked by redaction (%.*s)", SPAN_ARG(key))
	};
}

static struct qa_verdict judge_header(struct qa_run *run, const struct clause *clause,
				      const struct response *response)
{
	struct ctx *ctx = run->ctx;
	const char *name = span_dup(ctx, clause->name), *seen = NULL;

	VEC_EACH (header, &response->headers) {
		struct span value = header->value;

		if (!span_ieq(header->name, name))
			continue;
		seen = mask_header(ctx, &run->redactor, header->name, value);
		if (clause->kind == CLAUSE_HAS_HEADER)
			return PASSES;
		if (clause->kind != CLAUSE_NO_HEADER && !span_eq(value, seen))
			return masked(ctx, clause->name);
		if (clause->kind == CLAUSE_HEADER_CONTAINS &&
		    span_find(value, span_dup(ctx, clause->value)))
			return PASSES;
		if (str_ieq(name, "Content-Type") && !span_find(clause->value, ";") &&
		    span_find(value, ";"))
			value = span_between(value.p, span_find(value, ";"));
		if (clause->kind == CLAUSE_HEADER && span_same(value, clause->value))
			return PASSES;
	}
	if (!seen && clause->kind == CLAUSE_NO_HEADER)
		return PASSES;
	return (struct qa_verdict){ QA_FAIL, NULL,
				    seen ? ctx_format(ctx, "it has the header %s: %s", name, seen)
					 : ctx_format(ctx, "it has no header %s", name) };
}

static bool has_key_at_any_depth(json_t *value, struct span key)
{
	bool found = json_object_getn(value, key.p, key.n);

	for (size_t i = 0; !found && i < json_array_size(value); i++)
		found = has_key_at_any_depth(json_array_get(value, i), key);
	for (void *at = json_object_iter(value); !found && at;
	     at = json_object_iter_next(value, at))
		found = has_key_at_any_depth(json_object_iter_value(at), key);
	return found;
}

/* Why a path that leads nowhere may not mean that the value is absent, or NULL. */
static const char *doubt_about(struct ctx *ctx, const struct clause *clause,
			       const struct response *response, json_t *value)
{
	const struct strings steps = path_steps(ctx, clause->name);
	uint64_t index;

	VEC_EACH (header, &response->headers)
		if ((is_upper(span_at(clause->name, 0)) || span_find(clause->name, "-")) &&
		    span_ieq(header->name, span_dup(ctx, clause->name)))
			return "is a header; write 'header' after it";
	if (json_object_getn(value, clause->name.p, clause->name.n))
		return "is one key, which a path cannot name";
	if (clause->kind == CLAUSE_ABSENT && json_is_object(value) &&
	    has_key_at_any_depth(value, clause->name))
		return "is not at the top of the body, but is deeper in it; give its whole path";
	VEC_EACH (step, &steps) {
		if (json_is_array(value) && !str_to_number(&index, *step, UINT32_MAX))
			return "names a key of an array; give an index";
		if (!value && clause->kind == CLAUSE_ABSENT)
			return "is under something that is absent itself";
		value = qa_follow(ctx, value, span_of(*step));
	}
	return NULL;
}

/* The brittle tag does not say which of several values is a message, so a single word is not taken
 * for one. */
static bool may_be_message(const struct expectation *expectation, const struct clause *clause)
{
	size_t values = 0;

	VEC_EACH (each, &expectation->clauses)
		values += each->kind == CLAUSE_EQUALS;
	return values == 1 || span_find(clause->value, " ");
}

/* "`x-request-id` is `7`": a name with a hyphen that the body lacks is a header's. */
static void take_as_header(struct clause *clause, struct ctx *ctx, json_t *body)
{
	json_t *quoted = qa_json(ctx, clause->value);

	if (clause->kind != CLAUSE_EQUALS || !span_find(clause->name, "-") ||
	    span_find(clause->name, ".") || qa_follow(ctx, body, clause->name))
		return;
	clause->kind = CLAUSE_HEADER;
	if (json_is_string(quoted))
		clause->value = span_of(json_string_value(quoted));
}

static struct qa_verdict judge_raw_body(struct ctx *ctx, const struct clause *clause,
					struct span body, json_t *json)
{
	const char *text = span_dup(ctx, clause->value);

	if (clause->kind == CLAUSE_EMPTY_BODY)
		return span_trim(body).n
			       ? (struct qa_verdict){ QA_FAIL, NULL, "the body is not empty" }
			       : PASSES;
	/* Written again, JSON has no escapes for letters. */
	if (span_find(body, text) || (json && strstr(json_text(ctx, json), text)))
		return PASSES;
	return (struct qa_verdict){ QA_FAIL, NULL, "the body lacks that text" };
}

/* A lone {ID} has the type of what was kept. */
static bool is_kept_string(const struct qa_run *run, struct ctx *scratch, struct span value)
{
	struct span name;

	return span_starts(value, "{") && qa_reference(&name, value) == value.n &&
	       map_get(&run->kept_strings, span_dup(scratch, name));
}

static struct qa_verdict judge_clause(struct qa_run *run, struct ctx *scratch, struct clause clause,
				      const struct expectation *expectation,
				      const struct response *response, json_t *body)
{
	const char *hidden = clause_masked(scratch, &clause), *doubt;
	struct qa_verdict filled;
	json_t *actual, *shown;

	if (hidden)
		return masked(run->ctx, span_of(hidden));
	if (clause.kind <= CLAUSE_CONTAINS && is_kept_string(run, scratch, clause.value))
		clause.value = span_of(ctx_format(scratch, "\"%.*s\"", SPAN_ARG(clause.value)));
	filled = qa_fill(&clause.value, run,
			 clause.kind <= CLAUSE_CONTAINS &&
					 (!clause.name.n || span_starts(clause.value, "\""))
				 ? SPELL_JSON
				 : SPELL_PLAIN);
	if (filled.status)
		return filled;
	take_as_header(&clause, scratch, body);
	if (clause.kind >= CLAUSE_HEADER && clause.kind <= CLAUSE_NO_HEADER)
		return judge_header(run, &clause, response);
	if (response->too_large)
		return (struct qa_verdict){
			QA_SKIP, NULL,
			"status matched, body not checked: it is over the limit of 8 MiB"
		};
	if (clause.kind == CLAUSE_EMPTY_BODY || clause.kind == CLAUSE_BODY_TEXT)
		return judge_raw_body(scratch, &clause, response->body, body);
	if (!body)
		return (struct qa_verdict){ QA_FAIL, NULL, "the body is not JSON" };
	actual = qa_follow(scratch, body, clause.name);
	shown = mask_json(scratch, &run->redactor, actual);
	if (actual && clause.kind <= CLAUSE_CONTAINS && !json_equal(actual, shown))
		return masked(run->ctx, clause.name.n ? clause.name : span_of("the body"));
	doubt = actual ? NULL : doubt_about(scratch, &clause, response, body);
	if (clause.kind >= CLAUSE_COUNT && !clause.name.n && json_is_object(actual) &&
	    !span_eq(clause.value, "0"))
		doubt = "the body is an object; name its array";
	if (!doubt && holds(scratch, &clause, actual, false))
		return PASSES;
	if (!doubt && expectation->brittle && holds(scratch, &clause, actual, true)) {
		if (may_be_message(expectation, &clause))
			return PASSES;
		doubt = "matches only in part, and the brittle tag may be for another value";
	}
	if (doubt)
		return (struct qa_verdict){ QA_SKIP, NULL,
					    ctx_format(run->ctx, "cannot confirm: %.*s %s",
						       SPAN_ARG(clause.name), doubt) };
	return (struct qa_verdict){
		QA_FAIL, NULL,
		ctx_format(run->ctx, "%.*s is %s",
			   SPAN_ARG(clause.name.n ? clause.name : span_of("the body")),
			   !actual ? "absent"
			   : name_is_sensitive(clause.name) && !json_is_boolean(actual)
				   ? "present"
				   : span_excerpt(scratch, span_of(json_text(scratch, shown)), 200))
	};
}

static struct qa_verdict judge_each(struct qa_run *run, struct ctx *scratch,
				    const struct clause *clause,
				    const struct expectation *expectation,
				    const struct response *response, json_t *body)
{
	json_t *array = qa_follow(scratch, body, clause->each);
	struct clause one = { CLAUSE_TYPE, clause->each, .value = span_of("array") };
	struct qa_verdict verdict = judge_clause(run, scratch, one, expectation, response, body);

	if (!clause->each.n && json_is_object(array))
		return (struct qa_verdict){
			QA_SKIP, NULL,
			"cannot confirm: the body is an object; write 'every item in `<key>`'"
		};
	if (!verdict.status && !json_array_size(array))
		return (struct qa_verdict){ QA_SKIP, NULL, "cannot confirm: the array is empty" };
	for (size_t i = 0; !verdict.status && i < json_array_size(array); i++) {
		one = (struct clause){ clause->kind,
				       span_of(ctx_format(scratch, "%.*s[%zu].%.*s",
							  SPAN_ARG(clause->each), i,
							  SPAN_ARG(clause->name))),
				       .value = clause->value };
		verdict = judge_clause(run, scratch, one, expectation, response, body);
	}
	return verdict;
}

struct qa_verdict qa_judge(struct qa_run *run, struct ctx *scratch,
			   const struct expectation *expectation, const struct response *response)
{
	json_t *body = expectation->clauses.n && !response->too_large
			       ? qa_json(scratch, response->body)
			       : NULL;
	struct qa_verdict worst = PASSES;

	if (!strings_have(&expectation->statuses, response->status))
		return (struct qa_verdict){
			QA_FAIL, NULL, ctx_format(run->ctx, "the status is %s", response->status)
		};
	if (expectation->unparsed.n)
		worst = (struct qa_verdict){
			QA_SKIP, NULL,
			ctx_format(run->ctx, "status matched, but this is not understood: %.*s",
				   SPAN_ARG(expectation->unparsed))
		};
	VEC_EACH (clause, &expectation->clauses) {
		const struct qa_verdict verdict =
			clause->each.p
				? judge_each(run, scratch, clause, expectation, response, body)
				: judge_clause(run, scratch, *clause, expectation, response, body);

		worst = verdict.status > worst.status ? verdict : worst;
	}
	return worst;
}
