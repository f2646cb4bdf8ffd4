#include "common/qa/script.h"

#include "common/qa/database.h"
#include "common/qa/mask.h"
#include "common/qa/page-script.h"

/* Fields that say nothing about what is sent or expected. */
#define REMARKS                                                                                    \
	"area blockedby target note notes priority description purpose rationale covers requirement requirements tags severity why writes users"

#define BASE_ALLOWANCE ((size_t)32 << 10)
#define ALLOWANCE_A_BYTE 12

struct script_reader {
	struct ctx *ctx;
	struct script script;
	struct request main;
	struct qa_step
		flaws; /* holds the complaints about the main request, which all others build on */
	const char *gap;         /* a placeholder in that */
	bool can_vary;           /* enough of it is known to tell whether a trigger is understood */
	struct strings statuses; /* that the main flow expects */
	struct map captured;     /* a set of names */
	size_t allowance;        /* of bytes of the main request that variations may still repeat */
};

enum place {
	IN_TARGET,
	IN_HEADER,
	IN_PAYLOAD
};

/* "{id}", ":id" and "<id>" are for the reader to fill in, unless something was kept under that
 * name. */
static const char *find_gap(struct script_reader *reader, struct span text, enum place place)
{
	const bool is_target = place == IN_TARGET, is_header = place == IN_HEADER;
	struct span name;

	for (size_t at = 0; at < text.n; at++) {
		const char c = text.p[at];
		const size_t len =
			is_one_of(c, "${") ? qa_reference(&name, span_from(text, at)) : 0;

		if (len && c == '{' && !map_get(&reader->captured, span_dup(reader->ctx, name)) &&
		    (is_target || is_header || is_upper(*name.p)))
			return ctx_format(
				reader->ctx,
				"no precondition keeps {%.*s}; add one like: POST /notes, keep `id` as ID",
				SPAN_ARG(name));
		if (!len && is_header && c == '$' && is_alpha(span_at(text, at + 1)))
			return "a header has a variable that is not a $QA_ name";
		if (!len && is_target &&
		    (is_one_of(c, "<{ \\") || span_starts(span_from(text, at), "…") ||
		     span_starts(span_from(text, at), "/:")))
			return "its target has a placeholder";
		at += len ? len - 1 : 0;
	}
	return NULL;
}

/* "<token>", or a JSON string that is nothing but "<some words>". */
static bool has_placeholder(struct span text, bool is_json)
{
	const char *open = span_find(text, is_json ? "\"<" : "<");
	const struct span inner =
		open ? span_between(open + 1 + is_json, text.p + text.n) : span_of("");
	const struct span rest = span_skip(
		inner, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_- ");

	return rest.n < inner.n && span_starts(rest, is_json ? ">\"" : ">") &&
	       !span_find(text, "</") && !span_starts(inner, "script>");
}

static const char *check_request(struct script_reader *reader, const struct request *request)
{
	const char *problem = find_gap(reader, request->target, IN_TARGET);
	struct ctx scratch = { 0 };
	const bool is_json = request->payload.p && qa_json_template(&scratch, request->payload);

	ctx_release(&scratch);
	VEC_EACH (header, &request->headers)
		if (!problem)
			problem = has_placeholder(header->value, false)
					  ? "a header has a placeholder"
					  : find_gap(reader, header->value, IN_HEADER);
	if (problem || !request->payload.p)
		return problem;
	if (has_placeholder(request->payload, is_json) ||
	    (!is_json && (span_find(request->payload, "...") || span_find(request->payload, "…"))))
		return "its payload has a placeholder";
	return find_gap(reader, request->payload, IN_PAYLOAD);
}

void step_complain(struct qa_step *step, struct ctx *ctx, struct complaint complaint)
{
	complaint.line = complaint.line ? complaint.line : step->line;
	step->problem = step->problem ? step->problem : complaint.problem;
	VEC_PUSH(ctx, &step->complaints, complaint);
}

static void complain(struct script_reader *reader, struct qa_step *step, const char *problem)
{
	if (problem)
		step_complain(step, reader->ctx, (struct complaint){ .problem = problem });
}

static void add(struct script_reader *reader, struct qa_step *step)
{
	const bool expects = step->kind == STEP_MAIN || step->kind == STEP_EDGE;
	const char *gap = expects || step->kind == STEP_PRECONDITION
				  ? check_request(reader, &step->request)
				  : NULL;

	if (!str_eq(gap, reader->gap))
		complain(reader, step, gap);
	reader->gap = step->kind == STEP_MAIN ? gap : reader->gap;
	step->problem = step->problem ? step->problem : gap;
	if (expects && !step->expectation.statuses.n)
		complain(reader, step, "its expectation does not start with a status");
	VEC_EACH (capture, &step->captures)
		map_add(reader->ctx, &reader->captured, span_dup(reader->ctx, capture->name));
	VEC_PUSH(reader->ctx, &reader->script, *step);
}

static bool has_fence(const struct qa_field *field)
{
	VEC_EACH (line, &field->lines)
		if (line->fence.p)
			return true;
	return false;
}

static void read_main(struct script_reader *reader, const struct qa_entry *scenario)
{
	const struct qa_field *start = qa_field(&scenario->fields, QA_REQUEST);
	struct span rest = qa_field_text(reader->ctx, start, " ");
	struct map seen = { 0 };

	reader->flaws.line = start ? start->lines.v[0].line : scenario->section->line;
	reader->main.target = span_of("");
	reader->can_vary = request_take_start(&reader->main, reader->ctx, &rest);
	if (!reader->can_vary || !qa_is_done(rest) || (start && has_fence(start)))
		complain(reader, &reader->flaws,
			 "its Method is not just a verb and a target, such as: GET /notes/1");
	if (!request_read_headers(&reader->main, reader->ctx,
				  qa_field(&scenario->fields, QA_HEADERS)))
		complain(reader, &reader->flaws, "its Headers are not just a list of headers");
	if (!request_read_payload(&reader->main, reader->ctx,
				  qa_field(&scenario->fields, QA_PAYLOAD))) {
		complain(reader, &reader->flaws, "its Payload is not just one code span or block");
		reader->can_vary &= reader->main.payload.p != NULL;
	}
	VEC_EACH (field, &scenario->fields)
		if (str_is_listed(
			    field->key,
			    "steps query queryparams params parameters cookie cookies auth user setup") ||
		    (str_is_listed(field->key,
				   QA_REQUEST " " QA_HEADERS " " QA_PAYLOAD " " QA_EXPECTED) &&
		     !map_add(reader->ctx, &seen, field->key)))
			complain(reader, &reader->flaws,
				 ctx_format(reader->ctx,
					    "the field '%.*s' is not understood, or is there twice",
					    SPAN_ARG(field->label)));
}

/* Splits at an arrow, else at the first colon. */
static bool split(struct span *trigger, struct span *expected, struct span text, bool by_colon)
{
	static const char *const marks[] = { "→", "->", ": ", ":** " };

	for (size_t i = 0; i < (by_colon ? COUNT_OF(marks) : 2); i++) {
		const char *at = qa_find(text, marks[i]);

		if (!at)
			continue;
		*trigger = span_trim(span_skip(span_between(text.p, at), "*"));
		if (span_starts(text, "**") && trigger->n > 2 &&
		    span_eq(span_from(*trigger, trigger->n - 2), "**"))
			trigger->n -= 2;
		*expected = span_trim(span_between(at + strlen(marks[i]), text.p + text.n));
		return true;
	}
	*trigger = text;
	*expected = span_of("");
	return false;
}

void edge_case_split(struct span *trigger, struct span *expected, struct span text)
{
	split(trigger, expected, text, true);
}

/* A login comes before the header that holds its token can be sent. */
static void drop_early_headers(struct script_reader *reader, struct request *request)
{
	request->headers.v = NULL;
	request->headers.n = request->headers.cap = 0;
	VEC_EACH (header, &reader->main.headers)
		if (!find_gap(reader, header->value, IN_HEADER))
			VEC_PUSH(reader->ctx, &request->headers, *header);
}

/* Keeps the work on a scenario in proportion to its size. */
static bool may_repeat_main(struct script_reader *reader)
{
	size_t size = reader->main.target.n + reader->main.payload.n;

	VEC_EACH (header, &reader->main.headers)
		size += header->name.n + header->value.n;
	if (size > reader->allowance)
		return false;
	reader->allowance -= size;
	return true;
}

static void read_variation(struct script_reader *reader, const struct qa_line *line,
			   enum step_kind kind)
{
	struct qa_step step = { .kind = kind,
				.line = line->line,
				.request = reader->main,
				.problem = reader->flaws.problem };
	struct span trigger, expected;
	bool is_understood = true;

	split(&trigger, &expected, line->text, kind == STEP_EDGE);
	step.name = span_dup(reader->ctx, trigger);
	if (!may_repeat_main(reader)) {
		step.request = (struct request){ .verb = reader->main.verb, .target = span_of("") };
		complain(reader, &step,
			 "its scenario has too many variations of so large a request; split it");
	} else if (reader->can_vary) {
		if (kind == STEP_PRECONDITION)
			drop_early_headers(reader, &step.request);
		is_understood = !line->has_more && request_vary(&step, reader->ctx, trigger);
	}
	step.expectation = expectation_read(reader->ctx, expected, step.request.payload);
	step.expectation.brittle = line->tags.brittle;
	/* With the same request and the same answer, its words are all that it tests. */
	VEC_EACH (status, &step.expectation.statuses)
		is_understood &=
			!(step.is_only_labelled && strings_have(&reader->statuses, *status));
	if (kind == STEP_PRECONDITION && (!is_understood || step.expectation.unparsed.n))
		complain(
			reader, &step,
			"it is not a literal request, such as: POST /notes with `{\"a\": 1}`, keep `id` as ID");
	else if (!is_understood)
		step_complain(&step, reader->ctx,
			      (struct complaint){
				      0,
				      "its trigger is not a request, or a change to the main one",
				      trigger, &trigger_forms });
	if (line->fence.p && kind == STEP_PRECONDITION)
		step.request.payload = line->fence;
	else if (line->fence.p)
		complain(reader, &step, "it has a code block");
	add(reader, &step);
}

static void read_expected(struct script_reader *reader, const struct qa_entry *scenario)
{
	const struct qa_field *field = qa_field(&scenario->fields, QA_EXPECTED);
	struct qa_step step = { .kind = STEP_MAIN,
				.name = "main flow",
				.request = reader->main,
				.problem = reader->flaws.problem,
				.complaints = reader->flaws.complaints,
				.line = reader->flaws.line };
	struct buf text = BUF(reader->ctx);
	bool brittle = false;

	buf_put(&text, qa_field_text(reader->ctx, field, "; "));
	for (size_t i = 0; field && i < field->lines.n; i++) {
		brittle |= field->lines.v[i].tags.brittle;
		if (field->lines.v[i].fence.p)
			buf_printf(&text, "; ```` %.*s ````", SPAN_ARG(field->lines.v[i].fence));
	}
	step.expectation = expectation_read(reader->ctx, buf_span(&text), step.request.payload);
	step.expectation.brittle = brittle;
	reader->statuses = step.expectation.statuses;
	add(reader, &step);
}

static void read_lines(struct script_reader *reader, const struct qa_entry *scenario,
		       const char *keys, enum step_kind kind)
{
	VEC_EACH (field, &scenario->fields) {
		for (size_t i = 0; str_is_listed(field->key, keys) && i < field->lines.n; i++) {
			const struct qa_line *line = &field->lines.v[i];
			struct qa_step step = { .kind = kind,
						.line = line->line,
						.name = "DB check" };

			if ((qa_is_none(line->text) || qa_starts_with_none(line->text)) &&
			    !line->fence.p)
				continue;
			if (kind != STEP_DATABASE) {
				read_variation(reader, line, kind);
				continue;
			}
			step.expectation.text = line->text;
			complain(reader, &step,
				 database_read_check(&step.sql, &step.rows, reader->ctx,
						     line->text));
			if (line->fence.p)
				complain(reader, &step, "it has a code block");
			add(reader, &step);
		}
	}
}

/* An "Expected:" that is indented under a remark is still meant as one. */
static bool hides_expectation(const struct qa_field *field)
{
	for (size_t i = 1; str_is_listed(field->key, REMARKS) && i < field->lines.n; i++)
		if (span_istarts(span_skip(field->lines.v[i].text, "*_"), "expected"))
			return true;
	return false;
}

/*
 * A field of the author's own may be an assertion, and so may text that follows the request outside
 * any field. What nobody checked has not passed. A state table belongs to the scenarios below it.
 */
static void read_others(struct script_reader *reader, const struct qa_entry *scenario)
{
	const bool is_backend = qa_is_backend(scenario);
	const struct qa_field *start =
		qa_field(&scenario->fields, is_backend ? QA_REQUEST : QA_STEPS);

	VEC_EACH (field, &scenario->fields) {
		const bool is_read =
			str_is_listed(field->key, QA_EXPECTED " " QA_PRECONDITIONS " " QA_DB_CHECK
							      " " QA_EDGES) ||
			str_is_listed(field->key, is_backend ? QA_REQUEST " " QA_HEADERS
									  " " QA_PAYLOAD
							     : QA_STEPS);
		const bool is_remark = *field->key ? str_is_listed(field->key, REMARKS) &&
							     !hides_expectation(field)
						   : !start || field < start;
		struct qa_step step;
		struct span text;

		if (is_read || is_remark)
			continue;
		text = qa_field_text(reader->ctx, field, "; ");
		if ((qa_is_none(text) && !has_fence(field)) ||
		    (span_find(text, "|") && span_ifind(text, "classification")))
			continue;
		step = (struct qa_step){ .kind = STEP_OTHER,
					 .line = field->lines.v[0].line,
					 .name = field->label.n
							 ? span_dup(reader->ctx, field->label)
							 : "other text",
					 .expectation.text = text };
		complain(
			reader, &step,
			*field->key
				? "the runner does not know this field"
				: "it belongs to no field; indent it under one, or label it '**Note:**'");
		add(reader, &step);
	}
}

struct script script_read(const struct qa_plan *plan, const struct qa_entry *scenario)
{
	struct script_reader reader = { .ctx = plan->ctx, .allowance = BASE_ALLOWANCE };

	VEC_EACH (block, &scenario->section->body)
		reader.allowance += ALLOWANCE_A_BYTE * block->text.n;
	if (qa_is_backend(scenario)) {
		read_main(&reader, scenario);
		read_lines(&reader, scenario, QA_PRECONDITIONS, STEP_PRECONDITION);
		read_expected(&reader, scenario);
		read_lines(&reader, scenario, QA_DB_CHECK, STEP_DATABASE);
		read_lines(&reader, scenario, QA_EDGES, STEP_EDGE);
	} else {
		const struct qa_step main = page_script_main(plan, scenario);

		VEC_PUSH(plan->ctx, &reader.script, main);
		read_lines(&reader, scenario, QA_DB_CHECK, STEP_DATABASE);
		page_script_add_edges(&reader.script, plan->ctx, scenario, &main);
	}
	read_others(&reader, scenario);
	return reader.script;
}

uint32_t step_expected_line(const struct qa_step *step, const struct qa_entry *scenario)
{
	const struct qa_field *expected = qa_field(&scenario->fields, QA_EXPECTED);

	return step->kind == STEP_MAIN && expected ? expected->lines.v[0].line : step->line;
}

static const char *advice_for(struct ctx *ctx, const struct forms *forms, struct span words)
{
	const char *offer = forms ? form_reword(ctx, forms, words) : NULL;

	if (offer)
		return ctx_format(ctx, "; write it like: %s (see 'git loop-qa grammar')", offer);
	return forms ? "; see 'git loop-qa grammar'" : "";
}

struct complaints step_complaints(struct ctx *ctx, const struct qa_step *step,
				  const struct qa_entry *scenario)
{
	const struct forms *forms = step->page ? &page_forms : &response_forms;
	struct complaints all = { 0 };

	VEC_EACH (each, &step->complaints)
		VEC_PUSH(ctx, &all,
			 (struct complaint){ .line = each->line,
					     .problem = ctx_format(
						     ctx, "the runner cannot execute this: %s%s",
						     each->problem,
						     advice_for(ctx, each->forms, each->words)) });
	VEC_EACH (clause, &step->expectation.unread)
		VEC_PUSH(ctx, &all,
			 (struct complaint){
				 .line = step_expected_line(step, scenario),
				 .problem = ctx_format(ctx, "the runner cannot check '%s'%s",
						       span_excerpt(ctx, span_of(*clause), 60),
						       advice_for(ctx, forms, span_of(*clause))) });
	return all;
}

bool script_is_for_a_person(const struct script *script)
{
	return script->n && script->v[0].page && !script->v[0].page->clauses.n;
}
