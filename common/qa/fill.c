/* Variables and captures, filled in so that no value can be more than a value. */
#include <stdlib.h>

#include "common/qa/run.h"
#include "common/text/escape.h"

static bool put_value(struct buf *out, const char *value, enum qa_spelling spelling, bool quoted)
{
	struct buf json = BUF(out->ctx);

	if (spelling == SPELL_URL) {
		put_uri_part(out, value);
	} else if (spelling == SPELL_JSON &&
		   (quoted || !json_is_number(qa_json(out->ctx, span_of(value))))) {
		put_json(&json, json_from(value), NULL);
		buf_put(out, (struct span){ json.p + quoted, json.n - (quoted ? 2 : 0) });
	} else if (spelling == SPELL_SQL &&
		   (quoted || !*value || value[strspn(value, "0123456789")])) {
		buf_repeat(out, '\'', !quoted);
		for (const char *c = value; *c; c++)
			buf_repeat(out, *c, *c == '\'' ? 2 : 1);
		buf_repeat(out, '\'', !quoted);
	} else {
		buf_puts(out, value);
	}
	return spelling != SPELL_HEADER || !strpbrk(value, "\r\n");
}

struct qa_verdict qa_fill(struct span *text, struct qa_run *run, enum qa_spelling spelling)
{
	struct ctx *ctx = run->ctx;
	struct buf out = BUF(ctx);
	bool quoted = false, escaped = false;
	struct span name;

	for (struct span rest = *text; rest.n;) {
		const size_t len = qa_reference(&name, rest);
		const char *key = len ? span_dup(ctx, name) : NULL, c = *rest.p;
		const char *value = !len       ? NULL
				    : c == '{' ? map_get(&run->captured, key)
					       : getenv(key);

		if (len && c == '$' && !qa_declares(run->plan, name))
			return verdict_of(
				QA_NEED_INFO, "credentials",
				ctx_format(
					ctx,
					"%s is not declared under Setup as a QA_ name, so it is not read",
					key));
		if (len && c == '$' && (!value || !*value))
			return verdict_of(QA_NEED_INFO, "credentials",
					  ctx_format(ctx, "%s is not set", key));
		if (len && !value && (is_upper(*key) || spelling == SPELL_URL))
			return verdict_of(QA_NEED_INFO, "fixture",
					  ctx_format(ctx, "nothing was kept as %s", key));
		if (value && !put_value(&out, value, spelling, quoted))
			return verdict_of(
				QA_NEED_INFO, "credentials",
				ctx_format(
					ctx,
					"the value of %s has a line break, which would add a header",
					key));
		if (!value)
			buf_putc(&out, c);
		quoted ^= !escaped && c == (spelling == SPELL_SQL ? '\'' : '"');
		escaped = !escaped && c == '\\';
		rest = span_from(rest, value ? len : 1);
	}
	*text = buf_span(&out);
	return verdict_of(QA_PASS, NULL, NULL);
}

struct qa_verdict qa_fill_target(struct span *url, struct qa_run *run)
{
	struct span target = *url;
	const bool relative = span_eat(&target, "$QA_BASE_URL") ||
			      span_eat(&target, "${QA_BASE_URL}") || span_starts(target, "/");
	struct qa_verdict verdict;

	/* The host is settled before any value is filled in. */
	if (relative ? span_starts(target, "//") || (target.n && *target.p != '/')
		     : !str_eq(qa_host(run->ctx, target), run->host))
		return verdict_of(QA_SKIP, NULL,
				  ctx_format(run->ctx,
					     "its target is not on %s, so nothing was sent",
					     run->host));
	verdict = qa_fill(&target, run, SPELL_URL);
	*url = span_of(ctx_format(run->ctx, "%s%.*s", relative ? run->base : "", SPAN_ARG(target)));
	return verdict;
}
