/*
 * A delta says what changes in a living document. Its "##" sections add, change, remove and rename
 * entries. An entry is a "###" heading, and each "####" under it is one of its cases.
 * Deltas are applied by programs that go by lines, so they are read by lines here too.
 */
#ifndef LOOP_HOOKS_DELTA_H
#define LOOP_HOOKS_DELTA_H

#include "common/cli/options.h"
#include "common/markdown/doc.h"

enum delta_kind {
	DELTA_ADDS,
	DELTA_CHANGES,
	DELTA_REMOVES,
	DELTA_RENAMES,
	DELTA_NONE, /* in any other section, as all of a living document is */
};

struct delta_words {
	const char *entry;      /* what opens an entry's heading, such as "Requirement:" */
	const char *case_label; /* what may open a case's heading, and is no part of its name */
	const char *sections[DELTA_NONE];
};

struct delta_entry {
	enum delta_kind kind;
	const char *name;
	const char *new_name;     /* of a rename; either name is NULL if its line is missing */
	uint32_t line, last_line; /* the second is that of its last text or case */
	struct span text;         /* before its first case, without code */
	struct strings cases;
	bool has_filled_case;
};

struct delta {
	struct delta_entry *v;
	size_t n, cap;
	uint32_t first_section; /* the line of the first that has a kind; 0 if none has */
};

struct delta delta_read(struct ctx *ctx, const struct doc *doc, const struct delta_words *words);
/* As the options of validate-deltas give them. */
struct delta_words delta_words_of(const struct args *args);
/* A hash of all that stands under its heading, however that is spelled. */
const char *delta_entry_digest(struct ctx *ctx, const struct doc *doc,
			       const struct delta_entry *entry);

#endif
