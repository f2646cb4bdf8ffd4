/* What may stand in each slot of a form. */
#include "common/qa/form.h"
#include "common/qa/mask.h"
#include "common/qa/script.h"

#define MOST_WORDS 4
#define MOST_TEXTS 20

/* How a slot's text is written. */
enum spelling {
	IN_CODE = 1,
	IN_QUOTES = 2, /* or in bold */
	ONE_WORD = 4,
	SOME_WORDS = 8,
};

static bool is_key(struct ctx *ctx, const struct slot_text *it)
{
	(void)ctx;
	return is_body_path(it->text);
}

static bool is_value(struct ctx *ctx, const struct slot_text *it)
{
	return it->mark || qa_json(ctx, it->text);
}

static bool is_json(struct ctx *ctx, const struct slot_text *it)
{
	return is_one_of(span_at(it->text, 0), "{[") && qa_json_template(ctx, it->text);
}

static bool is_count(struct ctx *ctx, const struct slot_text *it)
{
	(void)ctx;
	return it->text.n && it->text.n < 7 && span_count_digits(it->text) == it->text.n;
}

static bool is_header_line(struct ctx *ctx, const struct slot_text *it)
{
	struct span name, value;

	(void)ctx;
	return header_split(&name, &value, it->text) && !span_starts(value, "//");
}

static bool is_header(struct ctx *ctx, const struct slot_text *it)
{
	(void)ctx;
	for (size_t i = 0; i < it->text.n; i++)
		if (!is_alnum(it->text.p[i]) && !is_one_of(it->text.p[i], "-_"))
			return false;
	return it->text.n;
}

static bool is_variable(struct ctx *ctx, const struct slot_text *it)
{
	struct span name;

	(void)ctx;
	return span_starts(it->text, "$") && qa_reference(&name, it->text) == it->text.n;
}

/* Without marks, only a capital tells a name from prose. */
static bool is_name(struct ctx *ctx, const struct slot_text *it)
{
	(void)ctx;
	return it->mark || is_upper(*it->text.p) || *it->text.p & 0x80;
}

static const struct slot_kind {
	const char *name;
	int spelling;
	const char *choices; /* of the whole text, between '|'; or NULL */
	const char *starts;  /* the same for how it starts */
	bool (*fits)(struct ctx *ctx, const struct slot_text *it);
	const char *meaning;
} kinds[SLOT_COUNT] = {
	[SLOT_KEY] = { "key", IN_CODE, .fits = is_key,
		       .meaning = "A place in the JSON body, in backticks: `items[0].id`" },
	[SLOT_PARENT] = { "parent", IN_CODE, .fits = is_key, .meaning = "The same" },
	[SLOT_VALUE] = { "value", IN_CODE | IN_QUOTES | ONE_WORD, .fits = is_value,
			 .meaning =
				 "A number, `true`, `false` or `null`; a string in quotes; or a string or any JSON in backticks" },
	[SLOT_STRING] = { "string", IN_QUOTES, .meaning = "Text in quotes" },
	[SLOT_JSON] = { "json", IN_CODE, .fits = is_json,
			.meaning = "An object or an array, in backticks" },
	[SLOT_TYPE] = { "type", IN_CODE | ONE_WORD,
			.choices = "number|numeric|integer|string|boolean|array|list|object" },
	[SLOT_N] = { "n", IN_CODE | ONE_WORD, .fits = is_count, .meaning = "A whole number" },
	[SLOT_HEADER] = { "header", IN_CODE, .fits = is_header,
			  .meaning = "A header's name, in backticks" },
	[SLOT_HEADER_LINE] = { "header line", IN_CODE, .fits = is_header_line,
			       .meaning = "`Name: value`, in backticks" },
	[SLOT_CODE] = { "code", IN_CODE, .meaning = "Anything in backticks" },
	[SLOT_FIELD] = { "field", IN_CODE | SOME_WORDS,
			 .meaning =
				 "A key of the payload: in backticks, or as words, such as First name for `first_name`" },
	[SLOT_REQUEST] = { "request", .meaning = "A verb in capitals and a path" },
	[SLOT_VERB] = { "verb", IN_CODE | ONE_WORD, .choices = QA_VERBS },
	[SLOT_OLD_VERB] = { "old verb", IN_CODE | ONE_WORD, .choices = QA_VERBS },
	[SLOT_PATH] = { "path", IN_CODE | IN_QUOTES | ONE_WORD,
			.starts = "/|http://|https://|file:|$qa_base_url|${qa_base_url}",
			.meaning = "A path under the base URL, or a URL on its host" },
	[SLOT_QUERY] = { "query", IN_CODE, .starts = "?",
			 .meaning = "`?name=value`, in backticks" },
	[SLOT_BEARER] = { "credential", IN_CODE, .starts = "bearer |basic ",
			  .meaning = "`Bearer x` or `Basic x`, in backticks" },
	[SLOT_VARIABLE] = { "variable", IN_CODE, .fits = is_variable,
			    .meaning = "`$QA_NAME`, in backticks" },
	[SLOT_WORD] = { "word", IN_CODE | ONE_WORD, .meaning = "Any one word" },
	[SLOT_WORDS] = { "words", IN_CODE | IN_QUOTES | SOME_WORDS,
			 .meaning = "Up to four words, or a text" },
	[SLOT_NAME] = { "name", IN_CODE | IN_QUOTES | SOME_WORDS, .fits = is_name,
			.meaning = "The same, but words start with a capital" },
	[SLOT_TEXT] = { "text", IN_CODE | IN_QUOTES,
			.meaning = "Text in quotes, in backticks or in bold" },
	[SLOT_TEXTS] = { "texts", .meaning = "Several of those, with commas or \"and\"" },
	[SLOT_PLACE] = { "place", IN_CODE | IN_QUOTES,
			 .meaning =
				 "A text: the heading or name of a part of the page, or a cell of a row" },
	[SLOT_PART] = { "part", ONE_WORD,
			.choices = "page|list|table|row|dialog|alert|form|heading|menu|section" },
	[SLOT_ROLE] = { "role", ONE_WORD, .choices = "button|link|tab|row|icon|checkbox" },
	[SLOT_SELECTOR] = { "selector", IN_CODE, .starts = "#|.|[",
			    .meaning =
				    "A CSS selector that starts with `#`, `.` or `[`, in backticks" },
	[SLOT_KEYSTROKE] = { "keystroke", IN_CODE | ONE_WORD, .choices = "enter|escape|tab" },
	[SLOT_SCENARIO] = { "scenario", IN_CODE | ONE_WORD, .starts = "fe-",
			    .meaning = "The id of an FE scenario" },
};

enum slot slot_named(struct span name)
{
	enum slot slot = 0;

	while (slot < SLOT_COUNT &&
	       (*kinds[slot].name != *name.p || !span_eq(name, kinds[slot].name)))
		slot++;
	return slot;
}

bool slot_take_text(struct slot_text *out, struct span *rest)
{
	out->mark = '`';
	if (qa_take_code(&out->text, rest))
		return true;
	out->mark = '"';
	return qa_take_quotation(&out->text, rest);
}

/* Up to a space or to punctuation. */
static bool take_word(struct span *rest)
{
	const struct span text = span_skip(*rest, " ");
	size_t length = 0;

	while (length < text.n && !is_one_of(text.p[length], " ,;()`\"*") &&
	       !span_starts(span_from(text, length), "“"))
		length++;
	while (length && is_one_of(text.p[length - 1], ".:"))
		length--;
	*rest = span_from(text, length);
	return length;
}

/* These join the parts of a form, so no name has them without quotes. */
static bool is_joining_word(struct span rest)
{
	return is_lower(span_at(span_skip(rest, " "), 0)) &&
	       qa_take(&rest, "and|then|with|into|in|is|has|no|not");
}

static bool take_words(struct slot_text *out, struct span *rest, uint32_t count)
{
	const char *start = span_skip(*rest, " ").p;

	for (uint32_t i = 0; i < count; i++)
		if (is_joining_word(*rest) || !take_word(rest))
			return false;
	*out = (struct slot_text){ span_between(start, rest->p), '\0' };
	return true;
}

/* The longest first. */
static bool take_texts(struct slot_text *out, struct span *rest, uint32_t attempt)
{
	struct span ends[MOST_TEXTS], after = *rest;
	uint32_t count = 0;

	while (count < MOST_TEXTS && slot_take_text(out, &after)) {
		ends[count++] = after;
		qa_take(&after, ",");
		qa_take(&after, "and");
	}
	if (attempt >= count)
		return false;
	out->text = span_between(rest->p, ends[count - 1 - attempt].p);
	*rest = ends[count - 1 - attempt];
	return true;
}

static bool take_request(struct slot_text *out, struct ctx *ctx, struct span *rest)
{
	const struct span start = span_skip(*rest, " ");

	/* What follows the target inside the same span would be lost. */
	if (!request_take_start(&(struct request){ 0 }, ctx, rest) ||
	    rest->p + rest->n != start.p + start.n)
		return false;
	*out = (struct slot_text){ span_between(start.p, rest->p), '\0' };
	return true;
}

static bool has_start(struct span text, const char *starts)
{
	for (struct span choices = span_of(starts), start; span_split(&start, &choices, '|');) {
		size_t same = 0;

		while (same < start.n && to_lower(span_at(text, same)) == start.p[same])
			same++;
		if (same == start.n)
			return true;
	}
	return false;
}

bool slot_take(struct slot_text *out, struct ctx *ctx, enum slot slot, struct span *rest,
	       uint32_t attempt)
{
	const struct slot_kind *kind = &kinds[slot];
	struct span whole;

	if (slot == SLOT_TEXTS)
		return take_texts(out, rest, attempt);
	if (slot == SLOT_REQUEST)
		return !attempt && take_request(out, ctx, rest);
	if (attempt >= (kind->spelling & SOME_WORDS ? MOST_WORDS : 1))
		return false;
	if (slot_take_text(out, rest)) {
		if (attempt || !(kind->spelling & (out->mark == '`' ? IN_CODE : IN_QUOTES)))
			return false;
	} else if (!(kind->spelling & (ONE_WORD | SOME_WORDS)) ||
		   !take_words(out, rest, attempt + 1)) {
		return false;
	}
	whole = out->text;
	if (kind->choices && (!qa_take(&whole, kind->choices) || whole.n))
		return false;
	return (!kind->starts || has_start(out->text, kind->starts)) &&
	       (!kind->fits || kind->fits(ctx, out));
}

void slots_put(struct buf *out)
{
	buf_puts(out, "## Slots\n\n| Slot | Takes |\n| --- | --- |\n");
	for (const struct slot_kind *kind = kinds; kind < kinds + SLOT_COUNT; kind++) {
		const struct strings choices =
			strings_split(out->ctx, span_of(kind->choices ? kind->choices : ""), '|');

		buf_printf(out, "| `<%s>` | %s%s |\n", kind->name,
			   kind->meaning ? kind->meaning : "One of: ",
			   strings_join(out->ctx, &choices, ", "));
	}
}
