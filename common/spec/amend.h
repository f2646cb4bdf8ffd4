/* Edits to parsed artifacts. They are kept in memory until writer_commit(). */
#ifndef LOOP_SPEC_AMEND_H
#define LOOP_SPEC_AMEND_H

#include "common/markdown/section.h"
#include "common/spec/item-files.h"
#include "common/text/encoding.h"

/* Refuses, saying why, an artifact that could not be parsed. */
int amend_require_editable(struct ctx *ctx, const struct artifact *artifact);
/*
 * Applies edits and parses the result. Fails if that can no longer be read. Each call keeps a copy
 * of the file in memory, so give it all the edits at once.
 */
int amend(struct item_files *files, struct artifact *artifact, const struct edits *edits);
/* Sets a key of the front matter, which is added if there is none. */
int amend_key(struct item_files *files, struct artifact *artifact, const char *key,
	      const char *value);
/* Adds to a list in the front matter, unless the element is there. */
int amend_list(struct item_files *files, struct artifact *artifact, const char *key,
	       const char *element);
/*
 * Adds lines at the end of `section`, with a blank line around them. If that is NULL, they go
 * under a new heading at the end of the file.
 */
int amend_section(struct item_files *files, struct artifact *artifact,
		  const struct section *section, const char *heading, const char *lines);
/* Text in a code fence of the style that `doc` uses, within markdownlint's default rules. */
void put_fenced(struct buf *out, const struct doc *doc, struct span text);

#endif
