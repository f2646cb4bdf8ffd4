/* What a command prints or writes as a report, and the search for cited tests in it. */
#include "common/os/store.h"
#include "graph/verify/citation.h"
#include "graph/verify/coverage.h"
#include "graph/verify/junit.h"
#include "graph/verify/output-reader.h"
#include "t/fuzz/fuzz.h"

void fuzz(struct ctx *ctx, struct span raw)
{
	struct test_report report = { 0 }, file;
	const struct run_place place = { ".", .command = "" };
	const struct coverage_report coverage = { ctx, &(struct repo){ .work_tree = "/top" },
						  "out/report", &(struct file_changes){ 0 },
						  STRINGS("a/b.py") };
	struct run_facts facts = { 0 };
	struct output_reader *reader;
	const char *path;

	if (output_reader_open(&reader, ctx) < 0 || file_temporary(&path, ctx, raw) < 0)
		abort();
	output_reader_feed(reader, raw);
	output_reader_finish(&report, reader);
	junit_read(&file, ctx, path, "report.xml");
	coverage_read(&facts, &coverage, raw);
	test_report_settle(&file, ctx, (struct retries){ true, false });
	test_report_add(&report, ctx, &file);
	test_report_count(&report);
	test_index_find(test_index_of(ctx, &report, &place), "a.py::B::c");
	test_index_find(test_index_of(ctx, &report, &place), "Scenario: c");
}
