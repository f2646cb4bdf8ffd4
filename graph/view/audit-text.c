/* An audit as tables, for a terminal or in Markdown. */
#include "common/text/escape.h"
#include "common/text/width.h"
#include "graph/view/audit.h"

#define MOST_COLUMNS 6
#define WIDEST_COLUMN 44
/* On a terminal, of each kind that the gate allows. */
#define MOST_ALIKE 20

struct sheet {
	const char *title;
	VEC(struct strings) rows; /* the first has the headings */
};

static void add_row(struct sheet *table, struct ctx *ctx, ...) __attribute__((sentinel));

static void add_row(struct sheet *table, struct ctx *ctx, ...)
{
	struct strings row = { 0 };
	va_list cells;

	va_start(cells, ctx);
	for (const char *cell; (cell = va_arg(cells, const char *));)
		strings_add(ctx, &row, cell);
	va_end(cells);
	VEC_PUSH(ctx, &table->rows, row);
}

/* What the gate refuses comes first. */
static struct sheet exceptions_of(const struct audit *audit, size_t most_alike)
{
	struct sheet table = { .title = "Exceptions" };
	struct ctx *ctx = audit->ctx;
	struct map counts = { 0 };
	size_t left_out = 0;

	add_row(&table, ctx, "Kind", "Gate", "Commit", "Item", "What", NULL);
	for (int wanted = 1; wanted >= 0; wanted--) {
		VEC_EACH (each, &audit->exceptions) {
			size_t *count = map_get(&counts, each->kind);

			if (!count)
				map_put(ctx, &counts, each->kind, count = NEW(ctx, size_t));
			if (each->is_refused != wanted)
				continue;
			if (!each->is_refused && ++*count > most_alike)
				left_out++;
			else
				add_row(&table, ctx, each->kind,
					each->is_refused ? "REFUSES" : "allows",
					ctx_strndup(ctx, each->commit, 7),
					each->item ? each->item : "-", each->message, NULL);
		}
	}
	if (left_out)
		add_row(&table, ctx, "...", "allows", "", "",
			ctx_format(ctx, "%zu more of these kinds, which the other formats list",
				   left_out),
			NULL);
	return table;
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

static struct sheet items_of(const struct audit *audit)
{
	struct sheet table = { .title = "Work items" };
	struct ctx *ctx = audit->ctx;
	const char *id;
	json_t *item;

	add_row(&table, ctx, "Item", "Title", "Landed", "Commits", "Runs", "Last approval", NULL);
	json_object_foreach (audit->items, id, item) {
		const char *reverts = audit_reverts(ctx, item);

		add_row(&table, ctx, id, text_at(item, "title"),
			ctx_strndup(ctx, text_at(item, "landedAt"), 10),
			ctx_format(ctx, "%zu", json_array_size(json_at(item, "commits"))),
			runs_of(ctx, item),
			ctx_format(ctx, "%s%s%s",
				   json_is_true(json_at(item, "refused")) ? "REFUSED; " : "",
				   reverts ? ctx_format(ctx, "REVERT %s; ", reverts) : "",
				   approvers_of(ctx, item)),
			NULL);
	}
	return table;
}

static struct sheet waits_of(const struct audit *audit)
{
	const struct gate_waits waits = audit_waits(audit);
	struct sheet table = { .title = "Waiting" };
	struct ctx *ctx = audit->ctx;

	add_row(&table, ctx, "Gate", "Median wait", "Items", NULL);
	VEC_EACH (wait, &waits)
		add_row(&table, ctx, wait->gate, duration_text(ctx, wait->median),
			ctx_format(ctx, "%zu", wait->items), NULL);
	return table;
}

/* The last column is as long as it needs. */
static void put_aligned(struct buf *out, struct sheet table)
{
	size_t widths[MOST_COLUMNS] = { 0 };

	VEC_EACH (row, &table.rows) {
		for (size_t i = 0; i < row->n; i++) {
			struct buf visible = BUF(out->ctx);
			size_t width;

			put_terminal(&visible, row->v[i]);
			row->v[i] = buf_text(&visible);
			width = text_width(row->v[i]);
			widths[i] = width > widths[i] ? width : widths[i];
		}
	}
	VEC_EACH (row, &table.rows) {
		for (size_t i = 0; i + 1 < row->n; i++) {
			put_fitted(out, row->v[i],
				   widths[i] < WIDEST_COLUMN ? widths[i] : WIDEST_COLUMN, true);
			buf_puts(out, "  ");
		}
		buf_printf(out, "%s\n", row->v[row->n - 1]);
	}
	buf_putc(out, '\n');
}

void audit_table(struct buf *out, const struct audit *audit)
{
	const struct sheet tables[] = { exceptions_of(audit, MOST_ALIKE), items_of(audit),
					waits_of(audit) };

	put_terminal(out, audit_scope(audit));
	buf_puts(out, "\n\n");
	for (size_t i = 0; i < COUNT_OF(tables); i++)
		if (tables[i].rows.n > 1)
			put_aligned(out, tables[i]);
	buf_printf(out, "%s\n", audit_totals(audit));
	VEC_EACH (each, &audit->exceptions) {
		if (each->is_refused) {
			buf_printf(
				out,
				"next: git show %.7s  # read each that is refused; keep it, or revert it\n",
				each->commit);
			break;
		}
	}
}

static void put_markdown_table(struct buf *out, struct sheet table)
{
	buf_printf(out, "\n## %s\n\n", table.title);
	VEC_EACH (row, &table.rows) {
		VEC_EACH (cell, row) {
			buf_puts(out, "| ");
			put_markdown(out, *cell);
			buf_putc(out, ' ');
		}
		buf_puts(out, "|\n");
		for (size_t i = 0; row == table.rows.v && i < row->n; i++)
			buf_puts(out, i + 1 < row->n ? "| --- " : "| --- |\n");
	}
}

void audit_markdown(struct buf *out, const struct audit *audit)
{
	const struct sheet tables[] = { exceptions_of(audit, SIZE_MAX), items_of(audit),
					waits_of(audit) };

	buf_puts(out, "# Audit\n\n");
	put_markdown(out, audit_scope(audit));
	buf_printf(out, ".\n\n%s.\n", audit_totals(audit));
	for (size_t i = 0; i < COUNT_OF(tables); i++)
		if (tables[i].rows.n > 1)
			put_markdown_table(out, tables[i]);
}
