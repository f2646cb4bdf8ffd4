/*
 * A citation fits a test if its path is the end of the test's path, as far as the report gives
 * that, and if its other parts are the end of the rest. It may stop short of that end, and then
 * stands for all cases below it.
 */
#include "graph/verify/citation.h"

#include "common/plan/cited-tests.h"

#define MOST_OTHERS 5
#define MOST_NEAREST 3

struct test_index {
	struct ctx *ctx;
	const struct run_place *place;
	struct test_names tests;
};

struct citation {
	struct cited_file file;
	const char *rest;     /* the other parts, with a space between them */
	const char *scenario; /* in place of those: the letters of a title; or NULL */
	bool needs_no_class;  /* its file has no other test of that name */
};

const struct test_index *test_index_of(struct ctx *ctx, const struct test_report *report,
				       const struct run_place *place)
{
	struct test_index *index = NEW(ctx, struct test_index);

	*index = (struct test_index){ ctx, place, { 0 } };
	VEC_EACH (test, &report->tests)
		if (!test->is_group || str_eq(test->outcome, TEST_FAILED))
			VEC_PUSH(ctx, &index->tests, test_name_of(ctx, test));
	return index;
}

/* In lower case, without spaces and most punctuation. */
static char *letters_of(struct ctx *ctx, struct span text)
{
	struct buf letters = BUF(ctx);

	for (size_t i = 0; i < text.n; i++)
		if (is_alnum(text.p[i]) || is_one_of(text.p[i], "<=") || (text.p[i] & 0x80))
			buf_putc(&letters, to_lower(text.p[i]));
	return buf_text(&letters);
}

static struct citation read_citation(const struct test_index *index, const char *cited)
{
	struct ctx *ctx = index->ctx;
	struct span title = span_of(cited);
	const char *end = span_eat(&title, SCENARIO) ? NULL : cited_file_end(title);
	struct citation citation = { cited_file_of(ctx, index->place,
						   end ? span_dup(ctx, span_between(cited, end))
						       : ""),
				     .rest = "" };
	struct strings rest = { 0 };
	size_t case_start;

	if (!end) {
		citation.scenario = letters_of(ctx, title);
		return citation;
	}
	case_start = parts_add_name(&rest, ctx, span_of(end + 2));
	citation.needs_no_class =
		case_start && cited_file_has_once(&citation.file, rest.v[case_start - 1]);
	if (rest.n > 1 && is_upper(*citation.file.stem) && str_eq(rest.v[0], citation.file.stem))
		rest = (struct strings){ rest.v + 1, rest.n - 1, 0 }; /* A.java::A::b */
	citation.rest = strings_join(ctx, &rest, " ");
	return citation;
}

/*
 * Where the parts start that spell `rest` and stop before `end`; SIZE_MAX if none do. Jest and
 * mocha join titles with spaces, so one of their parts may be several of the citation's.
 */
static size_t find_start(const struct strings *parts, size_t end, struct span rest)
{
	while (end-- > 0) {
		const size_t length = strlen(parts->v[end]);

		if (length > rest.n || !span_eq(span_from(rest, rest.n - length), parts->v[end]))
			break;
		if (length == rest.n)
			return end;
		if (rest.p[rest.n - length - 1] != ' ')
			break;
		rest.n -= length + 1;
	}
	return SIZE_MAX;
}

enum fit {
	FITS_NOT,
	FITS_LOOSELY, /* it leaves out a class or a suite */
	FITS_EXACTLY,
};

/* A class in a dotted name has a capital. In Rust a module may be another file. */
static bool may_leave_out(const struct citation *citation, const struct test_name *test, size_t at)
{
	const char *part = test->parts.v[at];

	if (at >= test->class_end)
		return !str_eq(citation->file.extension, "rs") || str_is_listed(part, "test tests");
	return (is_upper(*part) ? citation->needs_no_class : test->path_end > 0) ||
	       str_eq(part, citation->file.extension);
}

/* Whether the citation's file fits the parts before `start`. */
static enum fit fit_path(const struct test_index *index, const struct test_name *test,
			 const struct citation *citation, size_t start)
{
	const struct cited_file *file = &citation->file;

	if (!file->path.n || !test->class_end || (!start && !test->path_end))
		return start <= test->path_end ? FITS_EXACTLY : FITS_LOOSELY;
	/* A dotted name does not say where its path ends. */
	for (size_t end = start; end && end >= test->path_end; end--) {
		if ((!test->path_end || end == test->path_end) &&
		    cited_file_fits(file, &index->tests, test, end))
			return end == start ? FITS_EXACTLY : FITS_LOOSELY;
		if (!may_leave_out(citation, test, end - 1))
			break;
	}
	return FITS_NOT;
}

/* "Scenario: A name is greeted" fits "test_a_name_is_greeted". */
static enum fit fit_scenario(struct ctx *ctx, const struct test_name *test, const char *wanted)
{
	const char *letters = "";

	for (size_t i = test->case_start; *wanted && i-- > test->class_end;) {
		const char *before;

		letters = ctx_format(ctx, "%s%s", letters_of(ctx, span_of(test->parts.v[i])),
				     letters);
		if (!str_ends(letters, wanted))
			continue;
		before = ctx_strndup(ctx, letters, strlen(letters) - strlen(wanted));
		return !*before || str_is_listed(before, "test scenario testscenario")
			       ? FITS_EXACTLY
			       : FITS_NOT;
	}
	return FITS_NOT;
}

/* *end is where the citation stops among the test's parts. */
static enum fit fit(size_t *end, const struct test_index *index, const struct test_name *test,
		    const struct citation *citation)
{
	*end = test->case_start;
	if (citation->scenario)
		return fit_scenario(index->ctx, test, citation->scenario);
	for (*end = test->parts.n; *end >= test->class_end && *end > test->path_end; --*end) {
		const size_t start = find_start(&test->parts, *end, span_of(citation->rest));
		const bool is_class = *end == test->class_end;
		enum fit how;

		/* A class is cited only with its file, for it may be a module of that name. */
		if (start == SIZE_MAX || (is_class && !(start && citation->file.path.n)))
			continue;
		how = fit_path(index, test, citation, start);
		if (how)
			return how;
	}
	return FITS_NOT;
}

/* How many parts of a dotted name to write as a file like the cited one. */
static size_t guess_path_end(const struct test_name *test, const struct citation *like)
{
	size_t end = test->class_end;

	if (!*like->file.extension || str_is_listed(like->file.extension, "go rs"))
		return 0;
	for (size_t i = 0; i < test->class_end; i++)
		if (str_eq(test->parts.v[i], like->file.stem))
			return i + 1;
	while (!is_upper(*like->file.stem) && end && is_upper(*test->parts.v[end - 1]))
		end--;
	return end;
}

/* The citation that fits the test's parts up to `end` exactly. */
static const char *citation_of(struct ctx *ctx, const struct test_name *test, size_t end,
			       const struct citation *like)
{
	const size_t path_end = test->path_end ? test->path_end : guess_path_end(test, like);
	const char *file = test->file;
	struct buf text = BUF(ctx);

	if (!test->path_end && path_end)
		file = ctx_format(
			ctx, "%s.%s",
			strings_join(ctx, &(struct strings){ test->parts.v, path_end, 0 }, "/"),
			like->file.extension);
	/* The last folder is enough, and the others may be this machine's. */
	while (*test->file == '/' && strchr(file, '/') != strrchr(file, '/'))
		file = strchr(file, '/') + 1;
	buf_puts(&text, file);
	for (size_t i = path_end; i < end; i++)
		buf_printf(&text, "%s%s", i < test->case_start ? "::" : "", test->parts.v[i]);
	return buf_text(&text);
}

static size_t nearness(struct ctx *ctx, const struct test_name *test,
		       const struct citation *citation, const char *wanted)
{
	const char *name = test->case_start ? test->parts.v[test->case_start - 1] : "";
	const char *all = letters_of(ctx, span_of(strings_join(ctx, &test->parts, " ")));
	size_t score = 0;

	name = letters_of(ctx, span_of(name));
	if (*name && (str_ends(wanted, name) || str_ends(name, wanted)))
		score = 16;
	else if (str_near(name, wanted) || (*wanted && strstr(all, wanted)))
		score = 8;
	for (size_t i = 0; i < citation->file.path.n; i++)
		score += strings_have(&test->parts, citation->file.path.v[i]);
	return score;
}

static struct strings find_nearest(const struct test_index *index, const struct citation *citation)
{
	struct ctx *ctx = index->ctx;
	const char *wanted =
		citation->scenario ? citation->scenario : letters_of(ctx, span_of(citation->rest));
	size_t *scores = ctx_zalloc(ctx, index->tests.n, sizeof(*scores)), best = 0;
	struct strings nearest = { 0 };

	for (size_t i = 0; i < index->tests.n; i++) {
		scores[i] = nearness(ctx, &index->tests.v[i], citation, wanted);
		best = scores[i] > best ? scores[i] : best;
	}
	for (size_t i = 0; i < index->tests.n && nearest.n < MOST_NEAREST; i++) {
		const struct test_name *test = &index->tests.v[i];

		if (scores[i] == best)
			strings_add_once(ctx, &nearest,
					 citation_of(ctx, test, test->case_start, citation));
	}
	return nearest;
}

/* A test passes if one of its cases did, and none failed. */
static const char *joined_outcome(const char *so_far, const char *next)
{
	return str_eq(so_far, TEST_FAILED) ||
			       (str_eq(so_far, TEST_PASSED) && str_eq(next, TEST_SKIPPED))
		       ? so_far
		       : next;
}

struct found_test test_index_find(const struct test_index *index, const char *cited)
{
	struct ctx *ctx = index->ctx;
	const struct citation citation = read_citation(index, cited);
	struct found_test found = { .outcome = TEST_ABSENT };
	enum fit best = FITS_LOOSELY;
	bool has_skipped_twin = false;

	VEC_EACH (test, &index->tests) {
		size_t end;
		const enum fit how = fit(&end, index, test, &citation);

		if (how < best)
			continue;
		if (how > best) {
			found = (struct found_test){ .outcome = TEST_ABSENT };
			has_skipped_twin = false;
		}
		best = how;
		found.outcome = joined_outcome(found.outcome, test->test->outcome);
		found.lacks_file |= citation.file.path.n && !test->class_end;
		has_skipped_twin |= !test->class_end && end == test->parts.n &&
				    str_eq(test->test->outcome, TEST_SKIPPED);
		if (found.others.n < MOST_OTHERS)
			strings_add_once(ctx, &found.others,
					 citation_of(ctx, test, end, &citation));
	}
	/* Without a file, two of one name are no cases of one test: either may be the cited one. */
	if (has_skipped_twin && str_eq(found.outcome, TEST_PASSED))
		found.outcome = TEST_SKIPPED;
	if (found.others.n > 1)
		found.outcome = TEST_AMBIGUOUS;
	else if (found.others.n)
		found.others.n = 0;
	else
		found.others = find_nearest(index, &citation);
	return found;
}
