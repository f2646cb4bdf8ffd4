#include "common/qa/run.h"

#include <stdlib.h>

#include "common/text/escape.h"

#define LONGEST_SHOWN 400
#define MOST_SILENCES 2

const char *qa_status_name(enum qa_status status)
{
	static const char *const names[] = { "PASS", "SKIP", "NEED_INFO", "FAIL" };

	return names[status];
}

static struct qa_verdict verdict_of(enum qa_status status, const char *kind, const char *reason)
{
	return (struct qa_verdict){ status, kind, reason };
}

int qa_run_open(struct qa_run *out, const struct qa_plan *plan, const struct strings *allowed,
		uint32_t timeout_s)
{
	const char *variable = getenv("QA_BASE_URL");
	struct ctx *ctx = plan->ctx;
	uint32_t line;
	struct span url = qa_base_url(&line, plan);
	const char *where = ctx_format(ctx, "%s:%u", plan->path, (unsigned)line);

	*out = (struct qa_run){ .ctx = ctx, .plan = plan, .timeout_s = timeout_s };
	mask_declared(&out->redactor, plan);
	if (!url.p || span_eq(url, "$QA_BASE_URL")) {
		where = "QA_BASE_URL";
		url = span_of(variable ? variable : "");
	}
	if (!url.n) {
		ctx_set_error(ctx, FAILURE_TROUBLE, "%s:1: there is no base URL", plan->path);
		return with_hint(ctx, "add '**Base URL:**' under '## Setup', or set QA_BASE_URL");
	}
	out->host = qa_host(ctx, url);
	if (!out->host || span_find(url, "?") || span_find(url, "#") || span_find(url, " "))
		return fail(ctx,
			    "%s: the base URL must be http(s)://host[:port][/path], with no '@'",
			    where);
	if (!qa_host_is_allowed(out->host, allowed)) {
		ctx_set_error(ctx, FAILURE_TROUBLE,
			      "%s: '%s' is not a loopback host, so nothing was sent", where,
			      out->host);
		return with_hint(ctx, "if you mean to test that host, add: --allow-host %s",
				 out->host);
	}
	url.n -= url.p[url.n - 1] == '/';
	out->base = span_dup(ctx, url);
	return 0;
}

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

static struct qa_verdict fill_target(struct request *request, struct qa_run *run)
{
	struct span target = request->target;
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
	request->target = span_of(
		ctx_format(run->ctx, "%s%.*s", relative ? run->base : "", SPAN_ARG(target)));
	return verdict;
}

static struct qa_verdict fill_request(struct request *out, struct qa_run *run,
				      const struct request *request)
{
	enum qa_spelling spelling =
		request->payload.p && qa_json_template(run->ctx, request->payload) ? SPELL_JSON
										   : SPELL_PLAIN;
	bool cookies = run->cookies.n && !request->anonymous;
	struct qa_verdict verdict;

	*out = (struct request){ .verb = request->verb,
				 .target = request->target,
				 .payload = request->payload };
	verdict = fill_target(out, run);
	for (size_t i = 0; !verdict.status && i < request->headers.n; i++) {
		struct header header = request->headers.v[i];

		verdict = qa_fill(&header.value, run, SPELL_HEADER);
		cookies &= !span_ieq(header.name, "Cookie");
		spelling = span_ifind(header.value, "x-www-form-urlencoded") ? SPELL_URL : spelling;
		VEC_PUSH(run->ctx, &out->headers, header);
	}
	if (cookies)
		VEC_PUSH(run->ctx, &out->headers,
			 (struct header){ span_of("Cookie"),
					  span_of(strings_join(run->ctx, &run->cookies, "; ")) });
	return verdict.status || !out->payload.p ? verdict : qa_fill(&out->payload, run, spelling);
}

static void keep_cookies(struct qa_run *run, const struct response *response)
{
	VEC_EACH (header, &response->headers) {
		struct span attributes = header->value, pair, name, value;
		size_t kept = 0;

		if (!span_ieq(header->name, "Set-Cookie") || !span_split(&pair, &attributes, ';') ||
		    !span_find(pair, "="))
			continue;
		value = pair;
		span_split(&name, &value, '=');
		for (size_t i = 0; i < run->cookies.n; i++)
			if (strncmp(run->cookies.v[i], pair.p, name.n + 1) != 0)
				run->cookies.v[kept++] = run->cookies.v[i];
		run->cookies.n = kept;
		if (value.n && !span_ifind(attributes, "max-age=0") &&
		    !span_ifind(attributes, "max-age=-") && !span_find(attributes, "1970"))
			strings_add(run->ctx, &run->cookies, span_dup(run->ctx, pair));
		if (value.n >= 8)
			mask_value(&run->redactor, run->ctx, span_dup(run->ctx, value));
	}
}

static struct qa_verdict keep_values(struct qa_run *run, struct ctx *scratch,
				     const struct qa_step *step, const struct response *response)
{
	json_t *body = step->captures.n ? qa_json(scratch, response->body) : NULL;

	VEC_EACH (capture, &step->captures) {
		json_t *value = qa_follow(scratch, body, capture->path);
		char *text;

		if (!json_is_string(value) && !json_is_number(value))
			return verdict_of(QA_NEED_INFO, "fixture",
					  ctx_format(run->ctx, "the reply has no %.*s to keep",
						     SPAN_ARG(capture->path)));
		text = ctx_strdup(run->ctx, json_is_string(value) ? json_string_value(value)
								  : json_text(scratch, value));
		map_put(run->ctx, &run->captured, span_dup(run->ctx, capture->name), text);
		if (name_is_sensitive(capture->path) || name_is_sensitive(capture->name))
			mask_value(&run->redactor, run->ctx, text);
	}
	return verdict_of(QA_PASS, NULL, NULL);
}

static struct qa_verdict exchange(struct qa_check *check, struct qa_run *run, struct ctx *scratch,
				  const struct qa_step *step)
{
	struct request request;
	struct qa_verdict verdict = fill_request(&request, run, &step->request), kept;
	struct response response;

	if (verdict.status)
		return verdict;
	if (!run->answered && run->silences >= MOST_SILENCES)
		return verdict_of(QA_NEED_INFO, "service",
				  "the app has not answered, so this was not tried");
	response = http_send(scratch, &request, run->timeout_s);
	run->answered |= response.status != NULL;
	run->silences += response.timed_out;
	if (response.failure || !response.status)
		return verdict_of(run->answered && !response.no_tool ? QA_FAIL : QA_NEED_INFO,
				  response.no_tool ? "tool"
				  : run->answered  ? NULL
						   : "service",
				  ctx_strdup(run->ctx, response.failure));
	keep_cookies(run, &response);
	kept = keep_values(run, scratch, step, &response);
	check->actual = span_excerpt(
		run->ctx,
		span_of(ctx_format(scratch, "%s %s", response.status,
				   response.too_large
					   ? "[withheld: over 8 MiB]"
					   : mask_body(scratch, &run->redactor, response.body))),
		LONGEST_SHOWN);
	if (step->expectation.statuses.n)
		verdict = qa_judge(run, scratch, &step->expectation, &response);
	else if (*response.status > '3')
		verdict = verdict_of(QA_FAIL, NULL,
				     ctx_format(run->ctx, "the status is %s", response.status));
	if (step->kind == STEP_PRECONDITION && verdict.status == QA_FAIL)
		return verdict_of(QA_NEED_INFO, "fixture", verdict.reason);
	return verdict.status ? verdict : kept;
}

/* The first sensitive column that a query shows, unless it only counts. */
static const char *hidden_column(struct ctx *ctx, struct span sql)
{
	const char *from = span_find_word(sql, "from");
	const struct span columns = from ? span_between(sql.p, from) : sql;

	if ((!span_ifind(columns, "count(") || span_find(columns, ",")) &&
	    name_is_sensitive(columns))
		return span_dup(ctx, span_trim(span_from(columns, 6)));
	return NULL;
}

static struct qa_verdict query(struct qa_check *check, struct qa_run *run,
			       const struct qa_step *step)
{
	const char *connection = database_connection(run->plan, step->expectation.text),
		   *hidden = hidden_column(run->ctx, step->sql);
	struct span sql = step->sql, wanted = step->rows, output;
	struct qa_verdict verdict;
	json_t *actual;

	if (!connection)
		return verdict_of(QA_SKIP, NULL, "Setup declares no single connection for it");
	if ((verdict = qa_fill(&sql, run, SPELL_SQL)).status ||
	    (verdict = qa_fill(&wanted, run, SPELL_JSON)).status ||
	    (!hidden && (verdict = database_query(&output, run->ctx, run->dir, connection, sql,
						  run->timeout_s))
				.status))
		return verdict;
	actual = hidden ? NULL : qa_json(run->ctx, output);
	if (hidden || (actual && !json_equal(actual, mask_json(run->ctx, &run->redactor, actual))))
		return verdict_of(QA_SKIP, NULL, "cannot confirm: value masked by redaction");
	check->actual = span_excerpt(run->ctx, span_of(mask_body(run->ctx, &run->redactor, output)),
				     LONGEST_SHOWN);
	if (!actual)
		actual = json_own(run->ctx, json_stringn(output.p, output.n));
	return qa_same(actual, qa_json(run->ctx, wanted))
		       ? verdict
		       : verdict_of(QA_FAIL, NULL, "the query gives something else");
}

static const char *shown(struct qa_run *run, struct span text)
{
	return span_excerpt(run->ctx, span_of(mask_words(run->ctx, &run->redactor, text)),
			    LONGEST_SHOWN);
}

static void add_check(struct qa_result *result, struct qa_run *run, struct qa_check check)
{
	check.name = shown(run, span_of(check.name));
	check.verdict.reason =
		check.verdict.reason ? shown(run, span_of(check.verdict.reason)) : NULL;
	if (check.verdict.status > result->status &&
	    !(check.step == STEP_DATABASE && check.verdict.status == QA_SKIP)) {
		result->status = check.verdict.status;
		result->kind = check.verdict.kind;
	}
	VEC_PUSH(run->ctx, &result->checks, check);
}

static void run_script(struct qa_result *result, struct qa_run *run, const struct script *script)
{
	struct qa_verdict unready = { 0 };
	bool sent = false;

	/* No precondition is sent for a scenario that cannot be set up whole. */
	VEC_EACH (step, script)
		if (step->kind == STEP_PRECONDITION && step->problem)
			unready = verdict_of(
				QA_SKIP, NULL,
				ctx_format(run->ctx,
					   "the precondition on line %u cannot be executed",
					   (unsigned)step->line));
	VEC_EACH (step, script) {
		struct qa_check check = { step->name, shown(run, step->expectation.text),
					  "",         step->kind,
					  step->line, unready };
		struct ctx scratch = { 0 };

		if (step->problem)
			check.verdict =
				verdict_of(QA_SKIP, NULL,
					   ctx_format(run->ctx, "not executed: %s", step->problem));
		else if (step->kind == STEP_DATABASE)
			check.verdict =
				sent ? query(&check, run, step)
				     : verdict_of(QA_SKIP, NULL, "the main flow got no answer");
		else if (!unready.status)
			check.verdict = exchange(&check, run, &scratch, step);
		ctx_release(&scratch);
		sent |= step->kind == STEP_MAIN && *check.actual;
		if (step->kind == STEP_PRECONDITION && !unready.status)
			unready = check.verdict;
		if (step->kind != STEP_PRECONDITION || check.verdict.status)
			add_check(result, run, check);
	}
}

struct qa_result qa_run_scenario(struct qa_run *run, const struct qa_entry *scenario)
{
	const struct span title = span_between(
		span_find(scenario->section->title, scenario->id) + strlen(scenario->id),
		scenario->section->title.p + scenario->section->title.n);
	struct qa_result result = {
		.id = shown(run, span_of(scenario->id)),
		.title = shown(run, span_skip(title, " :*`-")),
		.blocked_by =
			shown(run, qa_field_text(run->ctx, qa_field(&scenario->fields, "blockedby"),
						 ", "))
	};
	struct script script;

	run->captured = (struct map){ 0 };
	run->cookies.n = 0;
	if (qa_is_backend(scenario)) {
		script = script_read(run->ctx, scenario);
		run_script(&result, run, &script);
	} else {
		add_check(&result, run,
			  (struct qa_check){
				  "main flow",
				  shown(run, qa_field_text(run->ctx,
							   qa_field(&scenario->fields, QA_EXPECTED),
							   "; ")),
				  "", STEP_MAIN, scenario->section->line,
				  verdict_of(QA_NEED_INFO, "tool",
					     "it is prose for a browser agent") });
	}
	return result;
}
