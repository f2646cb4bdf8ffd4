#include "graph/verify/report-files.h"

#include <poll.h>
#include <sys/stat.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/work-tree.h"
#include "common/os/file.h"
#include "common/text/encoding.h"
#include "graph/verify/coverage.h"
#include "graph/verify/junit.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

/* File times move in ticks, and a report that is written again must get a later one. */
#define TICK_MS 20
#define LONGEST_START 2048
/* bats leaves its report to a process that outlasts it. */
#define MOST_TICKS_TO_FINISH 100

static int list_files(struct strings *out, const struct report_files *files)
{
	*out = (struct strings){ 0 };
	if (files->globs.n &&
	    files_list(out, files->ctx, files->repo, FILES_MATCHING, &files->globs) < 0)
		return fail(files->ctx, "cannot look for the plan's Reports: %s",
			    files->ctx->error);
	return 0;
}

/* NULL if it is no regular file. */
static char *state_of(const struct report_files *files, const char *path)
{
	struct stat info;

	if (stat(path_join(files->ctx, files->repo->work_tree, path), &info) < 0 ||
	    !S_ISREG(info.st_mode))
		return NULL;
	return ctx_format(files->ctx, "%lld.%ld %lld %llu", (long long)info.st_mtim.tv_sec,
			  info.st_mtim.tv_nsec, (long long)info.st_size,
			  (unsigned long long)info.st_ino);
}

int report_files_note(struct report_files *files)
{
	struct strings paths;

	files->before = (struct map){ 0 };
	if (list_files(&paths, files) < 0)
		return -1;
	VEC_EACH (path, &paths)
		map_put(files->ctx, &files->before, *path, state_of(files, *path));
	if (paths.n)
		poll(NULL, 0, TICK_MS);
	return 0;
}

static bool wait_for_change(unsigned *ticks, const char **state, const struct report_files *files,
			    const char *path)
{
	const char *before = *state;

	for (; *ticks < MOST_TICKS_TO_FINISH && str_eq(*state, before); ++*ticks) {
		poll(NULL, 0, TICK_MS);
		*state = state_of(files, path);
	}
	return *state && !str_eq(*state, before);
}

/* *is_coverage is false for any other report, which is then left unread. */
static int read_coverage(bool *is_coverage, struct run_facts *out, struct report_files *files,
			 const char *path)
{
	struct coverage_report report = { files->ctx, files->repo, path, .change = files->change };
	struct ctx scratch = { 0 };
	struct span raw = { 0 }, text;
	int rc = 0;

	if (file_read(&raw, &scratch, path_join(&scratch, files->repo->work_tree, path),
		      LIMIT_REPORT_BYTES) < 0 ||
	    !text_decode(&text, &scratch, (struct span){ raw.p, raw.n }))
		text = span_of("");
	/* lcov of no files is empty. */
	*is_coverage = (raw.p && !raw.n && !str_ends(path, ".xml")) ||
		       coverage_is_meant((struct span){
			       text.p, text.n < LONGEST_START ? text.n : LONGEST_START });
	if (*is_coverage)
		strings_add_once(files->ctx, &files->of_coverage, path);
	if (*is_coverage && raw.n > LIMIT_REPORT_BYTES)
		out->coverage_note =
			ctx_format(files->ctx, "%s:1: the report is over the limit of %zu MiB",
				   path, LIMIT_REPORT_BYTES >> 20);
	else if (*is_coverage && files->change &&
		 (rc = files_list(&report.tracked, files->ctx, files->repo, FILES_TRACKED,
				  &STRINGS(""))) == 0)
		coverage_read(out, &report, text);
	ctx_release(&scratch);
	return rc;
}

bool report_files_expect_tests(const struct report_files *files)
{
	VEC_EACH (glob, &files->globs) {
		bool is_coverage = false;

		VEC_EACH (path, &files->of_coverage)
			is_coverage |= path_is_selected(*glob, *path);
		if (!is_coverage)
			return true;
	}
	return false;
}

int report_files_read(struct test_report *out, struct run_facts *coverage,
		      struct report_files *files, struct retries retries)
{
	struct ctx *ctx = files->ctx;
	struct strings paths;
	unsigned ticks = 0;

	if (list_files(&paths, files) < 0)
		return -1;
	VEC_EACH (path, &paths) {
		const char *state = state_of(files, *path);
		struct test_report one;
		bool is_coverage;

		if (!state || str_eq(state, map_get(&files->before, *path)))
			continue;
		if (read_coverage(&is_coverage, coverage, files, *path) < 0)
			return -1;
		if (is_coverage)
			continue;
		while (!junit_read(&one, ctx, path_join(ctx, files->repo->work_tree, *path),
				   *path) &&
		       wait_for_change(&ticks, &state, files, *path))
			;
		test_report_settle(&one, ctx, retries);
		test_report_add(out, ctx, &one);
	}
	return 0;
}
