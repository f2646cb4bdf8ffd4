/* The trigger of a BE edge case: words are a label, and what matches a form is the instruction. */
#include "common/qa/mask.h"
#include "common/qa/payload.h"
#include "common/qa/script.h"

/* Each copies the headers, or the payload. */
#define MOST_CHANGES 20
#define MOST_LABEL_WORDS 40
#define MOST_CHARACTERS 100000

struct trigger_reader {
	struct ctx *ctx;
	struct qa_step *step;
	bool is_after_word; /* of a label, in the same clause */
};

/* The first variable in the text, and its length. */
static const char *find_variable(size_t *length, struct span *name, struct span text)
{
	for (; text.n; text = span_from(text, 1))
		if (*text.p == '$' && (*length = qa_reference(name, text)))
			return text.p;
	return NULL;
}

static bool holds_credential(struct span text)
{
	struct span name;
	size_t length;

	for (const char *at; (at = find_variable(&length, &name, text));
	     text = span_between(at + length, text.p + text.n))
		if (header_is_credential(name))
			return true;
	return false;
}

static bool set_header_to(struct request *request, struct ctx *ctx, struct span name,
			  struct span value)
{
	return request_set_header(
		request, ctx,
		span_of(ctx_format(ctx, "%.*s: %.*s", SPAN_ARG(name), SPAN_ARG(value))));
}

static bool swap_variable(struct request *request, struct ctx *ctx, struct span variable)
{
	struct header changed = { 0 };
	size_t count = 0, length;
	struct span name;

	VEC_EACH (header, &request->headers) {
		const char *at = find_variable(&length, &name, header->value),
			   *end = header->value.p + header->value.n;

		if (!at)
			continue;
		count += find_variable(&(size_t){ 0 }, &name, span_between(at + length, end)) ? 2
											      : 1;
		changed.name = header->name;
		changed.value = span_of(
			ctx_format(ctx, "%.*s%.*s%.*s", SPAN_ARG(span_between(header->value.p, at)),
				   SPAN_ARG(variable), SPAN_ARG(span_between(at + length, end))));
	}
	return count == 1 && set_header_to(request, ctx, changed.name, changed.value);
}

static void change_request(struct qa_step *step, struct request other)
{
	if (step->kind == STEP_PRECONDITION || !str_eq(other.verb, step->request.verb))
		other.payload.p = NULL;
	step->request = other;
}

static bool set_field(struct request *request, struct ctx *ctx, const struct slot_text *slots)
{
	struct slot_text value = slots[SLOT_VALUE];
	struct buf letters = BUF(ctx);
	uint64_t count = 0;

	if (slots[SLOT_N].text.p &&
	    !str_to_number(&count, span_dup(ctx, slots[SLOT_N].text), MOST_CHARACTERS))
		return false;
	buf_repeat(&letters, 'x', count);
	if (!value.text.p)
		value = (struct slot_text){ buf_span(&letters), '"' };
	return payload_change(&request->payload, ctx, &slots[SLOT_FIELD], &value);
}

/* In "Empty title `{...}`" the words are a label, although the payload has such a key. */
static bool is_labelled_payload(struct ctx *ctx, const struct slot_text *slots)
{
	const struct slot_text *value = &slots[SLOT_VALUE];

	return !slots[SLOT_FIELD].mark && value->mark == '`' && span_starts(value->text, "{") &&
	       qa_json_template(ctx, value->text);
}

static void set_verb(struct request *request, struct ctx *ctx, struct span word)
{
	char *verb = span_dup(ctx, word);

	for (char *c = verb; *c; c++)
		*c = (char)(is_lower(*c) ? *c - 'a' + 'A' : *c);
	request->verb = verb;
	if (str_is_listed(verb, "GET HEAD"))
		request->payload.p = NULL;
}

static bool apply(const struct match *match, void *data)
{
	const struct trigger_reader *reader = data;
	const struct slot_text *slots = match->slots;
	struct request *request = &reader->step->request, other = *request;
	struct span text = slots[SLOT_REQUEST].text;
	struct ctx *ctx = reader->ctx;
	const char *query;

	switch ((enum trigger_kind)match->form->kind) {
	case TRIGGER_REQUEST:
		request_take_start(&other, ctx, &text);
		change_request(reader->step, other);
		return true;
	case TRIGGER_VERB:
		if (!span_ieq(slots[SLOT_OLD_VERB].text, request->verb))
			return false;
		set_verb(request, ctx, slots[SLOT_VERB].text);
		return true;
	case TRIGGER_PATH:
		if (slots[SLOT_PATH].mark == '`')
			request->target = slots[SLOT_PATH].text;
		return slots[SLOT_PATH].mark == '`';
	case TRIGGER_QUERY:
		query = span_find(request->target, "?");
		text = query ? span_between(request->target.p, query) : request->target;
		request->target = span_of(ctx_format(ctx, "%.*s%.*s", SPAN_ARG(text),
						     SPAN_ARG(slots[SLOT_QUERY].text)));
		return true;
	case TRIGGER_PAYLOAD:
		request->payload = slots[slots[SLOT_JSON].text.p ? SLOT_JSON : SLOT_CODE].text;
		return true;
	case TRIGGER_NO_PAYLOAD:
		request->payload.p = NULL;
		return true;
	case TRIGGER_HEADER:
		if (slots[SLOT_HEADER].text.p)
			return set_header_to(request, ctx, slots[SLOT_HEADER].text,
					     slots[SLOT_VALUE].text);
		return request_set_header(request, ctx, slots[SLOT_HEADER_LINE].text);
	case TRIGGER_NO_HEADER:
		return request_drop_header(request, ctx, slots[SLOT_HEADER].text);
	case TRIGGER_CREDENTIAL:
		return set_header_to(request, ctx, span_of("Authorization"),
				     slots[SLOT_BEARER].text);
	case TRIGGER_VARIABLE:
		return swap_variable(request, ctx, slots[SLOT_VARIABLE].text);
	case TRIGGER_ANONYMOUS:
		/* It cannot be taken out of the target or the payload without guessing. */
		request->anonymous |=
			request_drop_header(request, ctx, span_of("")) ||
			!(holds_credential(request->target) || holds_credential(request->payload));
		return request->anonymous;
	case TRIGGER_SET:
		return set_field(request, ctx, slots);
	case TRIGGER_SET_OR_LABEL:
		return !is_labelled_payload(ctx, slots) && set_field(request, ctx, slots);
	case TRIGGER_DROP:
		return payload_change(&request->payload, ctx, &slots[SLOT_FIELD], NULL) ||
		       (slots[SLOT_FIELD].mark && slots[SLOT_FIELD].text.n &&
			request_drop_header(request, ctx, slots[SLOT_FIELD].text));
	case TRIGGER_REPEAT:
		/* "Another user with the same payload" is no repetition. */
		return !reader->is_after_word;
	case TRIGGER_KEEP:
		text = slots[SLOT_WORD].text;
		text.n -= span_eat(&text, "{") && text.n;
		VEC_PUSH(ctx, &reader->step->captures,
			 (struct capture){ slots[SLOT_KEY].text, text });
		return true;
	}
	return false;
}

bool trigger_take_label_word(struct span *word, struct span *text)
{
	struct slot_text span;
	struct span after = *text;

	if (qa_take(&after, "without"))
		return false;
	qa_take(&after, "no|not|missing|drop|omit");
	qa_take(&after, "a|an|the");
	if (slot_take_text(&span, &after) && span.mark == '`')
		return false;
	*word = *text = span_skip(*text, " ");
	do
		*text = span_from(*text, qa_span_length(*text));
	while (text->n && !is_one_of(*text->p, " ,;()`"));
	word->n -= text->n;
	return true;
}

bool trigger_word_is_about_caller(struct span word)
{
	return qa_take(&word,
		       "logged|signed|anonymous|anonymously|unauthenticated|unauthorized|guest|"
		       "visitor|as|token|session|cookie|credentials|auth|authentication");
}

/* What the words of a label ask for, although no form has read them. */
struct label {
	size_t words;
	struct span verb;     /* in another letter case than a request has it; p is NULL if none */
	bool is_about_caller; /* and no code span has the word that says so */
};

/* A verb in capitals is an instruction, and counts as a change. */
static bool take_label_word(struct label *label, size_t *changes, struct trigger_reader *trigger,
			    struct span *text)
{
	struct span word, rest;

	if (++label->words > MOST_LABEL_WORDS || !trigger_take_label_word(&word, text) ||
	    *word.p == '$')
		return false;
	rest = word;
	label->is_about_caller |= trigger_word_is_about_caller(word) &&
				  !(word.n > 3 && span_ifind(*text, span_dup(trigger->ctx, word)));
	if (!qa_take(&rest, QA_VERBS) || rest.n) {
		trigger->is_after_word = true;
	} else if (is_upper(word.p[1])) {
		*changes += !span_eq(word, trigger->step->request.verb);
		set_verb(&trigger->step->request, trigger->ctx, word);
	} else {
		label->verb = word;
		trigger->is_after_word = true;
	}
	return true;
}

static bool has_same_headers(const struct request *a, const struct request *b)
{
	bool is_same = a->headers.n == b->headers.n && a->anonymous == b->anonymous;

	for (size_t i = 0; is_same && i < a->headers.n; i++)
		is_same = span_same(a->headers.v[i].value, b->headers.v[i].value);
	return is_same;
}

static bool is_same_request(const struct request *a, const struct request *b)
{
	return str_eq(a->verb, b->verb) && span_same(a->target, b->target) &&
	       has_same_headers(a, b) &&
	       (a->payload.p && b->payload.p ? span_same(a->payload, b->payload)
					     : a->payload.p == b->payload.p);
}

static bool label_is_met(const struct label *label, const struct request *main,
			 struct qa_step *step)
{
	step->is_only_labelled = label->words && is_same_request(main, &step->request);
	return (!label->verb.p || span_ieq(label->verb, step->request.verb)) &&
	       !(label->is_about_caller && has_same_headers(main, &step->request));
}

bool request_vary(struct qa_step *step, struct ctx *ctx, struct span text)
{
	struct trigger_reader trigger = { .ctx = ctx, .step = step };
	const struct form_reader reader = { ctx, &trigger_forms, true, apply, &trigger };
	const struct request main = step->request;
	struct request other = main;
	struct span rest = text;
	/* Without backticks, nothing says where a request ends and a label begins. */
	bool takes_labels = step->kind == STEP_EDGE;
	bool owes_change = false; /* in "Missing name and age", the last word is no label */
	struct label label = { 0 };
	size_t changes = 0;

	if (request_take_start(&other, ctx, &rest)) {
		takes_labels &= rest.p[-1] == '`';
		change_request(step, other);
		changes++;
		text = rest;
	} else if (step->kind == STEP_PRECONDITION) {
		return false;
	}
	for (;;) {
		struct span next = span_skip(text, " ,");

		owes_change |= changes && qa_take(&next, "and");
		takes_labels |= step->kind == STEP_EDGE && span_starts(span_skip(text, " "), "(");
		/* In "An admin on `/x`" the words do not describe the path: they ask for more. */
		if (trigger.is_after_word && qa_take(&next, "on|at") && qa_take_code(&rest, &next))
			return false;
		trigger.is_after_word &= !form_take_separators(&trigger_forms, &text);
		if (qa_is_done(text))
			return changes && !owes_change && label_is_met(&label, &main, step);
		if (changes < MOST_CHANGES && form_take(&reader, &text)) {
			owes_change = false;
			changes++;
		} else if (!qa_take(&text, "with|send|resend") &&
			   (!takes_labels || !take_label_word(&label, &changes, &trigger, &text))) {
			return false;
		}
	}
}
