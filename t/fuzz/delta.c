/* Deltas, and the search for blanks. */
#include "t/fuzz/fuzz.h"

void fuzz(struct ctx *ctx, struct span raw)
{
	static struct setting settings[] = {
		{ "entry", "Requirement:" }, { "case", "Scenario:" }, { "adds", "A" },
		{ "changes", "M" },          { "removes", "R" },      { "renames", "N" },
		{ "keyword", "SHALL" },      { "living", "." },       { "no-blanks", "" }
	};
	const char *name = "spec.md";
	const struct args args = { settings, COUNT_OF(settings), 0, { &name, 1, 0 } };
	struct item *item = fuzz_item(ctx);
	struct call call = { ctx, &item->files, &args, item->dir, fuzz_sink(item), false };

	if (fuzz_artifact(item, name, raw) &&
	    (validate_deltas.check(&call) < 0 || validate_artifacts.check(&call) < 0))
		abort();
}
