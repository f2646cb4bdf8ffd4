/* git loop-select */
#include <unistd.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/cli/cli.h"
#include "common/cli/source.h"
#include "common/os/file.h"
#include "common/os/store.h"
#include "common/text/escape.h"
#include "graph/cmd/deciding.h"
#include "graph/edit/select.h"

static const struct option options[] = {
	{ .name = "all", .help = "keep every phase that is on by default" },
	{ .name = "skip", .arg = "<step|set>", .many = true, .help = "leave that out" },
	{ .name = "opt-in", .arg = "<step>", .many = true, .help = "add an opt-in phase" },
	{ .name = "harness", .arg = "<name>", .help = "the agent that works on it" },
	{ .name = "model", .arg = "<name>", .help = "that agent's model" },
	{ .name = "effort", .arg = "<level>", .help = "and its effort" },
	{ .name = "file",
	  .letter = 'F',
	  .arg = "<checklist>",
	  .help = "read a checklist, or '-' for standard input" },
	{ .name = "import", .help = "take the author's proposal, or the-loop's state file" },
	{ .name = "print", .help = "print the checklist, and decide nothing" },
	{ 0 },
};

static int edit_checklist(const char **path, struct session *session,
			  const struct harnesses *harnesses)
{
	struct ctx *ctx = session->ctx;
	struct process editor = repo_process(ctx, session->repo);
	const char *command;

	if (!isatty(STDIN_FILENO)) {
		ctx_set_error(ctx, FAILURE_TROUBLE,
			      "there is no terminal to edit the checklist on");
		return with_hint(
			ctx,
			"git loop-select %s --all%s  # or --skip <step>, or --print and then -F <checklist>",
			session->item.id, session->commit ? " --remote" : "");
	}
	*path = path_join(ctx, session->repo->git_dir, "LOOP_SELECTION.md");
	if (config_program(&command, ctx, session->repo, "GIT_EDITOR") < 0)
		return fail(ctx, "git has no editor; set core.editor, or use --all or --skip");
	editor.streams[0] = editor.streams[1] = editor.streams[2] = STREAM_INHERIT;
	strings_add_all(ctx, &editor.argv, "sh", "-c", ctx_format(ctx, "%s \"$@\"", command), "sh",
			*path, NULL);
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
			"%s%syour edits are kept; correct them, then run: git loop-select %s -F %s%s",
			ctx->hint ? ctx->hint : "", ctx->hint ? "\n" : "", session->item.id,
			shell_word(ctx, path), session->commit ? " --remote" : "");
	return -1;
}

struct choosing {
	const struct args *args;
	struct harnesses harnesses;
	const char *path; /* of a checklist, or NULL */
	struct span text;
	bool edited;
};

static int choose(struct session *session, void *data)
{
	const struct choosing *choosing = data;
	const struct args *args = choosing->args;
	struct select_choice wanted = { .import = args_get(args, "import"),
					.opt_ins = args_all(session->ctx, args, "opt-in"),
					.skips = args_all(session->ctx, args, "skip") };

	for (enum facet facet = 0; facet < FACET_COUNT; facet++)
		wanted.names[facet] = args_get(args, facet_names[facet]);
	if (select_require_open(session) < 0)
		return -1;
	if (choosing->path && read_checklist(&wanted.checklist, &wanted.record, session,
					     choosing->path, choosing->text, choosing->edited) < 0)
		return -1;
	return select_decide(session, &choosing->harnesses, &wanted);
}

static bool chooses_by_options(const struct args *args)
{
	VEC_EACH (option, args)
		if (!str_is_listed(option->name, "repo remote branch"))
			return true;
	return false;
}

static int run(struct ctx *ctx, const struct args *args)
{
	struct choosing choosing = { .args = args,
				     .path = args_get(args, "file"),
				     .edited = !chooses_by_options(args) };
	struct deciding deciding;
	struct session *session = &deciding.session;

	if (args_at_most_one(ctx, args, "all file import print") < 0 ||
	    args_at_most_one(ctx, args, "print skip") < 0 ||
	    args_at_most_one(ctx, args, "print opt-in") < 0)
		return -1;
	if (deciding_open(&deciding, ctx, args) < 0 || session_identify(session) < 0 ||
	    harnesses_load(&choosing.harnesses, ctx, session->repo) < 0)
		return -1;
	VEC_EACH (warning, &choosing.harnesses.warnings)
		cli_warn("%s", *warning);
	if (args_get(args, "print"))
		return cli_write(ctx, checklist_render(&session->item, &choosing.harnesses));
	if (select_require_open(session) < 0)
		return -1;
	/* No lock is held while a person is typing. */
	if (choosing.edited && edit_checklist(&choosing.path, session, &choosing.harnesses) < 0)
		return -1;
	if (choosing.path &&
	    file_read_whole(&choosing.text, ctx, repo_typed_file(ctx, session->repo, choosing.path),
			    LIMIT_YAML_BYTES) < 0)
		return -1;
	return deciding_finish(&deciding, choose, &choosing);
}

const struct command select_command = {
	.name = "git loop-select",
	.summary = "Choose the phases of a work item, once. Without options it opens a checklist.",
	.usage = "<id> [<options>]",
	.options = { options, remote_options, repo_options },
	.min_operands = 1,
	.max_operands = 1,
	.run = run,
};
