#include "common/report/finding.h"

#include "common/base/limits.h"
#include "common/text/secret.h"

/* The usual severity, and the lenient one. */
#define AS_INFO SEVERITY_INFO, SEVERITY_INFO
#define AS_WARNING SEVERITY_WARNING, SEVERITY_WARNING
#define AS_STRICT SEVERITY_ERROR, SEVERITY_WARNING
#define AS_ERROR SEVERITY_ERROR, SEVERITY_ERROR

const struct rule_info rule_table[RULE_COUNT] = {
#define RULE(symbol, name, severity, adjustable, summary)                                          \
	{ name, summary, AS_##severity, adjustable },
#include "common/report/rules.def"
#undef RULE
};

void findings_add(struct ctx *ctx, struct findings *findings, const struct finding *finding)
{
	struct finding *last = NULL;
	size_t alike = 0;

	for (size_t i = findings->n; i-- > 0 && findings->n - i <= (size_t)8 * LIMIT_FINDINGS;) {
		struct finding *other = &findings->v[i];

		if (!str_eq(other->rule, finding->rule) || !str_eq(other->path, finding->path))
			continue;
		if (other->cut ||
		    (other->line == finding->line && str_eq(other->message, finding->message)))
			return;
		last = last ? last : other;
		if (++alike < LIMIT_FINDINGS)
			continue;
		last->cut = true;
		if (!other->says_more)
			other->message = ctx_format(
				ctx, "%s (only the first %d are listed; there are more of these)",
				other->message, LIMIT_FINDINGS);
		other->says_more = true;
		return;
	}
	VEC_PUSH(ctx, findings, *finding);
	findings->v[findings->n - 1].cut = false;
}

void report_finding(const struct sink *sink, enum rule rule, const char *path, uint32_t line,
		    const char *subject, const char *format, ...)
{
	struct finding finding = { .rule = rule_table[rule].name,
				   .path = path,
				   .line = line ? line : 1,
				   .severity = sink->severities ? sink->severities[rule]
								: rule_table[rule].severity };

	if (finding.severity == SEVERITY_OFF)
		return;
	finding.message = secret_mask(sink->ctx, FORMATTED(sink->ctx, format));
	finding.subject = secret_mask(sink->ctx, subject);
	findings_add(sink->ctx, sink->findings, &finding);
}

enum rule rule_named(const char *name)
{
	size_t rule = 0;

	while (rule < RULE_COUNT && !str_eq(rule_table[rule].name, name))
		rule++;
	return (enum rule)rule;
}

const char *severity_name(enum severity severity)
{
	static const char *const names[] = { "off", "info", "warning", "error" };

	return names[severity];
}

bool finding_is(const struct finding *finding, enum rule rule)
{
	return str_eq(finding->rule, rule_table[rule].name);
}

bool findings_have(const struct findings *findings, enum rule rule)
{
	VEC_EACH (finding, findings)
		if (finding_is(finding, rule))
			return true;
	return false;
}

size_t findings_count(const struct findings *findings, enum severity severity)
{
	size_t count = 0;

	VEC_EACH (finding, findings)
		count += finding->severity == severity;
	return count;
}
