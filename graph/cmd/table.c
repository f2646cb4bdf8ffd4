/* The table of subcommands. */
#include "graph/cmd/commands.h"

enum users {
	EVERYBODY,
	AUTHORS,
	APPROVERS,
	READERS,
	MAINTAINERS,
	PROGRAMS,
};

static const char *const headings[] = {
	[EVERYBODY] = "Most people need only these",
	[AUTHORS] = "For authors and their agents",
	[APPROVERS] = "For approvers",
	[READERS] = "For anyone who wants to know",
	[MAINTAINERS] = "For maintainers and CI",
	[PROGRAMS] = "Internal, called by git, agents and shells",
};

static const struct {
	const char *name;
	const struct command *command;
	enum users users;
} commands[] = {
#define COMMAND(name, users) { #name, &name##_command, users },
#include "graph/cmd/commands.def"
#undef COMMAND
};

const struct command *command_named(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(commands); i++)
		if (str_eq(name, commands[i].name))
			return commands[i].command;
	return NULL;
}

struct strings command_names(struct ctx *ctx)
{
	struct strings names = { 0 };

	for (size_t i = 0; i < COUNT_OF(commands); i++)
		strings_add(ctx, &names, commands[i].name);
	return names;
}

void put_command_list(struct buf *out)
{
	for (size_t i = 0; i < COUNT_OF(commands); i++) {
		const struct command *command = commands[i].command;

		if (!i || commands[i].users != commands[i - 1].users)
			buf_printf(out, "\n\n%s:", headings[commands[i].users]);
		buf_printf(out, "\n  %-19s%s", command->name, command->summary);
	}
}
