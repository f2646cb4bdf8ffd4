#include "common/git/content.h"

#include <git2.h>

#include "common/base/buf.h"
#include "common/git/backend.h"

#define BINARY_SNIFF 8000 /* how far git looks for a NUL */

const char *content_hash(struct ctx *ctx, struct span text)
{
	char hex[65];
	git_oid oid;

	library_initialise();
	/* It fails only on a crafted SHA-1 collision, which must then equal nothing recorded. */
	if (git_odb_hash(&oid, text.p, text.n, GIT_OBJECT_BLOB) < 0)
		return "a-hash-collision-attack-was-detected-here";
	return ctx_strdup(ctx, git_oid_tostr(hex, sizeof(hex), &oid));
}

static int put_hunk(const git_diff_delta *delta, const git_diff_hunk *hunk, void *out)
{
	(void)delta;
	(void)hunk;
	buf_puts(out, "@@\n");
	return 0;
}

static int put_line(const git_diff_delta *delta, const git_diff_hunk *hunk,
		    const git_diff_line *line, void *out)
{
	(void)delta;
	(void)hunk;
	if (is_one_of(line->origin, " +-")) {
		buf_putc(out, line->origin);
		buf_put(out, (struct span){ line->content, line->content_len });
	}
	return 0;
}

static struct span diff(struct ctx *ctx, struct span before, struct span after, uint32_t context)
{
	struct buf out = BUF(ctx);
	git_diff_options options;

	library_initialise();
	git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
	options.flags = GIT_DIFF_FORCE_TEXT;
	options.context_lines = context;
	git_diff_buffers(before.p, before.n, "", after.p, after.n, "", &options, NULL, NULL,
			 context ? put_hunk : NULL, put_line, &out);
	return buf_span(&out);
}

struct span content_diff(struct ctx *ctx, struct span before, struct span after)
{
	return diff(ctx, before, after, 1);
}

struct span content_changed_lines(struct ctx *ctx, struct span before, struct span after)
{
	return diff(ctx, before, after, 0);
}

bool content_is_binary(struct span text)
{
	return text.n && memchr(text.p, '\0', text.n < BINARY_SNIFF ? text.n : BINARY_SNIFF);
}

static int count_line(const git_diff_delta *delta, const git_diff_hunk *hunk,
		      const git_diff_line *line, void *count)
{
	(void)delta;
	(void)hunk;
	*(size_t *)count += is_one_of(line->origin, "+-");
	return 0;
}

size_t content_count_changes(struct span before, struct span after)
{
	git_diff_options options;
	size_t count = 0;

	library_initialise();
	git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
	options.flags = GIT_DIFF_FORCE_TEXT;
	if (git_diff_buffers(before.p, before.n, "", after.p, after.n, "", &options, NULL, NULL,
			     NULL, count_line, &count) < 0)
		return SIZE_MAX;
	return count;
}

static int note_added(const git_diff_delta *delta, const git_diff_hunk *hunk,
		      const git_diff_line *line, void *data)
{
	struct added_lines *added = data;

	(void)delta;
	(void)hunk;
	if (line->origin == '+')
		VEC_PUSH(added->ctx, added,
			 (struct added_line){ (uint32_t)line->new_lineno,
					      { line->content, line->content_len } });
	return 0;
}

struct added_lines content_added_lines(struct ctx *ctx, struct span before, struct span after)
{
	struct added_lines added = { .ctx = ctx };

	library_initialise();
	git_diff_buffers(before.p, before.n, "", after.p, after.n, "", NULL, NULL, NULL, NULL,
			 note_added, &added);
	return added;
}
