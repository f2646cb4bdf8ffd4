/* DB checks: one read-only SELECT, through the database's own client. */
#ifndef LOOP_QA_DATABASE_H
#define LOOP_QA_DATABASE_H

#include "common/qa/plan.h"

enum qa_status {
	QA_PASS,
	QA_SKIP,
	QA_NEED_INFO,
	QA_FAIL
}; /* from best to worst */

struct qa_verdict {
	enum qa_status status;
	const char *kind;   /* of NEED_INFO: credentials, service, fixture or tool */
	const char *reason; /* NULL for a pass */
};

static inline struct qa_verdict verdict_of(enum qa_status status, const char *kind,
					   const char *reason)
{
	return (struct qa_verdict){ status, kind, reason };
}

/* Reads "`SELECT ...` — 1". Returns why it cannot be executed, or NULL. */
const char *database_read_check(struct span *sql, struct span *rows, struct ctx *ctx,
				struct span text);
/* The variables of the declared connection that the check's words mean, or NULL. */
const char *database_connection(const struct qa_plan *plan, struct span words);
/* The client runs in `dir`, which may be NULL. On a pass, *out is what it printed. */
struct qa_verdict database_query(struct span *out, struct ctx *ctx, const char *dir,
				 const char *connection, struct span sql, uint32_t timeout_s);

#endif
