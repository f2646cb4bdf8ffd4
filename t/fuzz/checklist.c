#include "graph/edit/selection.h"
#include "t/fuzz/fuzz.h"

void fuzz(struct ctx *ctx, struct span raw)
{
	struct record record = { .kind = RECORD_SELECT };

	if (checklist_read(&(struct checklist){ 0 }, &record, fuzz_item(ctx), "list", raw) == 0 &&
	    strings_have(&record.skip, "phase-selection"))
		abort();
}
