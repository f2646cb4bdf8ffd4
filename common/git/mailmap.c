#include "common/git/mailmap.h"

#include <git2.h>

#include "common/base/limits.h"
#include "common/git/backend.h"
#include "common/text/encoding.h"

#define LONGEST_ADDRESS 320

struct mailmap {
	git_mailmap *entries;
};

static void release(void *entries)
{
	git_mailmap_free(entries);
}

/* git ignores the case of an address, and libgit2 does not. */
static void lower(char *text)
{
	for (; *text; text++)
		*text = to_lower(*text);
}

int mailmap_load(const struct mailmap **out, struct ctx *ctx, struct snapshot *snapshot)
{
	struct object file = { 0 };
	struct mailmap *mailmap;
	struct entry entry;
	struct span text;
	char *lowered;

	*out = NULL;
	if (snapshot_find(&entry, ctx, snapshot, MAILMAP_PATH) < 0 ||
	    (entry_is_file(&entry) && !entry.conflicted &&
	     snapshot_read(&file, ctx, snapshot, &entry, LIMIT_ARTIFACT_BYTES) < 0))
		return -1;
	if (!file.data.p || !text_decode(&text, ctx, file.data))
		return 0;
	lowered = ctx_format(ctx, "%s\n", text.p);
	lower(lowered);
	library_initialise();
	mailmap = NEW(ctx, struct mailmap);
	if (git_mailmap_from_buffer(&mailmap->entries, lowered, strlen(lowered)) < 0)
		return fail(ctx, "cannot read " MAILMAP_PATH " in %s", snapshot->name);
	ctx_defer(ctx, release, mailmap->entries);
	*out = mailmap;
	return 0;
}

const char *mailmap_resolve(const struct mailmap *mailmap, const char *email)
{
	char lowered[LONGEST_ADDRESS + 1];
	const char *name, *real;

	if (!mailmap || strlen(email) > LONGEST_ADDRESS)
		return email;
	memcpy(lowered, email, strlen(email) + 1);
	lower(lowered);
	if (git_mailmap_resolve(&name, &real, mailmap->entries, "", lowered) < 0 || real == lowered)
		return email;
	return real;
}
