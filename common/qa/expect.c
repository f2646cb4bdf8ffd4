#include "common/qa/expect.h"

#include "common/http/http.h"
#include "common/markdown/inline.h"
#include "common/qa/mask.h"
#include "common/qa/payload.h"

#define MOST_CLAUSES 200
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

struct span value_of_slot(struct ctx *ctx, const struct slot_text *slot)
{
	if (slot->mark != '"')
		return slot->text;
	return span_of(json_text(ctx, json_own(ctx, json_from(span_dup(ctx, slot->text)))));
}

struct clause_reader {
	struct ctx *ctx;
	struct span payload;
	struct span array; /* the last key that a clause has called one */
	/* How a key that stands alone is read: as `last` was, if that may go on. */
	struct clause last;
	struct span last_parent;
	bool may_go_on;
};

static struct span key_of(struct ctx *ctx, struct span parent, struct span key)
{
	if (!key.p)
		return span_of("");
	return parent.p ? span_of(ctx_format(ctx, "%.*s.%.*s", SPAN_ARG(parent), SPAN_ARG(key)))
			: key;
}

static bool read_clause(const struct match *match, void *data)
{
	struct clause_reader *reader = data;
	const struct slot_text *slots = match->slots;
	const enum slot valued = slots[SLOT_STRING].text.p ? SLOT_STRING
				 : slots[SLOT_JSON].text.p ? SLOT_JSON
							   : SLOT_VALUE;
	struct span parent = slots[SLOT_PARENT].text;
	struct clause clause = { .kind = (enum clause_kind)match->form->kind,
				 .name = key_of(reader->ctx, parent, slots[SLOT_KEY].text),
				 .value = slots[valued].text.p
						  ? value_of_slot(reader->ctx, &slots[valued])
						  : span_of("") };

	if (slots[valued].text.p && !slots[valued].text.n &&
	    (clause.kind == CLAUSE_CONTAINS || clause.kind == CLAUSE_BODY_TEXT ||
	     clause.kind == CLAUSE_HEADER_CONTAINS))
		return false; /* everything contains that */
	switch (clause.kind) {
	case CLAUSE_EVERY:
		clause.kind = slots[SLOT_VALUE].text.p ? CLAUSE_EQUALS : CLAUSE_PRESENT;
		clause.name = slots[SLOT_KEY].text;
		clause.each = parent.p ? parent : reader->array;
		parent.p = NULL;
		break;
	case CLAUSE_ALSO:
		if (!reader->may_go_on)
			return false;
		parent = reader->last_parent;
		clause = (struct clause){ CLAUSE_PRESENT, key_of(reader->ctx, parent, clause.name),
					  clause.value, reader->last.each };
		break;
	case CLAUSE_EQUALS:
		clause.each = valued == SLOT_STRING && reader->may_go_on ? reader->last.each
									 : clause.each;
		break;
	case CLAUSE_ECHOED:
		clause.kind = CLAUSE_EQUALS;
		if (!payload_value(&clause.name, &clause.value, reader->ctx, reader->payload,
				   &slots[SLOT_FIELD]))
			return false;
		break;
	case CLAUSE_TYPE:
		clause.value = slots[SLOT_TYPE].text;
		if (span_ieq(clause.value, "array") || span_ieq(clause.value, "list"))
			reader->array = clause.name;
		break;
	case CLAUSE_COUNT:
	case CLAUSE_AT_LEAST:
		clause.value = slots[SLOT_N].text.p
				       ? slots[SLOT_N].text
				       : span_of(clause.kind == CLAUSE_COUNT ? "0" : "1");
		clause.name = reader->array = clause.name.n ? clause.name : reader->array;
		break;
	case CLAUSE_BODY_TEXT:
		clause.value = slots[SLOT_STRING].text;
		break;
	default:
		break;
	}
	if (slots[SLOT_HEADER_LINE].text.p)
		header_split(&clause.name, &clause.value, slots[SLOT_HEADER_LINE].text);
	if (slots[SLOT_HEADER].text.p) {
		clause.name = slots[SLOT_HEADER].text;
		clause.value = slots[SLOT_VALUE].text.p ? slots[SLOT_VALUE].text : clause.value;
	}
	reader->last = clause;
	reader->last_parent = parent;
	return true;
}

static void read_clauses(struct expectation *out, struct ctx *ctx, struct span text,
			 struct span payload)
{
	struct clause_reader clauses = {
		.ctx = ctx, .payload = payload, .array = span_of(""), .may_go_on = true
	};
	const struct form_reader reader = { ctx, &response_forms, .accept = read_clause,
					    .data = &clauses };
	struct strings unparsed = { 0 };

	form_take_separators(&response_forms, &text);
	while (!qa_is_done(text)) {
		if (out->clauses.n + unparsed.n == MOST_CLAUSES) {
			strings_add(ctx, &unparsed, span_dup(ctx, text));
			break;
		}
		if (form_take(&reader, &text)) {
			VEC_PUSH(ctx, &out->clauses, clauses.last);
			/* After "no `a` field and", a lone `b` may be meant either way. */
			clauses.may_go_on = clauses.last.kind != CLAUSE_ABSENT &&
					    clauses.last.kind != CLAUSE_NO_HEADER;
		} else {
			strings_add(ctx, &unparsed,
				    span_dup(ctx, form_skip_clause(&response_forms, &text)));
			clauses.may_go_on = false;
		}
		if (qa_take(&text, ";")) {
			clauses.last.each.p = clauses.last_parent.p = NULL;
			clauses.may_go_on = true;
		}
		form_take_separators(&response_forms, &text);
	}
	out->unread = unparsed;
	out->unparsed = span_of(strings_join(ctx, &unparsed, "; "));
}

struct expectation expectation_read(struct ctx *ctx, struct span text, struct span payload)
{
	struct expectation expectation = { .text = text, .unparsed = text };
	struct span rest = text;

	if (!take_status(&expectation.statuses, ctx, &rest))
		return expectation;
	for (text = rest; qa_take(&rest, "or|/") && take_status(&expectation.statuses, ctx, &rest);)
		text = rest;
	read_clauses(&expectation, ctx, text, payload);
	return expectation;
}

const char *clause_masked(struct ctx *ctx, const struct clause *clause)
{
	const struct strings steps = path_steps(ctx, key_of(ctx, clause->each, clause->name));
	const bool is_flag =
		clause->kind == CLAUSE_TYPE
			? span_ieq(clause->value, "boolean")
			: clause->kind == CLAUSE_EQUALS && (span_eq(clause->value, "true") ||
							    span_eq(clause->value, "false"));
	const size_t shown =
		clause->kind == CLAUSE_PRESENT || clause->kind == CLAUSE_ABSENT || is_flag;
	struct span name;

	if (clause->kind == CLAUSE_HAS_HEADER || clause->kind == CLAUSE_NO_HEADER)
		return NULL;
	for (size_t i = 0; i + shown < steps.n; i++)
		if (header_is_sensitive(span_of(steps.v[i])))
			return steps.v[i];
	for (size_t at = 0; at < clause->value.n; at++)
		if (clause->value.p[at] == '$' && qa_reference(&name, span_from(clause->value, at)))
			return span_dup(ctx, name);
	if (is_one_of(span_at(clause->value, 0), "{["))
		return json_sensitive_key(qa_json_template(ctx, clause->value));
	return NULL;
}

struct strings expectation_masked(struct ctx *ctx, const struct expectation *expectation)
{
	struct span rest = expectation->unparsed, code;
	struct strings keys = { 0 };
	const char *key;

	VEC_EACH (clause, &expectation->clauses)
		if ((key = clause_masked(ctx, clause)))
			strings_add_once(ctx, &keys, key);
	/* In prose: "`token` is a string". */
	while (keys.n < MOST_CLAUSES && inline_next_code(&code, &rest)) {
		struct span after = rest;

		key = NULL;
		if (is_one_of(span_at(code, 0), "{["))
			key = json_sensitive_key(qa_json_template(ctx, code));
		else if (
			is_body_path(code) &&
			!qa_take(
				&after,
				"is present|is absent|is not|is missing|is omitted|is returned|is set") &&
			qa_take(&after, "is|equals|=|contains|starts|matches|ends"))
			key = clause_masked(
				ctx, &(struct clause){ CLAUSE_EQUALS, code, .value = span_of("") });
		if (key)
			strings_add_once(ctx, &keys, key);
	}
	return keys;
}
