#include "graph/verify/report-files.h"

#include <poll.h>
#include <sys/stat.h>

#include "common/base/path.h"
#include "common/git/work-tree.h"
#include "graph/verify/junit.h"

/* File times move in ticks, and a report that is written again must get a later one. */
#define TICK_MS 20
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

int report_files_read(struct test_report *out, struct report_files *files, struct retries retries)
{
	struct ctx *ctx = files->ctx;
	struct strings paths;
	unsigned ticks = 0;

	if (list_files(&paths, files) < 0)
		return -1;
	VEC_EACH (path, &paths) {
		const char *state = state_of(files, *path);
		struct test_report one;

		if (!state || str_eq(state, map_get(&files->before, *path)))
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
