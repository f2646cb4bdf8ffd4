#include "graph/verify/junit.h"

#include <expat.h>
#include <stdlib.h>

#include "common/base/limits.h"
#include "common/os/file.h"

struct junit_reader {
	struct test_report *report;
	struct ctx *ctx;
	XML_Parser parser;
	const char *problem;
	uint32_t depth;
	const char *suite;
	bool in_case;
	bool suite_failed, case_failed; /* of any in the file */
};

static const char *attribute(const XML_Char **attributes, const char *name)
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

static void start_case(struct junit_reader *reader, const XML_Char **attributes)
{
	const char *file = attribute(attributes, "file"),
		   *class = attribute(attributes, "classname");
	const char *status = attribute(attributes, "status");
	struct reported_test test = { .name = ctx_strdup(reader->ctx,
							 attribute(attributes, "name")),
				      .place = "",
				      .outcome = TEST_PASSED };

	if (*file || *class)
		test.place = ctx_format(reader->ctx, "%s %s %s", file, class, reader->suite);
	if (str_is_listed(status, "skipped notrun disabled"))
		test.outcome = TEST_SKIPPED;
	if (str_is_listed(status, "fail failed"))
		test.outcome = TEST_FAILED;
	reader->case_failed |= str_eq(test.outcome, TEST_FAILED);
	reader->in_case = true;
	VEC_PUSH(reader->ctx, &reader->report->tests, test);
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
		reader->suite =
			ctx_format(reader->ctx, "%.200s %.200s", attribute(attributes, "file"),
				   attribute(attributes, "name"));
		reader->suite_failed |= strtol(attribute(attributes, "failures"), NULL, 10) > 0 ||
					strtol(attribute(attributes, "errors"), NULL, 10) > 0;
	} else if (str_eq(name, "testcase")) {
		start_case(reader, attributes);
	} else if (is_failure && test) {
		test->outcome = TEST_FAILED;
		reader->case_failed = true;
	} else if (is_failure) {
		reader->suite_failed = true;
	} else if (test && str_eq(name, "skipped") && !str_eq(test->outcome, TEST_FAILED)) {
		test->outcome = TEST_SKIPPED;
	}
}

static void end_element(void *data, const XML_Char *name)
{
	struct junit_reader *reader = data;

	reader->depth--;
	reader->in_case &= !str_eq(name, "testcase");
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

void junit_read(struct test_report *report, struct ctx *ctx, const char *path, const char *name)
{
	struct junit_reader reader = {
		.report = report, .ctx = ctx, .parser = XML_ParserCreate(NULL), .suite = ""
	};
	struct ctx scratch = { 0 };
	const char *problem;
	struct span text;

	report->exists = true;
	if (!reader.parser)
		problem = "there is no memory to read a report";
	else if (file_read(&text, &scratch, path, LIMIT_REPORT_BYTES) < 0)
		problem = ctx_strdup(ctx, scratch.error);
	else if (text.n > LIMIT_REPORT_BYTES)
		problem = ctx_format(ctx, "%s:1: the report is over the limit of %zu MiB", name,
				     LIMIT_REPORT_BYTES >> 20);
	else
		problem = parse(&reader, text, name);
	if (problem)
		strings_add(ctx, &report->problems, problem);
	XML_ParserFree(reader.parser);
	ctx_release(&scratch);
}
