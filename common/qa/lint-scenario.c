/* The rules about one scenario. */
#include "common/markdown/inline.h"
#include "common/qa/database.h"
#include "common/qa/lint.h"
#include "common/qa/mask.h"
#include "common/qa/script.h"

/* The template's own tag is reported once, as a placeholder. */
static bool is_grounded(const struct qa_line *line)
{
	return line->tags.citations.n || line->tags.unverified ||
	       span_find(line->raw, "(path:line)");
}

static void check_grounding(struct qa_lint *lint, const struct qa_entry *scenario)
{
	static const char advice[] =
		"cite the line that produces it, as (file:12), or add (unverified — confirm at run time)";
	const struct qa_field *expected = qa_field(&scenario->fields, QA_EXPECTED),
			      *edges = qa_field(&scenario->fields, QA_EDGES);
	bool grounded = !expected;
	size_t count = 0;

	for (size_t i = 0; expected && i < expected->lines.n; i++)
		grounded |= is_grounded(&expected->lines.v[i]);
	if (!grounded)
		QA_REPORT(lint, GROUNDING, expected->lines.v[0].line, scenario->id,
			  "this expectation is not grounded; %s", advice);
	for (size_t i = 0; edges && i < edges->lines.n; i++) {
		if (qa_is_none(edges->lines.v[i].text))
			continue;
		count++;
		if (!is_grounded(&edges->lines.v[i]))
			QA_REPORT(lint, GROUNDING, edges->lines.v[i].line, scenario->id,
				  "this edge case is not grounded; %s", advice);
	}
	if (count < 2)
		QA_REPORT(lint, EDGE_CASES,
			  edges ? edges->lines.v[0].line : scenario->section->line, scenario->id,
			  "%s needs at least two edge cases, and has %zu", scenario->id, count);
}

static void check_variables(struct qa_lint *lint, struct span text, uint32_t line)
{
	struct span name;

	for (const char *at; text.p && (at = span_find(text, "$"));
	     text = span_between(at + 1, text.p + text.n)) {
		const char *key = qa_reference(&name, span_between(at, text.p + text.n))
					  ? span_dup(lint->ctx, name)
					  : NULL;

		if (!key || str_eq(key, "QA_BASE_URL"))
			continue;
		map_add(lint->ctx, &lint->used, key);
		lint->needs_setup = true;
		if (!qa_declares(lint->plan, name))
			QA_REPORT(lint, CREDENTIAL, line, key,
				  "$%s %s under 'Required environment variables'", key,
				  str_after(key, "QA_") ? "is not declared; list it"
							: "is outside QA_; rename it, and list it");
	}
}

static void check_command(struct qa_lint *lint, const struct qa_entry *scenario, struct span code,
			  uint32_t line)
{
	const bool mysql = span_starts(code, "mysql "), curl = span_starts(code, "curl ");

	if (span_find(code, "postgres://") || span_find(code, "postgresql://") ||
	    span_find(code, "mysql://"))
		QA_REPORT(
			lint, SETUP, line, "DSN",
			"a DSN would put a password in a client's arguments; declare the connection's parts");
	else if ((mysql && span_find(code, " -p")) ||
		 ((mysql || span_starts(code, "psql ")) && span_find(code, "password")) ||
		 span_find(code, "PGPASSWORD=") || span_find(code, "MYSQL_PWD=") ||
		 (curl && (span_find(code, " -u ") || span_find(code, "--user ") ||
			   span_ifind(code, "Bearer "))))
		QA_REPORT(
			lint, CREDENTIAL, line, scenario->id,
			"a password would stand in a command's arguments; let the client read it from the environment");
}

static bool selects_all(struct span text)
{
	for (const char *at; (at = span_find_word(text, "select"));) {
		char last = 0; /* that is no space */

		for (text = span_between(at + strlen("select"), text.p + text.n);
		     text.n && !span_istarts(text, " from "); text = span_from(text, 1)) {
			if (*text.p == '*' && last != '(') {
				struct span after = span_skip(span_from(text, 1), " \n");

				if (span_starts(after, ",") || qa_take(&after, "from"))
					return true;
			}
			if (!is_space(*text.p))
				last = *text.p;
		}
	}
	return false;
}

static bool leaves_harness(struct span text)
{
	struct span rest = text, code;

	while (inline_next_code(&code, &rest))
		if (qa_take(&code,
			    "docker|docker-compose|make|npm|npx|yarn|pnpm|kubectl|alembic") &&
		    (!code.n || *code.p == ' '))
			return true;
	return span_find_word(text, "docker") || span_find_word(text, "npm") ||
	       span_ifind(text, "run make") ||
	       ((span_ifind(text, "migration") || span_find_word(text, "migrate")) &&
		(span_find_word(text, "run") || span_find_word(text, "apply")));
}

static void check_host(struct qa_lint *lint, struct span url, uint32_t line)
{
	const char *host = qa_host(lint->ctx, url);

	if (!host ||
	    (lint->host ? !str_eq(host, lint->host) : !qa_host_is_allowed(host, lint->allowed)))
		QA_REPORT(lint, HOST, line, host ? host : "",
			  "this goes to another host than the base URL's; use a path under that");
}

static bool has_any_word(struct span text, const char *words)
{
	for (struct span rest = text; rest.n; rest = span_from(rest, 1))
		if ((rest.p == text.p || !is_alnum(rest.p[-1])) &&
		    qa_take(&(struct span){ rest.p, rest.n }, words))
			return true;
	return false;
}

/* What such a scenario types is no credential. */
static bool is_about_wrong_password(const struct qa_entry *scenario)
{
	const struct span title = scenario->section->title;

	return has_any_word(title, "wrong|invalid|incorrect|bad|failed|rejected|refused") &&
	       has_any_word(title, "password|credentials|login|log in|sign in|sign-in");
}

static void check_step(struct qa_lint *lint, const struct qa_entry *scenario,
		       const struct qa_line *line)
{
	const char *password = span_ifind(line->text, "password with ");
	struct span rest = line->text, url;

	if ((qa_take(&rest, "test|check|verify|try|use|exercise") &&
	     strings_split(lint->ctx, rest, ' ').n <= 3 && !strpbrk(rest.p, "`\"'")) ||
	    span_ifind(line->text, "works correctly") ||
	    span_ifind(line->text, "works as expected"))
		QA_REPORT(lint, VAGUE, line->line, scenario->id,
			  "this step is vague; say what to open, type or click");
	for (rest = line->text;
	     qa_take(&rest, "open|go to|navigate to|visit") && qa_next_url(&url, &rest);)
		check_host(lint, url, line->line);
	if (password && is_one_of(password[strlen("password with ")], "`\"") &&
	    password[strlen("password with `")] != '$' && !is_about_wrong_password(scenario))
		QA_REPORT(lint, CREDENTIAL, line->line, scenario->id,
			  "a main flow's password must be a declared $QA_ variable");
}

static int check_line(struct qa_lint *lint, const struct qa_entry *scenario,
		      const struct qa_field *field, const struct qa_line *line)
{
	struct span rest = line->raw, code;

	check_variables(lint, line->raw, line->line);
	check_variables(lint, line->fence, line->line);
	while (inline_next_code(&code, &rest))
		check_command(lint, scenario, code, line->line);
	if (str_is_listed(field->key, QA_DB_CHECK) &&
	    (selects_all(line->text) || (line->fence.p && selects_all(line->fence))))
		QA_REPORT(lint, SELECT_STAR, line->line, scenario->id,
			  "select only the columns that are asserted, never *");
	if (str_is_listed(field->key, "steps " QA_PRECONDITIONS) && leaves_harness(line->text))
		QA_REPORT(
			lint, HARNESS_SCOPE, line->line, scenario->id,
			"a step is a browser action, a request or a query; list this under 'Required services'");
	if (!qa_is_backend(scenario) && str_eq(field->key, "steps"))
		check_step(lint, scenario, line);
	return qa_lint_citations(lint, &line->tags, line->line);
}

/* "$token" and "{{token}}" are no variables, and nor is a "{token}" that nothing keeps. */
static bool is_literal(struct ctx *ctx, const struct map *kept, struct span value)
{
	struct span name;

	for (struct span rest = value; rest.n; rest = span_from(rest, 1)) {
		if (is_one_of(*rest.p, "${") && qa_reference(&name, rest) &&
		    (*rest.p == '$' || map_get(kept, span_dup(ctx, name))))
			return false;
	}
	return value.n;
}

static bool is_turned_away(const struct qa_step *step)
{
	return strings_have(&step->expectation.statuses, "401") ||
	       strings_have(&step->expectation.statuses, "403");
}

static void check_login(struct qa_lint *lint, const struct map *kept, const struct qa_step *step,
			uint32_t line)
{
	const struct span target = step->request.target;
	const char *password;

	if (!step->request.payload.p || is_turned_away(step) ||
	    !(span_ifind(target, "login") || span_ifind(target, "signin") ||
	      span_ifind(target, "sign-in") || span_ifind(target, "token") ||
	      span_ifind(target, "session")))
		return;
	password = json_text_at(qa_json(lint->ctx, step->request.payload), "password");
	if (password && is_literal(lint->ctx, kept, span_of(password)))
		QA_REPORT(lint, CREDENTIAL, line, "password",
			  "a main flow's password must be a declared $QA_ variable");
}

/* A flow that expects to be turned away holds no credential. */
static void check_credentials(struct qa_lint *lint, const struct qa_entry *scenario,
			      const struct map *kept, const struct qa_step *step)
{
	const struct qa_field *headers = qa_field(&scenario->fields, QA_HEADERS),
			      *payload = qa_field(&scenario->fields, QA_PAYLOAD);
	struct request request = { 0 };

	if (is_turned_away(step))
		return;
	request_read_headers(&request, lint->ctx, headers);
	VEC_EACH (header, &request.headers)
		if (header_is_credential(header->name) &&
		    is_literal(lint->ctx, kept, header->value))
			QA_REPORT(
				lint, CREDENTIAL, headers->lines.v[0].line,
				span_dup(lint->ctx, header->name),
				"%.*s holds a literal or a placeholder; use a declared $QA_ variable",
				SPAN_ARG(header->name));
	if (payload && !is_about_wrong_password(scenario))
		check_login(lint, kept, step, payload->lines.v[0].line);
}

static void check_main(struct qa_lint *lint, const struct qa_entry *scenario,
		       const struct qa_step *step)
{
	const struct qa_field *payload = qa_field(&scenario->fields, QA_PAYLOAD),
			      *expected = qa_field(&scenario->fields, QA_EXPECTED);
	struct span start = qa_field_text(lint->ctx, qa_field(&scenario->fields, QA_REQUEST), " ");
	struct request request = { 0 };
	bool found = false, typed = false;

	start.n = start.n < 2048 ? start.n : 2048; /* each try may read to the end */
	for (; start.n && !found; start = span_from(start, 1))
		found = request_take_start(&request, lint->ctx, &(struct span){ start.p, start.n });
	if (!found)
		QA_REPORT(lint, FIELD, step->line, scenario->id,
			  "%s has no verb and path; add '**Method:** GET /path'", scenario->id);
	if (!text_has_status(step->expectation.text))
		QA_REPORT(lint, FIELD,
			  expected ? expected->lines.v[0].line : scenario->section->line,
			  scenario->id, "%s expects no status; start '**Expected:**' with one",
			  scenario->id);
	VEC_EACH (header, &step->request.headers)
		typed |= span_ieq(header->name, "Content-Type") &&
			 !span_ifind(header->value, "json");
	if (!request_read_payload(&request, lint->ctx, payload)
		    ? !request.payload.p
		    : request.payload.p && !typed && !qa_json_template(lint->ctx, request.payload))
		QA_REPORT(lint, PAYLOAD, payload->lines.v[0].line, scenario->id,
			  "the payload is not JSON");
}

static void check_script(struct qa_lint *lint, const struct qa_entry *scenario)
{
	const struct script script = script_read(lint->plan, scenario);
	const char *target = NULL;
	struct map kept = { 0 };

	VEC_EACH (step, &script)
		VEC_EACH (capture, &step->captures)
			map_add(lint->ctx, &kept, span_dup(lint->ctx, capture->name));
	VEC_EACH (step, &script) {
		const uint32_t line = step_expected_line(step, scenario);
		const struct complaints complaints = step_complaints(lint->ctx, step, scenario);
		const struct strings masked =
			step->page ? (struct strings){ 0 }
				   : expectation_masked(lint->ctx, &step->expectation);

		if (step->kind == STEP_MAIN && !step->page) {
			check_main(lint, scenario, step);
			check_credentials(lint, scenario, &kept, step);
		} else if (step->kind == STEP_PRECONDITION) {
			check_login(lint, &kept, step, step->line);
		}
		if (step->request.target.n && step->request.target.p != target &&
		    (span_istarts(step->request.target, "http") ||
		     span_starts(step->request.target, "//")))
			check_host(lint, step->request.target, step->line);
		target = step->kind == STEP_MAIN ? step->request.target.p : target;
		VEC_EACH (key, &masked)
			QA_REPORT(
				lint, MASKED, line, *key,
				"redaction hides the value of '%s'; assert that it is present instead",
				*key);
		lint->needs_setup |= step->kind == STEP_DATABASE;
		if (step->kind == STEP_DATABASE &&
		    !database_connection(lint->plan, step->expectation.text))
			QA_REPORT(
				lint, DB_CONNECTION, line, scenario->id,
				"this DB check will be skipped; declare one connection under 'Required databases'");
		for (size_t i = 0; !script_is_for_a_person(&script) && i < complaints.n; i++)
			QA_REPORT(lint, UNRUNNABLE, complaints.v[i].line, scenario->id, "%s",
				  complaints.v[i].problem);
	}
}

int qa_lint_scenario(struct qa_lint *lint, const struct qa_entry *scenario)
{
	static const char *const wanted[][2] = { { "steps", "Steps" },
						 { QA_EXPECTED, "Expected" } };

	for (size_t i = 0; !qa_is_backend(scenario) && i < COUNT_OF(wanted); i++)
		if (!qa_field_text(lint->ctx, qa_field(&scenario->fields, wanted[i][0]), " ").n)
			QA_REPORT(lint, FIELD, scenario->section->line, scenario->id,
				  "%s has no '**%s:**'", scenario->id, wanted[i][1]);
	check_script(lint, scenario);
	check_grounding(lint, scenario);
	VEC_EACH (field, &scenario->fields)
		VEC_EACH (line, &field->lines)
			if (check_line(lint, scenario, field, line) < 0)
				return -1;
	return 0;
}
