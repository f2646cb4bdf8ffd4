#include "common/plan/cited-tests.h"

#include "common/base/buf.h"
#include "common/markdown/inline.h"

bool is_script_test_file(struct span text)
{
	return !span_find(text, " ") && (span_find(text, ".test.") || span_find(text, ".spec."));
}

const char *cited_file_end(struct span text)
{
	const char *arrow = span_find(text, " > ");
	const struct span first = arrow ? span_between(text.p, arrow) : text;

	return arrow && is_script_test_file(first) && !span_find(first, "::")
		       ? arrow
		       : span_find(text, "::");
}

/* In a table a '|' is escaped, also in a code span. */
static void add_name(struct strings *out, struct ctx *ctx, struct span name)
{
	struct buf text = BUF(ctx);

	for (size_t i = 0; i < name.n; i++)
		if (!span_starts(span_from(name, i), "\\|"))
			buf_putc(&text, name.p[i]);
	strings_add(ctx, out, buf_text(&text));
}

/* "std::vector" is no test: what stands before the first "::" is a file, or nothing. */
static bool names_test(struct span text)
{
	const char *colons = cited_file_end(text);
	struct span file;

	if (span_find(text, "…") || span_find(text, "*")) /* it stands for several */
		return false;
	if (span_istarts(text, SCENARIO))
		return text.n > strlen(SCENARIO);
	if (!colons || colons + 2 == text.p + text.n)
		return false;
	file = span_between(text.p, colons);
	return !file.n || ((span_find(file, ".") || span_find(file, "/")) && !span_find(file, " "));
}

static bool is_identifier(struct span text)
{
	while (is_alnum(span_at(text, 0)) || span_starts(text, "_"))
		text = span_from(text, 1);
	return !text.n;
}

/* A cell without code spans is a list, of which a title may hold commas. */
static void read_plain(struct strings *out, struct ctx *ctx, struct span cell)
{
	const bool has_titles = span_istarts(cell, SCENARIO);

	while (cell.n) {
		const char *comma = span_find(cell, has_titles ? ", " SCENARIO : ", ");
		const struct span name = comma ? span_between(cell.p, comma) : cell;

		if (names_test(name) && (has_titles || !span_find(name, " ")))
			strings_add(ctx, out, span_dup(ctx, name));
		cell = span_from(cell, name.n + 2);
	}
}

void cited_tests_read(struct strings *out, struct ctx *ctx, struct span cell)
{
	struct span code, file = { 0 };

	if (!span_find(cell, "::") && !span_find(cell, " > ") && !span_ifind(cell, SCENARIO))
		return;
	if (!span_find(cell, "`"))
		read_plain(out, ctx, cell);
	for (const char *from = cell.p; inline_next_code(&code, &cell); from = cell.p) {
		const bool goes_on =
			file.p && span_eq(inline_bare(span_between(from, code.p)), ",");

		if (names_test(code)) {
			add_name(out, ctx, code);
			file = span_istarts(code, SCENARIO)
				       ? (struct span){ 0 }
				       : span_between(code.p, cited_file_end(code));
		} else if (goes_on && is_identifier(code)) { /* `a.py::one`, `two` */
			strings_add(ctx, out,
				    ctx_format(ctx, "%.*s::%.*s", SPAN_ARG(file), SPAN_ARG(code)));
		} else {
			file.p = NULL;
		}
	}
}
