/* What a check has to say about one place in one file. */
#ifndef LOOP_REPORT_FINDING_H
#define LOOP_REPORT_FINDING_H

#include "common/base/str.h"

enum severity {
	SEVERITY_OFF,
	SEVERITY_INFO, /* why a node waits */
	SEVERITY_WARNING,
	SEVERITY_ERROR, /* only these block */
};

enum rule {
#define RULE(symbol, name, severity, adjustable, summary) RULE_##symbol,
#include "common/report/rules.def"
#undef RULE
	RULE_COUNT
};

struct rule_info {
	const char *name, *summary;
	enum severity severity, lenient_severity;
	bool adjustable;
};
extern const struct rule_info rule_table[RULE_COUNT];

struct finding {
	const char *rule, *path, *message, *subject;
	uint32_t line; /* 1 if it is about the whole file */
	enum severity severity;
	bool claim;     /* it shows a false statement, not unfinished work */
	bool repeat;    /* an earlier node has the same finding */
	bool cut;       /* it is the last of its rule and file that is listed */
	bool says_more; /* its message says that not all of its kind are listed */
};

struct findings {
	struct finding *v;
	size_t n, cap;
};

/* Where findings go, and the severities that apply. */
struct sink {
	struct ctx *ctx;
	const enum severity *severities; /* by rule; NULL for the defaults */
	struct findings *findings;
};

/* Credentials are masked in the message and the subject. */
void report_finding(const struct sink *sink, enum rule rule, const char *path, uint32_t line,
		    const char *subject, const char *format, ...) PRINTF_LIKE(6, 7);
/* Adds one, unless it is there already or the file has too many of its rule. */
void findings_add(struct ctx *ctx, struct findings *findings, const struct finding *finding);

/* RULE_COUNT if there is no such rule. */
enum rule rule_named(const char *name);
const char *severity_name(enum severity severity);
bool finding_is(const struct finding *finding, enum rule rule);
bool findings_have(const struct findings *findings, enum rule rule);
size_t findings_count(const struct findings *findings, enum severity severity);

#endif
