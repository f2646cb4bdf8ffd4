/* An audit as a page. In HTML it also has a chart, and all that is known of each item. */
#include "common/base/timestamp.h"
#include "graph/view/audit.h"
#include "graph/view/document.h"

#define MOST_ALIKE 20 /* on a terminal, of each kind that the push gate allows */
#define LONGEST_TITLE 44
#define COLOURS 6 /* that the style sheet has for gates */

static const char *anchor_of(struct ctx *ctx, const char *id)
{
	return ctx_format(ctx, "#item-%s", id);
}

/* What the push gate refuses comes first. */
static void put_exceptions(struct page *page, const struct audit *audit, const char *format)
{
	const size_t most_alike = str_eq(format, "table") ? MOST_ALIKE : SIZE_MAX;
	struct ctx *ctx = page->ctx;
	struct map counts = { 0 };
	size_t left_out = 0;

	page_heading(page, 2, "Exceptions");
	page_table(page, "Kind|Push gate|Commit|Item|What");
	for (int is_refused = 1; is_refused >= 0; is_refused--) {
		VEC_EACH (each, &audit->exceptions) {
			if (each->is_refused != is_refused)
				continue;
			if (!is_refused && ++*map_counter(ctx, &counts, each->kind) > most_alike) {
				left_out++;
				continue;
			}
			page_row(page, each->kind, NULL);
			page_phrase(page, is_refused ? ROLE_BAD : NULL,
				    is_refused ? "REFUSES" : "allows");
			page_phrase(page, ROLE_CODE, ctx_strndup(ctx, each->commit, 7));
			page_phrase(page, NULL, each->item ? each->item : "-")->link =
				str_eq(format, "html") && json_object_get(audit->items, each->item)
					? anchor_of(ctx, each->item)
					: NULL;
			page_phrase(page, NULL, each->message);
		}
	}
	if (left_out)
		page_paragraph(page,
			       "It allows %zu more of these kinds, which the other formats list.",
			       left_out);
}

/* Of its last gate that has any, which is the final one unless that was skipped. */
static const char *approvers_of(struct ctx *ctx, json_t *item)
{
	json_t *approvals = json_at(item, "approvals"), *approval;
	const char *gate =
		text_at(json_array_get(approvals, json_array_size(approvals) - 1), "gate");
	struct strings people = { 0 };
	size_t i;

	json_array_foreach (approvals, i, approval)
		if (str_eq(text_at(approval, "gate"), gate) &&
		    str_eq(text_at(approval, "standing"), STANDS))
			strings_add_once(ctx, &people,
					 ctx_format(ctx, "%s%s", text_at(approval, "by"),
						    json_is_true(json_at(approval, "signed"))
							    ? " (signed)"
							    : ""));
	return people.n ? ctx_format(ctx, "%s: %s", gate, strings_join(ctx, &people, ", "))
			: "none";
}

static const char *runs_of(struct ctx *ctx, json_t *item)
{
	json_t *runs = json_at(item, "runs"), *run;
	size_t passed = 0, by_hand = 0, i;

	json_array_foreach (runs, i, run) {
		passed += str_eq(text_at(run, "outcome"), OUTCOME_PASS);
		by_hand += json_is_true(json_at(run, "byHand"));
	}
	if (!json_array_size(runs))
		return "none";
	return ctx_format(ctx, "%zu of %zu pass%s", passed, json_array_size(runs),
			  by_hand ? ctx_format(ctx, ", %zu by hand", by_hand) : "");
}

static void put_summaries(struct page *page, const struct audit *audit)
{
	const struct gate_waits waits = audit_waits(audit);
	struct ctx *ctx = page->ctx;
	const char *id;
	json_t *item;

	page_heading(page, 2, "Work items");
	page_table(page, "Item|Title|Landed|Commits|Runs|Last approval");
	json_object_foreach (audit->items, id, item) {
		const char *reverts = audit_reverts(ctx, item);

		page_row(page, id,
			 span_excerpt(ctx, span_of(text_at(item, "title")), LONGEST_TITLE),
			 ctx_strndup(ctx, text_at(item, "landedAt"), 10),
			 ctx_format(ctx, "%zu", json_array_size(json_at(item, "commits"))),
			 runs_of(ctx, item),
			 ctx_format(ctx, "%s%s%s",
				    json_is_true(json_at(item, "refused")) ? "REFUSED; " : "",
				    reverts ? ctx_format(ctx, "REVERT %s; ", reverts) : "",
				    approvers_of(ctx, item)),
			 NULL);
	}
	if (!waits.n)
		return;
	page_heading(page, 2, "Waiting");
	page_table(page, "Gate|Median wait|Items");
	VEC_EACH (wait, &waits)
		page_row(page, wait->gate, duration_text(ctx, wait->median),
			 ctx_format(ctx, "%zu", wait->items), NULL);
}

static int64_t wait_of(json_t *item, const char *gate)
{
	return json_integer_value(json_object_get(json_at(item, "waited"), gate));
}

static int64_t all_waits_of(json_t *item, const struct gate_waits *gates)
{
	int64_t sum = 0;

	VEC_EACH (gate, gates)
		sum += wait_of(item, gate->gate);
	return sum;
}

/* From its start to its landing. Clocks differ, so it is no less than its waits. */
static int64_t time_taken(json_t *item, const struct gate_waits *gates)
{
	const int64_t waits = all_waits_of(item, gates);
	int64_t started, landed;

	if (!time_parse(&started, json_text_at(item, "startedAt")) ||
	    !time_parse(&landed, json_text_at(item, "landedAt")))
		return waits;
	return landed - started > waits ? landed - started : waits;
}

static void put_segment(struct page *page, const char *role, const char *name, int64_t seconds,
			int64_t longest)
{
	if (seconds)
		page_phrase(
			page, role,
			ctx_format(page->ctx, "%s: %s", name, duration_text(page->ctx, seconds)))
			->share = (double)seconds / (double)longest;
}

static const char *role_of(struct ctx *ctx, const struct gate_waits *gates,
			   const struct gate_wait *gate)
{
	return ctx_format(ctx, "gate%d", (int)((gate - gates->v) % COLOURS));
}

static void put_chart(struct page *page, const struct audit *audit)
{
	const struct gate_waits gates = audit_waits(audit);
	struct ctx *ctx = page->ctx;
	int64_t longest = 1;
	const char *id;
	json_t *item;

	page_heading(page, 2, "Where time went");
	page_add(page, PAGE_STRIP, 0)->role = "legend";
	page_phrase(page, "work", "Work, and all else");
	VEC_EACH (gate, &gates)
		page_phrase(page, role_of(ctx, &gates, gate),
			    ctx_format(ctx, "Waiting at %s (median %s)", gate->gate,
				       duration_text(ctx, gate->median)));
	json_object_foreach (audit->items, id, item)
		longest = time_taken(item, &gates) > longest ? time_taken(item, &gates) : longest;
	json_object_foreach (audit->items, id, item) {
		const int64_t taken = time_taken(item, &gates), waits = all_waits_of(item, &gates);

		page_add(page, PAGE_PARAGRAPH, 0);
		page_phrase(page, NULL, id)->link = anchor_of(ctx, id);
		page_phrase(page, ROLE_DIM,
			    ctx_format(ctx, " %s, %s waiting", duration_text(ctx, taken),
				       duration_text(ctx, waits)));
		page_add(page, PAGE_STRIP, 0)->role = "bar";
		put_segment(page, "work", "work", taken - waits, longest);
		VEC_EACH (gate, &gates)
			put_segment(page, role_of(ctx, &gates, gate), gate->gate,
				    wait_of(item, gate->gate), longest);
	}
}

static void put_item(struct page *page, const char *id, json_t *item)
{
	const char *reverts = audit_reverts(page->ctx, item);
	json_t *commit;
	size_t i;

	page_add(page, PAGE_PART, PART_CARD)->anchor = anchor_of(page->ctx, id) + 1;
	details_heading(page, id, text_at(item, "title"));
	page_paragraph(page, "Landed on %.10s.", text_at(item, "landedAt"))->role = ROLE_DIM;
	if (json_is_true(json_at(item, "refused")))
		page_paragraph(page, "The push gate refuses it; see the exceptions.")->role =
			ROLE_BAD;
	if (reverts)
		page_paragraph(page, "All or a part of it was reverted, by %s.", reverts)->role =
			ROLE_STRONG;
	details_page(page, item);
	json_array_foreach (json_at(item, "commits"), i, commit) {
		if (!i) {
			page_heading(page, 4, "Commits of code");
			page_table(page, "Commit|Subject|Author");
		}
		page_row(page, ctx_strndup(page->ctx, text_at(commit, "commit"), 10),
			 text_at(commit, "subject"), text_at(commit, "author"), NULL);
	}
	page_add(page, PAGE_PART_END, PART_CARD);
}

static void put_items(struct page *page, const struct audit *audit)
{
	const char *id;
	json_t *item;

	put_chart(page, audit);
	page_heading(page, 2, "Work items");
	json_object_foreach (audit->items, id, item)
		put_item(page, id, item);
}

void audit_page(struct page *page, const struct audit *audit, const char *format)
{
	const bool is_table = str_eq(format, "table");

	if (!is_table)
		page_heading(page, 1, "Audit of %s, %s", repository_name(audit->past.repo),
			     audit->past.range);
	page_paragraph(page, "%s", audit_scope(audit))->role = ROLE_DIM;
	if (!is_table)
		page_paragraph(page, "%s.", audit_totals(audit))->role =
			audit->refused ? "verdict bad" : "verdict";
	if (audit->exceptions.n)
		put_exceptions(page, audit, format);
	if (json_object_size(audit->items))
		(str_eq(format, "html") ? put_items : put_summaries)(page, audit);
	if (!is_table)
		return;
	page_paragraph(page, "%s", audit_totals(audit));
	VEC_EACH (each, &audit->exceptions) {
		if (each->is_refused) {
			page_paragraph(
				page,
				"next: git show %.7s  # read each that is refused; keep it, or revert it",
				each->commit);
			break;
		}
	}
}
