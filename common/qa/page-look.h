/* Asks a page questions until it gives the wanted answers, or the time is up. */
#ifndef LOOP_QA_PAGE_LOOK_H
#define LOOP_QA_PAGE_LOOK_H

#include "common/qa/page-script.h"
#include "common/qa/run.h"

/* One check, in its own browser. */
struct visit {
	struct qa_run *run;
	struct ctx *scratch;
	bool is_brittle;    /* a text may be a part of a word */
	const char *opened; /* the URL of the last Open, or NULL */
	bool has_acted;     /* since then, in a way that may lead elsewhere */
	bool never_rests;   /* the page has been busy for too long to wait for that again */
};

/* What a page said at one moment. */
struct look {
	json_t *answers;    /* one for each order; NULL if the page could not be asked */
	const char *dialog; /* the text of the browser's own dialog, which is why not; or NULL */
	const char *url;
	json_int_t status; /* of the page's own request */
	bool is_idle;
};

/* An order as templates/qa/look.js takes it, with its variables filled in. `scratch` owns it. */
struct qa_verdict page_order_json(json_t **out, struct visit *visit,
				  const struct page_order *order);
/* Fails only if the browser is gone. `orders` is an array. */
int page_look(struct look *out, struct visit *visit, json_t *orders);
/*
 * Looks until the page is idle and all answers are "ok", or a dialog is open, or the deadline has
 * come. Waiting for an idle page has a shorter limit, since some never are.
 */
int page_await(struct look *out, struct visit *visit, json_t *orders, uint64_t deadline_ms);

#endif
