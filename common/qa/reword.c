/* What lint offers for words that are not understood. Of a yes it never makes a no. */
#include "common/qa/form.h"
#include "common/qa/text.h"

#define LONGEST_ADVISED 300
#define DENIALS                                                                                     \
	"no|not|never|none|nothing|nobody|neither|without|cannot|lacks|gone|hidden|absent|missing|" \
	"removed|deleted|disappears|vanishes|closed|closes|out|offline|disabled|untick|uncheck|"    \
	"unticked|unchecked|unauthenticated|anonymous|dismiss|empty|blank|clear|cleared|invisible"

/* A text, as its words and what stands for itself: spans, quotations, numbers and scenarios. */
struct phrase {
	struct strings words;
	VEC(struct span) values;
	bool denies;
};

static bool is_literal(struct span token)
{
	return is_digit(*token.p) || span_eq(token, "true") || span_eq(token, "false") ||
	       span_eq(token, "null");
}

static struct phrase read_phrase(struct ctx *ctx, struct span text)
{
	struct phrase phrase = { 0 };

	while (text.n) {
		struct span token = { text.p, qa_span_length(text) }, word;

		while (is_alnum(*token.p) && (is_alnum(span_at(text, token.n)) ||
					      (span_starts(text, "FE-") && token.n == 2)))
			token.n++;
		word = token;
		if (is_literal(token) || span_starts(token, "FE-") ||
		    (token.n > 1 && !is_alpha(*token.p)))
			VEC_PUSH(ctx, &phrase.values, token);
		else if (is_alpha(*token.p))
			strings_add(ctx, &phrase.words, span_dup(ctx, token));
		text = span_from(text, token.n);
		phrase.denies ^= qa_take(&word, DENIALS) ||
				 (is_alpha(*token.p) &&
				  (span_starts(text, "'t") || span_starts(text, "’t")));
	}
	return phrase;
}

/* 'F' for a scenario, '0' for a number or the like, else 't' for text of any kind. */
static char kind_of(struct span value)
{
	return (char)(*value.p == 'F' ? 'F' : is_literal(value) ? '0' : 't');
}

/* Not in an example's values, which say nothing of the form. */
static bool has_word(const struct form *form, const char *word)
{
	const struct span example = span_of(form->example);

	return span_find_word(span_of(form->pattern), word) ||
	       (span_find_word(example, word) && qa_find(example, word));
}

/* A word says the more, the fewer forms have it. */
static void score_word(size_t *scores, const struct forms *forms, const char *word)
{
	size_t having = 0;

	VEC_EACH (form, forms)
		having += has_word(form, word);
	for (size_t i = 0; having && i < forms->n; i++)
		scores[i] += has_word(&forms->v[i], word) ? forms->n * 10 / having : 0;
}

/* The example with the author's values in place of its own, as far as they go. */
static const char *fill_example(size_t *used, struct ctx *ctx, const char *example,
				const struct phrase *own)
{
	const struct phrase model = read_phrase(ctx, span_of(example));
	bool *is_used = ctx_zalloc(ctx, own->values.n, sizeof(*is_used));
	struct buf out = BUF(ctx);

	VEC_EACH (value, &model.values) {
		size_t i = 0;

		while (i < own->values.n &&
		       (is_used[i] || kind_of(own->values.v[i]) != kind_of(*value)))
			i++;
		if (i == own->values.n)
			continue;
		is_used[i] = true;
		++*used;
		buf_printf(&out, "%.*s%.*s", SPAN_ARG(span_between(example, value->p)),
			   SPAN_ARG(own->values.v[i]));
		example = value->p + value->n;
	}
	buf_puts(&out, example);
	return buf_text(&out);
}

static bool accept_any(const struct match *match, void *data)
{
	(void)match;
	(void)data;
	return true;
}

static bool has_form(struct ctx *ctx, const struct forms *forms, size_t index, const char *text)
{
	const struct forms alone = { forms->title, forms->separators, &forms->v[index], 1 };
	struct span rest = span_of(text);

	return form_take(&(struct form_reader){ ctx, &alone, true, accept_any, NULL }, &rest) &&
	       qa_is_done(rest);
}

const char *form_reword(struct ctx *ctx, const struct forms *forms, struct span text)
{
	const struct phrase own = read_phrase(
		ctx, (struct span){ text.p, text.n < LONGEST_ADVISED ? text.n : LONGEST_ADVISED });
	size_t *scores = ctx_zalloc(ctx, forms->n, sizeof(*scores)), best = 0;
	const char *offer = NULL;

	VEC_EACH (word, &own.words)
		if (strlen(*word) > 3 || str_ieq(*word, "no") || str_ieq(*word, "not"))
			score_word(scores, forms, *word);
	for (size_t i = 0; i < forms->n; i++) {
		size_t used = 0;
		const char *example = forms->v[i].example,
			   *filled = fill_example(&used, ctx, example, &own);
		const struct phrase model = read_phrase(ctx, span_of(example));
		const bool fits = has_form(ctx, forms, i, filled) && !span_eq(text, filled);
		/* Without a word in common, all of its values must be the author's. */
		const size_t score =
			fits ? scores[i] + (scores[i] || used == model.values.n ? used : 0)
			     : scores[i] / 2;

		if (model.denies != own.denies || score <= best)
			continue;
		best = score;
		offer = fits ? filled : example;
	}
	return offer;
}
