#include "common/qa/form.h"

#include "common/qa/text.h"

#define PATTERN_MARKS " []()|<"

struct search {
	const struct form_reader *reader;
	struct match match;
	struct span rest; /* after a match */
};

/* The '|' or the closing bracket that ends the choice which starts here. */
static const char *choice_end(const char *pattern)
{
	for (int depth = 0;; pattern++) {
		const char c = *pattern;

		if (c == '[' || c == '(')
			depth++;
		else if (!c || (c == '|' && !depth) || ((c == ']' || c == ')') && !depth--))
			return pattern;
	}
}

static bool finish(struct search *search, struct span text)
{
	const struct form_reader *reader = search->reader;
	const bool is_at_a_span =
		is_one_of(text.p[-1], "`\"") || span_starts(span_skip(text, " "), "`");
	struct span after = text;

	if (!qa_is_done(text) && !qa_take(&after, reader->forms->separators) &&
	    !(reader->ends_at_a_span && is_at_a_span))
		return false;
	search->rest = text;
	return reader->accept(&search->match, reader->data);
}

static bool match_from(struct search *search, const char *pattern, struct span text);

static bool match_group(struct search *search, const char *group, struct span text)
{
	const char *mark = group;

	do {
		if (match_from(search, mark + 1, text))
			return true;
		mark = choice_end(mark + 1);
	} while (*mark == '|');
	return *group == '[' && match_from(search, mark + 1, text);
}

static bool match_slot(struct search *search, const char *pattern, struct span text)
{
	const char *end = strchr(pattern, '>');
	const enum slot slot = slot_named(span_between(pattern + 1, end));
	struct slot_text *taken = &search->match.slots[slot];
	struct span rest = text;

	for (uint32_t attempt = 0; slot_take(taken, search->reader->ctx, slot, &rest, attempt);
	     attempt++) {
		if (match_from(search, end + 1, rest))
			return true;
		rest = text;
	}
	*taken = (struct slot_text){ 0 };
	return false;
}

/* Matches up to the end of the form. At the end of a choice it goes on after that group. */
static bool match_from(struct search *search, const char *pattern, struct span text)
{
	while (*pattern) {
		size_t length = 1;

		if (*pattern == '<')
			return match_slot(search, pattern, text);
		if (*pattern == '[' || *pattern == '(')
			return match_group(search, pattern, text);
		if (*pattern == '|') {
			length = (size_t)(choice_end(pattern + 1) - pattern);
		} else if (*pattern != ' ' && *pattern != ']' && *pattern != ')') {
			length = strcspn(pattern, PATTERN_MARKS);
			if (!qa_take_word(&text, (struct span){ pattern, length }))
				return false;
		}
		pattern += length;
	}
	return finish(search, text);
}

bool form_take(const struct form_reader *reader, struct span *rest)
{
	struct search search = { .reader = reader };

	VEC_EACH (form, reader->forms) {
		search.match.form = form;
		if (match_from(&search, form->pattern, *rest)) {
			*rest = search.rest;
			return true;
		}
	}
	return false;
}

bool form_take_separators(const struct forms *forms, struct span *rest)
{
	bool any = false;

	while (qa_take(rest, forms->separators))
		any = true;
	return any;
}

struct span form_skip_clause(const struct forms *forms, struct span *rest)
{
	const char *start = rest->p;
	size_t depth = 0;

	while (rest->n) {
		struct span after = *rest;
		const bool is_between_words =
			rest->p > start && (*rest->p == ' ' || is_one_of(*rest->p, ",;"));

		if (!depth && is_between_words && qa_take(&after, forms->separators))
			break;
		depth += *rest->p == '(';
		depth -= depth && *rest->p == ')';
		*rest = span_from(*rest, qa_span_length(*rest));
	}
	return span_trim(span_between(start, rest->p));
}

void forms_put(struct buf *out, const struct forms *forms)
{
	buf_printf(out, "## %s\n\n| Example | Meaning | Form |\n| --- | --- | --- |\n",
		   forms->title);
	VEC_EACH (form, forms) {
		buf_printf(out, "| `` %s `` | %s | `", form->example,
			   form->meaning ? form->meaning : "The same");
		for (const char *c = form->pattern; *c; c++)
			buf_printf(out, "%s%c", *c == '|' ? "\\" : "", *c);
		buf_puts(out, "` |\n");
	}
}
