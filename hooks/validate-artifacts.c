/* The check of what an artifact holds. */
#include "common/base/path.h"
#include "common/markdown/task.h"
#include "hooks/recorded-results.h"
#include "hooks/shape.h"

static const struct option options[] = {
	{ .name = "locked", .help = "the front matter must say 'status: approved'" },
	{ .name = "section",
	  .plural = "sections",
	  .arg = "<heading>",
	  .many = true,
	  .help = "this section must exist and hold something" },
	{ .name = "advised",
	  .arg = "<heading>",
	  .many = true,
	  .help = "the same, but its absence only warns" },
	{ .name = "checkmarks",
	  .arg = "<state>",
	  .choices = "complete|present",
	  .help = "tasks must be 'present', or also 'complete'" },
	{ .name = "results",
	  .arg = "<heading>",
	  .help = "this section must record runs, and no failure" },
	{ .name = "boundary",
	  .plural = "boundaries",
	  .arg = "<phrase>",
	  .many = true,
	  .help = "if --upstream uses this phrase, so must the file" },
	{ .name = "upstream",
	  .arg = "<file>",
	  .help = "the file that raises boundaries, if it exists" },
	{ .name = "filled", .help = "the file must hold more than headings and placeholders" },
	{ .name = "no-blanks", .help = "no [blank] or {{BLANK}} of a template may be left" },
	{ .name = "matches",
	  .arg = "<pattern>",
	  .many = true,
	  .help = "this PCRE2 pattern must match somewhere" },
	{ .name = "lacks",
	  .arg = "<pattern>",
	  .many = true,
	  .help = "this one must match nowhere" },
	{ .name = "prose", .help = "patterns do not see code" },
	{ .name = "say", .arg = "<text>", .help = "the message when a pattern fails" },
	{ .name = "each",
	  .arg = "<words>",
	  .help = "each heading that starts with these words..." },
	{ .name = "has",
	  .arg = "<words>",
	  .help = "...needs a filled one under it that starts with these" },
	{ .name = "outside",
	  .arg = "<heading>",
	  .many = true,
	  .help = "...unless it is under this one" },
	{ .name = "unbound",
	  .arg = "<heading>",
	  .many = true,
	  .help = "headings under this one supply no other section" },
	{ .name = "also", .arg = "<file>", .help = "another file that may hold the sections" },
	{ 0 },
};

static void check_locked(struct call *call, const struct artifact *artifact)
{
	const struct front_matter *front = &artifact->doc->front;
	const struct yaml *status = yaml_get(&front->keys, "status");

	if (doc_is_locked(artifact->doc) ||
	    (front->problem && call->sink.severities[RULE_FRONT_MATTER_INVALID] == SEVERITY_ERROR))
		return;
	if (status)
		report_finding(&call->sink, RULE_NOT_LOCKED, artifact->entry.path, status->key_line,
			       "", "not locked: its status is '%s', not 'approved'",
			       span_excerpt(call->ctx, span_of(status->text), 40));
	else
		report_finding(&call->sink, RULE_NOT_LOCKED, artifact->entry.path, front->first, "",
			       "not locked: it has no %s",
			       front->first ? "'status' in its front matter"
					    : "front matter at the top");
}

static struct sections find_sections(struct call *call, const struct doc *doc, const char *name)
{
	const struct strings names = policy_headings(call->ctx, call->files->policy, name);
	const struct strings unbound = args_all(call->ctx, call->args, "unbound");
	const struct sections all = sections_named(call->ctx, doc, &names);
	struct sections found = { 0 };

	VEC_EACH (section, &all)
		if (!section_is_within(call->ctx, *section, &unbound))
			VEC_PUSH(call->ctx, &found, *section);
	return found;
}

static void report_missing(struct call *call, const struct artifacts *files, const char *operand,
			   const char *name, enum rule rule)
{
	const struct artifact *first = files->v[0];
	const char *also = args_get(call->args, "also");

	VEC_EACH (file, files) {
		const struct section *near = section_near(call->ctx, (*file)->doc, name);

		if (!near)
			continue;
		report_finding(&call->sink, rule, (*file)->entry.path, near->line, name,
			       "no section '%s'; did you mean '%s'? Rename that heading", name,
			       span_excerpt(call->ctx, near->title, 60));
		return;
	}
	if (also && str_eq(first->entry.path, path_resolve(call->ctx, call->dir, also)))
		report_finding(&call->sink, rule, first->entry.path, 1, name,
			       "no section '%s'; write it here or in %s", name, operand);
	else
		report_finding(&call->sink, rule, first->entry.path, 1, name,
			       "no section '%s'; add '## %s'", name, name);
}

/* Any of the files may fill it. `if_absent` is the rule for a section that is not there. */
static void check_section(struct call *call, const struct artifacts *files, const char *operand,
			  const char *name, enum rule if_absent)
{
	const struct artifact *empty = NULL;
	uint32_t line = 0;

	VEC_EACH (file, files) {
		const struct sections found = find_sections(call, (*file)->doc, name);

		VEC_EACH (section, &found)
			if (!section_is_empty(call->ctx, *section))
				return;
		if (found.n && !empty) {
			empty = *file;
			line = found.v[0]->line;
		}
	}
	name = ctx_strndup(call->ctx, name, strcspn(name, "|"));
	if (str_ends(name, "*"))
		name = span_dup(call->ctx, span_trim((struct span){ name, strlen(name) - 1 }));
	if (empty)
		report_finding(&call->sink, RULE_SECTION_EMPTY, empty->entry.path, line, name,
			       "the section '%s' is empty or holds only placeholders; fill it in",
			       name);
	else
		report_missing(call, files, operand, name, if_absent);
}

static void check_tasks(struct call *call, const struct artifact *artifact, bool complete)
{
	const struct tasks tasks = tasks_read(call->ctx, artifact->doc);
	const bool is_plan = args_get(call->args, "results");
	const struct stray_boxes strays = tasks_find_stray_boxes(call->ctx, artifact->doc, &tasks);

	VEC_EACH (box, &strays)
		if (complete && box->is_open)
			report_finding(
				&call->sink, RULE_TASK_UNREAD, artifact->entry.path, box->line, "",
				"this open box is not read as a task; write it as a list item, '- [ ] ...', and tick it once it is done");
	if (!tasks.done && !tasks.open && strays.n && strays.v[0].is_in_heading)
		report_finding(&call->sink, RULE_TASKS_NONE, artifact->entry.path, strays.v[0].line,
			       "", "a box in a heading is no task; list them as '- [ ] ...'");
	else if (!tasks.done && !tasks.open)
		report_finding(&call->sink, RULE_TASKS_NONE, artifact->entry.path, 1, "",
			       "it has %s %s; list them as '- [ ] ...'%s",
			       tasks.n ? "only optional" : "no", is_plan ? "activities" : "tasks",
			       is_plan ? " under 'Verification activities'" : "");
	VEC_EACH (task, &tasks) {
		const char *title;

		if (!complete || task->done || task->optional)
			continue;
		title = task_title(call->ctx, task);
		report_finding(&call->sink, RULE_TASKS_OPEN, artifact->entry.path,
			       task->item->first, title, "not ticked: %s", title);
	}
}

static void check_results(struct call *call, const struct artifacts *files, const char *name)
{
	struct result_sections all = { 0 };

	VEC_EACH (file, files)
		VEC_PUSH(call->ctx, &all,
			 (struct file_sections){ *file, find_sections(call, (*file)->doc, name) });
	recorded_results_check(call, &all, name);
}

/* Whether `text` starts with the phrase, with any marks between its words and any plural. */
static bool starts_with_phrase(struct span text, const char *phrase)
{
	for (; *phrase; phrase++) {
		if (*phrase == ' ') {
			text = span_skip(text, " \t\n-_*>`\xc2\xa0\xe2\x80\x90\x91\x93");
		} else if (!phrase[1] && *phrase == 'y' && span_eat(&text, "ies")) {
			break;
		} else if (to_lower(span_at(text, 0)) == to_lower(*phrase)) {
			text = span_from(text, 1);
		} else {
			return false;
		}
	}
	span_eat(&text, "s");
	return !is_alpha(span_at(text, 0));
}

/* The first line that uses the phrase, or 0. */
static uint32_t find_phrase(struct ctx *ctx, const struct doc *doc, const char *phrase)
{
	const size_t len = strcspn(phrase, " ");
	const char *stem = ctx_strndup(ctx, phrase, len - (len > 1 && !phrase[len]));

	VEC_EACH (block, &doc->blocks) {
		struct span rest = block->text;

		for (const char *hit; *stem && (hit = span_ifind(rest, stem));
		     rest = span_from(rest, 1)) {
			rest = span_between(hit, rest.p + rest.n);
			if ((hit == block->text.p || !is_alpha(hit[-1])) &&
			    starts_with_phrase(rest, phrase))
				return doc_line_of(doc, hit);
		}
	}
	return 0;
}

static int check_boundaries(struct call *call, const struct artifact *artifact)
{
	const struct strings phrases = args_all(call->ctx, call->args, "boundary");
	const char *names = args_get(call->args, "upstream");
	struct strings paths;

	if (!phrases.n)
		return 0;
	if (!names)
		return fail(call->ctx, "'boundary' needs 'upstream', the file that raises it");
	if (item_files_match(&paths, call->files, call->dir, names) < 0)
		return -1;
	VEC_EACH (phrase, &phrases) {
		uint32_t line = find_phrase(call->ctx, artifact->doc, *phrase);

		for (size_t i = 0; !line && i < paths.n; i++) {
			struct artifact *upstream;

			if (item_files_read(&upstream, call->files, paths.v[i]) < 0)
				return -1;
			line = upstream->doc ? find_phrase(call->ctx, upstream->doc, *phrase) : 0;
			if (line)
				report_finding(
					&call->sink, RULE_BOUNDARY_UNANSWERED, artifact->entry.path,
					1, *phrase,
					"'%s' is raised on line %u of %s and never mentioned here; say how it is met",
					*phrase, (unsigned)line, path_base(paths.v[i]));
		}
	}
	return 0;
}

static int check_artifact(struct call *call, const struct artifacts *files, const char *operand)
{
	const struct strings sections = args_all(call->ctx, call->args, "section");
	const struct strings advised = args_all(call->ctx, call->args, "advised");
	const char *checkmarks = args_get(call->args, "checkmarks");
	const char *results = args_get(call->args, "results");
	const bool wants_results =
		str_eq(results, RESULTS_SECTION) || strings_have(&sections, RESULTS_SECTION);
	const struct plan *plan = wants_results ? plan_read(call->files, files->v[0]) : NULL;
	const bool goes_by_rows = results && plan && plan->rows_are_activities &&
				  !tasks_read(call->ctx, files->v[0]->doc).n;

	if (args_get(call->args, "locked"))
		check_locked(call, files->v[0]);
	VEC_EACH (name, &sections)
		if (!(plan && plan->has_results_elsewhere && str_eq(*name, RESULTS_SECTION)))
			check_section(call, files, operand, *name, RULE_SECTION_MISSING);
	VEC_EACH (name, &advised)
		check_section(call, files, operand, *name, RULE_SECTION_ADVISED);
	if (checkmarks && !goes_by_rows)
		check_tasks(call, files->v[0], str_eq(checkmarks, "complete"));
	if (goes_by_rows || (results && plan && plan->has_results_elsewhere)) {
		recorded_results_check_rows(call, plan);
	} else if (results) {
		if (!strings_have(&sections, results))
			check_section(call, files, operand, results, RULE_SECTION_MISSING);
		check_results(call, files, results);
	}
	shape_check(call, files->v[0]);
	return check_boundaries(call, files->v[0]);
}

static int check(struct call *call)
{
	VEC_EACH (operand, &call->args->operands) {
		struct artifacts files;
		size_t together;

		if (hook_open(&files, call, *operand) < 0)
			return -1;
		together = args_get(call->args, "also") ? files.n : 1;
		for (size_t i = 0; i < files.n; i += together)
			if (check_artifact(call, &(struct artifacts){ files.v + i, together, 0 },
					   *operand) < 0)
				return -1;
	}
	return 0;
}

const struct hook validate_artifacts = {
	.name = "validate-artifacts",
	.summary = "Check that documents exist and hold what a step requires.",
	.usage = "[<options>] <file>...",
	.options = options,
	.needs_files = true,
	.vet = shape_vet,
	.check = check,
};
