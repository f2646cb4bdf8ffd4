/* Streams reports to standard output in the chosen format. */
#ifndef LOOP_CLI_PRINTER_H
#define LOOP_CLI_PRINTER_H

#include "common/cli/options.h"
#include "common/git/repo.h"
#include "common/report/report.h"

extern const struct option format_options[];

struct printer {
	const struct format *format;
	const struct repo *repo; /* NULL outside any */
	struct style style;
	struct totals totals;
	struct buf pending;
	bool begun, printed;
};

/* Nothing is printed before the first report or the end, so an early failure prints no half. */
int printer_open(struct printer *out, struct ctx *ctx, const struct args *args,
		 const struct repo *repo);
int printer_print(struct printer *printer, const struct report *report);
/* The same in two steps, of which the first may run on any thread. */
struct span printer_render(struct ctx *ctx, const struct printer *printer,
			   const struct report *report, size_t verdicts_before);
int printer_add(struct printer *printer, struct span rendered, size_t verdicts, bool fails);
/* Returns EXIT_REFUSED if any report failed, else EXIT_FINE; or -1. */
int printer_close(struct printer *printer);

#endif
