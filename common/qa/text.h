/* The words of a QA plan: code spans, tags, variables and URLs. */
#ifndef LOOP_QA_TEXT_H
#define LOOP_QA_TEXT_H

#include "common/base/buf.h"

struct citation {
	const char *path;
	uint64_t line; /* the highest */
};

struct tags {
	VEC(struct citation) citations;
	bool unverified, brittle;
};

/* The text on one line and without its tags, which are added to `tags`. */
struct span qa_untag(struct tags *tags, struct ctx *ctx, struct span text);
/* The length of the code span or the quotation that a text starts with, or else 1. */
size_t qa_span_length(struct span text);
/* The first `needle` outside those, or NULL. */
const char *qa_find(struct span text, const char *needle);

/* Each of these skips spaces, and takes nothing off unless it returns true. */
bool qa_take_code(struct span *code, struct span *rest);
/* In straight or curly quotes, or in bold. */
bool qa_take_quotation(struct span *inner, struct span *rest);
/* A word that is given in lower case, in any case. */
bool qa_take_word(struct span *rest, struct span word);
/* One of the phrases between '|', in any letter case, as whole words. */
bool qa_take(struct span *rest, const char *phrases);
/* Whether two names differ only in case, spaces, hyphens and underscores. */
bool qa_same_name(struct span a, struct span b);
/* Whether nothing but spaces and a full stop is left. */
bool qa_is_done(struct span rest);
/* Whether it is empty, or says "none". */
bool qa_is_none(struct span text);
/* As in "none; the app is freshly seeded", but not "none of the notes exist". */
bool qa_starts_with_none(struct span text);

#define NO_BREAK_SPACE "\xc2\xa0"
/* With a space for each no-break space, except in quotes, where that may be test data. */
struct span qa_with_plain_spaces(struct ctx *ctx, struct span text);

/* The length of the $NAME, ${NAME} or {NAME} that `text` starts with, or 0. */
size_t qa_reference(struct span *name, struct span text);
/* The text with a number in the place of each, so that its form can be judged. */
struct span qa_without_references(struct ctx *ctx, struct span text);

/* With a hyphen for all that does not belong in a file's name, or in a link to it. */
const char *qa_file_word(struct ctx *ctx, const char *text);
/* The host of an http or https URL, in lower case; NULL if it is malformed or names a user. */
const char *qa_host(struct ctx *ctx, struct span url);
bool qa_host_is_allowed(const char *host, const struct strings *allowed);
/* Takes the next http or https URL off `rest`. */
bool qa_next_url(struct span *url, struct span *rest);

#endif
