#include "graph/standing/subject.h"

#include "common/base/path.h"
#include "common/git/content.h"
#include "common/text/address.h"
#include "graph/judge/noted.h"
#include "graph/standing/next.h"

/* Too many for anybody to find two changes with the same token. */
#define SEEN_DIGITS 24

static int refuse_early(struct item *item, int32_t index)
{
	const struct verdict *verdict = &item->report.verdicts.v[index];
	const struct next_steps next = next_at_node(item, index);
	struct buf text = BUF(item->ctx);

	buf_printf(&text, "'%s' is not ready for a review: it is at %s", item->id, verdict->node);
	VEC_EACH (finding, &verdict->findings)
		if (finding->severity != SEVERITY_WARNING && !finding_is(finding, RULE_NOT_LOCKED))
			buf_printf(&text, "\n%s",
				   finding_line(item->ctx, finding, item_repo(item)->prefix));
	ctx_set_error(item->ctx, FAILURE_REFUSED, "%s", buf_text(&text));
	return with_next(item->ctx, &next);
}

static int choose_due(struct gates *out, struct item *item)
{
	const int32_t obstacle = gates_first_obstacle(item, (int32_t)item->graph->nodes.n - 1);

	*out = gates_due(item);
	if (out->n)
		return 0;
	if (obstacle != NO_NODE)
		return refuse_early(item, obstacle);
	return refuse(item->ctx, "'%s' has no gate to decide: none is on its walk", item->id);
}

static int refuse_gate(struct item *item, const char *why)
{
	const struct gates due = gates_due(item);

	ctx_set_error(item->ctx, FAILURE_REFUSED, "%s; nothing was written", why);
	if (!due.n)
		return with_hint(item->ctx, "git loop-check %s", item->id);
	return with_hint(item->ctx, "git loop-review %s%s  # shows %s", item->id, item_reach(item),
			 item->graph->nodes.v[due.v[due.n - 1]].id);
}

/* A gate that is due, with the lapsed ones before it; or one that is passed already, alone. */
static int choose_named(struct gates *out, struct item *item, const char *name)
{
	struct ctx *ctx = item->ctx;
	int32_t gate, obstacle;

	if (graph_node_named(&gate, ctx, item->graph, name) < 0)
		return refuse_gate(item, ctx->error);
	if (item->graph->nodes.v[gate].gate != GATE_REVIEW)
		return refuse_gate(item,
				   ctx_format(ctx, "'%s' is no step that a person approves", name));
	if (item->report.verdicts.v[gate].status == STATUS_SKIP)
		return refuse_gate(item, ctx_format(ctx, "'%s' skips %s", item->id, name));
	obstacle = gates_first_obstacle(item, gate + 1);
	if (obstacle != NO_NODE)
		return refuse_early(item, obstacle);
	*out = gates_due(item);
	while (out->n && out->v[out->n - 1] != gate)
		out->n--;
	if (!out->n && !verdict_is_met(&item->report.verdicts.v[gate]))
		return refuse_gate(item, ctx_format(ctx, "an earlier gate of '%s' comes before %s",
						    item->id, name));
	if (!out->n)
		VEC_PUSH(ctx, out, gate);
	return 0;
}

static void put_files(struct buf *out, const struct bindings *files)
{
	VEC_EACH (file, files) {
		const char *structure = binding_structure(file);

		buf_printf(out, "%s%c%s\n", file->name, 0, structure ? structure : file->digest);
	}
}

static void put_version(struct buf *out, struct file_version version)
{
	buf_printf(out, "%o %s\n", (unsigned)version.mode, version.mode ? version.oid : "");
}

static const char *hash_of(const struct review_subject *subject)
{
	const struct change *work = subject->is_final ? subject->change : NULL;
	const struct item *item = subject->item;
	struct buf all = BUF(item->ctx);

	buf_printf(&all, "%s %s\n", item->files.name.key, subject->name);
	put_files(&all, &subject->content);
	put_files(&all, &subject->noted);
	VEC_EACH (record, &item->records)
		if (record->kind == RECORD_SKIP || record->kind == RECORD_FORCE ||
		    record == item->proposal || (record->kind == RECORD_RUN && subject->is_final))
			buf_printf(&all, "%s\n", path_base(record->path));
	for (size_t i = 0; work && i < work->code.change.n; i++) {
		buf_printf(&all, "%s%c", work->code.change.v[i].path, 0);
		put_version(&all, work->code.change.v[i].before);
		put_version(&all, work->code.change.v[i].after);
	}
	for (size_t i = 0; work && i < work->removes.n; i++)
		buf_printf(&all, "removes %s\n", work->removes.v[i]);
	return ctx_strndup(item->ctx, content_hash(item->ctx, buf_span(&all)), SEEN_DIGITS);
}

int review_subject_find(struct review_subject *out, struct change *change, const char *gate)
{
	struct item *item = change->item;

	*out = (struct review_subject){ .change = change, .item = item };
	if ((gate ? choose_named(&out->gates, item, gate) : choose_due(&out->gates, item)) < 0)
		return -1;
	out->gate = out->gates.v[out->gates.n - 1];
	out->name = item->graph->nodes.v[out->gate].id;
	out->is_final = out->gate == graph_final_gate(item->graph);
	if (bindings_now(&out->content, item, out->gate) < 0 ||
	    noted_files_now(&out->noted, item, out->gate) < 0)
		return -1;
	if (out->is_final && change_try_read(change) < 0)
		return -1;
	out->seen = hash_of(out);
	return 0;
}

struct reviews review_subject_requests(const struct review_subject *subject)
{
	const struct item *item = subject->item;
	struct reviews requests = { 0 };
	struct strings heard = { 0 };

	for (size_t i = item->records.n; i-- > 0;) {
		const struct record *review = &item->records.v[i];

		if (review->kind != RECORD_REVIEW || review->problem ||
		    !str_eq(review->node, subject->name) || addresses_have(&heard, review->by))
			continue;
		strings_add(item->ctx, &heard, review->by);
		if (str_eq(review->outcome, OUTCOME_CHANGES))
			VEC_PUSH(item->ctx, &requests, review);
	}
	return requests;
}
