#include "common/spec/baseline.h"

#include "common/base/limits.h"
#include "common/text/encoding.h"

int baseline_load(struct map *out, struct ctx *ctx, struct snapshot *snapshot)
{
	struct span raw, text, line, entry;

	*out = (struct map){ 0 };
	if (snapshot_read_long_settings(&raw, ctx, snapshot, BASELINE_PATH, LIMIT_ARTIFACT_BYTES) <
	    0)
		return -1;
	if (!raw.p)
		return 0;
	if (!text_decode(&text, ctx, raw))
		return fail(ctx, BASELINE_PATH ":1: binary data, not text");
	for (unsigned number = 1; span_split(&line, &text, '\n'); number++) {
		if (!span_split(&entry, &line, '#'))
			continue;
		entry = span_trim(entry);
		for (size_t i = 0; i < entry.n; i++)
			if (!is_alnum(entry.p[i]) && !is_one_of(entry.p[i], "._-/"))
				return fail(
					ctx,
					BASELINE_PATH
					":%u: '%s' is neither a work item nor the hash of a record; give each a line, and start a comment with '#'",
					number, span_excerpt(ctx, entry, 60));
		entry.n -=
			entry.n && entry.p[entry.n - 1] == '/'; /* as a shell completes a folder */
		if (entry.n)
			map_add(ctx, out, span_dup(ctx, entry));
	}
	return 0;
}
