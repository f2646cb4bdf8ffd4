/* One session of a harness, and what git-loop does after it. Only this folder uses it. */
#ifndef LOOP_GRAPH_AGENT_DRIVE_ROUND_H
#define LOOP_GRAPH_AGENT_DRIVE_ROUND_H

#include "graph/agent/assignment.h"
#include "graph/agent/drive.h"

#define LEFTOVERS_HINT                                                                             \
	"git status  # shows what it has left; running this again carries on from there"

/* The repository at one moment. */
struct moment {
	struct session *session; /* with the item, judged from the index */
	const char *branch;      /* NULL if HEAD is detached */
	const char *head, *tree; /* the tree of HEAD, and that of the index */
};

struct round {
	struct drive *drive;
	struct ctx *ctx; /* ends with the round */
	struct moment before, after;
	struct assignment assignment;
	const char *worker;     /* its name */
	int status;             /* of the harness */
	struct strings changed; /* by the session */
	bool changed_code;
	bool has_run;        /* the last round_verify() had something to run */
	bool is_idle;        /* as the last round_advance() found */
	const char *setback; /* why some of its work does not count, or NULL */
};

/* A new session on the repository as it is now, with the item judged. */
int round_open(struct session **out, struct round *round);
int round_look(struct moment *out, struct round *round);

/* harness-session.c: hands out the assignment, and passes on what the agent prints. */
int round_run_harness(struct round *round);
/* conduct.c: refuses a session that did what only a person may. */
int round_check_conduct(struct round *round);
/* Refuses while a decision that an earlier session made is still there. */
int conduct_require_undone(struct item *item);
/* Removes a review that the session wrote in its critic's place. */
int round_remove_own_reviews(struct round *round);

/* steps.c: what git-loop does itself. A commit that is refused, and tests that fail, are setbacks.
 */
int round_commit(bool *done, struct round *round, const char *subject, const char *task);
int round_has_staged_code(bool *out, struct round *round);
int round_advance(struct round *round, bool resubmit);
/* Refuses if a tracked file of code has changes that are not the agent's. */
int round_require_own_code(struct round *round);
/* Runs that task's tests, or for NULL all that is stale. */
int round_verify(bool *passed, struct round *round, const char *task);

/* ticks.c: commits the session's code, and leaves only those of its ticks that were earned. */
int round_settle_tasks(struct round *round);

#endif
