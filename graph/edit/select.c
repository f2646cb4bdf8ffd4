#include "graph/edit/select.h"

int select_require_open(struct session *session)
{
	struct item *item = &session->item;

	if (item->graph->nodes.v[0].gate != GATE_SELECTION) {
		ctx_set_error(item->ctx, FAILURE_REFUSED,
			      "the graph '%s' has no selection of phases", item->graph->name);
	} else if (item->selection) {
		ctx_set_error(item->ctx, FAILURE_REFUSED,
			      "%s chose the phases of '%s' on %.10s, and that is done once",
			      item->selection->by, item->id, item->selection->at);
	} else {
		return edit_require_approver(item, &session->who);
	}
	return with_hint(
		item->ctx,
		"to drop a step that is still ahead: git loop-skip %s <step> --reason <text>",
		item->id);
}

/* A flag must be right. A checklist that is unclear makes no choice, and is told so. */
static int choose_one(const char **out, struct session *session, const struct strings *offered,
		      const struct strings *ticked, const char *flag, const char *facet)
{
	struct ctx *ctx = session->ctx;

	*out = flag;
	if (*out && !strings_have(offered, *out)) {
		ctx_set_error(ctx, FAILURE_REFUSED, "no %s '%s' is offered here%s", facet, *out,
			      did_you_mean(ctx, *out, offered));
		if (offered->n)
			return with_hint(ctx, "choose one of: %s",
					 strings_join(ctx, offered, ", "));
		return with_hint(ctx,
				 "declare it in git's configuration, under loop.harness.<name>");
	}
	if (*out || !ticked->n)
		return 0;
	if (ticked->n == 1 && strings_have(offered, ticked->v[0]))
		*out = ticked->v[0];
	else
		session_note(session, "no %s is chosen: %s %s", facet,
			     strings_join(ctx, ticked, " and "),
			     ticked->n > 1 ? "are ticked, and only one can be"
					   : "is not offered here");
	return 0;
}

static int choose_harness(struct record *record, struct session *session,
			  const struct harnesses *harnesses, const struct select_choice *wanted)
{
	const char *choice[FACET_COUNT];
	const struct harness *harness;

	for (enum facet facet = 0; facet < FACET_COUNT; facet++)
		if (choose_one(&choice[facet], session, &harnesses->offers[facet],
			       &wanted->checklist.ticked[facet], wanted->names[facet],
			       facet_names[facet]) < 0)
			return -1;
	harness = harnesses_resolve(choice, &session->news, session->ctx, harnesses);
	record->harness = choice[FACET_HARNESS];
	record->model = choice[FACET_MODEL];
	record->effort = choice[FACET_EFFORT];
	if (record->harness || harnesses->n)
		session_note(session, "harness: %s%s", harness ? harness->name : "none",
			     record->harness ? "" : " (none was chosen, so the default applies)");
	for (enum facet facet = FACET_MODEL; facet < FACET_COUNT; facet++)
		if (choice[facet])
			session_note(session, "%s: %s", facet_names[facet], choice[facet]);
	return 0;
}

static void confirm(struct session *session, const struct record *record)
{
	struct ctx *ctx = session->ctx;
	struct strings off = { 0 };

	VEC_EACH (verdict, &session->item.report.verdicts)
		if (str_eq(verdict->via, "not-selected"))
			strings_add(ctx, &off, verdict->node);
	session_note(session, "%s chose the phases of %s", record->by, session->item.id);
	session_note(session, "skipped: %s",
		     record->skip.n ? strings_join(ctx, &record->skip, ", ") : "nothing");
	if (record->opt_in.n)
		session_note(session, "opted in: %s", strings_join(ctx, &record->opt_in, ", "));
	if (off.n)
		session_note(session, "not selected: %s", strings_join(ctx, &off, ", "));
}

int select_decide(struct session *session, const struct harnesses *harnesses,
		  struct select_choice *wanted)
{
	struct record *record = &wanted->record;
	struct item *item = &session->item;

	record->kind = RECORD_SELECT;
	record->node = item->graph->nodes.v[0].id;
	if (wanted->import && selection_import(record, item) < 0)
		return -1;
	VEC_EACH (name, &wanted->opt_ins)
		if (selection_opt_in(record, item, *name) < 0)
			return -1;
	VEC_EACH (name, &wanted->skips)
		if (selection_skip(record, item, *name) < 0)
			return -1;
	if (choose_harness(record, session, harnesses, wanted) < 0 ||
	    edit_record(item, &session->who, record) < 0)
		return -1;
	confirm(session, record);
	session->summary = "choose the phases";
	return 0;
}

int select_as_proposed(struct session *session)
{
	struct item *item = &session->item;
	struct record record = { .kind = RECORD_SELECT, .node = item->graph->nodes.v[0].id };

	selection_take_proposal(&record, item);
	if (edit_record(item, &session->who, &record) < 0)
		return -1;
	confirm(session, &record);
	return 0;
}
