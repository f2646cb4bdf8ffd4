/* One program for every subcommand: it is called as git-loop-<name>, or as git-loop <name>. */
#include "common/base/path.h"
#include "graph/cmd/commands.h"
#include "graph/cmd/status.h"

static int status_or_unknown(struct ctx *ctx, const struct args *args)
{
	const struct strings names = command_names(ctx);

	if (!args->operands.n)
		return status_run(ctx, args);
	ctx_set_error(ctx, FAILURE_TROUBLE, "unknown command '%s'%s", args->operands.v[0],
		      did_you_mean(ctx, args->operands.v[0], &names));
	return with_hint(ctx, "run 'git loop -h' for what each does");
}

static int overview(int argc, char **argv)
{
	struct ctx ctx = { 0 };
	struct buf summary = BUF(&ctx);
	struct command command = { .name = "git loop",
				   .usage = "[--format text|json | <command> [<args>]]",
				   .options = { status_options },
				   .max_operands = SIZE_MAX,
				   .run = status_or_unknown };
	int status;

	buf_puts(
		&summary,
		"Keep requirements proved, and land only what was approved. Each command takes -h.\nAlone, it says where this branch stands and what waits on you.");
	put_command_list(&summary);
	command.summary = buf_text(&summary);
	if (argc > 1 && str_eq(argv[1], "help"))
		argv[1] = ctx_strdup(&ctx, "-h");
	status = cli_main(&command, argc > 1 && *argv[1] != '-' ? 1 : argc - 1, argv + 1);
	ctx_release(&ctx);
	return status;
}

int main(int argc, char **argv)
{
	const struct command *command =
		argc ? command_named(str_after(path_base(argv[0]), "git-loop-")) : NULL;

	if (argc)
		program_note_name(argv[0]);
	if (command)
		return cli_main(command, argc - 1, argv + 1);
	command = argc > 1 ? command_named(argv[1]) : NULL;
	return command ? cli_main(command, argc - 2, argv + 2) : overview(argc, argv);
}
