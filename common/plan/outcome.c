#include "common/plan/outcome.h"

#include <strings.h>

#include "common/markdown/inline.h"
#include "common/markdown/section.h"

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

/* What marks a red run outside code, and what may follow the word "red" in the activity. */
#define RED_RUN                                                                                                  \
	"negative control|negative-control|red run|red-first|red first|red phase|red by design|red as expected|" \
	"expected red|pre-fix"
#define AFTER_RED "before|without|against|on|then|step|test|tests|baseline"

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

/* Takes "5 passed", "5 tests passed" or "Passed: 5" off the text. A count of 0 says nothing. */
static bool take_count(enum outcome *out, struct span *text)
{
	struct span rest = *text, number;

	if (is_digit(span_at(rest, 0))) {
		number = rest;
		rest = span_skip(rest, "0123456789 ");
		take_word(&rest, "test|tests");
		rest = span_skip(rest, " ");
		*out = take_outcome_word(&rest);
		while (is_alpha(span_at(rest, 0))) /* such as "skipped" */
			rest = span_from(rest, 1);
	} else {
		*out = take_outcome_word(&rest);
		number = span_skip(span_from(rest, 1), " ");
		if (!is_one_of(span_at(rest, 0), ":=") || !is_digit(span_at(number, 0)))
			return false;
		rest = span_skip(number, "0123456789");
		if (rest.n && !is_one_of(*rest.p, ",;.)")) /* "FAIL: 0 rows came back" */
			return false;
	}
	if (!is_digit(span_at(span_skip(number, "0"), 0)))
		*out = OUTCOME_UNCLEAR;
	*text = rest;
	return true;
}

/* In a list of counts, any failure decides. False if the text starts with no count. */
static bool read_counts(enum outcome *out, struct span text)
{
	enum outcome each;
	bool found = false;

	*out = OUTCOME_UNCLEAR;
	for (; take_count(&each, &text); found = true) {
		if (each != OUTCOME_UNCLEAR && *out != OUTCOME_FAILED)
			*out = each;
		text = span_skip(text, " ,;/*_(");
		if (span_eat(&text, "·") || take_word(&text, "and|but"))
			text = span_skip(text, " ");
	}
	return found;
}

enum outcome outcome_read(struct span cell)
{
	const struct span words = first_word(cell), marks = span_between(cell.p, words.p);
	struct span rest = words;
	enum outcome outcome;

	if (!read_counts(&outcome, words))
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

/* "T1, red" and "red before the change" are marks. "The red banner" is a colour. */
static bool has_red_as_mark(struct span activity)
{
	const char *red = span_find_word(activity, "red");
	struct span next;

	if (!red)
		return false;
	next = span_between(red + 3, activity.p + activity.n);
	next = span_from(next, is_one_of(span_at(next, 0), " -"));
	return !is_alpha(span_at(next, 0)) || take_word(&next, AFTER_RED);
}

static bool has_red_phrase(struct span prose)
{
	return has_any(prose, "(red)|(red,|(red:", span_ifind) ||
	       has_any(prose, RED_RUN, span_find_word);
}

bool outcome_is_red(struct span activity, struct span row)
{
	const char *from = row.p, *end = row.p + row.n;

	for (struct span code; inline_next_code(&code, &row); from = row.p)
		if (has_red_phrase(span_between(from, code.p)))
			return true;
	return has_red_phrase(span_between(from, end)) || has_red_as_mark(activity);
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
