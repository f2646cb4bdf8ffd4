/* What a reviewer should know about the tests: who ran them, and what may have weakened them. */
#include "common/base/path.h"
#include "common/git/content.h"
#include "common/plan/commands.h"
#include "common/plan/proof.h"
#include "graph/change/blobs.h"
#include "graph/change/names.h"
#include "graph/judge/quick.h"
#include "graph/judge/runs.h"
#include "graph/verify/coverage.h"
#include "graph/view/review.h"

#define MOST_FILES 10

static void add_partial_runs(struct review_view *view)
{
	VEC_EACH (run, &view->passed)
		if (run->run.counts.skipped || run->run.counts.by_hand)
			review_view_note(
				view, "partial", NULL, 0, "%s did not run everything: %s",
				run_name(run),
				test_counts_text(view->subject->item->ctx, run->run.counts));
}

/* A test that failed, and was then deleted or handed to a person, is gone from everything else. */
static int add_dropped_tests(struct review_view *view)
{
	struct item *item = view->subject->item;
	struct map settled = { 0 };
	const struct plan *plan;

	if (item_plan(&plan, item) < 0)
		return -1;
	for (size_t i = item->records.n; i-- > 0;) {
		const struct record *run = &item->records.v[i];

		if (!run->problem && run->row && !run->run.red &&
		    (run->command || run->run.overrides) &&
		    map_add(item->ctx, &settled, run->row) && run->command &&
		    str_eq(run->outcome, OUTCOME_FAIL) &&
		    (!str_eq(run->standing, STANDS) || !plan ||
		     !plan_row(item->ctx, plan, run->row)))
			review_view_note(view, "dropped", NULL, 0,
					 "the test of %s failed, and has been dropped since: %s",
					 run->row, run->command);
	}
	if (item_is_quick(item) && !plan && !item_test_commands(item).n)
		review_view_note(
			view, "untested", NULL, 0,
			"it has no test of its own, and the policy has no 'testCommand', so no suite was run");
	return 0;
}

/* Of a one-file item. */
static int add_untried(struct review_view *view)
{
	struct item *item = view->subject->item;
	struct trace trace;
	struct proof proof;

	if (item_trace(&trace, item) < 0)
		return -1;
	if (!item_is_quick(item) || !trace.plan)
		return 0;
	proof = proof_open(&item->files, &trace, &item->records);
	VEC_EACH (activity, &trace.plan->activities) {
		const struct record *red = map_get(&proof.last_red, activity->name),
				    *run = map_get(&proof.last, activity->name);

		if (activity->criterion->key && run && run->command &&
		    !(red && !str_eq(red->outcome, OUTCOME_UNPROVED)))
			review_view_note(
				view, "untried", NULL, 0,
				"nothing shows that the test of %s fails without the change%s%s",
				activity->name, red && red->reason ? ": " : "",
				red && red->reason ? red->reason : "");
	}
	return 0;
}

/* Maps each word of the command, and the file that its tool reads, to the command. */
static void add_named_files(struct map *out, struct ctx *ctx, const char *command)
{
	static const struct setting read_by[] = { { "make", "Makefile" },
						  { "npm", "package.json" },
						  { "yarn", "package.json" },
						  { "pnpm", "package.json" } };
	const char *folder = "", *last = "";

	for (const char *at = command; at && *at; at += *at != '\0') {
		const char *word = ctx_strndup(ctx, at, strcspn(at, " \t\n\"'`;:|&<>()=,"));

		at += strlen(word);
		if (!*word)
			continue;
		folder = str_eq(last, "cd") ? word : folder;
		last = word;
		for (size_t i = 0; i < COUNT_OF(read_by); i++)
			word = str_eq(word, read_by[i].name) ? read_by[i].value : word;
		word = path_clean(ctx, path_join(ctx, folder, word));
		if (word && !map_get(out, word))
			map_put(ctx, out, word, ctx_strdup(ctx, command));
	}
}

static int list_named_files(struct map *out, struct review_view *view)
{
	struct item *item = view->subject->item;
	struct environment environment = { 0 };
	const struct plan *plan;

	if (item_plan(&plan, item) < 0)
		return -1;
	if (plan)
		environment = commands_of_environment(&item->files, plan);
	VEC_EACH (run, &view->passed)
		add_named_files(out, item->ctx, run->command);
	VEC_EACH (step, &environment.bring_up.steps)
		add_named_files(out, item->ctx, step->text);
	VEC_EACH (shipped, &view->bearing->touched)
		VEC_EACH (row, &(*shipped)->rows)
			VEC_EACH (step, &row->steps)
				add_named_files(out, item->ctx, step->text);
	return 0;
}

static const char *words_for(const struct change *work, const struct file_change *change)
{
	struct blobs blobs = { work->ctx, work->repo, .path = change->path };
	struct span before, after;
	size_t added;

	if (!change->after.mode)
		return "deletes or moves";
	blobs_read(&before, &blobs, change->before);
	blobs_read(&after, &blobs, change->after);
	added = before.p && after.p ? content_added_lines(work->ctx, before, after).n : 0;
	return added && added == content_count_changes(before, after) ? "adds lines to" : "edits";
}

static int add_edited_tests(struct review_view *view)
{
	const struct change *work = view->subject->change;
	struct strings rest = { 0 };
	struct ctx *ctx = work->ctx;
	struct map named = { 0 };
	size_t count = 0;

	if (list_named_files(&named, view) < 0)
		return -1;
	VEC_EACH (change, &work->code.change) {
		const char *command = map_get(&named, change->path);
		const bool is_test =
			policy_is_test_file(work->upstream->rules.policy, change->path);

		if (!change->before.mode || (!is_test && !command))
			continue;
		if (count++ >= MOST_FILES && !command)
			strings_add(ctx, &rest, change->path);
		else
			review_view_note(
				view, "tests", change->path, 1, "the change %s this %s",
				words_for(work, change),
				command && !is_test
					? ctx_format(ctx, "file, which a test runs: %s",
						     span_excerpt(ctx, span_of(command), 200))
					: "test file");
	}
	if (rest.n)
		review_view_note(view, "tests", NULL, 0,
				 "it also edits or deletes the test files %s",
				 strings_join(ctx, &rest, ", "));
	return 0;
}

static void keep_common(struct line_numbers *lines, const struct line_numbers *others)
{
	size_t kept = 0, at = 0;

	VEC_EACH (line, lines) {
		while (at < others->n && others->v[at] < *line)
			at++;
		if (at < others->n && others->v[at] == *line)
			lines->v[kept++] = *line;
	}
	lines->n = kept;
}

/* The path and the lines as they are now. The path is NULL if the change no longer has the file. */
static int locate_uncovered(struct uncovered_file *out, const struct change *work,
			    const struct record *run, const struct named_value *file)
{
	const struct file_change *then = changes_find(&run->code.change, file->name),
				 *now = changes_find(&work->code.change, file->name);
	const struct line_numbers places = line_numbers_read(work->ctx, file->value);
	struct added_lines added = { 0 };

	if (then && !now) {
		struct file_change moved = *then;
		struct grant grant = { .change = { &moved, 1, 0 }, .base = run->code.base };

		if (grant_follow_renames(&grant, work->ctx, work->at_base->snapshot, false) < 0)
			return -1;
		now = changes_find(&work->code.change, grant.change.v[0].path);
	}
	*out = (struct uncovered_file){ .path = now ? now->path : NULL };
	if (now && places.n)
		added = coverage_lines(work->ctx, work->repo, now);
	VEC_EACH (place, &places)
		if (*place && *place <= added.n)
			VEC_PUSH(work->ctx, &out->lines, added.v[*place - 1].number);
	return 0;
}

/* A line is uncovered if no run that measured its file executed it. */
static int add_coverage(struct review_view *view)
{
	struct ctx *ctx = view->subject->item->ctx;
	struct map by_path = { 0 }, said = { 0 };

	VEC_EACH (run, &view->passed) {
		if (strings_have(&view->stale_runs, run_name(run)))
			continue;
		if (run->run.coverage_note && map_add(ctx, &said, run->run.coverage_note))
			review_view_note(view, "coverage", NULL, 0, "%s", run->run.coverage_note);
		VEC_EACH (file, &run->run.uncovered) {
			struct uncovered_file now;
			size_t *place;

			if (locate_uncovered(&now, view->subject->change, run, file) < 0)
				return -1;
			if (!now.path)
				continue;
			place = map_counter(ctx, &by_path, now.path);
			if (*place) {
				keep_common(&view->uncovered.v[*place - 1].lines, &now.lines);
				continue;
			}
			VEC_PUSH(ctx, &view->uncovered, now);
			*place = view->uncovered.n;
		}
	}
	VEC_EACH (file, &view->uncovered)
		if (file->lines.n)
			review_view_note(view, "uncovered", file->path, file->lines.v[0],
					 "no test executed the added line%s %s",
					 file->lines.n > 1 ? "s" : "",
					 line_numbers_text(ctx, &file->lines));
	return 0;
}

int review_view_add_tests(struct review_view *view)
{
	struct item *item = view->subject->item;

	if (item_answering_runs(&view->passed, item) < 0)
		return -1;
	VEC_EACH (run, &item->records)
		if (run->kind == RECORD_RUN && str_eq(run->standing, STANDS) &&
		    !run_is_by_hand(run))
			strings_add_once(item->ctx, &view->ran_by, run->by);
	add_partial_runs(view);
	if (add_untried(view) < 0 || add_dropped_tests(view) < 0 || add_edited_tests(view) < 0)
		return -1;
	return add_coverage(view);
}
