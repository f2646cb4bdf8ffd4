/* Commit messages: a trailer that was added is found again. */
#include "common/spec/message.h"
#include "t/fuzz/fuzz.h"

void fuzz(struct ctx *ctx, struct span raw)
{
	const char *trailer = ITEM_TRAILER ": demo-1";
	const struct draft draft = draft_read(ctx, raw, raw.n % 2 ? "#" : "auto", raw.n % 3);
	struct mentions mentions;

	draft_may_have_comments(raw);
	if (draft_is_empty(&draft))
		return;
	mentions = message_mentions(
		ctx, draft_with_trailers(ctx, &draft, &(struct strings){ &trailer, 1, 0 },
					 draft_has_body(&draft) && raw.n % 5 ? IN_LAST_PARAGRAPH
									     : IN_NEW_PARAGRAPH));
	if (!strings_have(&mentions.names, "demo-1"))
		abort();
}
