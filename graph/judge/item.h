/* A work item, and the graph's verdict on it. */
#ifndef LOOP_GRAPH_JUDGE_ITEM_H
#define LOOP_GRAPH_JUDGE_ITEM_H

#include "common/plan/trace.h"
#include "common/record/record.h"
#include "graph/judge/item-ids.h"

/* Where the-loop keeps an item's selection. */
#define STATE_FILES "work-item-state.json|graph-state.json"

enum review_state {
	REVIEW_AWAITED,
	REVIEW_LAPSED,
	REVIEW_APPROVED,
	REVIEW_CHANGES,
};

struct reviews {
	const struct record **v;
	size_t n, cap;
};

/* What the valid records say about one node. */
struct decided {
	const struct record *skip, *force;
	enum review_state review;
	const struct record *latest; /* the review that gives it that state */
	struct reviews approvals;    /* of the current content, at most one for each person */
	bool approved_once;          /* by all whom it needs, whatever the content was */
};

/* What is asked of one item beyond its policy, as by the lanes that its code is in. */
struct demands {
	struct strings nodes;   /* that may be neither skipped nor forced */
	struct quorums quorums; /* each names its node */
	bool full_graph;
};

struct question {
	const char *path;
	uint32_t line;
	const char *text;
};

struct item {
	struct ctx *ctx;
	const struct project *project;
	const struct root *root;
	const struct graph *graph; /* its root's, or that of one-file items */
	const char *id, *dir;
	struct item_files files;
	const char *commit; /* that it is read from, where its code matters; NULL for the index */
	const char *remote_flags; /* that reach it at the remote, if it is read from there */
	struct demands demands;
	bool ignore_forces;
	bool position_only; /* the verdicts after the position are not wanted, and may be wrong */

	/* Set by item_judge(). */
	struct records records;
	const struct record *selection, *proposal; /* the second only while there is no first */
	VEC(struct question) questions;
	const enum severity *severities; /* by rule, for this item */
	int32_t tests_host;      /* the node that takes the test command, if no walked one has it */
	struct decided *decided; /* by node */
	struct report report;    /* a verdict per node, in the graph's order */
	int32_t position;
	int32_t reach; /* the last node whose own new artifact exists, or the position */
};

enum fail_on {
	FAIL_ON_UNMET,
	FAIL_ON_BLOCK,
	FAIL_ON_CLAIM,
};

int item_open(struct item *out, struct ctx *ctx, const struct project *project, const char *id);
/* May be called again after its files have changed. */
int item_judge(struct item *item);
/* Both. */
int item_read(struct item *out, struct ctx *ctx, const struct project *project, const char *id);
/* The same for one that may be in the archive. *out is NULL if there is no such item. */
int item_find(struct item **out, struct ctx *ctx, const struct project *project, const char *id);
/* Opens and judges the item that a user named by id or path; if `typed` is NULL, the branch's. */
int item_judge_named(struct item *out, struct ctx *ctx, const struct project *project,
		     const char *typed);
/* Marks the verdicts that fail. Unless `only` is NO_NODE, the result has that node alone. */
struct report item_report(struct item *item, enum fail_on fail_on, int32_t only);

/* The first of the artifacts in "a.md|b.md" that exists, parsed; NULL if none does or `names` is.
 */
int item_artifact(struct artifact **out, struct item *item, const char *names);
/* Its requirements, plan and tasks, as the graph names them. */
int item_trace(struct trace *out, struct item *item);
/* Its plan, with the tests under its criteria; NULL if it has neither. */
int item_plan(const struct plan **out, struct item *item);
/* The node after which all of it is written. */
int32_t item_plan_producer(const struct item *item, const struct plan *plan);
/* The files that a step works on now, and whether it runs at all. */
int item_step_args(struct args *out, bool *runs, struct item *item, const struct step *step);
/* The files that exist of the artifacts that a node is the first to produce. */
int item_own_files(struct strings *out, struct item *item, int32_t index);
/* tests.c: the test command that must pass at a node, or NULL. */
const char *item_test_command(const struct item *item, int32_t index);
/* Those of all nodes, each once. */
struct strings item_test_commands(const struct item *item);
/* Those whose last run is no pass, and that nobody has forced after `since`, which may be NULL. */
struct strings item_unpassed_commands(const struct item *item, const struct record *since);
/* Whether the policy's command is newer than the item's final decision, and has not been run. */
bool item_predates_test_command(const struct item *item);
/* After the walk: asks for the policy's command, whichever nodes were skipped. */
int item_judge_test_command(struct item *item);
/* marks.c, after the walk: judges the tests under criteria, and the shipped ids that the item
 * names. */
int item_judge_marks(struct item *item);
/* questions.c, once the position is known. */
int item_read_questions(struct item *item);
/* The file that has, or is to have, what a step looks for in `name`. */
const char *item_home_of(const struct item *item, const struct args *step, const char *name);
/* What a command needs in order to find the item, such as " --remote"; or "". */
const char *item_reach(const struct item *item);
struct repo *item_repo(const struct item *item);
/* Whether every node before that one is met. */
bool item_has_reached(const struct item *item, int32_t index);
/* Whether a request for changes stands at any gate. */
bool item_is_sent_back(const struct item *item);
/* Whether a node can be neither skipped nor forced. */
bool item_requires(const struct item *item, const struct node *node);
/* Adds what a required lane asks for. The item must then be judged again. */
void item_demand_lane(struct item *item, const struct lane *lane);
/* After the walk: if the node has been given errors, it blocks, even if it was skipped. */
void item_hold_at(struct item *item, int32_t index);
/* Where the findings of a node go. */
struct sink item_sink(struct item *item, int32_t index);

bool verdict_is_met(const struct verdict *verdict);
/* Whether it has errors, and none but those of the rules given, up to RULE_COUNT. */
bool verdict_blocked_only_by(const struct verdict *verdict, const enum rule *rules);
/* Makes it a block, after an error was added to it. */
void verdict_block(struct verdict *verdict);

#endif
