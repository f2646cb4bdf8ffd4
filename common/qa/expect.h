/* The grammar of an expectation. */
#ifndef LOOP_QA_EXPECT_H
#define LOOP_QA_EXPECT_H

#include "common/qa/grammar.h"
#include "common/qa/text.h"

struct clause {
	enum clause_kind kind;
	struct span name;  /* a path in the body, or a header's name */
	struct span value; /* a string that stood in quotes is JSON here; a type is its word */
	struct span each;  /* the array whose every element it is about; p is NULL if none */
};

struct expectation {
	struct span text;
	struct strings statuses; /* any of them; none if the text does not start with one */
	VEC(struct clause) clauses;
	struct span unparsed;  /* the clauses that are not understood */
	struct strings unread; /* the same, one by one */
	bool brittle;
};

/* `payload` is what is sent; its p may be NULL. */
struct expectation expectation_read(struct ctx *ctx, struct span text, struct span payload);
/* A string in quotes as JSON; anything else as it is. */
struct span value_of_slot(struct ctx *ctx, const struct slot_text *slot);
/* Whether a status stands anywhere in it. */
bool text_has_status(struct span text);
/* The first key whose value, or type, it asserts although redaction hides that; else NULL. */
struct strings expectation_masked(struct ctx *ctx, const struct expectation *expectation);
/* The same for one clause. */
const char *clause_masked(struct ctx *ctx, const struct clause *clause);

/* The keys and indexes in "items[0].id". */
struct strings path_steps(struct ctx *ctx, struct span path);
bool is_body_path(struct span text);

#endif
