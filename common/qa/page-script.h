/* An FE scenario as orders for a browser. What is not understood whole is not guessed. */
#ifndef LOOP_QA_PAGE_SCRIPT_H
#define LOOP_QA_PAGE_SCRIPT_H

#include "common/qa/script.h"

/* Something to do in the page, or to ask of it. A span's p is NULL where the form has no such part.
 */
struct page_order {
	enum page_order_kind kind;
	struct span words;       /* as the plan has it */
	struct span name;        /* of a control or a field */
	struct span role;        /* such as "button" */
	struct span text;        /* to type or to find; a path; a key; a number */
	struct span texts;       /* of a row, each still in its quotes */
	struct span place, part; /* where: a heading or a cell, and a word such as "table" */
	struct span selector;
	bool is_guess;        /* the name or the path rests on words without quotes */
	bool is_precondition; /* if it fails, that is no finding about the app */
};

struct page_orders {
	struct page_order *v;
	size_t n, cap;
};

/* One check, from a new profile. */
struct page_flow {
	struct page_orders steps, clauses;
	const char *problem; /* why the steps of a main flow are not whole, or NULL */
};

struct qa_step page_script_main(const struct qa_plan *plan, const struct qa_entry *scenario);
void page_script_add_edges(struct script *script, struct ctx *ctx, const struct qa_entry *scenario,
			   const struct qa_step *main);

#endif
