/* git loop-new */
#include "common/base/limits.h"
#include "common/git/work-tree.h"
#include "common/os/file.h"
#include "common/text/encoding.h"
#include "graph/cmd/writing.h"
#include "graph/edit/new-item.h"

static const struct option options[] = {
	{ .name = "quick", .help = "a small change: one file, its tests and one decision" },
	{ .name = "title", .arg = "<text>", .help = "what it is about, in a line" },
	{ .name = "description",
	  .arg = "<text>",
	  .help = "what is wanted and why; every assignment has it" },
	{ .name = "file",
	  .letter = 'F',
	  .arg = "<file>",
	  .help = "take the description from a file, or - for standard input" },
	{ .name = "bugfix", .help = "start from bugfix.md instead of requirements.md" },
	{ .name = "brainstorm", .help = "also start the optional documents before that" },
	{ .name = "all",
	  .help = "propose the usual phases, so that the first review chooses them" },
	{ .name = "skip",
	  .arg = "<step>",
	  .many = true,
	  .help = "propose to skip that step or set" },
	{ .name = "opt-in", .arg = "<step>", .many = true, .help = "propose to add that step" },
	{ 0 },
};

/* *out is NULL if none is given. */
static int read_description(const char **out, struct session *session, const struct args *args)
{
	const char *file = args_get(args, "file"), *typed = args_get(args, "description");
	struct span raw = span_of(typed ? typed : ""), text;
	struct ctx *ctx = session->ctx;

	if (args_at_most_one(ctx, args, "description file") < 0 ||
	    (file && file_read_whole(&raw, ctx, repo_typed_file(ctx, session->repo, file),
				     LIMIT_YAML_BYTES) < 0))
		return -1;
	if (!text_decode(&text, ctx, raw))
		return fail(ctx, "%s:1: binary data, not text", file ? file : "--description");
	text = span_trim(text);
	if (!text.n && (file || typed))
		return fail(ctx, "the description is empty");
	*out = text.n ? span_dup(ctx, text) : NULL;
	return 0;
}

static int run(struct ctx *ctx, const struct args *args)
{
	struct new_item wanted = { .id = args->operands.v[0],
				   .title = args_get(args, "title"),
				   .skips = args_all(ctx, args, "skip"),
				   .opt_ins = args_all(ctx, args, "opt-in"),
				   .all = args_get(args, "all"),
				   .quick = args_get(args, "quick"),
				   .bugfix = args_get(args, "bugfix"),
				   .brainstorm = args_get(args, "brainstorm") };
	struct session session;

	if (!item_id_is_valid(wanted.id))
		return id_fail(ctx, wanted.id);
	if (args_at_most_one(ctx, args, "quick bugfix") < 0 ||
	    args_at_most_one(ctx, args, "quick brainstorm") < 0)
		return -1;
	if (writing_open(&session, ctx, args) < 0 ||
	    read_description(&wanted.description, &session, args) < 0 ||
	    session_lock(&session) < 0 || session_read(&session) < 0 ||
	    new_item_start(&session, &wanted) < 0)
		return -1;
	if (writing_finish(&session, FINISH_USUAL) < 0)
		return -1;
	if (folder_is_sparse(ctx, session.repo, session.item.dir))
		cli_warn("'%s' is outside this sparse checkout; first run: %s", session.item.dir,
			 sparse_add_command(ctx, session.repo, session.item.dir));
	return EXIT_FINE;
}

const struct command new_command = {
	.name = "git loop-new",
	.summary = "Start a work item from the templates.",
	.usage = "<id> [<options>]",
	.options = { options, repo_options },
	.min_operands = 1,
	.max_operands = 1,
	.run = run,
};
