#include "common/cli/cli.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "common/os/file.h"
#include "common/text/escape.h"

static const struct option standard_options[] = {
	{ .name = "help", .letter = 'h', .help = "show this help" },
	{ .name = "version", .help = "show the version" },
	{ 0 },
};

int cli_write(struct ctx *ctx, struct span text)
{
	if (fd_write(STDOUT_FILENO, text) == 0)
		return 0;
	ctx_set_error(ctx, errno == EPIPE ? FAILURE_READER_GONE : FAILURE_TROUBLE,
		      "cannot write to standard output: %s", strerror(errno));
	return -1;
}

int cli_say(struct ctx *ctx, const char *format, ...)
{
	struct buf line = BUF(ctx);

	put_terminal(&line, FORMATTED(ctx, format));
	buf_putc(&line, '\n');
	return cli_write(ctx, buf_span(&line));
}

void cli_tell(const char *label, const char *text)
{
	struct ctx ctx = { 0 };
	struct buf out = BUF(&ctx);

	for (struct span rest = span_of(text), line; span_split(&line, &rest, '\n');) {
		buf_printf(&out, "%s: ", label);
		put_terminal_lines(&out, line);
		buf_putc(&out, '\n');
	}
	fd_write(STDERR_FILENO, buf_span(&out));
	ctx_release(&ctx);
}

void cli_warn(const char *format, ...)
{
	struct ctx ctx = { 0 };

	cli_tell("warning", FORMATTED(&ctx, format));
	ctx_release(&ctx);
}

const struct listener cli_listener = { cli_say, cli_warn };

int cli_say_lines(struct ctx *ctx, const struct strings *lines)
{
	VEC_EACH (line, lines)
		if (cli_say(ctx, "%s", *line) < 0)
			return -1;
	return 0;
}

void cli_complain(const struct ctx *ctx)
{
	cli_tell("error", ctx->error ? ctx->error : "unknown failure");
	if (ctx->hint)
		cli_tell("hint", ctx->hint);
}

int cli_ask(const char **out, struct ctx *ctx, const char *question)
{
	struct buf line = BUF(ctx);
	char c;

	*out = NULL;
	if (cli_write(ctx, span_of(question)) < 0)
		return -1;
	while (!*out && read(STDIN_FILENO, &c, 1) == 1) {
		if (c == '\n')
			*out = span_dup(ctx, span_trim(buf_span(&line)));
		buf_putc(&line, c);
	}
	return 0;
}

bool cli_wants_colour(int fd)
{
	const char *off = getenv("NO_COLOR"), *term = getenv("TERM");

	return !(off && *off) && !str_eq(term, "dumb") && isatty(fd);
}

static void prepare_process(void)
{
	/* A failed write returns like any other failure, so that cleaning up still happens. */
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);
	signal(SIGCHLD, SIG_DFL);
	/* A closed standard stream must stay unusable, and not become a file that we open. */
	for (int fd = 0; fd < 3; fd++)
		if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
			break;
#ifdef __GLIBC__
	/* Arenas come and go by the thousand; handing each back to the kernel costs page faults. */
	mallopt(M_TRIM_THRESHOLD, 16 << 20);
	mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
}

static int run(struct ctx *ctx, const struct command *command, int argc, char *const *argv)
{
	const struct option *tables[MOST_OPTION_TABLES + 2] = { 0 };
	struct buf help = BUF(ctx);
	struct args args;
	size_t count = 0;

	for (; count < MOST_OPTION_TABLES && command->options[count]; count++)
		tables[count] = command->options[count];
	tables[count] = standard_options;
	if (args_parse(&args, ctx, tables, argc, argv) < 0)
		return with_hint(ctx, "run '%s -h' for its options", command->name);
	if (args_get(&args, "version"))
		return cli_say(ctx, "git-loop version %s", LOOP_VERSION);
	if (args_get(&args, "help")) {
		buf_printf(&help, "usage: %s %s\n\n%s\n\n", command->name, command->usage,
			   command->summary);
		put_options_help(&help, tables);
		return cli_write(ctx, buf_span(&help));
	}
	if (args.operands.n < command->min_operands)
		ctx_set_error(ctx, FAILURE_TROUBLE, "too few arguments");
	else if (args.operands.n > command->max_operands)
		ctx_set_error(ctx, FAILURE_TROUBLE, "unexpected argument '%s'",
			      args.operands.v[command->max_operands]);
	else
		return command->run(ctx, &args);
	return with_hint(ctx, "usage: %s %s", command->name, command->usage);
}

int cli_main(const struct command *command, int argc, char *const *argv)
{
	struct ctx ctx = { 0 };
	bool reader_gone;
	int status;

	prepare_process();
	status = run(&ctx, command, argc, argv);
	reader_gone = status < 0 && ctx.failure == FAILURE_READER_GONE;
	if (status < 0 && !reader_gone)
		cli_complain(&ctx);
	if (status < 0)
		status = ctx.failure == FAILURE_REFUSED ? EXIT_REFUSED : EXIT_TROUBLE;
	ctx_release(&ctx);
	/* End as git does when `head` has had enough, now that everything is cleaned up. */
	if (reader_gone) {
		signal(SIGPIPE, SIG_DFL);
		raise(SIGPIPE);
	}
	return status;
}
