/* git loop-board */
#include "graph/view/board.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "common/cli/pager.h"
#include "common/git/config.h"
#include "graph/cmd/commands.h"
#include "graph/view/document.h"

static const struct option options[] = {
	{ .name = "format",
	  .arg = "<format>",
	  .choices = "table|json|html",
	  .help = "table, json or html" },
	{ .name = "mine", .help = "only what waits on you" },
	{ .name = "group",
	  .arg = "<group>",
	  .many = true,
	  .choices = "needs-you|in-progress|shipped|idle",
	  .help = "only needs-you, in-progress, shipped or idle" },
	{ .name = "phase", .arg = "<phase>", .many = true, .help = "only items in that phase" },
	{ 0 },
};

static size_t terminal_width(void)
{
	const char *columns = getenv("COLUMNS");
	struct winsize size;
	uint64_t number;

	if (columns && str_to_number(&number, columns, 10000))
		return (size_t)number;
	return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) < 0 ? 0 : size.ws_col;
}

static int filter(struct board *board, struct ctx *ctx, const struct args *args)
{
	const struct strings wanted = args_all(ctx, args, "group"),
			     phases = args_all(ctx, args, "phase");
	struct strings known = { 0 };

	for (size_t i = 0; phases.n && i < board->n; i++)
		VEC_EACH (phase, &board->v[i].phases)
			strings_add_once(ctx, &known, *phase);
	VEC_EACH (phase, &phases)
		if (board->n && !strings_have(&known, *phase))
			return fail(ctx, "no phase '%s'; use one of %s", *phase,
				    strings_join(ctx, &known, ", "));
	VEC_KEEP(card, board,
		 (!wanted.n || strings_have(&wanted, groups[card->group].name)) &&
			 (!phases.n || strings_have(&phases, card->phase)));
	return 0;
}

static int run(struct ctx *ctx, const struct args *args)
{
	const char *format = args_get(args, "format");
	struct board board = { .now = time(NULL), .wants_details = str_eq(format, "html") };
	struct page page = { .ctx = ctx };
	struct buf out = BUF(ctx);
	struct endings endings;
	struct branches branches;
	struct identity me = { 0 };
	struct repo *repo;

	if (source_open_repo(&repo, ctx, args) < 0 ||
	    (args_get(args, "mine") && identity_load(&me, ctx, repo) < 0))
		return -1;
	board.me = me.email;
	if (branches_read(&branches, ctx, repo) < 0 ||
	    endings_load(&endings, ctx, repo, ENDINGS) < 0 ||
	    board_build(&board, &branches, &endings) < 0 || filter(&board, ctx, args) < 0)
		return -1;
	if (board.me)
		board_keep_mine(&board);
	VEC_EACH (warning, &branches.warnings)
		cli_warn("%s", *warning);
	if (str_eq(format, "json"))
		board_json(&out, &board);
	else if (str_eq(format, "html"))
		board_cards(&page, &board, repo);
	else if (board.n)
		board_rows(&page, &board);
	else if (!branches.items.n)
		buf_puts(
			&out,
			"no branch has a work item; start one with 'git loop-new <id>', and commit it\n");
	else
		buf_puts(&out, board.me ? "nothing waits on you, as far as this clone has fetched\n"
					: "no work item matches\n");
	document_write(&out, &page, format,
		       (struct terminal){ terminal_width(), cli_wants_colour(STDOUT_FILENO) });
	if (pager_write(ctx, repo, buf_span(&out)) < 0)
		return -1;
	return branches.warnings.n && !branches.items.n ? EXIT_TROUBLE : EXIT_FINE;
}

const struct command board_command = {
	.name = "git loop-board",
	.summary = "Show every work item on every branch, and who is awaited.",
	.usage = "[<options>]",
	.options = { options, repo_options },
	.run = run,
};
