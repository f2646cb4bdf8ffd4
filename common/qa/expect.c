#include "common/qa/expect.h"

#include "common/markdown/inline.h"
#include "common/qa/mask.h"

#define REASONS                                                                                    \
	"ok|created|accepted|no content|moved permanently|found|see other|not modified|"           \
	"temporary redirect|permanent redirect|bad request|unauthorized|forbidden|not found|"      \
	"method not allowed|conflict|gone|payload too large|unsupported media type|"               \
	"unprocessable entity|unprocessable content|too many requests|internal server error|"      \
	"service unavailable"

struct strings path_steps(struct ctx *ctx, struct span path)
{
	char *text;

	if (span_starts(path, "$.") || span_starts(path, "$["))
		path = span_from(path, 1);
	text = span_dup(ctx, path);
	for (char *c = text; (c = strpbrk(c, "[]"));)
		*c = '.';
	return strings_split(ctx, span_of(text), '.');
}

bool is_body_path(struct span text)
{
	for (size_t i = 0; i < text.n; i++)
		if ((!is_alnum(text.p[i]) && !is_one_of(text.p[i], "_-.[]$@") &&
		     !(text.p[i] & 0x80)) ||
		    (text.p[i] == '[' && !is_digit(span_at(text, i + 1))))
			return false;
	return span_skip(text, ".$").n;
}

bool header_split(struct span *name, struct span *value, struct span text)
{
	*name = (struct span){ text.p, 0 };
	while (is_alnum(span_at(text, name->n)) || is_one_of(span_at(text, name->n), "-_"))
		name->n++;
	*value = span_trim(span_from(text, name->n + 1));
	return name->n && is_alpha(*text.p) && span_at(text, name->n) == ':';
}

static bool starts_status(struct span text)
{
	return is_one_of(span_at(text, 0), "12345") && is_digit(span_at(text, 1)) &&
	       is_digit(span_at(text, 2)) && !is_alnum(span_at(text, 3));
}

bool text_has_status(struct span text)
{
	for (size_t at = 0; at < text.n; at++)
		if ((!at || !is_alnum(text.p[at - 1])) && starts_status(span_from(text, at)))
			return true;
	return false;
}

static bool take_status(struct strings *statuses, struct ctx *ctx, struct span *text)
{
	struct span rest = *text, code;
	bool quoted;

	qa_take(&rest, "returns|expects|expect");
	qa_take(&rest, "http status|status code|status|http");
	rest = span_skip(rest, " :*");
	quoted = qa_take_code(&code, &rest);
	code = quoted ? code : rest;
	qa_take(&code, "http");
	code = span_skip(code, " ");
	if (!starts_status(code))
		return false;
	strings_add(ctx, statuses, ctx_strndup(ctx, code.p, 3));
	code = span_from(code, 3);
	if (quoted) {
		qa_take(&code, REASONS);
		/* The rest of `200 {"a": 1}` is an assertion too, and is left unread. */
		if (!qa_is_done(code))
			return true;
	}
	*text = span_skip(quoted ? rest : code, "*");
	qa_take(text, REASONS);
	*text = span_skip(*text, "*");
	return true;
}

static bool take_separator(struct span *rest)
{
	bool any = false;

	while (qa_take(rest, ",|;|:|—|–|- |. |and|with"))
		any = true;
	return any;
}

static bool take_about_path(struct clause *out, struct span *rest)
{
	if (qa_take(rest, "is present|present|exists"))
		out->kind = CLAUSE_PRESENT;
	else if (qa_take(rest, "is absent|absent|is not present"))
		out->kind = CLAUSE_ABSENT;
	else if (qa_take(rest, "is an empty array|is empty array"))
		out->kind = CLAUSE_EMPTY_ARRAY;
	else if (qa_take(rest, "is a json array|is an array"))
		out->kind = CLAUSE_ARRAY;
	else if (qa_take(rest, "is a json object|is an object"))
		out->kind = CLAUSE_OBJECT;
	else if (qa_take(rest, "contains"))
		out->kind = CLAUSE_CONTAINS;
	else if (!qa_take(rest, "is|equals|==|="))
		return false;
	return (out->kind != CLAUSE_EQUALS && out->kind != CLAUSE_CONTAINS) ||
	       qa_take_code(&out->value, rest);
}

static bool is_header_name(struct span text)
{
	for (size_t i = 0; i < text.n; i++)
		if (!is_alnum(text.p[i]) && !is_one_of(text.p[i], "-_"))
			return false;
	return text.n;
}

static bool take_about_header(struct clause *out, struct span *rest)
{
	if (!take_about_path(out, rest) ||
	    (out->kind != CLAUSE_EQUALS && out->kind != CLAUSE_PRESENT &&
	     out->kind != CLAUSE_ABSENT))
		return false;
	out->kind = out->kind == CLAUSE_EQUALS    ? CLAUSE_HEADER
		    : out->kind == CLAUSE_PRESENT ? CLAUSE_HAS_HEADER
						  : CLAUSE_NO_HEADER;
	return true;
}

static bool take_clause(struct clause *out, struct ctx *ctx, struct span *rest)
{
	struct span code;
	bool header;

	*out = (struct clause){ CLAUSE_EQUALS, span_of(""), span_of("") };
	if (qa_take(rest, "no")) {
		out->kind = CLAUSE_NO_HEADER;
		return qa_take_code(&out->name, rest) && is_header_name(out->name) &&
		       qa_take(rest, "header");
	}
	header = qa_take(rest, "response header|header");
	qa_take(rest, "response body is|response body|body is|body:|body");
	qa_take(rest, "an|a");
	out->kind = qa_take(rest, "json array")                     ? CLAUSE_ARRAY
		    : qa_take(rest, "json object")                  ? CLAUSE_OBJECT
		    : qa_take(rest, "empty array|empty json array") ? CLAUSE_EMPTY_ARRAY
								    : CLAUSE_EQUALS;
	if (out->kind != CLAUSE_EQUALS)
		return true;
	if (!qa_take_code(&code, rest))
		return false;
	out->name = code;
	if (is_header_name(code) && (qa_take(rest, "header") || header))
		return take_about_header(out, rest);
	if (!header && is_body_path(code))
		return take_about_path(out, rest);
	if (header_split(&out->name, &out->value, code)) {
		out->kind = CLAUSE_HEADER;
		qa_take(rest, "header");
		return true;
	}
	*out = (struct clause){ CLAUSE_EQUALS, span_of(""), code };
	return is_one_of(span_at(code, 0), "{[") && qa_json_template(ctx, code);
}

struct expectation expectation_read(struct ctx *ctx, struct span text)
{
	struct expectation expectation = { .text = text, .unparsed = text };
	struct span rest = text;

	if (!take_status(&expectation.statuses, ctx, &rest))
		return expectation;
	for (text = rest; qa_take(&rest, "or|/") && take_status(&expectation.statuses, ctx, &rest);)
		text = rest;
	take_separator(&text);
	while (!qa_is_done(text)) {
		struct clause clause;

		rest = text;
		if (!take_clause(&clause, ctx, &rest) ||
		    !(take_separator(&rest) || qa_is_done(rest)))
			break;
		VEC_PUSH(ctx, &expectation.clauses, clause);
		text = rest;
	}
	expectation.unparsed = qa_is_done(text) ? span_of("") : span_trim(text);
	return expectation;
}

const char *clause_masked(struct ctx *ctx, const struct clause *clause)
{
	const struct strings steps = path_steps(ctx, clause->name);
	const size_t shown = clause->kind == CLAUSE_PRESENT || clause->kind == CLAUSE_ABSENT;
	struct span name;

	if (clause->kind == CLAUSE_HAS_HEADER || clause->kind == CLAUSE_NO_HEADER)
		return NULL;
	if (clause->kind == CLAUSE_HEADER && header_is_sensitive(clause->name))
		return span_dup(ctx, clause->name);
	for (size_t i = 0; clause->kind != CLAUSE_HEADER && i + shown < steps.n; i++)
		if (name_is_sensitive(span_of(steps.v[i])))
			return steps.v[i];
	for (size_t at = 0; at < clause->value.n; at++)
		if (clause->value.p[at] == '$' && qa_reference(&name, span_from(clause->value, at)))
			return span_dup(ctx, name);
	if (is_one_of(span_at(clause->value, 0), "{["))
		return json_sensitive_key(qa_json_template(ctx, clause->value));
	return NULL;
}

const char *expectation_masked(struct ctx *ctx, const struct expectation *expectation)
{
	struct span rest = expectation->unparsed, code;
	const char *key = NULL;

	for (size_t i = 0; !key && i < expectation->clauses.n; i++)
		key = clause_masked(ctx, &expectation->clauses.v[i]);
	/* In prose: "`token` is a string". */
	while (!key && inline_next_code(&code, &rest)) {
		struct span after = rest;

		if (is_one_of(span_at(code, 0), "{["))
			key = json_sensitive_key(qa_json_template(ctx, code));
		else if (
			is_body_path(code) &&
			!qa_take(
				&after,
				"is present|is absent|is not|is missing|is omitted|is returned|is set") &&
			qa_take(&after, "is|equals|=|contains|starts|matches|ends"))
			key = clause_masked(ctx,
					    &(struct clause){ CLAUSE_EQUALS, code, span_of("") });
	}
	return key;
}
