/* A QA plan through every rule and the runner's grammar, and the same bytes through redaction. */
#include "common/qa/lint.h"
#include "common/qa/mask.h"
#include "t/fuzz/fuzz.h"

void fuzz(struct ctx *ctx, struct span raw)
{
	struct item *item = fuzz_item(ctx);
	struct artifact *artifact = fuzz_artifact(item, "plan.md", raw);
	const struct sink sink = fuzz_sink(item);

	if (artifact)
		qa_lint(&item->files, &sink, qa_plan_read(ctx, artifact), &(struct strings){ 0 });
	mask_message(ctx, &(struct redactor){ 0 }, raw);
	redact(ctx, &(struct redactor){ 0 }, raw);
}
