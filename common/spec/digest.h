/* The part of an artifact that an approval is about. Stored records depend on every detail. */
#ifndef LOOP_SPEC_DIGEST_H
#define LOOP_SPEC_DIGEST_H

#include "common/markdown/doc.h"
#include "common/spec/item-files.h"
#include "common/text/encoding.h"

/*
 * The text without the keys `status` and `approvedBy`, checkbox marks, "Review comments" and
 * the `unbound` sections. Blank lines before such a section and at the end do not count, and a
 * fence left open at the end counts as closed, so that adding the section changes nothing.
 */
struct span digest_text(struct ctx *ctx, const struct doc *doc, const struct strings *unbound);

/* The edit that takes a key out of the front matter. Its `len` is 0 if there is none. */
struct edit front_matter_cut(const struct doc *doc, const char *key);

/* The hashes of one of those texts. */
struct digests {
	struct ctx *ctx;
	const char *bytes;
	struct span markdown;  /* p is NULL for a file of another kind */
	const char *structure; /* once digests_structure() has worked it out */
};

struct digests *digests_of_markdown(struct ctx *ctx, struct span text);
/* A hash of what the Markdown says, which no formatter changes; NULL if it has none. */
const char *digests_structure(struct digests *digests);
/* Those of any file of an item, whole. One that is not text goes by its object id. */
int digests_of_file(struct digests **out, struct item_files *files, struct artifact *file);

#endif
