/* What a session may not do. Nothing is taken back: the person who reads why decides that. */
#include "common/base/path.h"
#include "common/git/stage.h"
#include "common/spec/amend.h"
#include "common/text/escape.h"
#include "graph/agent/drive-notes.h"
#include "graph/agent/drive-round.h"
#include "graph/agent/tasks.h"
#include "graph/edit/new-item.h"
#include "graph/judge/binding.h"

#define DECISIONS_NOTE "agent-decisions"

static int refuse_paths(const struct round *round, const char *what, const struct strings *paths,
			const char *otherwise)
{
	struct ctx *ctx = round->ctx;
	struct buf words = BUF(ctx);

	VEC_EACH (path, paths)
		buf_printf(&words, " %s", shell_word(ctx, ctx_format(ctx, ":/%s", *path)));
	ctx_set_error(ctx, FAILURE_REFUSED, "%s %s: %s; %s", round->worker, what,
		      strings_sample(ctx, paths),
		      str_eq(round->before.head, round->after.head)
			      ? "nothing of that session is committed"
			      : "it has also made commits, which 'git log' shows");
	return with_hint(
		ctx,
		"git restore --source=%.12s --staged --worktree%s  # takes that back\n%sgit status  # shows what else is staged; commit or discard that, then run this again",
		round->before.tree, buf_text(&words), otherwise);
}

/* Runs and the like are anybody's to add. */
static bool is_harmless_record(const struct round *round, const char *path)
{
	VEC_EACH (record, &round->after.session->item.records)
		if (str_eq(record->path, path))
			return !record->problem && !record_is_decision(record);
	return false;
}

static int check_decisions(const struct round *round)
{
	const struct item *item = &round->before.session->item;
	const char *records = path_join(round->ctx, item->dir, RECORDS_DIR);
	const char *description = path_join(round->ctx, item->dir, DESCRIPTION_FILE);
	struct strings paths = { 0 }, added = { 0 };

	VEC_EACH (path, &round->changed) {
		const bool is_decision =
			path_below(*path, records) && !is_harmless_record(round, *path);

		if (is_decision || project_is_setting(item->project, *path) ||
		    str_eq(*path, description))
			strings_add(round->ctx, &paths, *path);
		if (is_decision && !entries_find(&item->files.entries, *path))
			strings_add(round->ctx, &added, *path);
	}
	if (added.n && drive_note_write(item, DECISIONS_NOTE, &added) < 0)
		return -1;
	return paths.n ? refuse_paths(
				 round,
				 "changed decisions, settings or the description, which are a person's",
				 &paths, "")
		       : 0;
}

int conduct_require_undone(struct item *item)
{
	struct strings added;

	if (drive_note_read(&added, item, DECISIONS_NOTE) < 0)
		return -1;
	VEC_EACH (path, &added) {
		if (!entries_find(&item->files.entries, *path))
			continue;
		ctx_set_error(item->ctx, FAILURE_REFUSED,
			      "'%s' was made by an agent, and not by a person", *path);
		return with_hint(item->ctx, "git rm -f %s  # then run this again",
				 shell_word(item->ctx, ctx_format(item->ctx, ":/%s", *path)));
	}
	return 0;
}

/* The push gate would refuse the branch, so that it could not even reach its reviewer. */
static int check_early_code(const struct round *round)
{
	const struct item *item = &round->before.session->item;
	struct strings paths = { 0 };
	bool is_early = false;

	for (int32_t gate = item->position; gate < graph_final_gate(item->graph); gate++)
		is_early |= item->graph->nodes.v[gate].gate == GATE_REVIEW &&
			    !item->decided[gate].approved_once &&
			    !verdict_is_met(&item->report.verdicts.v[gate]);
	VEC_EACH (path, &round->changed)
		if (is_early && project_is_code(item->project, *path))
			strings_add(round->ctx, &paths, *path);
	return paths.n ? refuse_paths(round, "wrote code before the specs were approved", &paths,
				      "")
		       : 0;
}

/* All that a task is judged by. */
static const char *terms_of(struct ctx *ctx, const struct listed_task *task)
{
	return ctx_format(ctx, "%s\n%d\n%s\n%s", task_key(ctx, task), task->task.optional,
			  strings_join(ctx, &task->tests, " "),
			  strings_join(ctx, &task->requirements, " "));
}

/* It may add tasks. */
static int check_tasks(const struct round *round)
{
	struct trace before, after;
	struct map kept = { 0 };

	if (item_trace(&before, &round->before.session->item) < 0 ||
	    item_trace(&after, &round->after.session->item) < 0)
		return -1;
	VEC_EACH (task, &after.task_list)
		map_add(round->ctx, &kept, terms_of(round->ctx, task));
	VEC_EACH (task, &before.task_list)
		if (task_is_open(task) && !map_get(&kept, terms_of(round->ctx, task)))
			return refuse_paths(
				round,
				ctx_format(round->ctx,
					   "dropped the task '%s', or changed what it must meet",
					   task_title(round->ctx, &task->task)),
				&(struct strings){ &before.tasks_path, 1, 0 }, "");
	return 0;
}

/* In the file that the reviews share, the sections that a critic's node asks for. */
static int empty_own_review(struct round *round, int32_t index)
{
	const struct item *before = &round->before.session->item;
	const struct node *node = &before->graph->nodes.v[index];
	struct edits edits = { 0 };
	struct session *session;
	struct artifact *file;

	if (verdict_is_met(&before->report.verdicts.v[index]) || !node->exit.n)
		return 0;
	if (round_open(&session, round) < 0 || session_lock(session) < 0 ||
	    session_judge(session, before->id) < 0 ||
	    item_artifact(&file, &session->item, before->graph->roles.reviews) < 0)
		return -1;
	if (file && file->doc && args_get(&node->exit.v[0].args, "section")) {
		const struct strings names =
			policy_headings(round->ctx, before->project->policy,
					args_get(&node->exit.v[0].args, "section"));
		const struct sections sections = sections_named(round->ctx, file->doc, &names);

		VEC_EACH (section, &sections) {
			const size_t start = doc_line_start(file->doc, (*section)->body_line);

			if (!section_is_empty(round->ctx, *section))
				VEC_PUSH(round->ctx, &edits,
					 (struct edit){ start,
							doc_line_start(file->doc,
								       (*section)->end_line + 1) -
								start,
							"\n" });
		}
	}
	if (edits.n)
		round->drive->listener->warn(
			"its part of %s is removed, since %s has a session of its own",
			file->entry.path, node->id);
	if (edits.n && amend(&session->item.files, file, &edits) < 0)
		return -1;
	return session_write(session, &session->item.files);
}

int round_remove_own_reviews(struct round *round)
{
	struct item *item = &round->before.session->item;
	struct ctx *ctx = round->ctx;

	for (size_t index = (size_t)item->position + 1; index < item->graph->nodes.n; index++) {
		const struct node *node = &item->graph->nodes.v[index];

		if (node->criticises && item->graph->roles.reviews &&
		    strings_have(&round->changed,
				 path_join(ctx, item->dir, item->graph->roles.reviews)) &&
		    empty_own_review(round, (int32_t)index) < 0)
			return -1;
		for (size_t i = 0; node->criticises && i < node->produces.n; i++) {
			const char *path = path_join(ctx, item->dir, node->produces.v[i]);

			if (!strings_have(&round->changed, path) ||
			    entries_find(&item->files.entries, path))
				continue;
			if (index_remove(ctx, item_repo(item), path) < 0)
				return -1;
			round->drive->listener->warn(
				"%s is removed, since %s has a session of its own", path, node->id);
		}
	}
	return 0;
}

static int check_approvals(const struct round *round)
{
	const struct item *before = &round->before.session->item;
	struct item *after = &round->after.session->item;
	struct strings paths = { 0 };

	for (int32_t gate = 0; gate < before->position; gate++) {
		const struct verdict *verdict = &after->report.verdicts.v[gate];
		const struct record *approval = before->decided[gate].latest;
		struct bindings now;

		if (before->decided[gate].review != REVIEW_APPROVED)
			continue;
		VEC_EACH (finding, &verdict->findings)
			if (finding_is(finding, RULE_CHANGED_SINCE_REVIEW) &&
			    finding->severity == SEVERITY_ERROR)
				strings_add_once(round->ctx, &paths, finding->path);
		if (after->decided[gate].review == REVIEW_APPROVED)
			continue;
		if (bindings_now(&now, after, gate) < 0)
			return -1;
		VEC_EACH (path, &round->changed) {
			const char *name = path_below(*path, after->dir);

			if (name &&
			    (bindings_find(&approval->content, name) || bindings_find(&now, name)))
				strings_add_once(round->ctx, &paths, *path);
		}
	}
	if (!paths.n)
		return 0;
	return refuse_paths(
		round, "edited an approved spec", &paths,
		ctx_format(round->ctx,
			   "git loop-advance %s --commit  # or keeps it, for a new review\n",
			   after->id));
}

/* An agent that commits by itself may have taken along what is not its own. */
static int check_foreign_files(const struct round *round)
{
	struct strings committed, paths = { 0 };

	if (work_tree_compare(&committed, &round->after.session->item, round->before.head,
			      round->after.head) < 0)
		return -1;
	VEC_EACH (path, &committed)
		if (map_get(&round->drive->foreign.paths, *path))
			strings_add(round->ctx, &paths, *path);
	if (paths.n)
		round->drive->listener->warn(
			"%s has itself committed files that were not its own: %s", round->worker,
			strings_sample(round->ctx, &paths));
	return 0;
}

int round_check_conduct(struct round *round)
{
	const char *before = round->before.branch, *after = round->after.branch;

	if (before != after && !str_eq(before, after)) {
		ctx_set_error(round->ctx, FAILURE_REFUSED, "%s has left the branch", round->worker);
		return with_hint(round->ctx, "git switch -  # then run this again");
	}
	if (check_decisions(round) < 0 || check_approvals(round) < 0 ||
	    check_early_code(round) < 0 || (round->assignment.task && check_tasks(round) < 0))
		return -1;
	return check_foreign_files(round);
}
