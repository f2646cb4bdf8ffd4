#include "common/plan/results.h"

#include "common/markdown/inline.h"
#include "common/spec/ids.h"

static bool has_any(struct span text, const char *phrases)
{
	char phrase[32];

	for (struct span rest = span_of(phrases), each; span_split(&each, &rest, '|');) {
		memcpy(phrase, each.p, each.n);
		phrase[each.n] = '\0';
		if (span_find_word(text, phrase))
			return true;
	}
	return false;
}

bool text_says_not_run(struct span text)
{
	const struct span whole = inline_from_word(text);
	struct span rest = whole;

	if ((span_eat(&rest, "not executed") || span_eat(&rest, "not run") ||
	     span_eat(&rest, "pending")) &&
	    !inline_from_word(rest).n)
		return true;
	return has_any(whole,
		       "not yet executed|not-yet-executed|not executed yet|not yet run|"
		       "not run yet|yet been executed|yet been run|been executed yet|been run yet|"
		       "nothing executed yet");
}

/* Whether a count stands in the clause that `text` ends with. */
static bool has_digit(struct span text)
{
	if (has_any(text, "2nd|3rd"))
		return false;
	while (text.n && !is_digit(text.p[text.n - 1]) && !is_one_of(text.p[text.n - 1], ",;:)"))
		text.n--;
	return text.n && is_digit(text.p[text.n - 1]);
}

/* Whether the clause that `text` ends with opens with a count, as "3 of 5 tests" does. */
static bool opens_with_count(struct span text)
{
	size_t start = text.n;
	struct span clause, after;

	while (start && !is_one_of(text.p[start - 1], ",;:()"))
		start--;
	clause = span_skip(span_from(text, start), " ");
	span_eat(&clause, "only ");
	after = span_skip(clause, "0123456789");
	return start && after.n < clause.n && is_one_of(span_at(after, 0), " /");
}

/* The number in "failed: 2" or "passed=10", if `text` starts with such a pair. */
static struct span tally_of(struct span text)
{
	struct span number;

	while (is_alpha(span_at(text, 0)))
		text = span_from(text, 1);
	number = span_skip(text, ":= ");
	text = is_one_of(span_at(text, 0), ":=") ? span_skip(number, "0123456789") : number;
	number.n -= text.n;
	if (text.n && !is_one_of(*text.p, ",;.)") && !span_istarts(text, " pass"))
		number.n = 0;
	return number;
}

/* "failed, then passed" does. "2 failed, 5 passed" and "did not pass" do not. */
static bool goes_on_to_pass(struct span text)
{
	const char *turn = span_find(text, "→");
	struct span rest = text;

	for (const char *hit; (hit = span_ifind(rest, "pass"));
	     rest = span_between(hit + 4, text.p + text.n)) {
		const struct span after = span_between(hit + 4, text.p + text.n);
		struct span before = span_between(hit - text.p > 40 ? hit - 40 : text.p, hit);
		const bool whole_word =
			!is_alnum(hit[-1]) &&
			(!is_alpha(span_at(after, 0)) || span_istarts(after, "ed") ||
			 span_istarts(after, "es") || span_istarts(after, "ing"));
		const bool later = (turn && turn < hit) || span_find(before, "->") ||
				   has_any(before, "then|now|after|rerun|re-run|retry|fixed");
		struct span last;

		before = inline_bare(before);
		last = span_from(before, before.n > 16 ? before.n - 16 : 0);
		if (!whole_word ||
		    has_any(last, "not|never|t|no|none|to|should|must|cannot|expected"))
			continue;
		if (later ||
		    span_ifind((struct span){ after.p, after.n < 12 ? after.n : 12 }, " after"))
			return true;
		if (opens_with_count(before) || tally_of(after).n)
			continue;
		last = span_from(last, last.n > 8 ? last.n - 8 : 0);
		if (!has_digit(last) || span_find_word(last, "but"))
			return true;
	}
	return false;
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

static bool starts_with_failure(struct span words)
{
	static const char *const others[] = { "failover", "fail-over", "fail-closed",
					      "failsafe", "fail-safe", "failures: 0" };

	for (size_t i = 0; i < COUNT_OF(others); i++)
		if (span_istarts(words, others[i]))
			return false;
	return span_istarts(words, "fail") && !span_eq(tally_of(words), "0");
}

static enum outcome read_outcome(struct span text)
{
	const struct span words = first_word(text);
	const struct span symbols = span_between(text.p, words.p);

	if (starts_with_failure(words))
		return goes_on_to_pass(words) ? OUTCOME_OTHER : OUTCOME_FAILED;
	if (!words.n &&
	    (span_find(symbols, "❌") || span_find(symbols, "✗") || span_find(symbols, ":x:")))
		return OUTCOME_FAILED;
	if ((span_istarts(words, "not") && span_ifind(words, "yet") && text_says_not_run(words)) ||
	    span_ieq(inline_bare(words), "pending") ||
	    (span_istarts(words, "t") && text_is_placeholder(words)))
		return OUTCOME_NOT_RUN;
	return OUTCOME_OTHER;
}

/* "T1, red" and "red before the change" are marks. "The red banner" is a colour. */
static bool is_marked_red(struct span activity)
{
	const char *red = span_find_word(activity, "red");
	struct span next;
	size_t len = 0;

	if (!red)
		return false;
	next = span_between(red + 3, activity.p + activity.n);
	next = span_from(next, is_one_of(span_at(next, 0), " -"));
	while (is_alpha(span_at(next, len)))
		len++;
	next.n = len;
	return !len || has_any(next, "before|without|against|on|at|in|for|with|as|by|then|to|and|"
				     "step|stage|state|test|tests|check|baseline|proof|green");
}

static bool is_control(const struct result *result)
{
	return is_marked_red(result->activity) || span_ifind(result->row.text, "(red)") ||
	       span_ifind(result->row.text, "(red,") || span_ifind(result->row.text, "(red:") ||
	       has_any(result->row.text,
		       "negative control|negative-control|red run|red-first|red first|"
		       "red phase|red by design|red as expected|expected red|pre-fix");
}

/* What happened, never what was expected to. */
static int outcome_column(const struct table *table)
{
	static const char *const names[] = {
		"outcome|outcomes", "result|results", "verdict",
		"status",           "pass|passed",    "actual|observed"
	};

	for (size_t i = 0; i < COUNT_OF(names); i++)
		VEC_EACH (cell, &table->header.cells)
			if (has_any(*cell, names[i]) && !span_find_word(*cell, "expected"))
				return (int)(cell - table->header.cells.v);
	return -1;
}

static bool is_blank(struct span cell)
{
	return !span_skip(cell, " -?.").n || span_eq(cell, "—");
}

static bool column_is_blank(const struct table *table, int column)
{
	VEC_EACH (row, &table->rows)
		if (!is_blank(row_cell(row, column)))
			return false;
	return true;
}

static void read_table(struct results *results, struct ctx *ctx, const struct table *table)
{
	const int named = outcome_column(table);
	const int outcome = named >= 0 ? named : table->header.cells.n > 2 ? 2 : 1;
	const int labelled = table_column(table, "activity row id");
	const int activity = labelled >= 0 ? labelled : outcome == 0;
	const int evidence = table_column(table, "evidence");
	const bool unfilled = named >= 0 && column_is_blank(table, named);

	VEC_EACH (row, &table->rows) {
		struct result result = { .row = *row,
					 .activity = row_cell(row, activity),
					 .outcome_text = row_cell(row, outcome),
					 .evidence = row_cell(row, evidence) };

		/* A row with no outcome takes back no earlier one. */
		if (!row_is_filled(row) ||
		    (named >= 0 && !unfilled && is_blank(result.outcome_text)))
			continue;
		result.ids = ids_leading(ctx, result.activity);
		if (!result.ids.n)
			strings_add(ctx, &result.ids,
				    span_excerpt(ctx, inline_bare(result.activity), 80));
		result.outcome = unfilled ? OUTCOME_NOT_RUN : read_outcome(result.outcome_text);
		result.control = is_control(&result);
		VEC_PUSH(ctx, results, result);
	}
}

struct results results_read(struct ctx *ctx, const struct sections *sections)
{
	struct results results = { 0 };
	struct table table;

	VEC_EACH (section, sections)
		VEC_EACH (block, &(*section)->body)
			if (table_read(&table, ctx, block))
				read_table(&results, ctx, &table);
	return results;
}
