/* git loop-select */
#include <unistd.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/os/file.h"
#include "common/os/store.h"
#include "common/text/escape.h"
#include "graph/edit/selection.h"
#include "graph/edit/session.h"

static const struct option options[] = {
	{ .name = "all", .help = "keep every phase that is on by default" },
	{ .name = "skip", .arg = "<node|set>", .many = true, .help = "leave that out" },
	{ .name = "opt-in", .arg = "<node>", .many = true, .help = "add an opt-in phase" },
	{ .name = "harness", .arg = "<name>", .help = "the agent that works on it" },
	{ .name = "model", .arg = "<name>", .help = "that agent's model" },
	{ .name = "effort", .arg = "<level>", .help = "and its effort" },
	{ .name = "file",
	  .letter = 'F',
	  .arg = "<checklist>",
	  .help = "read a checklist, or '-' for standard input" },
	{ .name = "import", .help = "take the selection from the-loop's state file" },
	{ .name = "print", .help = "print the checklist, and decide nothing" },
	{ 0 },
};

static int check_open(struct session *session)
{
	struct item *item = &session->item;

	if (item->graph->nodes.v[0].gate != GATE_SELECTION) {
		ctx_set_error(item->ctx, true, "the graph '%s' has no selection of phases",
			      item->graph->name);
	} else if (item->selection) {
		ctx_set_error(item->ctx, true,
			      "%s chose the phases of '%s' on %.10s, and that is done once",
			      item->selection->by, item->id, item->selection->at);
	} else {
		return edit_require_approver(item, &session->who);
	}
	return with_hint(
		item->ctx,
		"to drop a node that is still ahead: git loop-skip %s <node> --reason <text>",
		item->id);
}

static int edit_checklist(const char **path, struct session *session,
			  const struct harnesses *harnesses)
{
	struct ctx *ctx = session->ctx;
	struct process git = git_command(ctx, "var", "GIT_EDITOR", NULL);
	struct process editor = { .streams = { STREAM_INHERIT, STREAM_INHERIT, STREAM_INHERIT } };

	if (!isatty(STDIN_FILENO)) {
		ctx_set_error(ctx, false, "there is no terminal to edit the checklist on");
		return with_hint(
			ctx,
			"git loop-select %s --all  # or --skip <node>, or --print and then -F <checklist>",
			session->item.id);
	}
	*path = path_join(ctx, session->repo->git_dir, "LOOP_SELECTION.md");
	if (git_run(&git, ctx) < 0)
		return fail(ctx, "git has no editor; set core.editor, or use --all or --skip");
	strings_add_all(ctx, &editor.argv, "sh", "-c",
			ctx_format(ctx, "%.*s \"$@\"", SPAN_ARG(span_trim(git.out))), "sh", *path,
			NULL);
	if (file_write(ctx, *path, checklist_render(&session->item, harnesses), 0666) < 0 ||
	    process_run(&editor, ctx) < 0)
		return -1;
	return editor.status ? refuse(ctx, "the editor failed, so nothing was chosen") : 0;
}

static int read_checklist(struct checklist *out, struct record *record, struct session *session,
			  const char *path, struct span text, bool edited)
{
	struct ctx *ctx = session->ctx;

	if (checklist_read(out, record, &session->item, path, text) == 0)
		return out->rows ? 0 : refuse(ctx, "the checklist is empty, so nothing was chosen");
	if (edited)
		ctx_set_hint(
			ctx,
			"%s%syour edits are kept; correct them, then run: git loop-select %s -F %s",
			ctx->hint ? ctx->hint : "", ctx->hint ? "\n" : "", session->item.id,
			shell_word(ctx, path));
	return -1;
}

static int read_flags(struct record *record, struct item *item, const struct args *args)
{
	const struct strings opt_ins = args_all(item->ctx, args, "opt-in"),
			     skips = args_all(item->ctx, args, "skip");

	VEC_EACH (name, &opt_ins)
		if (selection_opt_in(record, item, *name) < 0)
			return -1;
	VEC_EACH (name, &skips)
		if (selection_skip(record, item, *name) < 0)
			return -1;
	return 0;
}

/* A flag must be right. A checklist that is unclear makes no choice, and is told so. */
static int choose_one(const char **out, struct session *session, const struct strings *offered,
		      const struct strings *ticked, const struct args *args, const char *facet)
{
	struct ctx *ctx = session->ctx;

	*out = args_get(args, facet);
	if (*out && !strings_have(offered, *out)) {
		ctx_set_error(ctx, true, "no %s '%s' is offered here%s", facet, *out,
			      did_you_mean(ctx, *out, offered));
		return offered->n
			       ? with_hint(ctx, "choose one of: %s",
					   strings_join(ctx, offered, ", "))
			       : with_hint(
					 ctx,
					 "declare it in git's configuration, under loop.harness.<name>");
	}
	if (*out || !ticked->n)
		return 0;
	if (ticked->n == 1 && strings_have(offered, ticked->v[0]))
		*out = ticked->v[0];
	else
		session_note(session, "no %s is chosen: %s %s", facet,
			     strings_join(ctx, ticked, " and "),
			     ticked->n > 1 ? "are ticked, and only one can be"
					   : "is not offered here");
	return 0;
}

static int choose_harness(struct record *record, struct session *session,
			  const struct harnesses *harnesses, const struct checklist *checklist,
			  const struct args *args)
{
	const char *choice[FACET_COUNT];
	const struct harness *harness;

	for (enum facet facet = 0; facet < FACET_COUNT; facet++)
		if (choose_one(&choice[facet], session, &harnesses->offers[facet],
			       &checklist->ticked[facet], args, facet_names[facet]) < 0)
			return -1;
	harness = harnesses_resolve(choice, &session->news, session->ctx, harnesses);
	record->harness = choice[FACET_HARNESS];
	record->model = choice[FACET_MODEL];
	record->effort = choice[FACET_EFFORT];
	if (record->harness || harnesses->n)
		session_note(session, "harness: %s%s", harness ? harness->name : "none",
			     record->harness ? "" : " (none was chosen, so the default applies)");
	for (enum facet facet = FACET_MODEL; facet < FACET_COUNT; facet++)
		if (choice[facet])
			session_note(session, "%s: %s", facet_names[facet], choice[facet]);
	return 0;
}

static void confirm(struct session *session, const struct record *record)
{
	struct ctx *ctx = session->ctx;
	struct strings off = { 0 };

	VEC_EACH (verdict, &session->item.report.verdicts)
		if (str_eq(verdict->via, "not-selected"))
			strings_add(ctx, &off, verdict->node);
	session_note(session, "%s chose the phases of %s", record->by, record->item);
	session_note(session, "skipped: %s",
		     record->skip.n ? strings_join(ctx, &record->skip, ", ") : "nothing");
	if (record->opt_in.n)
		session_note(session, "opted in: %s", strings_join(ctx, &record->opt_in, ", "));
	if (off.n)
		session_note(session, "not selected: %s", strings_join(ctx, &off, ", "));
}

static int run(struct ctx *ctx, const struct args *args)
{
	const bool edited = args->n == (args_get(args, "repo") ? 1 : 0);
	struct record record = { .kind = RECORD_SELECT };
	const char *path = args_get(args, "file");
	struct checklist checklist = { 0 };
	struct harnesses harnesses;
	struct span text = { 0 };
	struct session session;

	if (args_at_most_one(ctx, args, "all file import print") < 0 ||
	    args_at_most_one(ctx, args, "print skip") < 0 ||
	    args_at_most_one(ctx, args, "print opt-in") < 0 ||
	    session_open(&session, ctx, args) < 0 || session_judge(&session, args, false) < 0 ||
	    harnesses_load(&harnesses, ctx) < 0)
		return -1;
	VEC_EACH (warning, &harnesses.warnings)
		cli_tell("warning", *warning);
	if (args_get(args, "print"))
		return cli_write(ctx, checklist_render(&session.item, &harnesses));
	/* No lock is held while a person is typing. */
	if (check_open(&session) < 0 ||
	    (edited && edit_checklist(&path, &session, &harnesses) < 0) ||
	    (path && file_read_whole(&text, ctx, path, LIMIT_YAML_BYTES) < 0) ||
	    session_judge(&session, args, true) < 0 || check_open(&session) < 0)
		return -1;
	record.node = session.item.graph->nodes.v[0].id;
	if ((path && read_checklist(&checklist, &record, &session, path, text, edited) < 0) ||
	    (args_get(args, "import") && selection_import(&record, &session.item) < 0) ||
	    read_flags(&record, &session.item, args) < 0 ||
	    choose_harness(&record, &session, &harnesses, &checklist, args) < 0 ||
	    edit_record(&session.item, &session.who, &record) < 0)
		return -1;
	confirm(&session, &record);
	return session_finish(&session);
}

const struct command select_command = {
	.name = "git loop-select",
	.summary = "Choose the phases of a work item, once. Without options it opens a checklist.",
	.usage = "<id> [<options>]",
	.options = { options, repo_options },
	.min_operands = 1,
	.max_operands = 1,
	.run = run,
};
