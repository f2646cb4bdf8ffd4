#include "common/qa/run.h"

#include <stdlib.h>

#include "common/os/shell.h"

#define LONGEST_SHOWN 400
#define MOST_SILENCES 2

const char *qa_status_name(enum qa_status status)
{
	static const char *const names[] = { "PASS", "SKIP", "NEED_INFO", "FAIL" };

	return names[status];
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
	verdict = qa_fill_target(&out->target, run);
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

		if (!span_ieq(header->name, "Set-Cookie") || !span_split(&pair, &attributes, ';') ||
		    !span_find(pair, "="))
			continue;
		value = pair;
		span_split(&name, &value, '=');
		VEC_KEEP(cookie, &run->cookies, strncmp(*cookie, pair.p, name.n + 1) != 0);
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
		map_put(run->ctx, &run->kept_strings, span_dup(run->ctx, capture->name),
			json_is_string(value) ? text : NULL);
		if (name_is_sensitive(capture->path) || name_is_sensitive(capture->name))
			mask_value(&run->redactor, run->ctx, text);
	}
	return verdict_of(QA_PASS, NULL, NULL);
}

/* A header that holds a variable is shown, since only the variable's name is. */
static const char *request_text(struct ctx *ctx, const struct request *request)
{
	struct buf text = BUF(ctx);

	buf_printf(&text, "%s %.*s", request->verb, SPAN_ARG(request->target));
	VEC_EACH (header, &request->headers) {
		const char *variable = span_find(header->value, "$QA_");
		struct span name;

		if (header_is_sensitive(header->name) && variable &&
		    qa_reference(&name, span_between(variable, header->value.p + header->value.n)))
			buf_printf(&text, ", %.*s from %.*s", SPAN_ARG(header->name),
				   SPAN_ARG(name));
		else
			buf_printf(&text, ", `%.*s: %.*s`", SPAN_ARG(header->name),
				   SPAN_ARG(header->value));
	}
	if (request->payload.p)
		buf_printf(&text, ", payload ``%.*s``", SPAN_ARG(request->payload));
	return buf_text(&text);
}

/* Any key may hold a secret, so a body is kept only to explain an error that was not expected. */
static const char *shown_response(struct qa_run *run, struct ctx *scratch,
				  const struct response *response, enum qa_status status)
{
	const char *body;

	if (status != QA_FAIL || *response->status < '4')
		return ctx_strdup(run->ctx, response->status);
	body = response->too_large ? "[withheld: over 8 MiB]"
				   : mask_body(scratch, &run->redactor, response->body);
	return span_excerpt(run->ctx, span_of(ctx_format(scratch, "%s %s", response->status, body)),
			    LONGEST_SHOWN);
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
	check->sent = request_text(run->ctx, &step->request);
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
	if (step->expectation.statuses.n)
		verdict = qa_judge(run, scratch, &step->expectation, &response);
	else if (*response.status > '3')
		verdict = verdict_of(QA_FAIL, NULL,
				     ctx_format(run->ctx, "the status is %s", response.status));
	check->actual = shown_response(run, scratch, &response, verdict.status);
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

/* A boolean, as one database or another prints it. */
static bool is_flag(struct span text)
{
	text = span_skip(text, "\"");
	return qa_take(&text, "0|1|t|f|true|false") && !span_skip(text, "\"").n;
}

static struct qa_verdict query(struct qa_check *check, struct qa_run *run,
			       const struct qa_step *step)
{
	const char *connection = database_connection(run->plan, step->expectation.text),
		   *hidden = hidden_column(run->ctx, step->sql);
	struct span sql = step->sql, wanted = step->rows, output = span_of("");
	struct qa_verdict verdict;
	json_t *actual;

	if ((verdict = qa_fill(&sql, run, SPELL_SQL)).status ||
	    (verdict = qa_fill(&wanted, run, SPELL_JSON)).status ||
	    ((!hidden || is_flag(wanted)) &&
	     (verdict =
		      database_query(&output, run->ctx, run->dir, connection, sql, run->timeout_s))
		     .status))
		return verdict;
	hidden = is_flag(wanted) && is_flag(output) ? NULL : hidden;
	actual = hidden ? NULL : qa_json(run->ctx, output);
	if (hidden || (actual && !json_equal(actual, mask_json(run->ctx, &run->redactor, actual))))
		return verdict_of(QA_SKIP, NULL, "cannot confirm: value masked by redaction");
	check->actual = span_excerpt(run->ctx, span_of(mask_body(run->ctx, &run->redactor, output)),
				     LONGEST_SHOWN);
	/* A client prints a text without quotes, whatever it looks like. */
	if (!actual || json_is_string(qa_json(run->ctx, wanted)))
		actual = json_own(run->ctx, json_stringn(output.p, output.n));
	if (json_is_string(actual) && json_is_string(qa_json(run->ctx, wanted)))
		check->actual = span_excerpt(
			run->ctx, span_of(redact(run->ctx, &run->redactor, output)), LONGEST_SHOWN);
	return qa_same(actual, qa_json(run->ctx, wanted))
		       ? verdict
		       : verdict_of(QA_FAIL, NULL, "the query gives something else");
}

static const char *shown(struct qa_run *run, struct span text)
{
	return span_excerpt(run->ctx, span_of(mask_words(run->ctx, &run->redactor, text)),
			    LONGEST_SHOWN);
}

void qa_result_settle(struct qa_result *result)
{
	result->status = QA_PASS;
	result->kind = NULL;
	VEC_EACH (check, &result->checks) {
		if (check->verdict.status <= result->status || check->is_optional)
			continue;
		result->status = check->verdict.status;
		result->kind = check->verdict.kind;
	}
}

static struct qa_verdict not_executed(struct qa_run *run, const struct qa_step *step)
{
	if (step->page && step->kind == STEP_MAIN)
		return verdict_of(
			QA_NEED_INFO, "tool",
			ctx_format(
				run->ctx,
				"it needs a person or an agent, and then 'git loop-qa record': %s",
				step->problem));
	return verdict_of(QA_SKIP, NULL, ctx_format(run->ctx, "not executed: %s", step->problem));
}

/* No precondition is sent for a scenario that cannot be set up whole. */
static struct qa_verdict check_preconditions(struct qa_run *run, const struct script *script)
{
	VEC_EACH (step, script)
		if (step->kind == STEP_PRECONDITION && step->problem)
			return verdict_of(
				QA_SKIP, NULL,
				ctx_format(run->ctx,
					   "the precondition on line %u cannot be executed",
					   (unsigned)step->line));
	return verdict_of(QA_PASS, NULL, NULL);
}

static void run_script(struct qa_result *result, struct qa_run *run, const struct script *script)
{
	struct qa_verdict unready = check_preconditions(run, script);
	bool has_main_run = false;

	for (size_t i = 0; i < script->n && !shell_interruption(); i++) {
		const struct qa_step *step = &script->v[i];
		struct qa_check check = { .name = shown(run, span_of(step->name)),
					  .expected = shown(run, step->expectation.text),
					  .actual = "",
					  .step = step->kind,
					  .line = step->line,
					  .verdict = unready };
		struct ctx scratch = { 0 };

		check.is_optional = step->kind == STEP_DATABASE &&
				    !database_connection(run->plan, step->expectation.text);
		if (check.is_optional)
			check.verdict = verdict_of(QA_SKIP, NULL,
						   "Setup declares no single connection for it");
		else if (step->problem)
			check.verdict = not_executed(run, step);
		else if (step->kind == STEP_DATABASE)
			check.verdict = has_main_run ? query(&check, run, step)
						     : verdict_of(QA_SKIP, NULL,
								  "the main flow got no answer");
		else if (!unready.status)
			check.verdict =
				(step->page ? qa_run_page : exchange)(&check, run, &scratch, step);
		ctx_release(&scratch);
		has_main_run |= step->kind == STEP_MAIN &&
				(*check.actual ||
				 (step->page && check.verdict.status <= QA_SKIP && check.sent));
		if (step->kind == STEP_PRECONDITION && !unready.status)
			unready = check.verdict;
		check.sent = check.sent ? shown(run, span_of(check.sent)) : NULL;
		check.verdict.reason =
			check.verdict.reason
				? shown(run, span_of(mask_opaque(run->ctx, check.verdict.reason)))
				: NULL;
		check.actual = mask_opaque(run->ctx, check.actual);
		if (step->kind != STEP_PRECONDITION || check.verdict.status)
			VEC_PUSH(run->ctx, &result->checks, check);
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

	run->captured = run->kept_strings = (struct map){ 0 };
	run->cookies.n = 0;
	script = script_read(run->plan, scenario);
	run_script(&result, run, &script);
	qa_result_settle(&result);
	return result;
}
