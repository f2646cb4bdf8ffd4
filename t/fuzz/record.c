/* Any record is read, and any text survives as the reason in one that we write. */
#include "t/fuzz/fuzz.h"

void fuzz(struct ctx *ctx, struct span raw)
{
	struct record record = { .path = "0001-review-0.yaml" };
	struct span text, written;

	if (!text_decode(&text, ctx, raw) || !text.n)
		return;
	record_parse(&record, ctx, text);
	record = (struct record){ .version = RECORD_VERSION,
				  .seq = 1,
				  .kind = RECORD_FORCE,
				  .item = "a",
				  .node = "b",
				  .by = "c",
				  .at = "2026-01-31T12:00:00Z",
				  .reason = text.p };
	written = record_render(ctx, &record);
	record.path = record_file_name(ctx, &record, written);
	record_parse(&record, ctx, written);
	if (record.problem || !str_eq(record.reason, text.p))
		abort();
}
