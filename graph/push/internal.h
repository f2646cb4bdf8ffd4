/* The steps of gate_judge(). */
#ifndef LOOP_GRAPH_PUSH_INTERNAL_H
#define LOOP_GRAPH_PUSH_INTERNAL_H

#include "graph/push/claims.h"
#include "graph/push/gate.h"
#include "graph/push/patch-ids.h"

/* A work item that the push names or changes. */
struct concern {
	const char *id;
	const struct commit *first, *last; /* that change its folder; NULL if none does */
	const struct commit *presumed; /* the first that is its code without naming it, or NULL */
	bool adds_records;
	bool looked;
	const struct project
		*home; /* the tip, or where it was last seen; NULL if there is no such item */
	const char *home_commit; /* NULL if it is archived */
	struct item *item;       /* once it is judged */
	struct patches patches;
	struct findings findings;
	struct strings next;
};

struct gate {
	struct ctx *ctx;
	struct repo *repo;
	const struct destination *destination;
	const char *name; /* of the branch or ref, for messages */
	const char *commit;
	bool protected;
	bool is_range;             /* then what comes before it need not have landed */
	struct project *tip, *old; /* under the destination's policy; `old` may be NULL */
	const char *old_commit;
	struct commits commits;
	const struct commit *first_spec; /* the first that changes any item, or NULL */
	struct strings bases;
	struct projects before; /* the bases */
	struct map by_id;
	VEC(struct concern *) concerns;
	struct concern general; /* what belongs to no item */
};

struct concern *gate_concern(struct gate *gate, const char *id);
/* Sets `home`. */
int gate_locate(struct gate *gate, struct concern *concern);
/* Sets `item`, which must have a home. */
int gate_judge_item(struct gate *gate, struct concern *concern);
struct sink gate_sink(struct gate *gate, struct concern *concern);
void gate_advise(struct gate *gate, struct concern *concern, const char *format, ...)
	PRINTF_LIKE(3, 4);
/* "commit 1234567 (subject)" for the last one that changes the path, or else the tip. */
const char *gate_blame(struct gate *gate, const char *path);
/* The item whose record, or signature of one, lies at `path`; else NULL. */
const char *gate_record_owner(struct gate *gate, const char *path);

int gate_check_records(struct gate *gate);
int gate_check_settings(struct gate *gate);
int gate_check_code(struct gate *gate);
int gate_check_plans(struct gate *gate);

#endif
