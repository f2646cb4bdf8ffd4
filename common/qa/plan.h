/* A QA test plan, as its sections and labelled fields. */
#ifndef LOOP_QA_PLAN_H
#define LOOP_QA_PLAN_H

#include "common/base/map.h"
#include "common/markdown/doc.h"
#include "common/qa/text.h"
#include "common/spec/item-files.h"

#define QA_PLANS "docs/testing/plans"
#define QA_REPORTS "docs/testing/reports"
#define QA_SUFFIX "-test-plan.md"

/* In the order that a plan must have them. */
enum qa_part {
	QA_SETUP,
	QA_SOURCE,
	QA_CHANGES,
	QA_BLOCKERS,
	QA_TOOLS,
	QA_FE,
	QA_BE,
	QA_OUT_OF_SCOPE,
	QA_PARTS
};

extern const char *const qa_part_titles[QA_PARTS];

/* The text after a label, or a list item under it, with all that is nested in that. */
struct qa_line {
	uint32_t line;
	struct span raw, text; /* as written; on one line and without tags */
	struct tags tags;
	struct span fence; /* the code block under it; p is NULL if there is none */
	bool has_more;     /* than those two */
};

struct qa_field {
	const char *key; /* the label as a heading_key(): "edgecases" */
	struct span label;
	VEC(struct qa_line) lines; /* the first is what follows the label, and may be empty */
};

struct qa_fields {
	struct qa_field *v;
	size_t n, cap;
};

/* A scenario or a blocker. */
struct qa_entry {
	const struct section *section;
	const char *id;    /* its heading's first word */
	enum qa_part part; /* that it stands in; QA_PARTS for none */
	struct qa_fields fields;
};

struct qa_name {
	const char *name;
	uint32_t line;
	bool is_database, is_honoured;
};

struct qa_plan {
	struct ctx *ctx;
	const char *path;
	const struct doc *doc;
	const struct section *parts[QA_PARTS]; /* the first of each, or NULL */
	struct qa_line base_url;               /* as Setup declares it; line is 0 if it does not */
	VEC(struct qa_name) names;
	struct map honoured; /* a set of those names */
	VEC(struct qa_entry) scenarios, blockers;
};

/* Whether lint-artifacts and the push gate take a file for one. */
bool qa_is_plan(const char *path, const struct doc *doc);
/* Of a parsed file, which keeps the result. */
const struct qa_plan *qa_plan_read(struct ctx *ctx, struct artifact *artifact);
/* QA_PARTS if it is none of them. */
enum qa_part qa_part_of(const struct section *section);
struct qa_fields qa_fields_read(struct ctx *ctx, const struct doc *doc,
				const struct section *section);
/* The first with one of the space-separated keys, or NULL. */
const struct qa_field *qa_field(const struct qa_fields *fields, const char *keys);
/* All of its lines without tags, with `separator` between them. `field` may be NULL. */
struct span qa_field_text(struct ctx *ctx, const struct qa_field *field, const char *separator);
bool qa_is_backend(const struct qa_entry *scenario);
/* Whether Setup declares it, and it may be read. */
bool qa_declares(const struct qa_plan *plan, struct span name);
/* Setup's, else the first URL in Source or in a scenario; p is NULL if there is none. */
struct span qa_base_url(uint32_t *line, const struct qa_plan *plan);

#define QA_REQUEST "method request"
#define QA_PAYLOAD "payload body requestbody"
#define QA_HEADERS "headers header"
#define QA_STEPS "steps"
#define QA_EXPECTED "expected expectedresult"
#define QA_EDGES "edgecases edgecase"
#define QA_PRECONDITIONS "preconditions precondition"
#define QA_DB_CHECK "dbcheck dbchecks"
#define QA_POSTGRES "PGHOST PGUSER PGDATABASE PGPASSWORD"
#define QA_MYSQL "MYSQL_HOST MYSQL_USER MYSQL_DATABASE MYSQL_PWD"
#define QA_SQLITE "SQLITE_DB"

#endif
