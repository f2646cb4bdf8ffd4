/* The verdicts on one work item, or of one hook, and the formats that they are printed in. */
#ifndef LOOP_REPORT_REPORT_H
#define LOOP_REPORT_REPORT_H

#include "common/base/buf.h"
#include "common/report/finding.h"
#include "common/report/next.h"

enum status {
	STATUS_PASS,
	STATUS_BLOCK,
	STATUS_WAIT,
	STATUS_SKIP,
};

struct verdict {
	const char *node;
	enum status status;
	const char *outcome;
	bool forced;
	const char *via; /* of a skipped node */
	const char *by;  /* who decided, skipped or forced it, or NULL */
	const char *reason;
	struct findings findings;
	bool fails; /* it makes this run fail */
	bool ahead; /* work has not got this far, so its findings are no news */
};

struct report {
	const char *item; /* NULL for a hook's report, which has one verdict */
	const char *position, *phase;
	bool complete;
	bool ok; /* the same, unless the report is about one node or hook */
	size_t tasks_done, tasks_open;
	VEC(struct verdict) verdicts;
	const char *detail; /* lines for people, such as a diff; or NULL */
	struct next_steps next;
};

struct style {
	bool colour, nul;
	bool many;          /* a list of reports, even if it has one or none */
	bool brief;         /* leave out the list of nodes */
	bool terse;         /* a line for each report, and more only if it blocks */
	bool of_commits;    /* the reports are about a commit or a push */
	bool strict;        /* unfinished work counts as a failure */
	const char *prefix; /* the current folder: paths for people start there */
};

struct totals {
	size_t reports, failed, verdicts;
	size_t legacy; /* items that were left out */
};

/* Any member but `name` and `report` may be NULL. */
struct format {
	const char *name;
	void (*begin)(struct buf *out, const struct style *style);
	/* `before` is the number of verdicts in earlier reports. */
	void (*report)(struct buf *out, const struct style *style, const struct report *report,
		       size_t before);
	const char *separator; /* between two reports that print anything */
	void (*end)(struct buf *out, const struct style *style, const struct totals *totals);
};

#define FORMAT(name) extern const struct format format_##name;
#include "common/report/formats.def"
#undef FORMAT

int format_named(const struct format **out, struct ctx *ctx, const char *name);

const char *status_name(enum status status);
bool report_fails(const struct report *report);
/* "skipped by ...", "approved by ..." and the like; "" if the status says it all. */
const char *verdict_note(struct ctx *ctx, const struct verdict *verdict);
/* Whether an annotation should point at it: it is news, and no earlier node has it. */
bool finding_is_notable(const struct style *style, const struct verdict *verdict,
			const struct finding *finding);
/* "path:line: message" */
const char *finding_line(struct ctx *ctx, const struct finding *finding, const char *prefix);
/* A new array. */
json_t *findings_json(const struct findings *findings);

struct reports {
	struct report *v;
	size_t n, cap;
};

#endif
