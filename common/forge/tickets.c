/* Tickets, and their labels. */
#include "common/base/path.h"
#include "common/base/timestamp.h"
#include "common/forge/kind.h"

#define LABEL_COLOUR "5319e7"

uint64_t ticket_of(const char *id)
{
	const char *digits = str_after(path_base(id), "issue-");
	uint64_t number;

	if (!digits)
		digits = str_after(path_base(id), "pr-");
	return digits && str_to_number(&number, digits, UINT32_MAX) ? number : 0;
}

const char *reason_for_dropping(const char *state_reason)
{
	return state_reason && str_is_listed(state_reason, "not_planned duplicate") ? state_reason
										    : NULL;
}

static struct ticket ticket_from(struct ctx *ctx, json_t *json)
{
	return (struct ticket){ .number = json_number_at(json, "number"),
				.is_pull_request = json_is_object(json_at(json, "pull_request")),
				.is_closed = str_eq(json_text_at(json, "state"), "closed"),
				.is_merged = json_text_at(json, "pull_request.merged_at"),
				.closed_at = time_in_utc(ctx, json_text_at(json, "closed_at")),
				.closed_by = json_text_at(json, "closed_by.login"),
				.dropped_as =
					reason_for_dropping(json_text_at(json, "state_reason")) };
}

static int get_ticket(json_t **out, struct forge *forge, uint64_t number)
{
	if (forge_call(out, forge, "GET", forge_path(forge, "issues", number, ""), NULL) < 0)
		return -1;
	return json_text_at(*out, "state") ? 0 : forge_fail_reply(forge, "ticket");
}

int forge_ticket(struct ticket *out, struct forge *forge, uint64_t number)
{
	json_t *json;

	if (get_ticket(&json, forge, number) < 0)
		return -1;
	*out = ticket_from(forge->ctx, json);
	return 0;
}

int forge_open_tickets(struct tickets *out, struct forge *forge)
{
	json_t *list;

	*out = (struct tickets){ 0 };
	if (forge->kind->list(&list, forge, "issues?state=open") < 0)
		return -1;
	for (size_t i = 0; i < json_array_size(list); i++)
		VEC_PUSH(forge->ctx, out, ticket_from(forge->ctx, json_array_get(list, i)));
	return 0;
}

json_t *labels_find(json_t *labels, const char *name)
{
	for (size_t i = 0; i < json_array_size(labels); i++)
		if (str_ieq(json_text_at(json_array_get(labels, i), "name"), name))
			return json_array_get(labels, i);
	return NULL;
}

int forge_set_phase(struct forge *forge, uint64_t number, const char *prefix, const char *phase)
{
	const char *wanted = ctx_format(forge->ctx, "%s%s", prefix, phase);
	json_t *ticket, *labels;

	if (get_ticket(&ticket, forge, number) < 0)
		return -1;
	labels = json_at(ticket, "labels");
	if (!labels_find(labels, wanted) && forge->kind->add_label(forge, number, wanted) < 0)
		return -1;
	for (size_t i = 0; i < json_array_size(labels); i++) {
		json_t *label = json_array_get(labels, i);
		const char *name = json_text_at(label, "name"), *path;

		if (!name || !*prefix || !span_istarts(span_of(name), prefix) ||
		    str_ieq(name, wanted))
			continue;
		path = path_join(forge->ctx, forge_path(forge, "issues", number, "/labels"),
				 forge->kind->label_key(forge->ctx, label));
		if (forge_call(NULL, forge, "DELETE", path, NULL) < 0)
			return -1;
	}
	return 0;
}

int forge_make_label(json_t **out, struct forge *forge, const char *name, const char *description)
{
	return forge_call(out, forge, "POST", "labels",
			  json_pack("{s:s,s:s,s:s}", "name", name, "color", LABEL_COLOUR,
				    "description", description));
}

/* A colour that somebody chose stays. */
int forge_reconcile_labels(size_t *changed, struct forge *forge, const char *prefix,
			   const struct strings *phases)
{
	struct ctx *ctx = forge->ctx;
	json_t *labels;

	*changed = 0;
	if (forge->kind->list(&labels, forge, "labels") < 0)
		return -1;
	VEC_EACH (phase, phases) {
		const char *name = ctx_format(ctx, "%s%s", prefix, *phase);
		const char *description = ctx_format(ctx, "git-loop phase: %.80s", *phase);
		json_t *old = labels_find(labels, name);

		if (str_eq(json_text_at(old, "description"), description))
			continue;
		if (!old && forge_make_label(NULL, forge, name, description) < 0)
			return -1;
		if (old && forge_call(NULL, forge, "PATCH",
				      path_join(ctx, "labels", forge->kind->label_key(ctx, old)),
				      json_pack("{s:s}", "description", description)) < 0)
			return -1;
		++*changed;
	}
	return 0;
}
