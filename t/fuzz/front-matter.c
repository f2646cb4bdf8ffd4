/* Front matter, and edits to it: an artifact that was locked without complaint is locked. */
#include "common/spec/amend.h"
#include "common/spec/digest.h"
#include "t/fuzz/fuzz.h"

void fuzz(struct ctx *ctx, struct span raw)
{
	struct item *item = fuzz_item(ctx);
	struct artifact *artifact = fuzz_artifact(item, "design.md", raw);

	if (!artifact)
		return;
	digest_text(ctx, artifact->doc, &(struct strings){ 0 });
	if (amend_key(&item->files, artifact, "status", "approved") == 0 &&
	    !doc_is_locked(artifact->doc))
		abort();
	amend_list(&item->files, artifact, "approvedBy", "a@example.com");
}
