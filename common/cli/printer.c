#include "common/cli/printer.h"

#include <unistd.h>

#include "common/cli/cli.h"
#include "common/cli/pager.h"

#define FLUSH_FROM ((size_t)32 * 1024)

const struct option format_options[] = {
	{ .name = "format",
	  .arg = "<format>",
	  .help = "table, json, tap, porcelain, sh, github or sarif" },
	{ .name = "null", .letter = 'z', .help = "end porcelain records with NUL" },
	{ 0 },
};

int printer_open(struct printer *out, struct ctx *ctx, const struct args *args,
		 const struct repo *repo)
{
	const char *name = args_get(args, "format");

	*out = (struct printer){ .repo = repo,
				 .pending = BUF(ctx),
				 .style = { .colour = cli_wants_colour(STDOUT_FILENO),
					    .nul = args_get(args, "null"),
					    .strict = true,
					    .prefix = repo ? repo->prefix : "" } };
	if (format_named(&out->format, ctx, !name && out->style.nul ? "porcelain" : name) < 0)
		return -1;
	if (out->style.nul && name && !str_eq(name, "porcelain"))
		return fail(ctx, "-z goes with --format porcelain, not with '%s'", name);
	return 0;
}

static void begin(struct printer *printer)
{
	if (!printer->begun && printer->format->begin)
		printer->format->begin(&printer->pending, &printer->style);
	printer->begun = true;
}

static int flush(struct printer *printer)
{
	const struct span text = buf_span(&printer->pending);

	printer->pending.n = 0;
	return pager_write(printer->pending.ctx, printer->repo, text);
}

struct span printer_render(struct ctx *ctx, const struct printer *printer,
			   const struct report *report, size_t verdicts_before)
{
	struct buf out = BUF(ctx);

	printer->format->report(&out, &printer->style, report, verdicts_before);
	return buf_span(&out);
}

int printer_add(struct printer *printer, struct span rendered, size_t verdicts, bool fails)
{
	begin(printer);
	if (rendered.n && printer->printed && printer->format->separator && !printer->style.terse)
		buf_puts(&printer->pending, printer->format->separator);
	printer->printed |= rendered.n > 0;
	buf_put(&printer->pending, rendered);
	printer->totals.reports++;
	printer->totals.failed += fails;
	printer->totals.verdicts += verdicts;
	return printer->pending.n >= FLUSH_FROM ? flush(printer) : 0;
}

int printer_print(struct printer *printer, const struct report *report)
{
	return printer_add(
		printer,
		printer_render(printer->pending.ctx, printer, report, printer->totals.verdicts),
		report->verdicts.n, report_fails(report));
}

int printer_close(struct printer *printer)
{
	begin(printer);
	if (printer->format->end)
		printer->format->end(&printer->pending, &printer->style, &printer->totals);
	if (flush(printer) < 0)
		return -1;
	return printer->totals.failed ? EXIT_REFUSED : EXIT_FINE;
}
