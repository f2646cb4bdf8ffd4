/* Git's ways with text, in process. */
#ifndef LOOP_GIT_CONTENT_H
#define LOOP_GIT_CONTENT_H

#include "common/base/str.h"

/* The SHA-1 id that git gives a blob of these bytes, whatever hash the repository uses. */
const char *content_hash(struct ctx *ctx, struct span text);
/* The hunks of a unified diff, without file headers. */
struct span content_diff(struct ctx *ctx, struct span before, struct span after);
/* Only the lines that were removed and added, each after its '-' or '+'. */
struct span content_changed_lines(struct ctx *ctx, struct span before, struct span after);
/* How many lines were removed, plus how many were added. */
size_t content_count_changes(struct span before, struct span after);
/* Whether git takes it for binary data, which it does not merge. */
bool content_is_binary(struct span text);

struct added_line {
	uint32_t number;
	struct span text; /* in `after` */
};

struct added_lines {
	struct ctx *ctx;
	struct added_line *v;
	size_t n, cap;
};

/* In order. Binary data has none. */
struct added_lines content_added_lines(struct ctx *ctx, struct span before, struct span after);

#endif
