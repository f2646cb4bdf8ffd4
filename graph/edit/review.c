#include "graph/edit/review.h"

#include "common/base/path.h"
#include "common/spec/amend.h"
#include "common/spec/log.h"
#include "common/spec/writer.h"
#include "graph/change/uncommitted.h"
#include "graph/edit/comment.h"
#include "graph/edit/edit.h"
#include "graph/edit/select.h"
#include "graph/edit/update-log.h"
#include "graph/judge/noted.h"
#include "graph/judge/proposal.h"
#include "graph/judge/quorum.h"
#include "graph/standing/lapse.h"
#include "graph/standing/stale.h"
#include "graph/standing/subject.h"

#define MOST_FILES_NAMED 50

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

static void note_code(struct session *session, const struct file_changes *change)
{
	session_note(session, "it covers %zu file%s of code%s%s", change->n,
		     change->n == 1 ? "" : "s", session->commit ? "" : ", committed or staged",
		     change->n ? ":" : "");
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

static int warn_about_code(struct session *session)
{
	struct uncommitted code = { 0 };

	if (session_warn_of_stale_runs(session) < 0 ||
	    (!session->commit && uncommitted_list(&code, &session->item) < 0))
		return -1;
	if (code.unstaged.n)
		session->listener->warn(
			"the approval does not cover the unstaged edits to %s; stage them and approve again",
			strings_sample(session->ctx, &code.unstaged));
	return 0;
}

static int bind_files(struct record *record, struct item *item, int32_t gate)
{
	record->review.notes_files = true;
	if (noted_files_now(&record->review.files, item, gate) < 0)
		return -1;
	return edit_store_bindings(item, &record->review.files);
}

/* What the reviewer has open must be what is bound. */
static int bind_content(struct record *record, struct strings *names, struct item *item,
			int32_t gate)
{
	if (bindings_now(&record->content, item, gate) < 0)
		return -1;
	VEC_EACH (binding, &record->content) {
		struct artifact *artifact;

		if (item_files_get(&artifact, &item->files,
				   path_join(item->ctx, item->dir, binding->name)) < 0)
			return -1;
		if ((artifact->text.p || artifact->entry.conflicted) &&
		    writer_require_staged(&item->files, artifact) < 0)
			return -1;
		strings_add(item->ctx, names, binding->name);
	}
	return bind_files(record, item, gate) < 0 ? -1
						  : edit_store_bindings(item, &record->content);
}

/* A request for changes lists the code too, so that its author's next view can start from there. */
static int bind_code(struct record *record, struct session *session)
{
	const bool approves = !str_eq(record->outcome, OUTCOME_CHANGES);
	struct change *change = &session->change;

	if (approves && (change_read(change) < 0 || warn_about_code(session) < 0))
		return -1;
	if (change->is_read)
		record->code = change->code;
	if (!approves)
		return 0;
	note_code(session, &record->code.change);
	record->review.removes = change->removes;
	VEC_EACH (key, &record->review.removes)
		session_note(session, "it covers the removal of the work item '%s'", *key);
	return 0;
}

int review_bind_force(struct record *record, struct session *session)
{
	return bind_files(record, &session->item, graph_final_gate(session->item.graph)) < 0
		       ? -1
		       : bind_code(record, session);
}

static int record_review(struct session *session, int32_t gate, struct record record)
{
	const bool approves = str_eq(record.outcome, OUTCOME_APPROVED);
	struct item *item = &session->item;
	const bool is_final = gate == graph_final_gate(item->graph);
	struct strings names = { 0 };

	record.node = item->graph->nodes.v[gate].id;
	if (bind_content(&record, &names, item, gate) < 0)
		return -1;
	session_note(session, "%s %s %s%s%s", session->who.email,
		     approves ? "approved" : "requested changes at", record.node,
		     names.n ? ", on " : "", strings_join(item->ctx, &names, ", "));
	if (is_final && bind_code(&record, session) < 0)
		return -1;
	if (approves && (is_final || gate_bars_authors(item, gate)) &&
	    change_authors(&record.review.authors, &record.review.knows_authors, &session->change,
			   gate, session->who.email) < 0)
		return -1;
	return edit_record(item, &session->who, &record);
}

static int show_changes(struct session *session)
{
	const char *changes;

	if (lapse_describe(&changes, &session->item) < 0)
		return -1;
	if (changes)
		session->news = strings_split(session->ctx, span_of(changes), '\n');
	return 0;
}

static int decide(struct session *session, const struct gates *gates, const struct review *review)
{
	const bool approves = review->verdict == APPROVE;
	const struct node *first = &session->item.graph->nodes.v[gates->v[0]];
	const struct record renewal = { .kind = RECORD_REVIEW,
					.outcome = approves ? OUTCOME_APPROVED : OUTCOME_CHANGES };
	struct setting given[] = { { "outcome", renewal.outcome },
				   { "message", review->feedback ? review->feedback : "" } };
	const int32_t last = gates->v[gates->n - 1];
	struct item *item = &session->item;
	struct record record = renewal;

	record.reason = review->feedback;
	record.review.seen = review->seen;
	VEC_EACH (typed, &review->comments)
		if (comment_parse(&record.review.comments, item, *typed) < 0)
			return -1;
	for (int32_t index = 0; approves && index < last; index++)
		if (!verdict_is_met(&item->report.verdicts.v[index]) && edit_lock(item, index) < 0)
			return -1;
	VEC_EACH (gate, gates)
		if (mark_artifacts(session, *gate, review->verdict) < 0)
			return -1;
	if (edit_act(item, &session->who, first, &first->exit,
		     &(struct args){ .v = given, .n = COUNT_OF(given) }) < 0 ||
	    comments_append(item, &session->who, first, &record.review.comments, record.outcome) <
		    0)
		return -1;
	VEC_EACH (gate, gates)
		if (record_review(session, *gate, *gate == last ? record : renewal) < 0)
			return -1;
	return 0;
}

static int request_changes(struct session *session, int32_t gate, const struct review *review)
{
	struct item *item = &session->item;
	struct artifact *log;

	if (log_find_editable(&log, item) < 0)
		return -1;
	if (log && (log_update(item, &session->who) < 0 ||
		    log_add_request(&item->files, log, item->graph->nodes.v[gate].id,
				    session->who.at) < 0))
		return -1;
	if (decide(session, &(struct gates){ &gate, 1, 0 }, review) < 0)
		return -1;
	return log ? log_update(item, &session->who) : 0;
}

static void warn_of_requests(struct session *session, const struct review_subject *subject)
{
	const struct reviews requests = review_subject_requests(subject);

	VEC_EACH (request, &requests)
		if (!str_ieq((*request)->by, session->who.email))
			session->listener->warn(
				"%s requested changes here, and has not approved since",
				(*request)->by);
}

static int refuse_if_broken(struct session *session)
{
	const struct shipped *broken;

	if (change_try_read(&session->change) < 0 ||
	    broken_proof_find(&broken, &session->change) < 0)
		return -1;
	if (!broken)
		return 0;
	ctx_set_error(session->ctx, FAILURE_REFUSED,
		      "'%s' breaks %s, so it is not ready for its approval; nothing was written",
		      session->item.id, broken->stated->id);
	return with_hint(session->ctx, "git loop  # on its branch, has the ways out");
}

static int approve(struct session *session, const struct review_subject *subject,
		   const struct review *review)
{
	struct item *item = &session->item;
	struct artifact *log;

	if (subject->gates.v[subject->gates.n - 1] == graph_final_gate(item->graph) &&
	    refuse_if_broken(session) < 0)
		return -1;
	warn_of_requests(session, subject);
	if (proposal_gate(item) != NO_NODE && select_as_proposed(session) < 0)
		return -1;
	if (decide(session, &subject->gates, review) < 0 || log_find_editable(&log, item) < 0)
		return -1;
	/* Nobody runs advance after the last approval. */
	return log && item->report.complete ? log_update(item, &session->who) : 0;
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

static int refuse_unseen(struct session *session, const struct review_subject *subject)
{
	ctx_set_error(
		session->ctx, FAILURE_REFUSED,
		"what %s would decide on is not what you saw: it has changed, or the token is of another review; nothing was written",
		subject->name);
	return with_hint(session->ctx, "git loop-review %s --gate %s%s  # shows it as it is now",
			 session->item.id, subject->name, item_reach(&session->item));
}

int review_decide(struct session *session, struct review *review)
{
	struct item *item = &session->item;
	const char *token = review->decided_on ? review->decided_on : review->seen;
	struct review_subject subject;
	int32_t gate;

	if (repeats_killed_review(session, review->verdict)) {
		session_note(session,
			     "finished your review that was cut short; nothing new was decided");
		return 0;
	}
	if (edit_require_approver(item, &session->who) < 0 ||
	    review_subject_find(&subject, &session->change, review->gate) < 0)
		return -1;
	if (token && !str_eq(token, subject.seen))
		return refuse_unseen(session, &subject);
	/* Unless it names a gate, a request goes to the first that is open. */
	gate = review->verdict == REQUEST_CHANGES && !review->gate ? subject.gates.v[0]
								   : subject.gate;
	if (gate != subject.gate &&
	    review_subject_find(&subject, &session->change, item->graph->nodes.v[gate].id) < 0)
		return -1;
	review->gate = subject.name;
	review->decided_on = subject.seen;
	session->summary = ctx_format(session->ctx, "%s %s",
				      review->verdict == APPROVE ? "approve" : "request changes at",
				      subject.name);
	if (show_changes(session) < 0)
		return -1;
	return review->verdict == APPROVE ? approve(session, &subject, review)
					  : request_changes(session, gate, review);
}
