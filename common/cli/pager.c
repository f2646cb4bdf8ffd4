#include "common/cli/pager.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "common/cli/cli.h"
#include "common/git/config.h"
#include "common/os/file.h"

#define USUAL_ROWS 24
/* A pager with none of these is a program's name, and needs no shell. */
#define SHELL_SYNTAX "|&;<>()$`\\\"' \t\n*?[#~=%"

static bool fills_the_screen(struct span text)
{
	struct winsize size = { 0 };
	size_t rows = USUAL_ROWS, lines = 0;

	if (!ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) && size.ws_row)
		rows = size.ws_row;
	for (struct span line; lines < rows && span_split(&line, &text, '\n');)
		lines++;
	return lines == rows;
}

static void wait_for_pager(void *pager)
{
	signal(SIGINT, SIG_IGN); /* it is meant for the pager, which still holds the terminal */
	close(STDOUT_FILENO);
	close(STDERR_FILENO);
	process_wait(pager);
}

/* NULL if there is none. */
static struct process *find_pager(struct ctx *ctx, const struct repo *repo)
{
	struct process *pager = NEW(ctx, struct process);
	const char *command;

	if (config_program(&command, ctx, repo, "GIT_PAGER") < 0 || !*command ||
	    str_eq(command, "cat"))
		return NULL;
	if (strpbrk(command, SHELL_SYNTAX))
		strings_add_all(ctx, &pager->argv, "sh", "-c", NULL);
	strings_add(ctx, &pager->argv, command);
	if (!getenv("LESS"))
		strings_add(ctx, &pager->env, "LESS=FRX");
	if (!getenv("LV"))
		strings_add(ctx, &pager->env, "LV=-c");
	pager->streams[STDOUT_FILENO] = pager->streams[STDERR_FILENO] = STREAM_INHERIT;
	return pager;
}

/* As with git, output goes straight to the terminal if the pager cannot be started. */
static bool start_pager(struct ctx *ctx, const struct repo *repo)
{
	struct process *pager = find_pager(ctx, repo);

	if (!pager || process_start(pager, ctx) < 0)
		return false;
	dup2(pager->fds[STDIN_FILENO], STDOUT_FILENO);
	if (isatty(STDERR_FILENO))
		dup2(pager->fds[STDIN_FILENO], STDERR_FILENO);
	fd_close(&pager->fds[STDIN_FILENO]);
	ctx_defer(ctx, wait_for_pager, pager);
	return true;
}

int pager_write(struct ctx *ctx, const struct repo *repo, struct span text)
{
	static bool is_paged;

	if (isatty(STDOUT_FILENO) && fills_the_screen(text))
		is_paged = start_pager(ctx, repo);
	if (cli_write(ctx, text) == 0)
		return 0;
	/* The exit status is a verdict, and must not depend on how far somebody has read. */
	return is_paged && ctx->failure == FAILURE_READER_GONE ? 0 : -1;
}

int pager_show(struct ctx *ctx, const struct repo *repo, struct span text)
{
	struct process *pager = fills_the_screen(text) ? find_pager(ctx, repo) : NULL;

	if (!pager || process_start(pager, ctx) < 0)
		return cli_write(ctx, text);
	signal(SIGINT, SIG_IGN);
	fd_write(pager->fds[STDIN_FILENO], text); /* the reader may leave before the end */
	process_wait(pager);
	signal(SIGINT, SIG_DFL);
	return pager->status ? cli_write(ctx, text) : 0;
}
