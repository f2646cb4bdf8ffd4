#include "graph/verify/test-name.h"

#include "common/base/path.h"
#include "common/plan/cited-tests.h"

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

const char *parts_add_path(struct strings *parts, struct ctx *ctx, const char *path)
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

/* mocha's TAP leaves a '#' out. "Class.method" is two parts. */
static void add_title(struct strings *parts, struct ctx *ctx, struct span title)
{
	const bool is_go = is_subtest(title);
	struct buf text = BUF(ctx);

	for (size_t i = 0; i < title.n; i++)
		if (title.p[i] != '#')
			buf_putc(&text, (char)(is_go && title.p[i] == ' ' ? '_' : title.p[i]));
	title = span_trim(buf_span(&text));
	add_split(parts, ctx, title,
		  is_go                                                   ? "/"
		  : is_upper(span_at(title, 0)) && !span_find(title, " ") ? "."
									  : "");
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
	if (*tail.p == '(' && span_find(tail, ")") &&
	    (!is_lower(span_at(tail, 1)) || span_find(tail, ")[")))
		tail = span_between(span_find(tail, ")") + 1, tail.p + tail.n);
	if (tail.n && !(*tail.p == '@' && !span_find(tail, " ")) &&
	    !(*tail.p == '[' && span_find(tail, "]")))
		return span_of("");
	text->n = at;
	while (tail.n && tail.p[tail.n - 1] != ']')
		tail.n--;
	return tail;
}

size_t parts_add_name(struct strings *parts, struct ctx *ctx, struct span name)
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

/* A class that repeats the file, as pytest's and PHPUnit's do, adds only what follows that. */
static void add_class(struct test_name *out, struct ctx *ctx, const char *class)
{
	const char *binary = strstr(class, "::bin/"); /* nextest's, after the crate */
	struct strings own = { 0 };
	size_t first = 0;

	if (strchr(class, ' ')) {
		parts_add_name(&out->parts, ctx, span_of(class));
		return;
	}
	add_split(&own, ctx, binary ? span_between(class, binary) : span_of(class), ".$:\\");
	for (size_t i = 0; out->path_end && i < own.n; i++)
		first = str_eq(own.v[i], out->parts.v[out->path_end - 1]) ? i + 1 : first;
	while (first < own.n)
		strings_add(ctx, &out->parts, own.v[first++]);
	out->class_end = out->parts.n;
}

struct test_name test_name_of(struct ctx *ctx, const struct reported_test *test)
{
	const bool is_class_a_path =
		!*test->file && !strpbrk(test->class, " :") &&
		(strchr(test->class, '/') || is_script_test_file(span_of(test->class)));
	struct test_name out = { test, is_class_a_path ? test->class : test->file, { 0 }, 0, 0, 0 };
	struct strings titles = { 0 };
	const char *arrow;
	struct span first;

	VEC_PUSH(ctx, &titles, test->title->text);
	for (const struct title *title = test->title->outer; title; title = title->outer)
		VEC_PUSH(ctx, &titles, title->text);
	first = span_of(titles.v[titles.n - 1]);
	arrow = span_find(first, " > ");
	first = arrow ? span_between(first.p, arrow) : first;
	/* Vitest's TAP has the file as the outermost title. */
	if (!*out.file && (arrow || titles.n > 1) && is_script_test_file(first)) {
		out.file = span_dup(ctx, first);
		titles.v[titles.n - 1] += first.n;
	}
	parts_add_path(&out.parts, ctx, out.file);
	out.path_end = out.class_end = out.parts.n;
	add_class(&out, ctx, is_class_a_path ? "" : test->class);
	while (titles.n)
		out.case_start = parts_add_name(&out.parts, ctx, span_of(titles.v[--titles.n]));
	return out;
}

size_t parts_overlap(const struct strings *path, const struct strings *parts, size_t end)
{
	size_t count = 0;

	while (count < path->n && count < end &&
	       str_eq(path->v[path->n - 1 - count], parts->v[end - 1 - count]))
		count++;
	return count;
}
