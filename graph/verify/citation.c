/*
 * A test is a row of parts: those of its path, of its class, and of its titles. A citation fits if
 * its path is the end of the test's path, as far as the report gives that, and if its other parts
 * are the end of the rest. It may stop short of that end, and then stands for all cases below it.
 */
#include "graph/verify/citation.h"

#include "common/base/map.h"
#include "common/base/path.h"
#include "common/plan/cited-tests.h"

#define MOST_OTHERS 5
#define MOST_NEAREST 3

struct indexed_test {
	const struct reported_test *test;
	const char *file; /* "" if the report names none */
	struct strings parts;
	size_t path_end;   /* the parts before this are the file's */
	size_t class_end;  /* and before this, of a class that may start with the file's */
	size_t case_start; /* from here on they tell its cases apart */
};

struct test_index {
	struct ctx *ctx;
	VEC(struct indexed_test) tests;
};

struct citation {
	const char *extension; /* of its file; "" if it has none */
	const char *stem;
	struct strings path;
	const char *rest;     /* the other parts, with a space between them */
	const char *scenario; /* in place of those: the letters of a title; or NULL */
};

static void add_split(struct strings *parts, struct ctx *ctx, struct span text, const char *marks)
{
	for (text = span_skip(text, marks); text.n; text = span_skip(text, marks)) {
		struct span part = { text.p, 0 };

		while (part.n < text.n && !is_one_of(text.p[part.n], marks))
			part.n++;
		strings_add(ctx, parts, span_dup(ctx, part));
		text = span_from(text, part.n);
	}
}

/* Returns its extension. */
static const char *add_path(struct strings *parts, struct ctx *ctx, const char *path)
{
	const char *dot = strrchr(path_base(path), '.');

	add_split(parts, ctx, dot ? span_between(path, dot) : span_of(path), "/\\.");
	return dot ? dot + 1 : "";
}

/* Go writes a subtest as "TestA/its_name". */
static bool is_subtest(struct span title)
{
	const char *slash = span_find(title, "/");

	return slash && span_starts(title, "Test") && !span_find(span_between(title.p, slash), " ");
}

/* mocha's TAP leaves a '#' out. */
static void add_title(struct strings *parts, struct ctx *ctx, struct span title)
{
	const bool is_go = is_subtest(title);
	struct buf text = BUF(ctx);

	for (size_t i = 0; i < title.n; i++)
		if (title.p[i] != '#')
			buf_putc(&text, (char)(is_go && title.p[i] == ' ' ? '_' : title.p[i]));
	title = span_trim(buf_span(&text));
	add_split(parts, ctx, title, is_go ? "/" : span_find(title, " ") ? "" : ".");
}

/* Takes off what follows a function's name: "[case]", "(int)[1]" or "@group". */
static struct span take_case(struct span *text)
{
	size_t at = 0;
	struct span tail;

	while (at < text->n && !is_one_of(text->p[at], " [(@"))
		at++;
	tail = span_from(*text, at);
	if (!at || !tail.n || *tail.p == ' ')
		return span_of("");
	if (*tail.p == '(' && span_find(tail, ")"))
		tail = span_between(span_find(tail, ")") + 1, tail.p + tail.n);
	if (tail.n && !(*tail.p == '@' && !span_find(tail, " ")) &&
	    !(*tail.p == '[' && span_find(tail, "]")))
		return span_of("");
	text->n = at;
	while (tail.n && tail.p[tail.n - 1] != ']')
		tail.n--;
	return tail;
}

/* Returns where its case starts among the parts, or their end. */
static size_t add_name(struct strings *parts, struct ctx *ctx, struct span name)
{
	static const char *const marks[] = { "::", " > ", SCENARIO };
	const struct span its_case = take_case(&name);
	size_t start = 0, end;

	for (size_t at = 0; at < name.n; at++) {
		for (size_t i = 0; at >= start && i < COUNT_OF(marks); i++) {
			if (!span_starts(span_from(name, at), marks[i]))
				continue;
			add_title(parts, ctx, span_between(name.p + start, name.p + at));
			start = at + strlen(marks[i]);
		}
	}
	add_title(parts, ctx, span_from(name, start));
	end = parts->n;
	if (its_case.n)
		strings_add(ctx, parts, span_dup(ctx, its_case));
	return end;
}

/* Vitest's TAP has the file as the outermost title. */
static bool is_test_file(struct span title)
{
	return !span_find(title, " ") && (span_find(title, ".test.") || span_find(title, ".spec."));
}

/* A class that repeats the file, as pytest's and PHPUnit's do, adds only what follows that. */
static void add_class(struct indexed_test *out, struct ctx *ctx, const char *class)
{
	struct strings own = { 0 };
	size_t first = 0;

	if (strchr(class, ' ')) {
		add_name(&out->parts, ctx, span_of(class));
		return;
	}
	add_split(&own, ctx, span_of(class), ".$:\\");
	for (size_t i = 0; out->path_end && i < own.n; i++)
		first = str_eq(own.v[i], out->parts.v[out->path_end - 1]) ? i + 1 : first;
	while (first < own.n)
		strings_add(ctx, &out->parts, own.v[first++]);
	out->class_end = out->parts.n;
}

static struct indexed_test index_test(struct ctx *ctx, const struct reported_test *test)
{
	const bool is_class_a_path =
		!*test->file && !strchr(test->class, ' ') &&
		(strchr(test->class, '/') || is_test_file(span_of(test->class)));
	struct indexed_test out = {
		test, is_class_a_path ? test->class : test->file, { 0 }, 0, 0, 0
	};
	struct strings titles = { 0 };
	const char *arrow;
	struct span first;

	for (const struct title *title = test->title; title; title = title->outer)
		strings_add(ctx, &titles, title->text);
	first = span_of(titles.v[titles.n - 1]);
	arrow = span_find(first, " > ");
	first = arrow ? span_between(first.p, arrow) : first;
	if (!*out.file && (arrow || titles.n > 1) && is_test_file(first)) {
		out.file = span_dup(ctx, first);
		titles.v[titles.n - 1] += first.n;
	}
	add_path(&out.parts, ctx, out.file);
	out.path_end = out.class_end = out.parts.n;
	add_class(&out, ctx, is_class_a_path ? "" : test->class);
	while (titles.n)
		out.case_start = add_name(&out.parts, ctx, span_of(titles.v[--titles.n]));
	return out;
}

const struct test_index *test_index_of(struct ctx *ctx, const struct test_report *report)
{
	struct test_index *index = NEW(ctx, struct test_index);

	index->ctx = ctx;
	VEC_EACH (test, &report->tests)
		if (!test->is_group || str_eq(test->outcome, TEST_FAILED))
			VEC_PUSH(ctx, &index->tests, index_test(ctx, test));
	return index;
}

/* In lower case, without spaces and punctuation. */
static char *letters_of(struct ctx *ctx, struct span text)
{
	struct buf letters = BUF(ctx);

	for (size_t i = 0; i < text.n; i++)
		if (is_alnum(text.p[i]) || (text.p[i] & 0x80))
			buf_putc(&letters, to_lower(text.p[i]));
	return buf_text(&letters);
}

/* A Go file's tests are reported under its folder, and a Rust file's under its crate and module. */
static void follow_language(struct citation *citation)
{
	struct strings *path = &citation->path;
	size_t kept = 0;

	path->n -= path->n && str_eq(citation->extension, "go");
	if (!str_eq(citation->extension, "rs"))
		return;
	for (size_t i = 0; i < path->n; i++)
		if (i + 1 < path->n ? !str_is_listed(path->v[i], "src tests crates")
				    : !str_is_listed(path->v[i], "lib main mod"))
			path->v[kept++] = path->v[i];
	path->n = kept;
}

static struct citation read_citation(struct ctx *ctx, const char *cited)
{
	struct citation citation = { .extension = "", .stem = "", .rest = "" };
	struct span title = span_of(cited);
	const char *colons = strstr(cited, "::");
	struct strings rest = { 0 };

	if (span_eat(&title, SCENARIO) || !colons) {
		citation.scenario = letters_of(ctx, title);
		return citation;
	}
	citation.extension =
		add_path(&citation.path, ctx, span_dup(ctx, span_between(cited, colons)));
	if (citation.path.n)
		citation.stem = citation.path.v[citation.path.n - 1];
	follow_language(&citation);
	add_name(&rest, ctx, span_of(colons + 2));
	if (rest.n > 1 && is_upper(*citation.stem) && str_eq(rest.v[0], citation.stem))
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

static bool path_fits(const struct strings *cited, const struct strings *parts, size_t end)
{
	for (size_t i = cited->n; i && end;)
		if (!str_eq(cited->v[--i], parts->v[--end]))
			return false;
	return true;
}

enum fit {
	FITS_NOT,
	FITS_LOOSELY, /* it leaves out a class or a suite */
	FITS_EXACTLY,
};

/* Whether the citation's path fits the parts before `start`. */
static enum fit fit_path(const struct indexed_test *test, const struct citation *citation,
			 size_t start)
{
	if (!citation->path.n || !test->class_end || (!start && !test->path_end))
		return start <= test->path_end ? FITS_EXACTLY : FITS_LOOSELY;
	if (test->path_end) {
		if (start < test->path_end ||
		    !path_fits(&citation->path, &test->parts, test->path_end))
			return FITS_NOT;
		return start == test->path_end ? FITS_EXACTLY : FITS_LOOSELY;
	}
	/* A dotted name does not say where its path ends. A class in it has a capital. */
	for (size_t end = start; end; end--) {
		const char *last = test->parts.v[end - 1];

		if (path_fits(&citation->path, &test->parts, end))
			return end == start ? FITS_EXACTLY : FITS_LOOSELY;
		if (end <= test->class_end && !is_upper(*last) &&
		    !str_eq(last, citation->extension))
			break;
	}
	return FITS_NOT;
}

/* "Scenario: A name is greeted" fits "test_a_name_is_greeted". */
static enum fit fit_scenario(struct ctx *ctx, const struct indexed_test *test, const char *wanted)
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
static enum fit fit(size_t *end, struct ctx *ctx, const struct indexed_test *test,
		    const struct citation *citation)
{
	*end = test->case_start;
	if (citation->scenario)
		return fit_scenario(ctx, test, citation->scenario);
	for (*end = test->parts.n; *end >= test->class_end && *end > test->path_end; --*end) {
		const size_t start = find_start(&test->parts, *end, span_of(citation->rest));
		const bool is_class = *end == test->class_end;
		enum fit how;

		/* A class is cited only with its file, for it may be a module of that name. */
		if (start == SIZE_MAX || (is_class && !(start && citation->path.n)))
			continue;
		how = fit_path(test, citation, start);
		if (how)
			return how;
	}
	return FITS_NOT;
}

/* How many parts of a dotted name to write as a file like the cited one. */
static size_t guess_path_end(const struct indexed_test *test, const struct citation *like)
{
	size_t end = test->class_end;

	if (!*like->extension || str_is_listed(like->extension, "go rs"))
		return 0;
	for (size_t i = 0; i < test->class_end; i++)
		if (str_eq(test->parts.v[i], like->stem))
			return i + 1;
	while (!is_upper(*like->stem) && end && is_upper(*test->parts.v[end - 1]))
		end--;
	return end;
}

/* The citation that fits the test's parts up to `end` exactly. */
static const char *citation_of(struct ctx *ctx, const struct indexed_test *test, size_t end,
			       const struct citation *like)
{
	const size_t path_end = test->path_end ? test->path_end : guess_path_end(test, like);
	const char *file = test->file;
	struct buf text = BUF(ctx);

	if (!test->path_end && path_end)
		file = ctx_format(
			ctx, "%s.%s",
			strings_join(ctx, &(struct strings){ test->parts.v, path_end, 0 }, "/"),
			like->extension);
	/* The last folder is enough, and the others may be this machine's. */
	while (*test->file == '/' && strchr(file, '/') != strrchr(file, '/'))
		file = strchr(file, '/') + 1;
	buf_puts(&text, file);
	for (size_t i = path_end; i < end; i++)
		buf_printf(&text, "%s%s", i < test->case_start ? "::" : "", test->parts.v[i]);
	return buf_text(&text);
}

static size_t nearness(struct ctx *ctx, const struct indexed_test *test,
		       const struct citation *citation, const char *wanted)
{
	const char *name = test->case_start ? test->parts.v[test->case_start - 1] : "";
	size_t score = 0;

	name = letters_of(ctx, span_of(name));
	if (*name && (str_ends(wanted, name) || str_ends(name, wanted)))
		score = 16;
	else if (str_near(name, wanted))
		score = 8;
	for (size_t i = 0; i < citation->path.n; i++)
		score += strings_have(&test->parts, citation->path.v[i]);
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
		const struct indexed_test *test = &index->tests.v[i];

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
	const struct citation citation = read_citation(ctx, cited);
	struct found_test found = { .outcome = TEST_ABSENT };
	enum fit best = FITS_LOOSELY;

	VEC_EACH (test, &index->tests) {
		size_t end;
		const enum fit how = fit(&end, ctx, test, &citation);

		if (how < best)
			continue;
		if (how > best)
			found = (struct found_test){ .outcome = TEST_ABSENT };
		best = how;
		found.outcome = joined_outcome(found.outcome, test->test->outcome);
		if (found.others.n < MOST_OTHERS)
			strings_add_once(ctx, &found.others,
					 citation_of(ctx, test, end, &citation));
	}
	if (found.others.n > 1)
		found.outcome = TEST_AMBIGUOUS;
	else if (found.others.n)
		found.others.n = 0;
	else
		found.others = find_nearest(index, &citation);
	return found;
}
