/* The structure of a document, by which an approval survives a formatter. */
#include "common/markdown/structure.h"
#include "t/fuzz/fuzz.h"

void fuzz(struct ctx *ctx, struct span raw)
{
	const struct artifact *artifact = fuzz_artifact(fuzz_item(ctx), "design.md", raw);
	struct buf out = BUF(ctx);

	if (artifact)
		put_doc_structure(&out, artifact->doc);
}
