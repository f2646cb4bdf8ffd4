#include "graph/edit/review.h"

#include "common/base/path.h"
#include "common/spec/amend.h"
#include "common/spec/writer.h"
#include "graph/edit/uncommitted.h"
#include "graph/judge/advice.h"
#include "graph/judge/binding.h"
#include "graph/push/item-code.h"

#define MOST_FILES_NAMED 50

struct gates {
	int32_t *v;
	size_t n, cap;
};

static bool is_open_gate(const struct item *item, int32_t index)
{
	return item->graph->nodes.v[index].gate == GATE_REVIEW &&
	       !verdict_is_met(&item->report.verdicts.v[index]);
}

static bool stands_in_the_way(const struct item *item, int32_t index)
{
	static const enum rule passable[] = { RULE_NOT_LOCKED, RULE_CHANGES_REQUESTED, RULE_COUNT };
	static const enum rule at_a_gate[] = { RULE_RECORD_INVALID, RULE_CHANGES_REQUESTED,
					       RULE_COUNT };
	const struct verdict *verdict = &item->report.verdicts.v[index];

	if (is_open_gate(item, index))
		return verdict->status == STATUS_BLOCK &&
		       !verdict_blocked_only_by(verdict, at_a_gate);
	return !verdict_is_met(verdict) && !verdict_blocked_only_by(verdict, passable);
}

static int refuse_early(struct item *item, int32_t index)
{
	const struct verdict *verdict = &item->report.verdicts.v[index];
	const struct strings advice = advice_for(item, index);
	struct buf text = BUF(item->ctx);

	buf_printf(&text, "'%s' is not ready for a review: it is at %s", item->id, verdict->node);
	VEC_EACH (finding, &verdict->findings)
		if (finding->severity != SEVERITY_WARNING && !finding_is(finding, RULE_NOT_LOCKED))
			buf_printf(&text, "\n%s",
				   finding_line(item->ctx, finding, item_repo(item)->prefix));
	ctx_set_error(item->ctx, FAILURE_REFUSED, "%s", buf_text(&text));
	return with_hint(item->ctx, "%s", strings_join(item->ctx, &advice, "\n"));
}

/* The next gate, and the lapsed ones that can be reached after it. Never a later new one. */
static int choose_gates(struct gates *out, struct item *item)
{
	const int32_t terminal = (int32_t)item->graph->nodes.n - 1;
	int32_t index, final = NO_NODE;

	for (index = 0; index < terminal && !stands_in_the_way(item, index); index++) {
		if (item->graph->nodes.v[index].gate == GATE_REVIEW &&
		    item->report.verdicts.v[index].status != STATUS_SKIP)
			final = index;
		if (!is_open_gate(item, index))
			continue;
		if (out->n && item->decided[index].review != REVIEW_LAPSED)
			break;
		VEC_PUSH(item->ctx, out, index);
	}
	if (out->n)
		return 0;
	if (index < terminal)
		return refuse_early(item, index);
	if (final == NO_NODE)
		return refuse(item->ctx, "'%s' has no human gate to decide: none is on its walk",
			      item->id);
	VEC_PUSH(item->ctx, out, final);
	return 0;
}

/* Artifacts of a graph that locks nothing have no front matter of ours, and get none. */
static bool is_lockable(const struct graph *graph, const char *names)
{
	VEC_EACH (node, &graph->nodes)
		VEC_EACH (step, &node->exit)
			if (args_get(&step->args, "locked") &&
			    strings_have(&step->args.operands, names))
				return true;
	return false;
}

/* Whether the work that comes after a gate is still to be done, so that drafts can be redone. */
static bool precedes_the_work(const struct graph *graph, int32_t gate)
{
	const struct node *target = &graph->nodes.v[graph->nodes.v[gate].changes];

	return target->produces.n &&
	       graph_producer(graph, target->produces.v[0]) == graph->nodes.v[gate].changes;
}

/* Marks the artifacts that take a gate's feedback. */
static int mark_artifacts(struct session *session, int32_t gate, enum review_verdict verdict)
{
	struct item *item = &session->item;

	VEC_EACH (step, &item->graph->nodes.v[gate].exit) {
		VEC_EACH (names, &step->args.operands) {
			struct artifact *artifact;

			if (!step->hook->act || !is_lockable(item->graph, *names))
				continue;
			if (item_artifact(&artifact, item, *names) < 0)
				return -1;
			if (!artifact || !artifact->doc || !artifact->doc->front.first ||
			    artifact->doc->front.problem)
				continue;
			if (verdict == APPROVE && amend_list(&item->files, artifact, "approvedBy",
							     session->who.email) < 0)
				return -1;
			if (verdict == REQUEST_CHANGES && precedes_the_work(item->graph, gate) &&
			    amend_key(&item->files, artifact, "status", "draft") < 0)
				return -1;
		}
	}
	return 0;
}

static int warn_about_code(struct session *session)
{
	struct uncommitted code;

	if (session_warn_of_stale_runs(session) < 0 || uncommitted_list(&code, &session->item) < 0)
		return -1;
	if (code.unstaged.n)
		session->listener->warn(
			"the approval does not cover the unstaged edits to %s; stage them and approve again",
			strings_sample(session->ctx, &code.unstaged));
	return 0;
}

static void note_code(struct session *session, const struct file_changes *change)
{
	session_note(session, "it covers %zu file%s of code, committed or staged%s", change->n,
		     change->n == 1 ? "" : "s", change->n ? ":" : "");
	for (size_t i = 0; i < change->n && i < MOST_FILES_NAMED; i++) {
		const struct file_change *file = &change->v[i];
		const char *what = file->before.mode ? "changed" : "added";

		session_note(session, "  %-7s  %s", file->after.mode ? what : "deleted",
			     path_relative(session->ctx, file->path, session->repo->prefix));
	}
	if (change->n > MOST_FILES_NAMED)
		session_note(session, "  and %zu more, which the record lists",
			     change->n - MOST_FILES_NAMED);
}

static int record_review(struct session *session, int32_t gate, const char *outcome,
			 const char *feedback)
{
	struct item *item = &session->item;
	struct record record = { .kind = RECORD_REVIEW,
				 .node = item->graph->nodes.v[gate].id,
				 .outcome = outcome,
				 .reason = feedback };
	struct strings names = { 0 };

	if (bindings_now(&record.content, item, gate) < 0)
		return -1;
	VEC_EACH (binding, &record.content) {
		struct artifact *artifact;

		/* What the reviewer has open must be what is bound. */
		if (item_files_get(&artifact, &item->files,
				   path_join(item->ctx, item->dir, binding->name)) < 0 ||
		    ((artifact->text.p || artifact->entry.conflicted) &&
		     writer_require_staged(&item->files, artifact) < 0) ||
		    writer_store(&item->files, artifact) < 0)
			return -1;
		binding->blob = artifact->entry.oid;
		strings_add(item->ctx, &names, binding->name);
	}
	session_note(session, "%s %s %s%s%s", session->who.email,
		     str_eq(outcome, OUTCOME_APPROVED) ? "approved" : "requested changes at",
		     record.node, names.n ? ", on " : "", strings_join(item->ctx, &names, ", "));
	if (gate == graph_final_gate(item->graph) && str_eq(outcome, OUTCOME_APPROVED)) {
		if (item_code_now(&record.code, item) < 0 || warn_about_code(session) < 0)
			return -1;
		note_code(session, &record.code.change);
	}
	return edit_record(item, &session->who, &record);
}

static int show_changes(struct session *session)
{
	const char *changes;

	if (bindings_show_changes(&changes, &session->item) < 0)
		return -1;
	if (changes)
		session->news = strings_split(session->ctx, span_of(changes), '\n');
	return 0;
}

static int decide(struct session *session, const struct gates *gates, enum review_verdict verdict,
		  const char *feedback)
{
	const bool approve = verdict == APPROVE;
	const struct node *first = &session->item.graph->nodes.v[gates->v[0]];
	const char *outcome = approve ? OUTCOME_APPROVED : OUTCOME_CHANGES;
	struct setting given[] = { { "outcome", outcome },
				   { "message", feedback ? feedback : "" } };
	struct item *item = &session->item;

	for (int32_t index = 0; approve && index < gates->v[gates->n - 1]; index++)
		if (!verdict_is_met(&item->report.verdicts.v[index]) && edit_lock(item, index) < 0)
			return -1;
	VEC_EACH (gate, gates)
		if (mark_artifacts(session, *gate, verdict) < 0)
			return -1;
	if (edit_act(item, &session->who, first, &first->exit,
		     &(struct args){ .v = given, .n = COUNT_OF(given) }) < 0)
		return -1;
	VEC_EACH (gate, gates)
		if (record_review(session, *gate, outcome, gate == gates->v ? feedback : NULL) < 0)
			return -1;
	return 0;
}

/* Nobody runs advance after the last approval. A log that is being edited is left for later. */
static int close_log(struct session *session)
{
	struct item *item = &session->item;
	struct artifact *log;

	if (item_artifact(&log, item, item->graph->roles.log) < 0)
		return -1;
	if (!item->report.complete || !log || !log->doc || log->doc->front.problem ||
	    writer_require_staged(&item->files, log) < 0)
		return 0;
	return edit_update_log(item, &session->who);
}

/* Typing a killed review again must not give it twice, or decide the gate after it. */
static bool repeats_killed_review(const struct session *session, enum review_verdict verdict)
{
	VEC_EACH (record, &session->item.records)
		if (strings_have(&session->finished, record->path) && !record->problem &&
		    str_ieq(record->by, session->who.email) &&
		    str_eq(record->outcome,
			   verdict == APPROVE ? OUTCOME_APPROVED : OUTCOME_CHANGES))
			return true;
	return false;
}

int review_decide(struct session *session, enum review_verdict verdict, const char *feedback)
{
	struct gates gates = { 0 };

	if (repeats_killed_review(session, verdict)) {
		session_note(session,
			     "finished your review that was cut short; nothing new was decided");
		return 0;
	}
	if (edit_require_approver(&session->item, &session->who) < 0 ||
	    choose_gates(&gates, &session->item) < 0 || show_changes(session) < 0)
		return -1;
	if (verdict == REQUEST_CHANGES)
		gates.n = 1;
	if (decide(session, &gates, verdict, feedback) < 0)
		return -1;
	return close_log(session);
}
