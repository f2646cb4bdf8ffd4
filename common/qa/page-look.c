#include "common/qa/page-look.h"

#include <poll.h>

#include "common/os/shell.h"

#define PAUSE_MS 25
#define LONGEST_BUSY_MS 3000

/* The orders that look.js answers. */
static const char *const kind_names[PAGE_WITHIN] = {
	[PAGE_CLICK] = "click",    [PAGE_FILL] = "fill",           [PAGE_CHOOSE] = "choose",
	[PAGE_TICK] = "tick",      [PAGE_UNTICK] = "untick",       [PAGE_PRESS] = "press",
	[PAGE_SHOWS] = "shows",    [PAGE_HIDES] = "hides",         [PAGE_READS] = "reads",
	[PAGE_HAS_ROW] = "hasRow", [PAGE_HAS_NO_ROW] = "hasNoRow", [PAGE_COUNTS] = "counts",
	[PAGE_VALUE] = "value",    [PAGE_ENABLED] = "enabled",     [PAGE_DISABLED] = "disabled",
	[PAGE_TICKED] = "ticked",  [PAGE_UNTICKED] = "unticked",   [PAGE_AT] = "at",
	[PAGE_TITLE] = "title",
};

/* Keeps the first verdict that is no pass. */
static json_t *filled(struct qa_verdict *verdict, struct visit *visit, struct span text)
{
	if (!text.p || verdict->status)
		return json_null();
	*verdict = qa_fill(&text, visit->run, SPELL_PLAIN);
	return json_from(span_dup(visit->scratch, text));
}

struct qa_verdict page_order_json(json_t **out, struct visit *visit, const struct page_order *order)
{
	const bool has_path = order->kind == PAGE_OPEN || order->kind == PAGE_AT;
	const struct {
		const char *key;
		struct span text;
	} members[] = { { "name", order->name },
			{ "role", order->role },
			{ "place", order->place },
			{ "part", order->part },
			{ "selector", order->selector } };
	struct qa_verdict verdict = { QA_PASS, NULL, NULL };
	struct span rest = order->texts.p ? order->texts : span_of(""), url = order->text;
	json_t *texts = json_array();

	*out = json_own(visit->scratch, json_pack("{s:s?,s:b,s:o}", "kind", kind_names[order->kind],
						  "isGuess", order->is_guess, "texts", texts));
	if (has_path)
		verdict = qa_fill_target(&url, visit->run);
	json_object_set_new(*out, "text",
			    has_path ? json_from(span_dup(visit->scratch, url))
				     : filled(&verdict, visit, order->text));
	for (size_t i = 0; i < COUNT_OF(members); i++)
		json_object_set_new(*out, members[i].key, filled(&verdict, visit, members[i].text));
	for (struct slot_text text; slot_take_text(&text, &rest);
	     form_take_separators(&page_forms, &rest))
		json_array_append_new(texts, filled(&verdict, visit, text.text));
	return verdict;
}

int page_look(struct look *out, struct visit *visit, json_t *orders)
{
	struct webdriver *driver = &visit->run->browser.driver;
	json_t *reply;

	*out = (struct look){ .url = "" };
	if (webdriver_call(&reply, driver, visit->scratch, "/execute/sync",
			   json_pack("{s:s,s:[O,b,{s:s?,s:b}]}", "script",
				     visit->run->browser.look_script, "args", orders,
				     visit->is_brittle, "opened", visit->opened, "hasActed",
				     visit->has_acted)) == 0) {
		out->answers = json_at(reply, "answers");
		out->url = json_text_at(reply, "url") ? json_text_at(reply, "url") : "";
		out->status = json_integer_value(json_at(reply, "status"));
		out->is_idle = json_is_true(json_at(reply, "isIdle"));
	} else if (str_eq(driver->code, "unexpected alert open") &&
		   webdriver_call(&reply, driver, visit->scratch, "/alert/text", NULL) == 0) {
		out->dialog = json_string_value(reply) ? json_string_value(reply) : "";
	} else if (!*driver->code || str_eq(driver->code, "invalid session id")) {
		return -1;
	}
	/* Any other error is that of a page which is being left. */
	return 0;
}

static bool all_hold(const struct look *look)
{
	for (size_t i = 0; i < json_array_size(look->answers); i++)
		if (!json_is_true(json_at(json_array_get(look->answers, i), "ok")))
			return false;
	return look->answers;
}

int page_await(struct look *out, struct visit *visit, json_t *orders, uint64_t deadline_ms)
{
	const uint64_t start = clock_ms();

	for (;;) {
		if (page_look(out, visit, orders) < 0)
			return -1;
		if (out->dialog || clock_ms() >= deadline_ms || shell_interruption())
			return 0;
		if (all_hold(out) && (out->is_idle || visit->never_rests))
			return 0;
		if (all_hold(out) && clock_ms() - start > LONGEST_BUSY_MS) {
			visit->never_rests = true;
			return 0;
		}
		poll(NULL, 0, PAUSE_MS);
	}
}
