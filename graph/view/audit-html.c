/* An audit as one page that needs nothing else. Its frame is templates/audit.html. */
#include "common/base/timestamp.h"
#include "common/text/escape.h"
#include "graph/edit/template.h"
#include "graph/view/audit.h"

#define COLOURS 6 /* that the page has for gates */

static void put_item_link(struct buf *out, const struct audit *audit, const char *id)
{
	if (!json_object_get(audit->items, id)) {
		put_markup(out, id);
		return;
	}
	buf_puts(out, "<a href=\"#item-");
	put_markup(out, id);
	buf_puts(out, "\">");
	put_markup(out, id);
	buf_puts(out, "</a>");
}

static void put_exceptions(struct buf *out, const struct audit *audit, bool refused)
{
	if (!(refused ? audit->refused : audit->exceptions.n - audit->refused))
		return;
	buf_printf(
		out,
		"<div class=\"wide\"><table><caption%s</caption><thead><tr><th>Kind<th>Commit<th>Item<th>What</thead>\n",
		refused ? " class=\"bad\">Landed, although the push gate refuses it"
			: ">Allowed by the policy");
	VEC_EACH (each, &audit->exceptions) {
		if (each->is_refused != refused)
			continue;
		buf_printf(out,
			   "<tr><td class=\"time\">%s<td class=\"time\"><code>%.10s</code><td>",
			   each->kind, each->commit);
		put_item_link(out, audit, each->item ? each->item : "");
		put_html_element(out, "td", "", each->message);
		buf_putc(out, '\n');
	}
	buf_puts(out, "</table></div>\n");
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

static void put_segment(struct buf *out, const char *class, const char *name, int64_t seconds,
			int64_t longest)
{
	if (!seconds)
		return;
	buf_printf(out, "<i class=\"%s\" style=\"width:%.2f%%\" title=\"", class,
		   100.0 * (double)seconds / (double)longest);
	put_markup(out, name);
	buf_printf(out, ": %s\"></i>", duration_text(out->ctx, seconds));
}

static const char *class_of(struct ctx *ctx, const struct gate_waits *gates,
			    const struct gate_wait *gate)
{
	return ctx_format(ctx, "gate%d", (int)((gate - gates->v) % COLOURS));
}

static void put_chart(struct buf *out, const struct audit *audit)
{
	const struct gate_waits gates = audit_waits(audit);
	struct ctx *ctx = out->ctx;
	int64_t longest = 1;
	const char *id;
	json_t *item;

	buf_puts(
		out,
		"<h2>Where time went</h2>\n<ul class=\"legend\"><li><i class=\"work\"></i>Work, and all else");
	VEC_EACH (gate, &gates) {
		buf_printf(out, "<li><i class=\"%s\"></i>", class_of(ctx, &gates, gate));
		put_markup(out, ctx_format(ctx, "Waiting at %s (median %s)", gate->gate,
					   duration_text(ctx, gate->median)));
	}
	buf_puts(out, "</ul>\n<div class=\"chart\">\n");
	json_object_foreach (audit->items, id, item)
		longest = time_taken(item, &gates) > longest ? time_taken(item, &gates) : longest;
	json_object_foreach (audit->items, id, item) {
		const int64_t taken = time_taken(item, &gates), waits = all_waits_of(item, &gates);

		put_item_link(out, audit, id);
		buf_puts(out, "<div class=\"bar\">");
		put_segment(out, "work", "work", taken - waits, longest);
		VEC_EACH (gate, &gates)
			put_segment(out, class_of(ctx, &gates, gate), gate->gate,
				    wait_of(item, gate->gate), longest);
		buf_printf(out, "</div><span class=\"dim\">%s, %s waiting</span>\n",
			   duration_text(ctx, taken), duration_text(ctx, waits));
	}
	buf_puts(out, "</div>\n");
}

static void put_item(struct buf *out, const char *id, json_t *item)
{
	const char *reverts = audit_reverts(out->ctx, item);
	json_t *commit;
	size_t i;

	buf_puts(out, "<article id=\"item-");
	put_markup(out, id);
	buf_puts(out, "\"><h3>");
	put_html_element(out, "code", "", id);
	buf_putc(out, ' ');
	put_html_element(out, "bdi", "",
			 str_eq(text_at(item, "title"), id) ? "" : text_at(item, "title"));
	buf_printf(
		out, "</h3>\n<p class=\"dim\">Landed on %.10s.%s</p>\n", text_at(item, "landedAt"),
		json_is_true(json_at(item, "refused"))
			? " <strong class=\"bad\">The push gate refuses it; see the exceptions.</strong>"
			: "");
	if (reverts)
		buf_printf(out,
			   "<p><strong>All or a part of it was reverted, by %s.</strong></p>\n",
			   reverts);
	put_details_html(out, item);
	if (json_array_size(json_at(item, "commits")))
		buf_puts(
			out,
			"<div class=\"wide\"><table><caption>Commits of code</caption><thead><tr><th>Commit<th>Subject<th>Author</thead>\n");
	json_array_foreach (json_at(item, "commits"), i, commit) {
		buf_printf(out, "<tr><td class=\"time\"><code>%.10s</code>",
			   text_at(commit, "commit"));
		put_html_element(out, "td", "", text_at(commit, "subject"));
		put_html_element(out, "td", "", text_at(commit, "author"));
	}
	buf_puts(out, i ? "</table></div></article>\n" : "</article>\n");
}

void audit_html(struct buf *out, const struct audit *audit)
{
	struct buf body = BUF(out->ctx), title = BUF(out->ctx);
	const char *id;
	json_t *item;

	put_markup(&title, audit->past.range);
	put_html_element(&body, "p", "class=\"dim\"",
			 ctx_format(out->ctx, "%s.", audit_scope(audit)));
	put_html_element(&body, "p", audit->refused ? "class=\"verdict bad\"" : "class=\"verdict\"",
			 ctx_format(out->ctx, "%s.", audit_totals(audit)));
	buf_printf(&body, "\n<h2>Exceptions</h2>\n%s", audit->exceptions.n ? "" : "<p>None.</p>\n");
	put_exceptions(&body, audit, true);
	put_exceptions(&body, audit, false);
	if (json_object_size(audit->items)) {
		put_chart(&body, audit);
		buf_puts(&body, "<h2>Work items</h2>\n");
	}
	json_object_foreach (audit->items, id, item)
		put_item(&body, id, item);
	buf_put(out,
		template_fill(out->ctx, template_shipped("audit.html"),
			      (const struct setting[]){
				      { "range", buf_text(&title) },
				      { "repository", repository_html(out->ctx, audit->past.repo) },
				      { "style", template_shipped("details.css") },
				      { "body", buf_text(&body) },
				      { 0 } }));
}
