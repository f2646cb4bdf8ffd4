/* One check of an FE scenario: its steps, then what the page must show. */
#include <poll.h>

#include "common/os/shell.h"
#include "common/qa/page-look.h"

#define LONGEST_SHOWN 400
#define RETRY_MS 25
#define LEAST_LOAD_S 10 /* a new browser is slow, however short the wait for an element */
/* WebDriver's keys. */
#define SELECT_ALL_AND_DELETE "\ue009a\ue000\ue017"
#define KEY_ENTER "\ue007"
#define KEY_ESCAPE "\ue00c"
#define KEY_TAB "\ue004"

#define PASSES ((struct qa_verdict){ QA_PASS, NULL, NULL })

static struct qa_verdict verdict_for(const struct visit *visit, enum qa_status status,
				     const char *why)
{
	return (struct qa_verdict){ status, NULL, ctx_strdup(visit->run->ctx, why) };
}

static struct qa_verdict tool_trouble(const struct visit *visit)
{
	return (struct qa_verdict){ QA_NEED_INFO, "tool", visit->run->ctx->error };
}

static uint64_t deadline_of(const struct visit *visit)
{
	return clock_ms() + (uint64_t)visit->run->timeout_s * 1000;
}

static int call(struct visit *visit, const char *command, json_t *body)
{
	return webdriver_call(NULL, &visit->run->browser.driver, visit->scratch, command, body);
}

static struct qa_verdict called(struct visit *visit, const char *command, json_t *body)
{
	if (call(visit, command, body) == 0)
		return PASSES;
	if (str_eq(visit->run->browser.driver.code, "no such alert"))
		return verdict_for(
			visit, QA_FAIL,
			"the browser has no dialog of its own open; for one in the page, click its button");
	return *visit->run->browser.driver.code
		       ? verdict_for(visit, QA_FAIL, visit->run->ctx->error)
		       : tool_trouble(visit);
}

static json_t *list_of(struct visit *visit, json_t *order)
{
	return json_own(visit->scratch, order ? json_pack("[O]", order) : json_array());
}

/* On the browser's own error page, nothing that the plan looks for can be said to be there or gone.
 */
static struct qa_verdict verdict_of_answer(const struct visit *visit, const struct look *look,
					   size_t index)
{
	json_t *answer = json_array_get(look->answers, index);
	const char *why = json_text_at(answer, "why");

	if (look->dialog)
		return verdict_for(visit, QA_FAIL,
				   ctx_format(visit->scratch, "the browser's dialog \"%s\" is open",
					      look->dialog));
	if (!look->answers)
		return verdict_for(visit, QA_FAIL, "the page does not answer");
	if (!str_eq(qa_host(visit->scratch, span_of(look->url)), visit->run->host))
		return verdict_for(visit, QA_FAIL,
				   ctx_format(visit->scratch,
					      "the page did not load, or is not on %s",
					      visit->run->host));
	if (json_is_true(json_at(answer, "ok")))
		return PASSES;
	return verdict_for(visit, json_is_true(json_at(answer, "doubt")) ? QA_SKIP : QA_FAIL,
			   why ? why : "it does not hold");
}

static struct qa_verdict open_page(struct visit *visit, const struct page_order *order,
				   json_t *json)
{
	struct qa_verdict verdict =
		called(visit, "/url", json_pack("{s:O}", "url", json_at(json, "text")));
	struct look look;

	if (verdict.status == QA_FAIL && !visit->run->answered)
		return (struct qa_verdict){ QA_NEED_INFO, "service", verdict.reason };
	visit->run->answered |= !verdict.status;
	visit->never_rests = visit->has_acted = false;
	visit->opened = json_text_at(json, "text");
	if (verdict.status || !order->is_guess)
		return verdict;
	if (page_look(&look, visit, list_of(visit, NULL)) < 0)
		return tool_trouble(visit);
	if (look.status == 404)
		return verdict_for(visit, QA_SKIP,
				   ctx_format(visit->scratch,
					      "there is no %.*s; give the page's path",
					      SPAN_ARG(order->text)));
	return verdict;
}

static struct qa_verdict set_network(struct visit *visit, enum page_order_kind kind)
{
	return called(visit, "/chromium/network_conditions",
		      json_pack("{s:{s:b,s:i,s:i}}", "network_conditions", "offline",
				kind == PAGE_OFFLINE, "latency", 0, "throughput", 1 << 30));
}

/* What the browser does itself, once the page has done what the last step started. */
static struct qa_verdict steer(struct visit *visit, const struct page_order *order, json_t *json)
{
	struct look look;

	if (page_await(&look, visit, list_of(visit, NULL), deadline_of(visit)) < 0)
		return tool_trouble(visit);
	switch (order->kind) {
	case PAGE_OPEN:
		return open_page(visit, order, json);
	case PAGE_RELOAD:
		return called(visit, "/refresh", json_object());
	case PAGE_BACK:
		return called(visit, "/back", json_object());
	case PAGE_FORWARD:
		return called(visit, "/forward", json_object());
	case PAGE_ACCEPT:
		return called(visit, "/alert/accept", json_object());
	case PAGE_DISMISS:
		return called(visit, "/alert/dismiss", json_object());
	default:
		return set_network(visit, order->kind);
	}
}

static const char *keys_for(struct visit *visit, const struct page_order *order, json_t *json)
{
	if (order->kind == PAGE_FILL)
		return ctx_format(visit->scratch, SELECT_ALL_AND_DELETE "%s",
				  json_text_at(json, "text"));
	return span_ieq(order->text, "enter") ? KEY_ENTER
	       : span_ieq(order->text, "tab") ? KEY_TAB
					      : KEY_ESCAPE;
}

/* The page may change between finding an element and using it. */
static bool may_pass_over(const char *code)
{
	return str_eq(code, "stale element reference") ||
	       str_eq(code, "element click intercepted") ||
	       str_eq(code, "element not interactable");
}

static struct qa_verdict use_element(struct visit *visit, const struct page_order *order,
				     json_t *json)
{
	const uint64_t deadline = deadline_of(visit);

	for (;; poll(NULL, 0, RETRY_MS)) {
		struct qa_verdict verdict;
		const char *command;
		struct look look;
		json_t *answer;
		bool takes_keys;

		if (page_await(&look, visit, list_of(visit, json), deadline) < 0)
			return tool_trouble(visit);
		if (look.dialog && order->kind == PAGE_CLICK &&
		    (span_ieq(order->name, "OK") || span_ieq(order->name, "Cancel")))
			return called(visit,
				      span_ieq(order->name, "OK") ? "/alert/accept"
								  : "/alert/dismiss",
				      json_object());
		verdict = verdict_of_answer(visit, &look, 0);
		answer = json_array_get(look.answers, 0);
		takes_keys = json_is_true(json_at(answer, "takesKeys"));
		command = webdriver_element_command(visit->scratch, json_at(answer, "element"),
						    takes_keys ? "value" : "click");
		if (verdict.status || !command)
			return verdict;
		verdict = called(visit, command,
				 takes_keys ? json_pack("{s:o}", "text",
							json_from(keys_for(visit, order, json)))
					    : json_object());
		if (!verdict.status || !may_pass_over(visit->run->browser.driver.code) ||
		    clock_ms() >= deadline || shell_interruption())
			return verdict;
	}
}

static struct qa_verdict about(struct visit *visit, struct qa_verdict verdict, const char *what,
			       const struct page_order *order)
{
	if (verdict.status)
		verdict.reason = ctx_format(visit->run->ctx, "%s%.*s: %s", what,
					    SPAN_ARG(order->words), verdict.reason);
	return verdict;
}

static struct qa_verdict take_step(struct visit *visit, const struct page_order *order,
				   json_t *json)
{
	const bool is_in_page = (order->kind >= PAGE_CLICK && order->kind <= PAGE_PRESS) ||
				order->kind == PAGE_SHOWS;
	const struct qa_verdict verdict =
		about(visit, (is_in_page ? use_element : steer)(visit, order, json),
		      order->is_precondition ? "at the precondition " : "at the step ", order);

	visit->has_acted |= order->kind != PAGE_OPEN && order->kind != PAGE_RELOAD &&
			    order->kind != PAGE_SHOWS && order->kind != PAGE_FILL;
	if (order->is_precondition && verdict.status == QA_FAIL)
		return (struct qa_verdict){ QA_NEED_INFO, "fixture", verdict.reason };
	return verdict;
}

static struct qa_verdict judge_page(struct visit *visit, const struct page_orders *clauses,
				    json_t *orders)
{
	struct qa_verdict worst = PASSES;
	struct look look;

	if (page_await(&look, visit, orders, deadline_of(visit)) < 0)
		return tool_trouble(visit);
	for (size_t i = 0; i < clauses->n; i++) {
		const char *text = json_text_at(json_array_get(orders, i), "text");
		const bool is_in_dialog = look.dialog && clauses->v[i].kind == PAGE_SHOWS &&
					  (text ? span_ifind(span_of(look.dialog), text) != NULL
						: span_ieq(clauses->v[i].part, "dialog") ||
							   span_ieq(clauses->v[i].part, "alert"));
		const struct qa_verdict verdict =
			is_in_dialog ? PASSES : verdict_of_answer(visit, &look, i);

		worst = verdict.status > worst.status ? verdict : worst;
	}
	return worst;
}

/* The page's text, and the values of its fields. NULL if it does not answer. */
static json_t *ask_for_description(struct look *look, struct visit *visit)
{
	json_t *order = json_own(visit->scratch, json_pack("{s:s}", "kind", "describe"));

	if (page_look(look, visit, list_of(visit, order)) < 0)
		return NULL;
	return json_text_at(json_array_get(look->answers, 0), "text")
		       ? json_array_get(look->answers, 0)
		       : NULL;
}

/* False if a picture may hold one that cannot be blanked. */
static bool find_secrets(struct strings *shown, struct visit *visit, json_t *description)
{
	const char *pictured = json_text_at(description, "pictured");

	*shown = (struct strings){ 0 };
	VEC_EACH (value, &visit->run->redactor.values)
		if (pictured && strstr(pictured, *value))
			strings_add(visit->scratch, shown, *value);
	return pictured && (shown->n || str_eq(pictured, mask_opaque(visit->scratch, pictured)));
}

/* The page is told only those values that it shows. False if it may still show one afterwards. */
static bool hide_secrets(struct visit *visit, json_t *description)
{
	struct strings shown;
	struct look look;
	json_t *order;

	if (!find_secrets(&shown, visit, description))
		return false;
	if (!shown.n)
		return true;
	order = json_own(visit->scratch,
			 json_pack("{s:s,s:o}", "kind", "blank", "texts", json_from_list(&shown)));
	return page_look(&look, visit, list_of(visit, order)) == 0 &&
	       find_secrets(&shown, visit, ask_for_description(&look, visit)) && !shown.n;
}

/* What the page shows, and a screenshot of it if that can be had. */
static void describe(struct qa_check *check, struct visit *visit)
{
	struct process decoder = { 0 };
	struct qa_run *run = visit->run;
	struct look look;
	json_t *description = ask_for_description(&look, visit), *picture;

	if (!description)
		return;
	check->actual = span_excerpt(
		run->ctx,
		span_of(redact(visit->scratch, &run->redactor,
			       span_of(ctx_format(visit->scratch, "%s shows: %s", look.url,
						  json_text_at(description, "text"))))),
		LONGEST_SHOWN);
	if (!hide_secrets(visit, description) ||
	    webdriver_call(&picture, &run->browser.driver, visit->scratch, "/screenshot", NULL) <
		    0 ||
	    !json_is_string(picture))
		return;
	decoder.input = span_of(json_string_value(picture));
	strings_add_all(run->ctx, &decoder.argv, "base64", "--decode", NULL);
	if (process_run(&decoder, run->ctx) == 0 && !decoder.status)
		check->picture = decoder.out;
}

static struct qa_verdict fill_orders(json_t **out, struct visit *visit,
				     const struct page_orders *orders)
{
	*out = list_of(visit, NULL);
	VEC_EACH (order, orders) {
		json_t *json;
		const struct qa_verdict verdict = page_order_json(&json, visit, order);

		if (verdict.status)
			return verdict;
		json_array_append(*out, json);
	}
	return PASSES;
}

static int open_browser(struct visit *visit)
{
	struct qa_browser *browser = &visit->run->browser;
	struct ctx *ctx = visit->run->ctx;

	if (browser->trouble)
		return fail(ctx, "%s", browser->trouble);
	browser->driver.ctx = ctx;
	browser->driver.timeout_s =
		visit->run->timeout_s > LEAST_LOAD_S ? visit->run->timeout_s : LEAST_LOAD_S;
	shell_catch_interruptions();
	if ((browser->driver.url || webdriver_start(&browser->driver) == 0) &&
	    webdriver_open_session(&browser->driver, visit->run->host) == 0 &&
	    call(visit, "/goog/cdp/execute",
		 json_pack("{s:s,s:{s:s}}", "cmd", "Page.addScriptToEvaluateOnNewDocument",
			   "params", "source", browser->watch_script)) == 0)
		return 0;
	browser->trouble = ctx->error;
	return -1;
}

static struct qa_verdict visit_page(struct qa_check *check, struct visit *visit,
				    const struct page_flow *flow)
{
	json_t *steps, *clauses;
	struct qa_verdict verdict = fill_orders(&steps, visit, &flow->steps);

	if (verdict.status || (verdict = fill_orders(&clauses, visit, &flow->clauses)).status)
		return verdict;
	if (open_browser(visit) < 0)
		return tool_trouble(visit);
	for (size_t i = 0; !verdict.status && i < flow->steps.n && !shell_interruption(); i++)
		verdict = take_step(visit, &flow->steps.v[i], json_array_get(steps, i));
	if (!verdict.status)
		verdict = judge_page(visit, &flow->clauses, clauses);
	if (!shell_interruption() && (verdict.status == QA_FAIL || str_eq(verdict.kind, "fixture")))
		describe(check, visit);
	return verdict;
}

struct qa_verdict qa_run_page(struct qa_check *check, struct qa_run *run, struct ctx *scratch,
			      const struct qa_step *step)
{
	struct visit visit = { .run = run,
			       .scratch = scratch,
			       .is_brittle = step->expectation.brittle };
	struct qa_verdict verdict = visit_page(check, &visit, step->page);
	struct strings words = { 0 };

	webdriver_close_session(&run->browser.driver);
	VEC_EACH (order, &step->page->steps)
		strings_add(scratch, &words, span_dup(scratch, order->words));
	if (!verdict.status || verdict.status == QA_FAIL)
		check->sent = strings_join(run->ctx, &words, "; ");
	if (!verdict.status && step->expectation.unparsed.n)
		verdict = verdict_for(&visit, QA_SKIP,
				      ctx_format(scratch,
						 "the rest holds, but this is not understood: %.*s",
						 SPAN_ARG(step->expectation.unparsed)));
	return verdict;
}
