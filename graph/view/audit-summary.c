/* What all formats of an audit say alike, and its JSON. */
#include "graph/view/audit.h"

static int compare_times(const void *a, const void *b)
{
	const int64_t x = *(const int64_t *)a, y = *(const int64_t *)b;

	return (x > y) - (x < y);
}

static struct gate_wait wait_at(const struct audit *audit, const char *gate)
{
	struct times all = { 0 };
	const char *id;
	json_t *item;

	json_object_foreach (audit->items, id, item) {
		const json_t *wait = json_object_get(json_at(item, "waited"), gate);

		if (wait)
			VEC_PUSH(audit->ctx, &all, json_integer_value(wait));
	}
	VEC_SORT(&all, compare_times);
	return (struct gate_wait){ gate,
				   all.n ? (all.v[(all.n - 1) / 2] + all.v[all.n / 2]) / 2 : 0,
				   all.n };
}

struct gate_waits audit_waits(const struct audit *audit)
{
	struct gate_waits waits = { 0 };
	struct map seen = { 0 };
	const char *id, *gate;
	json_t *item, *wait;

	json_object_foreach (audit->items, id, item)
		json_object_foreach (json_at(item, "waited"), gate, wait)
			if (map_add(audit->ctx, &seen, gate))
				VEC_PUSH(audit->ctx, &waits, wait_at(audit, gate));
	return waits;
}

const char *audit_totals(const struct audit *audit)
{
	struct ctx *ctx = audit->ctx;
	const char *refused = audit->refused ? ctx_format(ctx, "the push gate refuses %zu of those",
							  audit->refused)
					     : "nothing landed that the push gate refuses";

	return ctx_format(ctx, "%s, %s, %s; %s", counted(ctx, audit->past.total, "commit"),
			  counted(ctx, json_object_size(audit->items), "work item"),
			  counted(ctx, audit->exceptions.n, "exception"), refused);
}

const char *audit_reverts(struct ctx *ctx, json_t *item)
{
	struct strings commits = { 0 };
	json_t *commit;
	size_t i;

	json_array_foreach (json_at(item, "revertedBy"), i, commit)
		strings_add(ctx, &commits, ctx_strndup(ctx, json_string_value(commit), 7));
	return commits.n ? strings_join(ctx, &commits, ", ") : NULL;
}

const char *audit_scope(const struct audit *audit)
{
	struct ctx *ctx = audit->ctx;
	const char *left_out = audit->past.trial.text.p
				       ? "; that leaves out the first commit"
				       : ctx_format(ctx, "; that leaves out %s up to the adoption",
						    counted(ctx, audit->past.left_out, "commit"));

	return ctx_format(ctx, "%.7s..%.7s, under %s%s", audit->past.start, audit->past.end,
			  audit->past.trial.text.p ? audit->past.trial.name
						   : "the policy of the time",
			  audit->past.left_out ? left_out : "");
}

void audit_json(struct buf *out, const struct audit *audit)
{
	static const struct json_break breaks[] = { { "items", .before_each = "\n  " },
						    { "exceptions", "\n ", "\n  " },
						    { 0 } };
	json_t *items = json_array(), *exceptions = json_array(), *item;
	const char *id;

	json_object_foreach (audit->items, id, item)
		json_array_append(items, item);
	VEC_EACH (each, &audit->exceptions)
		json_array_append_new(
			exceptions,
			json_pack("{s:s,s:s,s:o,s:o,s:b,s:o,s:o}", "kind", each->kind, "commit",
				  each->commit, "workItem", json_from(each->item), "message",
				  json_from(each->message), "refused", each->is_refused, "rule",
				  json_from(each->rule), "lane", json_from(each->lane)));
	put_json(out, json_pack("{s:o,s:o}", "items", items, "exceptions", exceptions), breaks);
	buf_putc(out, '\n');
}
