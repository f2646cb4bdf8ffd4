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
	places;             /* as in a summary, and then under its own heading */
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
	struct map by_key;
	struct map families; /* a set: the id_family() of each key */
};

/* Adds those of one file, a parent before its criteria. */
void requirements_read(struct requirements *out, struct ctx *ctx, const struct artifact *artifact);
/* A hash of what it says, which no formatter changes. */
const char *requirement_digest(struct ctx *ctx, struct requirement *requirement);
/* Ids such as A1 or C5 number something else: abuse cases, call sites. */
bool is_requirement_id(struct span id);

#endif
