/* What one work item gives to the living spec. It holds nothing else of the item, so it is small.
 */
#ifndef LOOP_GRAPH_LIVING_STATED_H
#define LOOP_GRAPH_LIVING_STATED_H

#include "common/plan/commands.h"
#include "graph/judge/item.h"
#include "hooks/delta.h"

/* An activity, as far as it proves one requirement. */
struct proof_row {
	const char *name;
	struct shell_steps steps; /* none if it is done by hand */
	struct strings tests;     /* that it cites for that requirement */
	bool is_once;
};

struct proof_rows {
	struct proof_row *v;
	size_t n, cap;
};

/* An "<item>:<id>", and where it stands. */
struct naming {
	const char *text, *key;
	const char *path;
	uint32_t line;
	struct proof_rows rows; /* that cite it, unless it is superseded */
};

struct namings {
	struct naming *v;
	size_t n, cap;
};

struct stated {
	const char *id, *text;        /* as in "greet:R1.2" */
	const char *key, *parent_key; /* see requirement_key(); the second may be NULL */
	const char *path;
	uint32_t line;
	struct proof_rows rows;
	struct namings supersedes;
	/* Of an entry of a delta. A topic is a living document and a name in it. */
	enum delta_kind kind;
	const char *topic, *old_topic, *digest;
};

/* The last pass of a row, or of the proof of a shipped requirement. */
struct pass {
	const char *row, *key; /* the key of that requirement, or NULL */
	const char *at, *by, *item;
	bool is_by_hand;
};

/* A file that an item deletes, and the new ones that may have its code. */
struct moved_code {
	const char *from;
	struct strings to;
};

struct stating_item {
	const char *id, *key, *title, *dir;
	const char *since; /* the time of its first final approval; NULL if it has none */
	bool is_in_force;
	bool is_beneath;      /* it has not landed, and an item that names it is stacked on it */
	struct strings paths; /* of its code */
	bool has_only_tests;  /* among those, so that nothing says which code it is about */
	VEC(struct moved_code) moves;
	struct environment environment;
	VEC(struct stated) requirements;
	struct namings cited;
	VEC(struct pass) passes;
};

enum stating_depth {
	IF_IN_FORCE, /* of any other item, only `is_in_force` is set */
	WITH_PASSES, /* the same, and its runs are read too */
	AS_IF_IN_FORCE,
};

/* The item need only be open. All of *out is made in `ctx`. */
int stating_item_read(struct stating_item *out, struct ctx *ctx, struct item *item,
		      enum stating_depth depth);
/* Whether it supersedes or cites a requirement of another item. */
bool stating_item_names_others(const struct stating_item *item);
const char *topic_of(struct ctx *ctx, const char *document, const char *name);
/* Whether `git loop-verify` can run it again. */
bool proof_row_is_repeatable(const struct proof_row *row);
bool proof_rows_are_repeatable(const struct proof_rows *rows);
/* "T1: <command>", for people. */
const char *proof_row_text(struct ctx *ctx, const struct proof_row *row);

#endif
