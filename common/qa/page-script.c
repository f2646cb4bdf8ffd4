#include "common/qa/page-script.h"

#include "common/markdown/inline.h"

#define MOST_ORDERS 200
#define MOST_EDGES 100
#define DEEPEST_REFERENCE 5

struct order_reader {
	struct ctx *ctx;
	const struct qa_entry *scenario;
	struct page_orders *orders;
	size_t line_start;        /* the first order of the line that is being read */
	struct page_order within; /* has the place that the rest of the line is in */
	struct page_order taken;
};

static struct span first_of(const struct slot_text *slots, const enum slot *wanted)
{
	while (*wanted != SLOT_COUNT && !slots[*wanted].text.p)
		wanted++;
	return *wanted == SLOT_COUNT ? (struct span){ 0 } : slots[*wanted].text;
}

static struct page_order order_of(const struct match *match)
{
	static const enum slot texts[] = { SLOT_TEXT, SLOT_PATH,     SLOT_KEYSTROKE,
					   SLOT_N,    SLOT_SCENARIO, SLOT_COUNT };
	const struct slot_text *slots = match->slots;
	const struct slot_text *name = &slots[slots[SLOT_NAME].text.p ? SLOT_NAME : SLOT_WORDS];
	struct page_order order = { .kind = (enum page_order_kind)match->form->kind,
				    .name = name->text,
				    .role = slots[SLOT_ROLE].text,
				    .text = first_of(slots, texts),
				    .texts = slots[SLOT_TEXTS].text,
				    .place = slots[SLOT_PLACE].text,
				    .part = slots[SLOT_PART].text,
				    .selector = slots[SLOT_SELECTOR].text };
	const bool takes_name = order.kind == PAGE_CLICK || order.kind == PAGE_TICK ||
				order.kind == PAGE_UNTICK || order.kind == PAGE_TICKED ||
				order.kind == PAGE_UNTICKED;

	/* "Click Save twice" and "Status is "Done"" match forms too. */
	order.is_guess = name == &slots[SLOT_NAME] && !name->mark &&
			 (order.kind == PAGE_VALUE || span_find(name->text, " "));
	if (takes_name && !order.name.p) {
		order.name = order.text;
		order.text.p = NULL;
	}
	if (!order.text.p &&
	    (order.kind == PAGE_FILL || order.kind == PAGE_VALUE || order.kind == PAGE_READS))
		order.text = span_of("");
	return order;
}

/* For "Open the login page". */
static void find_path(struct page_order *order, const struct order_reader *reader)
{
	const struct span area =
		qa_field_text(reader->ctx, qa_field(&reader->scenario->fields, "area"), " ");
	char *name = span_dup(reader->ctx, order->name);
	bool is_first = true;
	struct span code;

	VEC_EACH (earlier, reader->orders)
		is_first &= earlier->kind != PAGE_OPEN || earlier->is_precondition;
	for (struct span rest = area; is_first && inline_next_code(&code, &rest);) {
		if (span_starts(code, "/")) {
			order->text = code;
			return;
		}
	}
	for (char *c = name; *c; c++)
		*c = (char)(*c == ' ' ? '-' : to_lower(*c));
	order->text = span_of(ctx_format(reader->ctx, "/%s", str_eq(name, "home") ? "" : name));
	order->is_guess = true;
}

static bool accept_order(const struct match *match, void *data)
{
	struct order_reader *reader = data;
	const struct page_orders *orders = reader->orders;
	const struct page_order *last =
		orders->n > reader->line_start ? &orders->v[orders->n - 1] : NULL;
	struct page_order *order = &reader->taken;

	*order = order_of(match);
	if (order->kind == PAGE_ALSO && order->name.p) {
		order->kind = PAGE_FILL;
		return last && last->kind == PAGE_FILL;
	}
	if (order->kind == PAGE_ALSO) {
		/* After "does not show", or after a clause that is not understood, it may mean
		 * anything. */
		if (last && last->kind != PAGE_SHOWS)
			return false;
		order->kind = PAGE_SHOWS;
		order->place = last ? last->place : order->place;
		order->part = last ? last->part : order->part;
		order->selector = last ? last->selector : order->selector;
	}
	if (order->kind == PAGE_OPEN && !order->text.p)
		find_path(order, reader);
	return true;
}

static bool take_order(struct order_reader *reader, const struct forms *forms, struct span *rest)
{
	const struct form_reader forms_reader = { reader->ctx, forms, .accept = accept_order,
						  .data = reader };
	const char *start = rest->p;

	if (reader->orders->n >= MOST_ORDERS || !form_take(&forms_reader, rest))
		return false;
	reader->taken.words = span_trim(span_between(start, rest->p));
	return true;
}

static void keep_action(struct order_reader *reader)
{
	struct page_order order = reader->taken;

	if (order.kind == PAGE_WITHIN) {
		reader->within = order;
		return;
	}
	if (!order.place.p && !order.part.p) {
		order.place = reader->within.place;
		order.part = reader->within.part;
	}
	VEC_PUSH(reader->ctx, reader->orders, order);
}

static void start_line(struct order_reader *reader)
{
	reader->line_start = reader->orders->n;
	reader->within = (struct page_order){ 0 };
}

/* Leaves in `rest` what it does not understand. */
static bool take_actions(struct order_reader *reader, struct span *rest)
{
	for (form_take_separators(&action_forms, rest); !qa_is_done(*rest);
	     form_take_separators(&action_forms, rest)) {
		if (!take_order(reader, &action_forms, rest))
			return false;
		keep_action(reader);
	}
	return true;
}

/* The main flow, while it is read. */
struct flow_reader {
	const struct qa_plan *plan;
	struct qa_step *step;
	uint32_t references; /* to other scenarios, so far */
	uint32_t depth;      /* of those that are being read, which answer for their own lines */
	bool lacks_start;    /* what comes first is not understood */
};

static void give_up(struct flow_reader *flow, const struct qa_line *line, struct span words,
		    const struct forms *forms)
{
	struct ctx *ctx = flow->plan->ctx;
	struct qa_step *step = flow->step;
	const char *problem = ctx_format(ctx, "on line %u, '%s' is not understood",
					 (unsigned)line->line, span_excerpt(ctx, words, 80));

	flow->lacks_start |= !step->page->steps.n;
	step->problem = step->problem ? step->problem : problem;
	if (!flow->depth && step->complaints.n < MOST_ORDERS)
		step_complain(step, ctx, (struct complaint){ line->line, problem, words, forms });
}

static void read_flow(struct flow_reader *flow, const struct qa_entry *scenario);

static bool follow_reference(struct flow_reader *flow, struct span id)
{
	VEC_EACH (other, &flow->plan->scenarios) {
		if (qa_is_backend(other) || !span_ieq(id, other->id))
			continue;
		if (++flow->references > DEEPEST_REFERENCE)
			return false;
		flow->depth++;
		read_flow(flow, other);
		flow->depth--;
		return true;
	}
	return false;
}

static bool take_state(struct flow_reader *flow, struct order_reader *reader, struct span *rest)
{
	struct span after = *rest;

	if (!take_order(reader, &page_state_forms, &after) ||
	    (reader->taken.kind == PAGE_AS_IN && !follow_reference(flow, reader->taken.text)))
		return false;
	*rest = after;
	return true;
}

/* It reads on after what is not understood, so that lint can say everything at once. */
static void read_line(struct flow_reader *flow, struct order_reader *reader,
		      const struct qa_line *line, bool is_step)
{
	struct span rest = line->text;

	for (size_t turns = 0; !take_actions(reader, &rest); turns++) {
		if (!is_step && take_state(flow, reader, &rest))
			continue;
		if (!is_step || turns == MOST_ORDERS) {
			give_up(flow, line, rest, &page_state_forms);
			return;
		}
		give_up(flow, line, form_skip_clause(&action_forms, &rest), &action_forms);
	}
}

static void read_flow(struct flow_reader *flow, const struct qa_entry *scenario)
{
	struct order_reader reader = { flow->plan->ctx, scenario,
				       .orders = &flow->step->page->steps };

	for (int is_steps = 0; is_steps < 2; is_steps++) {
		VEC_EACH (field, &scenario->fields) {
			if (!str_is_listed(field->key, is_steps ? QA_STEPS : QA_PRECONDITIONS))
				continue;
			VEC_EACH (line, &field->lines) {
				start_line(&reader);
				if (line->fence.p || line->has_more)
					give_up(flow, line, span_of("what stands below it"), NULL);
				else if (is_steps || !(qa_is_none(line->text) ||
						       qa_starts_with_none(line->text)))
					read_line(flow, &reader, line, is_steps);
			}
		}
		for (size_t i = 0; !is_steps && i < reader.orders->n; i++)
			reader.orders->v[i].is_precondition = true;
	}
}

static void read_clauses(struct qa_step *step, struct ctx *ctx, struct span text)
{
	struct page_orders read = { 0 };
	struct order_reader reader = { ctx, .orders = &read };
	struct strings unparsed = { 0 };

	step->expectation.text = text;
	for (; !qa_is_done(text) && read.n < MOST_ORDERS;
	     form_take_separators(&page_forms, &text)) {
		const bool is_understood = take_order(&reader, &page_forms, &text);

		/* One that is not understood still stands between its neighbours. */
		VEC_PUSH(ctx, &read,
			 is_understood ? reader.taken : (struct page_order){ .kind = PAGE_ALSO });
		if (is_understood)
			VEC_PUSH(ctx, &step->page->clauses, reader.taken);
		else
			strings_add(ctx, &unparsed,
				    span_dup(ctx, form_skip_clause(&page_forms, &text)));
		if (qa_take(&text, ";"))
			start_line(&reader);
	}
	if (!qa_is_done(text))
		strings_add(ctx, &unparsed, span_dup(ctx, text));
	step->expectation.unread = unparsed;
	step->expectation.unparsed = span_of(strings_join(ctx, &unparsed, "; "));
	if (!step->expectation.text.n)
		step_complain(step, ctx, (struct complaint){ .problem = "it expects nothing" });
	if (!step->problem && !step->page->clauses.n)
		step->problem = ctx_format(ctx, "what it expects, '%s', is not understood",
					   span_excerpt(ctx, step->expectation.text, 80));
}

struct qa_step page_script_main(const struct qa_plan *plan, const struct qa_entry *scenario)
{
	const struct qa_field *steps = qa_field(&scenario->fields, QA_STEPS);
	struct ctx *ctx = plan->ctx;
	struct qa_step step = { .kind = STEP_MAIN,
				.name = "main flow",
				.line = steps ? steps->lines.v[0].line : scenario->section->line,
				.request.target = span_of(""),
				.page = NEW(ctx, struct page_flow) };
	struct flow_reader flow = { .plan = plan, .step = &step };
	struct strings expected = { 0 };

	read_flow(&flow, scenario);
	if (!flow.lacks_start && (!step.page->steps.n || step.page->steps.v[0].kind != PAGE_OPEN))
		step_complain(
			&step, ctx,
			(struct complaint){
				.problem =
					"it does not start by opening a page, as in: Open `/notes`" });
	step.page->problem = step.problem;
	VEC_EACH (field, &scenario->fields) {
		for (size_t i = 0; str_is_listed(field->key, QA_EXPECTED) && i < field->lines.n;
		     i++) {
			const struct qa_line *line = &field->lines.v[i];

			step.expectation.brittle |= line->tags.brittle;
			if (line->text.n)
				strings_add(ctx, &expected, span_dup(ctx, line->text));
			if (line->fence.p)
				strings_add(ctx, &expected, "its code block");
		}
	}
	read_clauses(&step, ctx, span_of(strings_join(ctx, &expected, "; ")));
	return step;
}

/* An edge case, while it changes a copy of the main flow. */
struct edge_reader {
	struct order_reader orders;
	bool takes_actions; /* all that follows */
	bool lacks_steps;   /* so a change may be to one that is not understood */
};

static bool change_field(struct page_orders *steps, struct ctx *ctx,
			 const struct page_order *change)
{
	for (size_t i = steps->n; i-- > 0 && !steps->v[i].is_precondition;) {
		struct page_order *step = &steps->v[i];
		const bool can_take_it =
			step->kind == PAGE_FILL || (step->kind == PAGE_CHOOSE && change->text.n);

		if (can_take_it && qa_same_name(step->name, change->name)) {
			step->text = change->text;
			step->words =
				span_of(ctx_format(ctx, "Fill %.*s with \"%.*s\"",
						   SPAN_ARG(step->name), SPAN_ARG(step->text)));
			return true;
		}
	}
	return false;
}

static void keep_first_open(struct page_orders *steps)
{
	struct page_order first = steps->v[0];

	for (size_t i = steps->n; i-- > 0 && !steps->v[i].is_precondition;)
		first = steps->v[i].kind == PAGE_OPEN ? steps->v[i] : first;
	steps->v[0] = first;
	steps->n = !first.is_precondition;
}

static bool apply_trigger(const struct match *match, void *data)
{
	struct edge_reader *edge = data;
	struct page_orders *steps = edge->orders.orders;
	struct page_order order = order_of(match), last;

	if (edge->lacks_steps) {
		edge->takes_actions = order.kind == PAGE_INSTEAD || order.kind == PAGE_THEN;
		return true;
	}
	if (!steps->n)
		return false;
	last = steps->v[steps->n - 1];
	switch (order.kind) {
	case PAGE_FILL:
		return change_field(steps, edge->orders.ctx, &order);
	case PAGE_OFFLINE:
		if (last.kind == PAGE_OPEN)
			return false;
		order.words = span_of("Go offline");
		steps->v[steps->n - 1] = order;
		VEC_PUSH(edge->orders.ctx, steps, last);
		return true;
	case PAGE_SIGNED_OUT:
		keep_first_open(steps);
		return steps->n;
	case PAGE_OPEN:
		while (steps->n && !steps->v[steps->n - 1].is_precondition)
			steps->n--;
		order.words = order.text;
		VEC_PUSH(edge->orders.ctx, steps, order);
		return true;
	default:
		steps->n -= order.kind == PAGE_INSTEAD;
		edge->takes_actions = true;
		return true;
	}
}

/* Reload, back and forward can only come after the steps. */
static bool take_history_action(struct order_reader *reader, struct span *rest)
{
	struct span after = *rest;

	if (!take_order(reader, &action_forms, &after) || reader->taken.kind < PAGE_RELOAD ||
	    reader->taken.kind > PAGE_FORWARD)
		return false;
	keep_action(reader);
	*rest = after;
	return true;
}

static bool vary_steps(struct page_orders *steps, struct ctx *ctx, const struct qa_entry *scenario,
		       struct span trigger, bool lacks_steps)
{
	struct edge_reader edge = { .orders = { ctx, scenario, .orders = steps },
				    .lacks_steps = lacks_steps };
	const struct form_reader reader = { ctx, &page_trigger_forms, true, apply_trigger, &edge };
	size_t changes = 0;
	struct span word;

	for (size_t turns = 0; turns < MOST_ORDERS; turns++) {
		form_take_separators(&page_trigger_forms, &trigger);
		qa_take(&trigger, "then");
		start_line(&edge.orders);
		if (edge.takes_actions)
			return !qa_is_done(trigger) && take_actions(&edge.orders, &trigger);
		if (qa_is_done(trigger))
			return changes;
		if (form_take(&reader, &trigger) || take_history_action(&edge.orders, &trigger))
			changes++;
		else if (slot_take_text(&(struct slot_text){ 0 },
					&(struct span){ trigger.p, trigger.n }) ||
			 !trigger_take_label_word(&word, &trigger) ||
			 trigger_word_is_about_caller(word))
			return false;
	}
	return false;
}

static void add_edge(struct script *script, struct ctx *ctx, const struct qa_entry *scenario,
		     const struct qa_step *main, const struct qa_line *line)
{
	struct qa_step step = { .kind = STEP_EDGE,
				.line = line->line,
				.request.target = span_of(""),
				.page = NEW(ctx, struct page_flow) };
	struct span trigger, expected;

	edge_case_split(&trigger, &expected, line->text);
	step.name = span_dup(ctx, trigger);
	step.expectation.brittle = line->tags.brittle;
	/* Its own expectation may be understood, although that of the main flow is not. */
	step.problem = main->page->problem;
	if (script->n > MOST_EDGES)
		step_complain(
			&step, ctx,
			(struct complaint){
				.problem = "its scenario has too many edge cases; split it" });
	for (size_t i = 0; !step.problem && i < main->page->steps.n; i++)
		VEC_PUSH(ctx, &step.page->steps, main->page->steps.v[i]);
	if (line->has_more || line->fence.p ||
	    !vary_steps(&step.page->steps, ctx, scenario, trigger, step.problem))
		step_complain(&step, ctx,
			      (struct complaint){ 0, "its trigger is not a change to the steps",
						  trigger, &page_trigger_forms });
	read_clauses(&step, ctx, expected);
	VEC_PUSH(ctx, script, step);
}

void page_script_add_edges(struct script *script, struct ctx *ctx, const struct qa_entry *scenario,
			   const struct qa_step *main)
{
	VEC_EACH (field, &scenario->fields)
		for (size_t i = 0; str_is_listed(field->key, QA_EDGES) && i < field->lines.n; i++)
			if (!qa_is_none(field->lines.v[i].text) &&
			    !qa_starts_with_none(field->lines.v[i].text))
				add_edge(script, ctx, scenario, main, &field->lines.v[i]);
}
