/* The requirements and criteria that a document defines. */
#ifndef LOOP_PLAN_REQUIREMENTS_H
#define LOOP_PLAN_REQUIREMENTS_H

#include "common/spec/item-files.h"

struct requirement_place {
	const struct doc *doc;
	const char *start;
	uint32_t line, next_line; /* its own, and that of the next requirement in the file, or 0 */
	/* The heading of the list or table that it is in; NULL if it is a heading itself. */
	const struct block *under;
};

/* What follows "_Test:_" or "_Supersedes:_" under a requirement. */
struct mark {
	struct span text;
	uint32_t line;
};

struct marks {
	struct mark *v;
	size_t n, cap;
};

struct requirement {
	const char *key;   /* see id_key(); NULL for one that has only a name */
	const char *id;    /* as it is written, or "1.2" for a numbered criterion */
	const char *alias; /* "AC7", where criteria are numbered through the whole file; or NULL */
	const char *path;
	uint32_t line;
	struct span text;
	struct requirement *parent;
	bool has_criteria;
	VEC(struct requirement_place *)
	places; /* as in a summary, and then under its own heading */
	struct marks tests, supersedes;
	const char *digest; /* once requirement_digest() has worked it out */
};

/* A line that tries to state a requirement, and does not get an id of its own. */
struct stray_requirement {
	const char *path;
	uint32_t line;
	const struct requirement *namesake; /* which has its id already; NULL if it has none */
	struct span heading;
};

struct requirements {
	struct requirement **v;
	size_t n, cap;
	VEC(struct stray_requirement) strays;
	VEC(struct requirement *) borrowed; /* each names a shipped one, to give it a test */
	bool has_tests, has_supersedes;
	struct plan *plan,
		*written; /* once trace_read() has made the first of the second and their tests */
	struct map by_key;
	struct map families; /* a set: the id_family() of each key */
};

/* Adds those of one file, a parent before its criteria. */
void requirements_read(struct requirements *out, struct ctx *ctx, const struct artifact *artifact);
/* A hash of what it says, which no formatter changes. */
const char *requirement_digest(struct ctx *ctx, struct requirement *requirement);
/* All that it says, on one line, without its marks. */
const char *requirement_words(struct ctx *ctx, const struct requirement *requirement);
/* As other items name it: "R1.2", "FR-001", or the name of one that has no id. */
const char *requirement_name(struct ctx *ctx, const struct requirement *requirement);
/* The "<item>:<id>" of each requirement that a mark names. A name with spaces stands in backticks.
 */
struct strings mark_references(struct ctx *ctx, const struct mark *mark);
bool requirement_has_line(const struct requirement *requirement, uint32_t line);
/* To follow its name. The words of one that has only a name start with that. */
const char *words_after_name(struct ctx *ctx, const char *name, const char *words);

#endif
