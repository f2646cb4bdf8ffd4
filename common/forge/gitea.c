/* Gitea and Forgejo, through curl. */
#include <stdlib.h>

#include "common/base/map.h"
#include "common/base/path.h"
#include "common/forge/kind.h"
#include "common/http/http.h"

#define MOST_PAGES 2000
#define TIMEOUT_S 30

static const char *find_token(void)
{
	const char *token = getenv("GITEA_TOKEN");

	return token && *token ? token : getenv("FORGEJO_TOKEN");
}

static int send(struct span *out, struct forge *forge, const struct forge_request *request)
{
	const char *token = find_token(), *message;
	struct ctx *ctx = forge->ctx;
	const char *path = *request->path == '/' ? request->path + 1
						 : ctx_format(ctx, "repos/%s/%s", forge->repository,
							      request->path);
	struct request sent = { .verb = request->method, .is_public = true };
	struct buf head = BUF(ctx);
	struct response response;
	json_t *error;

	if (!forge->site || !forge->repository)
		return forge_fail(
			forge,
			"the remote's URL names no repository there; set loop.forgeUrl and loop.repository");
	if (!token || !*token)
		return forge_fail(forge, "there is no token; put one in GITEA_TOKEN");
	sent.target = span_of(path_join(ctx, path_join(ctx, forge->site, "api/v1"), path));
	VEC_PUSH(ctx, &sent.headers,
		 (struct header){ span_of("Authorization"),
				  span_of(ctx_format(ctx, "token %.*s",
						     SPAN_ARG(span_trim(span_of(token))))) });
	if (request->body)
		sent.payload = span_of(json_text(ctx, request->body));
	response = http_send(ctx, &sent, TIMEOUT_S);
	if (response.failure)
		return forge_fail(forge, response.failure);
	*out = response.body;
	forge->status = (unsigned)strtoul(response.status, NULL, 10);
	if (forge->status / 100 == 2)
		return 0;
	VEC_EACH (header, &response.headers)
		buf_printf(&head, "\n%.*s: %.*s", SPAN_ARG(header->name), SPAN_ARG(header->value));
	forge->reply_head = span_of(buf_text(&head));
	error = json_own(ctx, json_loadb(out->p, out->n, 0, NULL));
	message = json_text_at(error, "message");
	return forge_fail(forge, ctx_format(ctx, "%s (HTTP %u)",
					    message ? span_excerpt(ctx, span_of(message), 300)
						    : request->path,
					    forge->status));
}

/* The server may make pages shorter than is asked, and some listings ignore the page. */
static int list(json_t **out, struct forge *forge, const char *path)
{
	struct ctx *ctx = forge->ctx;

	*out = json_own(ctx, json_array());
	for (unsigned number = 1; number <= MOST_PAGES; number++) {
		json_t *page;

		if (forge_call(&page, forge, "GET",
			       ctx_format(ctx, "%s%climit=50&page=%u", path,
					  strchr(path, '?') ? '&' : '?', number),
			       NULL) < 0)
			return -1;
		if (!json_is_array(page))
			return forge_fail_reply(forge, "listing");
		if (!json_array_size(page) ||
		    (number == 2 && json_number_at(json_array_get(page, 0), "id") ==
					    json_number_at(json_array_get(*out, 0), "id")))
			return 0;
		json_array_extend(*out, page);
	}
	return forge_fail(forge, "the listing does not end");
}

static const char *label_key(struct ctx *ctx, json_t *label)
{
	return ctx_format(ctx, "%llu", (unsigned long long)json_number_at(label, "id"));
}

/* A label that does not exist would be dropped in silence. */
static int add_label(struct forge *forge, uint64_t number, const char *name)
{
	json_t *labels, *label;

	if (list(&labels, forge, "labels") < 0)
		return -1;
	label = labels_find(labels, name);
	if (!label && forge_make_label(&label, forge, name, "") < 0)
		return -1;
	return forge_call(NULL, forge, "POST", forge_path(forge, "issues", number, "/labels"),
			  json_pack("{s:[I]}", "labels", (json_int_t)json_number_at(label, "id")));
}

/*
 * Gitea marks a review as dismissed also when its author gives another, which withdraws nothing.
 * A review keeps its commit through a force-push.
 */
static int read_reviews(struct pull_request *pull, struct forge *forge)
{
	struct map has_later = { 0 };
	json_t *reviews, *events;

	if (list(&reviews, forge, forge_path(forge, "pulls", pull->number, "/reviews")) < 0)
		return -1;
	for (size_t i = json_array_size(reviews); i-- > 0;) {
		json_t *json = json_array_get(reviews, i);
		const char *state = json_text_at(json, "state");
		struct remark review;
		bool is_latest;

		if (!state || !str_is_listed(state, "APPROVED REQUEST_CHANGES COMMENT"))
			continue;
		if (remark_read(&review, forge, json, "submitted_at") < 0)
			return -1;
		is_latest = !str_eq(state, "COMMENT") &&
			    map_add(forge->ctx, &has_later, review.login ? review.login : "");
		review.kind = str_eq(state, "APPROVED")  ? REMARK_APPROVAL
			      : str_eq(state, "COMMENT") ? REMARK_NOTE
							 : REMARK_REQUEST;
		review.is_dismissed = is_latest && json_is_true(json_at(json, "dismissed"));
		VEC_PUSH(forge->ctx, &pull->remarks, review);
	}
	/* In one piece, since Gitea filters each page, and an empty one need not be the last. */
	if (forge_call(&events, forge, "GET",
		       forge_path(forge, "issues", pull->number, "/timeline"), NULL) < 0)
		return -1;
	return events_find_latest(&pull->retargeted_at, forge, events, "type",
				  "change_target_branch");
}

static int line_remarks(struct line_remarks *out, struct forge *forge, uint64_t number,
			uint64_t review)
{
	json_t *comments;

	if (forge_call(&comments, forge, "GET",
		       forge_path(forge, forge_path(forge, "pulls", number, "/reviews"), review,
				  "/comments"),
		       NULL) < 0)
		return -1;
	for (size_t i = 0; i < json_array_size(comments); i++) {
		json_t *json = json_array_get(comments, i);

		if (json_text_at(json, "path") && json_text_at(json, "body"))
			VEC_PUSH(forge->ctx, out,
				 (struct line_remark){
					 json_text_at(json, "path"), json_text_at(json, "body"),
					 .line = (uint32_t)json_number_at(json, "position") });
	}
	return 0;
}

const struct forge_kind gitea_forge = {
	.name = "gitea",
	.title = "Gitea",
	.send = send,
	.list = list,
	.label_key = label_key,
	.add_label = add_label,
	.read_reviews = read_reviews,
	.line_remarks = line_remarks,
	.files_page = "src/commit",
	.status_key = "status",
};
