#include "graph/verify/junit.h"

#include <expat.h>
#include <stdlib.h>

#include "common/base/limits.h"
#include "common/base/map.h"
#include "common/os/file.h"
#include "common/text/encoding.h"

struct junit_reader {
	struct test_report *report;
	struct ctx *ctx;
	XML_Parser parser;
	const char *problem;
	uint32_t depth;
	const struct title *suites; /* that are open */
	const char *file;           /* of the last of them; "" if it names none */
	bool in_case;
	bool is_todo;                   /* node lists the failure of such a test too */
	bool suite_failed, case_failed; /* of any in the file */
};

const char *xml_attribute(const char **attributes, const char *name)
{
	for (; *attributes; attributes += 2)
		if (str_eq(attributes[0], name))
			return attributes[1];
	return "";
}

static void stop(struct junit_reader *reader, const char *problem)
{
	reader->problem = problem;
	XML_StopParser(reader->parser, XML_FALSE);
}

/* Entities can be declared nowhere else, so none is ever expanded or fetched. */
static void refuse_doctype(void *data, const XML_Char *name, const XML_Char *system,
			   const XML_Char *public, int has_subset)
{
	(void)name;
	(void)system;
	(void)public;
	(void)has_subset;
	stop(data, "it has a DOCTYPE, and entities are not read");
}

/* node escapes a quote twice. */
static const char *with_quotes(struct ctx *ctx, const char *name)
{
	struct buf out = BUF(ctx);

	for (const char *at; (at = strstr(name, "&quot;")); name = at + strlen("&quot;"))
		buf_printf(&out, "%.*s\"", (int)(at - name), name);
	buf_puts(&out, name);
	return buf_text(&out);
}

/*
 * Suites name a test only where no class does. node's class is always "test". Jest's repeats the
 * name, which starts with the suite's.
 */
static struct reported_test name_case(const struct junit_reader *reader,
				      const XML_Char **attributes)
{
	struct ctx *ctx = reader->ctx;
	const char *file = xml_attribute(attributes, "file"),
		   *class = xml_attribute(attributes, "classname"),
		   *name = xml_attribute(attributes, "name");
	const struct title *suites = reader->suites, *outer = NULL;
	const char *in_suite = suites ? str_after(name, suites->text) : NULL;

	if (str_eq(class, name) && in_suite && *in_suite == ' ') {
		outer = title_in(ctx, NULL, suites->text);
		name = in_suite;
	}
	if (!*class || str_eq(class, "test"))
		outer = suites;
	if (outer || str_eq(class, name) || str_eq(class, "test"))
		class = "";
	return (struct reported_test){ .file = *file ? ctx_strdup(ctx, file) : reader->file,
				       .class = ctx_strdup(ctx, class),
				       .title = title_in(ctx, outer, with_quotes(ctx, name)),
				       .outcome = TEST_PASSED };
}

static void start_case(struct junit_reader *reader, const XML_Char **attributes)
{
	const char *status = xml_attribute(attributes, "status");
	struct reported_test test = name_case(reader, attributes);

	if (str_is_listed(status, "skipped notrun disabled"))
		test.outcome = TEST_SKIPPED;
	if (str_is_listed(status, "fail failed"))
		test.outcome = TEST_FAILED;
	reader->case_failed |= str_eq(test.outcome, TEST_FAILED);
	reader->in_case = true;
	reader->is_todo = false;
	VEC_PUSH(reader->ctx, &reader->report->tests, test);
}

static void start_suite(struct junit_reader *reader, const char *element,
			const XML_Char **attributes)
{
	struct ctx *ctx = reader->ctx;

	if (!str_eq(element, "testsuite"))
		return;
	reader->suites = title_in(ctx, reader->suites,
				  ctx_format(ctx, "%.200s", xml_attribute(attributes, "name")));
	reader->file = ctx_format(ctx, "%.500s", xml_attribute(attributes, "file"));
}

static void start_element(void *data, const XML_Char *name, const XML_Char **attributes)
{
	struct junit_reader *reader = data;
	const bool is_suite = str_is_listed(name, "testsuite testsuites");
	const bool is_failure = str_is_listed(name, "failure error");
	struct reported_test *test =
		reader->in_case ? &reader->report->tests.v[reader->report->tests.n - 1] : NULL;

	if (!reader->depth++ && !is_suite) {
		stop(reader, "it starts with neither <testsuites> nor <testsuite>");
	} else if (reader->depth > LIMIT_NESTING) {
		stop(reader, "it is nested deeper than the limit of " AS_TEXT(LIMIT_NESTING));
	} else if (is_suite) {
		start_suite(reader, name, attributes);
		reader->suite_failed |=
			strtol(xml_attribute(attributes, "failures"), NULL, 10) > 0 ||
			strtol(xml_attribute(attributes, "errors"), NULL, 10) > 0;
	} else if (str_eq(name, "testcase")) {
		start_case(reader, attributes);
	} else if (is_failure && test) {
		test->outcome = reader->is_todo ? TEST_SKIPPED : TEST_FAILED;
		reader->case_failed = true;
	} else if (is_failure) {
		reader->suite_failed = true;
	} else if (test && str_eq(name, "skipped") && !str_eq(test->outcome, TEST_FAILED)) {
		test->outcome = TEST_SKIPPED;
		reader->is_todo = str_eq(xml_attribute(attributes, "type"), "todo");
	} else if (test && str_is_listed(name, "flakyFailure flakyError")) {
		test->is_flaky = true;
	}
}

static void end_element(void *data, const XML_Char *name)
{
	struct junit_reader *reader = data;

	reader->depth--;
	reader->in_case &= !str_eq(name, "testcase");
	if (reader->suites && str_eq(name, "testsuite"))
		reader->suites = reader->suites->outer;
}

/* The length of a control character, as it is or as "&#27;"; else 0. */
static size_t control_length(char *value, struct span text)
{
	const bool is_hex = span_starts(text, "&#x");
	char *end = NULL;
	const long code = span_starts(text, "&#")
				  ? strtol(text.p + 2 + is_hex, &end, is_hex ? 16 : 10)
				  : (unsigned char)*text.p;

	if (code < 0 || code >= ' ' || is_one_of((char)code, "\t\n\r") || (end && *end != ';'))
		return 0;
	*value = (char)code;
	return end ? (size_t)(end + 1 - text.p) : 1;
}

/* Runners copy what tests print, and XML has no place for its colours and other controls. */
static struct span without_controls(struct ctx *ctx, struct span text)
{
	struct buf out = BUF(ctx);

	while (text.n) {
		char control = 0;
		const size_t length = control_length(&control, text);

		if (!length)
			buf_putc(&out, *text.p);
		text = span_from(text, length ? length : 1);
		if (control == '\033' && span_eat(&text, "[")) {
			text = span_skip(text, "0123456789;?");
			text = span_from(text, is_alpha(span_at(text, 0)));
		}
	}
	return buf_span(&out);
}

/* Go passes "TestA" although all of "TestA/..." were skipped. */
static void mark_parents(struct test_report *report, struct ctx *ctx)
{
	struct map parents = { 0 };

	VEC_EACH (test, &report->tests) {
		const char *name = test->title->text, *slash = strrchr(name, '/');

		if (slash && !strchr(name, ' '))
			map_add(ctx, &parents,
				ctx_format(ctx, "%s %.*s", test->class, (int)(slash - name), name));
	}
	for (size_t i = 0; parents.n && i < report->tests.n; i++) {
		struct reported_test *test = &report->tests.v[i];

		test->is_group =
			map_get(&parents, ctx_format(ctx, "%s %s", test->class, test->title->text));
	}
}

/* NULL if all is well. */
static const char *parse(struct junit_reader *reader, struct span text, const char *name)
{
	XML_SetUserData(reader->parser, reader);
	XML_SetElementHandler(reader->parser, start_element, end_element);
	XML_SetStartDoctypeDeclHandler(reader->parser, refuse_doctype);
	if (XML_Parse(reader->parser, text.p, (int)text.n, XML_TRUE) != XML_STATUS_OK)
		return ctx_format(reader->ctx, "%s:%lu: this is no JUnit report: %s", name,
				  (unsigned long)XML_GetCurrentLineNumber(reader->parser),
				  reader->problem
					  ? reader->problem
					  : XML_ErrorString(XML_GetErrorCode(reader->parser)));
	if (reader->suite_failed && !reader->case_failed)
		return ctx_format(reader->ctx, "%s:1: a suite reports a failure outside its tests",
				  name);
	return NULL;
}

/* It is decoded here, so the encoding that it declares is passed over. */
bool junit_read(struct test_report *out, struct ctx *ctx, const char *path, const char *name)
{
	struct junit_reader reader = {
		.report = out, .ctx = ctx, .parser = XML_ParserCreate("UTF-8"), .file = ""
	};
	struct ctx scratch = { 0 };
	enum XML_Error error;
	const char *problem;
	struct span raw, text;

	*out = (struct test_report){ .exists = true };
	if (!reader.parser)
		problem = "there is no memory to read a report";
	else if (file_read(&raw, &scratch, path, LIMIT_REPORT_BYTES) < 0)
		problem = ctx_strdup(ctx, scratch.error);
	else if (raw.n > LIMIT_REPORT_BYTES)
		problem = ctx_format(ctx, "%s:1: the report is over the limit of %zu MiB", name,
				     LIMIT_REPORT_BYTES >> 20);
	else
		problem = parse(
			&reader,
			without_controls(&scratch, text_decode(&text, &scratch, raw) ? text : raw),
			name);
	if (problem)
		strings_add(ctx, &out->problems, problem);
	mark_parents(out, ctx);
	VEC_EACH (test, &out->tests)
		test->report = name;
	error = reader.parser ? XML_GetErrorCode(reader.parser) : XML_ERROR_NONE;
	XML_ParserFree(reader.parser);
	ctx_release(&scratch);
	return error != XML_ERROR_NO_ELEMENTS && error != XML_ERROR_UNCLOSED_TOKEN;
}
