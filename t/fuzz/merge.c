/* Merges of three texts, which the input separates by '|', and the reverse of each. */
#include "common/git/merge.h"
#include "common/spec/merge-artifact.h"
#include "t/fuzz/fuzz.h"

void fuzz(struct ctx *ctx, struct span raw)
{
	struct span base, ours, theirs;
	struct texts merged;

	if (!span_split(&base, &raw, '|') || !span_split(&ours, &raw, '|') ||
	    !span_split(&theirs, &raw, '|'))
		return;
	artifact_merge(&(struct span){ 0 }, ctx, base, ours, theirs);
	merged = merge_texts(ctx, base, ours, theirs);
	VEC_EACH (text, &merged)
		merge_undo(ctx, base, ours, *text);
}
