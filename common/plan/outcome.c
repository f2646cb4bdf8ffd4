#include "common/plan/outcome.h"

#include <strings.h>

#include "common/markdown/inline.h"
#include "common/markdown/section.h"

#define LONGEST_CHAIN 32

/* How a cell may start. Each is a list that '|' separates. */
static const struct {
	enum outcome outcome;
	const char *marks, *words;
} starts[] = {
	{ OUTCOME_FAILED, "❌|✗|✘|:x:",
	  "fail|fails|failed|failing|failure|failures|error|errors|errored|timed out|timeout" },
	{ OUTCOME_PASSED, "✅|✓|✔|:white_check_mark:|:heavy_check_mark:",
	  "pass|passes|passed|passing|ok|clean|green" },
};

/* How a cell that starts with a failure may end, to say that a later run passed. */
#define LATER_PASS                                                                                                 \
	"then passed|but passed|now passes|→ pass|→ passed|-> pass|-> passed|, rerun passed|, re-run passed|"  \
	", retry passed|, 2nd run passed|, 3rd run passed|, passed on rerun|, passed on re-run|, passed on retry|" \
	", passed after the fix|, passes after the fix|then passed after the fix|then passed on rerun|then passed on retry"

/* What marks a red run: in brackets and outside code, or as all that an activity is called. */
#define RED_RUN                                                                                    \
	"red run|red first|red-first|red→green|red phase|red by design|red as expected|expected red|pre-fix|negative control"

/* Takes one of the words off the text. "fail-safe" is a word of its own. */
static bool take_word(struct span *text, const char *words)
{
	for (struct span list = span_of(words), word; span_split(&word, &list, '|');) {
		const struct span rest = span_from(*text, word.n);
		const char next = span_at(rest, span_starts(rest, "-"));

		if (text->n >= word.n && !strncasecmp(text->p, word.p, word.n) && !is_alnum(next)) {
			*text = rest;
			return true;
		}
	}
	return false;
}

static bool has_any(struct span text, const char *phrases,
		    const char *(*find)(struct span, const char *))
{
	char phrase[32];

	for (struct span list = span_of(phrases), each; span_split(&each, &list, '|');) {
		memcpy(phrase, each.p, each.n);
		phrase[each.n] = '\0';
		if (find(text, phrase))
			return true;
	}
	return false;
}

/* A remark in brackets or after a dash does not count. */
static const char *find_ending(struct span text, const char *ending)
{
	const char *hit = span_ifind(text, ending);
	struct span rest;

	if (!hit)
		return NULL;
	rest = span_skip(span_between(hit + strlen(ending), text.p + text.n), " .*_");
	return !rest.n || span_starts(rest, "(") || span_starts(rest, "—") ? hit : NULL;
}

/* From the first word that is neither a tag nor the name of an emoji. */
static struct span first_word(struct span text)
{
	while (text.n && !is_alnum(*text.p)) {
		const struct span name =
			span_skip(span_from(text, 1), "abcdefghijklmnopqrstuvwxyz_");
		const struct span near = { text.p, text.n < 80 ? text.n : 80 };
		const char *end = *text.p == '<' ? span_find(near, ">") : NULL;

		if (*text.p == ':' && span_starts(name, ":"))
			end = name.p;
		text = span_from(text, end ? (size_t)(end - text.p) + 1 : 1);
	}
	return text;
}

static enum outcome take_outcome_word(struct span *text)
{
	for (size_t i = 0; i < COUNT_OF(starts); i++)
		if (take_word(text, starts[i].words))
			return starts[i].outcome;
	return OUTCOME_UNCLEAR;
}

/* A word that can be counted, such as "failed" or "skipped", or a whole number. */
struct token {
	bool is_word, is_number;
	enum outcome outcome; /* of a word */
	bool is_above_zero;
	bool ends_clause; /* a comma or the like follows it */
};

static struct token take_token(struct span *text)
{
	const struct span rest = span_skip(*text, "0123456789");
	const bool is_decimal = span_starts(rest, ".") && is_digit(span_at(rest, 1));
	struct token token = { 0 };

	if (rest.p > text->p && !is_alpha(span_at(rest, 0)) && !is_decimal) {
		token = (struct token){ .is_number = true,
					.is_above_zero = span_skip(*text, "0").p < rest.p };
		*text = span_skip(rest, " ");
		take_word(text, "test|tests|case|cases|check|checks");
	} else {
		token.outcome = take_outcome_word(text);
		token.is_word =
			token.outcome != OUTCOME_UNCLEAR ||
			take_word(text, "skipped|ignored|pending|total|warnings|deselected");
		while (!token.is_word &&
		       (is_alnum(span_at(*text, 0)) || is_one_of(span_at(*text, 0), "._-")))
			*text = span_from(*text, 1);
	}
	for (; text->n && !is_alnum(*text->p); *text = span_from(*text, 1))
		token.ends_clause |= is_one_of(*text->p, ",;)");
	return token;
}

/* Numbers and countable words that follow each other within a clause. */
struct chain {
	struct token tokens[LONGEST_CHAIN];
	size_t n;
	bool goes_on; /* in other words, as in "error 404 is shown" */
};

static struct chain take_chain(struct span *text)
{
	struct chain chain = { 0 };

	while (text->n && chain.n < LONGEST_CHAIN) {
		const struct token token = take_token(text);

		chain.goes_on = !token.is_word && !token.is_number;
		if (!chain.goes_on)
			chain.tokens[chain.n++] = token;
		if (chain.goes_on || token.ends_clause)
			break;
	}
	return chain;
}

/*
 * A chain ends with a word in "3 passed 0 failed", and with a number in "passed 3 failed 0", so it
 * is paired from its end. *is_counts says whether that leaves nothing over at its start.
 */
static enum outcome weigh_chain(bool *is_counts, struct chain chain)
{
	enum outcome outcome = OUTCOME_UNCLEAR;

	*is_counts = false;
	/* In "FAIL: 0 rows came back" and "1 failed 3 times" the number belongs to what follows. */
	if (chain.goes_on && chain.n > 1 && chain.tokens[chain.n - 1].is_number &&
	    (chain.tokens[0].is_number || (chain.n == 2 && !chain.tokens[1].is_above_zero)))
		chain.n--;
	while (chain.n > 1) {
		const struct token *a = &chain.tokens[chain.n - 2], *b = a + 1;
		const struct token *word = a->is_word ? a : b, *number = a->is_word ? b : a;

		chain.n -= a->is_word == b->is_word ? 1 : 2;
		if (a->is_word == b->is_word)
			continue;
		*is_counts = !chain.n;
		if (number->is_above_zero && word->outcome != OUTCOME_UNCLEAR &&
		    outcome != OUTCOME_FAILED)
			outcome = word->outcome;
	}
	return outcome;
}

/* A failure is counted anywhere, and a pass only in the counts that the text starts with. */
static enum outcome read_counts(bool *starts_with_counts, struct span text)
{
	enum outcome outcome = OUTCOME_UNCLEAR;
	bool is_leading = true;

	*starts_with_counts = false;
	while (text.n) {
		const struct chain chain = take_chain(&text);
		bool is_counts;
		const enum outcome each = weigh_chain(&is_counts, chain);

		if (each == OUTCOME_FAILED)
			return each;
		is_leading &= is_counts;
		*starts_with_counts |= is_leading;
		if (is_leading && each == OUTCOME_PASSED)
			outcome = each;
	}
	return outcome;
}

enum outcome outcome_read(struct span cell)
{
	const struct span words = first_word(cell), marks = span_between(cell.p, words.p);
	struct span rest = words;
	bool starts_with_counts;
	enum outcome outcome = read_counts(&starts_with_counts, words);

	if (outcome == OUTCOME_FAILED)
		return outcome;
	if (!starts_with_counts)
		outcome = take_outcome_word(&rest);
	if (outcome == OUTCOME_FAILED || has_any(marks, starts[0].marks, span_find))
		return has_any(words, LATER_PASS, find_ending) ? OUTCOME_PASSED : OUTCOME_FAILED;
	if (outcome == OUTCOME_PASSED || has_any(marks, starts[1].marks, span_find))
		return OUTCOME_PASSED;
	if ((span_istarts(words, "not") && span_ifind(words, "yet") && text_says_not_run(words)) ||
	    span_ieq(inline_bare(words), "pending") ||
	    (span_istarts(words, "t") && text_is_placeholder(words)))
		return OUTCOME_NOT_RUN;
	return OUTCOME_UNCLEAR;
}

/* "(red)" or "(red, before the fix)", but not "(red banner)". */
static bool has_red_mark(struct span prose)
{
	for (struct span rest; span_split(&rest, &prose, '(') && prose.n;)
		for (struct span marks = span_of("red|" RED_RUN), mark;
		     span_split(&mark, &marks, '|');)
			if (prose.n > mark.n && !strncasecmp(prose.p, mark.p, mark.n) &&
			    is_one_of(prose.p[mark.n], "),:"))
				return true;
	return false;
}

bool outcome_is_red(struct span row)
{
	const char *from = row.p, *end = row.p + row.n;
	struct span name = inline_bare(row);

	if (take_word(&name, RED_RUN) && !name.n)
		return true;
	for (struct span code; inline_next_code(&code, &row); from = row.p)
		if (has_red_mark(span_between(from, code.p)))
			return true;
	return has_red_mark(span_between(from, end));
}

bool text_says_not_run(struct span text)
{
	static const char *const phrases[] = { "not yet executed", "not-yet-executed",
					       "not executed yet", "not yet run",
					       "not run yet",      "yet been executed",
					       "yet been run",     "been executed yet",
					       "been run yet",     "nothing executed yet" };
	const struct span whole = inline_from_word(text);
	struct span rest = whole;

	if ((span_eat(&rest, "not executed") || span_eat(&rest, "not run") ||
	     span_eat(&rest, "pending")) &&
	    !inline_from_word(rest).n)
		return true;
	for (size_t i = 0; i < COUNT_OF(phrases); i++)
		if (span_find_word(whole, phrases[i]))
			return true;
	return false;
}
