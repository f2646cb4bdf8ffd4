#include "common/forge/pull.h"

#include "common/base/path.h"
#include "common/base/timestamp.h"
#include "common/forge/kind.h"

#define LONGEST_DESCRIPTION 130 /* GitHub takes 140 characters */

int forge_pull_request(struct pull_request *out, struct forge *forge, uint64_t number)
{
	json_t *json;

	if (forge_call(&json, forge, "GET", forge_path(forge, "pulls", number, ""), NULL) < 0)
		return -1;
	*out = (struct pull_request){
		.number = number,
		.url = json_text_at(json, "html_url"),
		.author = json_text_at(json, "user.login"),
		.is_open = str_eq(json_text_at(json, "state"), "open"),
		.is_from_fork = json_number_at(json, "head.repo.id") !=
				json_number_at(json, "base.repo.id"),
		.base = json_text_at(json, json_text_at(json, "stack.base.ref") ? "stack.base.ref"
										: "base.ref"),
		.shown_base = json_text_at(json, "base.ref"),
		.default_branch = json_text_at(json, "base.repo.default_branch"),
		.head = json_text_at(json, "head.sha"),
		.head_branch = json_text_at(json, "head.ref"),
		.head_url = json_text_at(json, "head.repo.clone_url")
	};
	if (!out->url || !out->shown_base || !out->default_branch || !out->head_branch ||
	    !out->head || !oid_is_valid(out->head))
		return forge_fail_reply(forge, "pull request");
	return 0;
}

int remark_read(struct remark *out, struct forge *forge, json_t *json, const char *time_key)
{
	const char *body = json_text_at(json, "body");
	/* GitHub says so, and Gitea numbers the accounts that are no people below 0. */
	const bool is_bot = str_eq(json_text_at(json, "user.type"), "Bot") ||
			    json_integer_value(json_at(json, "user.id")) < 0;

	*out = (struct remark){ .id = json_number_at(json, "id"),
				.url = json_text_at(json, "html_url"),
				.body = body ? body : "",
				.at = time_in_utc(forge->ctx, json_text_at(json, time_key)),
				.login = json_text_at(json, "user.login"),
				.is_by_bot = is_bot || json_is_object(json_at(
							       json, "performed_via_github_app")),
				.commit = json_text_at(json, "commit_id") };
	if (out->commit && !oid_is_valid(out->commit))
		out->commit = NULL;
	return out->id && out->url && *out->url && out->at
		       ? 0
		       : forge_fail_reply(forge, "comment or review");
}

static int compare_remarks(const void *a, const void *b)
{
	const struct remark *x = a, *y = b;
	const int by_time = strcmp(x->at, y->at);

	if (by_time)
		return by_time;
	/* Within a second, a comment is taken to come before a review. */
	if ((x->kind == REMARK_COMMENT) != (y->kind == REMARK_COMMENT))
		return x->kind == REMARK_COMMENT ? -1 : 1;
	return (x->id > y->id) - (x->id < y->id);
}

int forge_read_remarks(struct pull_request *pull, struct forge *forge)
{
	json_t *comments;

	pull->remarks = (struct remarks){ 0 };
	if (forge->kind->list(&comments, forge,
			      forge_path(forge, "issues", pull->number, "/comments")) < 0)
		return -1;
	for (size_t i = 0; i < json_array_size(comments); i++) {
		json_t *json = json_array_get(comments, i);
		struct remark comment;

		if (remark_read(&comment, forge, json, "created_at") < 0)
			return -1;
		comment.is_edited =
			!str_eq(json_text_at(json, "created_at"), json_text_at(json, "updated_at"));
		VEC_PUSH(forge->ctx, &pull->remarks, comment);
	}
	if (forge->kind->read_reviews(pull, forge) < 0)
		return -1;
	VEC_SORT(&pull->remarks, compare_remarks);
	return 0;
}

int forge_line_remarks(struct line_remarks *out, struct forge *forge,
		       const struct pull_request *pull, const struct remark *review)
{
	*out = (struct line_remarks){ 0 };
	return review->kind == REMARK_COMMENT
		       ? 0
		       : forge->kind->line_remarks(out, forge, pull->number, review->id);
}

int forge_own_login(const char **out, struct forge *forge)
{
	json_t *user;

	*out = NULL;
	if (forge_call(&user, forge, "GET", "/user", NULL) < 0)
		return forge->status == 403 && forge->kind == &github_forge ? 0 : -1;
	*out = json_text_at(user, "login");
	return *out ? 0 : forge_fail_reply(forge, "account");
}

int forge_add_comment(struct forge *forge, uint64_t number, const char *body)
{
	return forge_call(NULL, forge, "POST", forge_path(forge, "issues", number, "/comments"),
			  json_pack("{s:o}", "body", json_from(body)));
}

int forge_edit_comment(struct forge *forge, uint64_t id, const char *body)
{
	return forge_call(NULL, forge, "PATCH", forge_path(forge, "issues/comments", id, ""),
			  json_pack("{s:o}", "body", json_from(body)));
}

int forge_delete_comment(struct forge *forge, uint64_t id)
{
	const int rc = forge_call(NULL, forge, "DELETE",
				  forge_path(forge, "issues/comments", id, ""), NULL);

	return forge->status == 404 ? 0 : rc;
}

int forge_set_status(struct forge *forge, const char *commit, const struct commit_status *status)
{
	struct ctx *ctx = forge->ctx;
	const char *description =
		span_excerpt(ctx, span_of(status->description), LONGEST_DESCRIPTION);
	json_t *combined, *latest;

	if (forge_call(&combined, forge, "GET", ctx_format(ctx, "commits/%s/status", commit),
		       NULL) < 0)
		return -1;
	latest = json_at(combined, "statuses");
	for (size_t i = 0; i < json_array_size(latest); i++) {
		json_t *old = json_array_get(latest, i);

		if (str_eq(json_text_at(old, "context"), status->context) &&
		    str_eq(json_text_at(old, forge->kind->status_key), status->state) &&
		    str_eq(json_text_at(old, "description"), description))
			return 0;
	}
	return forge_call(NULL, forge, "POST", ctx_format(ctx, "statuses/%s", commit),
			  json_pack("{s:s,s:s,s:o,s:s}", "context", status->context, "state",
				    status->state, "description", json_from(description),
				    "target_url", status->url));
}

int events_find_latest(const char **latest, struct forge *forge, json_t *events, const char *key,
		       const char *names)
{
	for (size_t i = 0; i < json_array_size(events); i++) {
		json_t *event = json_array_get(events, i);
		const char *name = json_text_at(event, key), *at;

		if (!name || !str_is_listed(name, names))
			continue;
		at = time_in_utc(forge->ctx, json_text_at(event, "created_at"));
		if (!at)
			return forge_fail_reply(forge, "event");
		if (!*latest || strcmp(at, *latest) > 0)
			*latest = at;
	}
	return 0;
}

int forge_request_reviews(struct forge *forge, uint64_t number, const struct strings *logins)
{
	return forge_call(NULL, forge, "POST",
			  forge_path(forge, "pulls", number, "/requested_reviewers"),
			  json_pack("{s:o}", "reviewers", json_from_list(logins)));
}

static const char *repository_url(struct ctx *ctx, const struct pull_request *pull)
{
	return path_dir(ctx, path_dir(ctx, pull->url));
}

const char *forge_files_url(const struct forge *forge, const struct pull_request *pull,
			    const char *commit)
{
	return ctx_format(forge->ctx, "%s/%s/%s/", repository_url(forge->ctx, pull),
			  forge->kind->files_page, commit);
}

const char *forge_compare_url(const struct forge *forge, const struct pull_request *pull,
			      const char *base, const char *commit)
{
	return ctx_format(forge->ctx, "%s/compare/%s...%s", repository_url(forge->ctx, pull), base,
			  commit);
}
