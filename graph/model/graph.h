/* A compiled process graph. The shipped ones are constant tables, made at build time. */
#ifndef LOOP_GRAPH_MODEL_GRAPH_H
#define LOOP_GRAPH_MODEL_GRAPH_H

#include "hooks/hook.h"

#define NO_NODE (-1)

enum gate_kind {
	GATE_NONE,
	GATE_SELECTION, /* a person chooses the phases */
	GATE_REVIEW,    /* a person approves, or requests changes */
};

/* One entry of a node's chain. */
struct step {
	const char *name;
	const struct hook *hook;
	struct args args;   /* the operands are its files, from the item's folder */
	const char *unless; /* if set, it runs only when that artifact was skipped away */
};

struct steps {
	struct step *v;
	size_t n, cap;
};

/* A key in a YAML file of the item, by which it says that it has none of a node's artifacts. */
struct waiver {
	const char *file; /* NULL if the node has no waiver */
	const char *key;
	const char *files; /* a glob that must then match nothing */
};

struct node {
	const char *id;
	const char *phase; /* its own label, or NULL */
	const char *label; /* that, or the one before it, or "" */
	const char *description, *command, *stage;
	const char *criticises; /* the earlier node whose work it challenges, or NULL */
	enum gate_kind gate;
	bool required, skippable, optional, opt_in;
	struct strings produces; /* each a name, or names between '|' of which exactly one exists */
	struct strings unbound;  /* sections of these that an approval does not cover */
	struct waiver waiver;
	struct steps entry, exit;
	/* Where each outcome leads. `next` is NO_NODE at the terminal node only. */
	int32_t next, skipped, changes;
};

struct skip_set {
	const char *name;
	struct strings nodes;
};

/* The artifacts that commands treat specially. Each is NULL if the graph has none. */
struct roles {
	const char *log, *requirements, *plan, *tasks;
	const char *reviews; /* is started in place of each file whose node has it under `also` */
};

struct graph {
	const char *name;
	const char *source; /* the YAML */
	const char *spec_dir;
	const char *archive; /* a folder in that, to which items that have ended move; or NULL */
	/* These globs start at the folder of the project that uses the graph. */
	struct strings detect;   /* files by which a project is known to be of this kind */
	struct strings exempt;   /* beside the policy's */
	struct strings metadata; /* names of its own tool's files in an item */
	struct strings
		shape;   /* if any, a folder is an item only with one of these files, or a record */
	bool has_groups; /* items may lie in folders that are no items */
	bool is_numbered; /* a branch names the item that starts with the same number */
	struct roles roles;
	VEC(struct node)
	nodes; /* in an order that every forward edge follows; the terminal is last */
	VEC(struct skip_set) skip_sets;
};

/* Ends with NULL. The first is the default. */
extern const struct graph *const shipped_graphs[];
/* That of one-file items, in any root. */
extern const struct graph *const quick_graph;

/* A failure names `name` and the line. */
int graph_compile(struct graph *out, struct ctx *ctx, const char *name, struct span yaml);

/* NO_NODE if there is none. */
int32_t graph_find(const struct graph *graph, const char *id);
/* The same, failing with a suggestion. */
int graph_node_named(int32_t *out, struct ctx *ctx, const struct graph *graph, const char *id);
/* The first node that produces an artifact, or NO_NODE. */
int32_t graph_producer(const struct graph *graph, const char *artifact);
/* What a new item starts from, or NULL. */
const char *graph_first_artifact(const struct graph *graph);
/* The review that decides on the finished work: the last, unless tasks are done after it. */
int32_t graph_final_gate(const struct graph *graph);
/* The node at which the testing plan is carried out: the last to produce it, or else the last at
 * which work is done. */
int32_t graph_verifier(const struct graph *graph);
/* The options by which its requirements are deltas to living documents; NULL if they are not. */
const struct args *graph_deltas(const struct graph *graph);
/* The word for the outcome that leads on from a node. */
const char *node_outcome(const struct node *node);
/* Whether it is fit to name a work item or a node. */
bool id_is_valid(const char *id);
/* The same for a work item, whose id may have the names of its root and its groups before it. */
bool item_id_is_valid(const char *id);
/* The failure for one that is not. */
int id_fail(struct ctx *ctx, const char *id);

#endif
