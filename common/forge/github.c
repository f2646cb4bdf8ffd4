/* GitHub, through `gh api`, which knows the host and the token. */
#include <stdlib.h>

#include "common/forge/kind.h"
#include "common/text/escape.h"

#define TIMEOUT_MS 30000
#define LISTING_TIMEOUT_MS 600000

static struct process gh_api(const struct forge *forge, const char *path)
{
	struct ctx *ctx = forge->ctx;
	struct process gh = repo_process(ctx, forge->repo);
	/* Left to itself, gh prefers a remote called "upstream". It refuses a URL that names none.
	 */
	const char *repository = forge->repository ? forge->repository : forge->remote_url;

	gh.timeout_ms = TIMEOUT_MS;
	strings_add_all(ctx, &gh.argv, "gh", "api",
			*path == '/' ? path + 1 : ctx_format(ctx, "repos/{owner}/{repo}/%s", path),
			"--include", NULL);
	strings_add_all(ctx, &gh.env, "GH_PROMPT_DISABLED=1", "GH_NO_UPDATE_NOTIFIER=1",
			"NO_COLOR=1", "GH_FORCE_TTY", "CLICOLOR_FORCE", NULL);
	if (repository)
		strings_add(ctx, &gh.env, ctx_format(ctx, "GH_REPO=%s", repository));
	return gh;
}

/* gh prints the headers before each body. */
static struct span after_head(struct span reply)
{
	struct span line;

	if (span_starts(reply, "HTTP/"))
		while (span_split(&line, &reply, '\n') && span_trim(line).n)
			;
	return reply;
}

static int run(struct span *out, struct forge *forge, struct process *gh)
{
	const char *status;

	if (process_run(gh, forge->ctx) < 0)
		return -1;
	*out = after_head(gh->out);
	forge->reply_head = gh->out;
	if (!gh->cut_short && !gh->status)
		return 0;
	status = span_find(gh->err, "HTTP ");
	forge->status = status ? (unsigned)strtoul(status + strlen("HTTP "), NULL, 10) : 0;
	return forge_fail(forge,
			  gh->cut_short ? "no answer in time" : process_complaint(forge->ctx, gh));
}

static int send(struct span *out, struct forge *forge, const struct forge_request *request)
{
	struct process gh = gh_api(forge, request->path);

	if (!str_eq(request->method, "GET"))
		strings_add_all(forge->ctx, &gh.argv, "--method", request->method, NULL);
	if (request->body) {
		strings_add_all(forge->ctx, &gh.argv, "--input", "-", NULL);
		gh.input = span_of(json_text(forge->ctx, request->body));
	}
	return run(out, forge, &gh);
}

/* gh prints an array for each page, or joins them, according to its version. */
static int list(json_t **out, struct forge *forge, const char *path)
{
	struct ctx *ctx = forge->ctx;
	struct process gh = gh_api(
		forge, ctx_format(ctx, "%s%cper_page=100", path, strchr(path, '?') ? '&' : '?'));
	struct span rest;

	*out = json_own(ctx, json_array());
	gh.timeout_ms = LISTING_TIMEOUT_MS;
	strings_add(ctx, &gh.argv, "--paginate");
	for (unsigned tries = 1;; tries++) {
		struct process attempt = gh;

		forge->status = 0;
		if (run(&rest, forge, &attempt) == 0)
			break;
		if (!forge_wait_to_retry(forge, "GET", tries))
			return -1;
	}
	do {
		json_error_t error;
		json_t *page =
			json_own(ctx, json_loadb(rest.p, rest.n,
						 JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &error));

		if (!json_is_array(page) || error.position <= 0)
			return forge_fail(forge, "the listing is empty or cut short");
		json_array_extend(*out, page);
		rest = after_head(span_trim(span_from(rest, (size_t)error.position)));
	} while (rest.n);
	return 0;
}

/* As one part of a path, and without the braces that gh would fill in. */
static const char *label_key(struct ctx *ctx, json_t *label)
{
	struct buf out = BUF(ctx);

	put_uri_part(&out, json_text_at(label, "name"));
	return buf_text(&out);
}

static int add_label(struct forge *forge, uint64_t number, const char *name)
{
	return forge_call(NULL, forge, "POST", forge_path(forge, "issues", number, "/labels"),
			  json_pack("{s:[s]}", "labels", name));
}

/* After a force-push, GitHub may say that an earlier review was of the new head. */
static int read_timeline(struct pull_request *pull, struct forge *forge)
{
	json_t *events;

	if (list(&events, forge, forge_path(forge, "issues", pull->number, "/timeline")) < 0 ||
	    events_find_latest(&pull->force_pushed_at, forge, events, "event",
			       "head_ref_force_pushed") < 0)
		return -1;
	return events_find_latest(&pull->retargeted_at, forge, events, "event",
				  "base_ref_changed automatic_base_change_succeeded");
}

/* The reviews first, so that a force-push which has changed one is in the timeline. */
static int read_reviews(struct pull_request *pull, struct forge *forge)
{
	json_t *reviews;

	if (list(&reviews, forge, forge_path(forge, "pulls", pull->number, "/reviews")) < 0)
		return -1;
	for (size_t i = 0; i < json_array_size(reviews); i++) {
		json_t *json = json_array_get(reviews, i);
		const char *state = json_text_at(json, "state");
		struct remark review;

		if (!state ||
		    !str_is_listed(state, "APPROVED CHANGES_REQUESTED DISMISSED COMMENTED"))
			continue;
		if (remark_read(&review, forge, json, "submitted_at") < 0)
			return -1;
		review.kind = str_eq(state, "CHANGES_REQUESTED") ? REMARK_REQUEST
			      : str_eq(state, "COMMENTED")       ? REMARK_NOTE
								 : REMARK_APPROVAL;
		review.is_dismissed = str_eq(state, "DISMISSED");
		VEC_PUSH(forge->ctx, &pull->remarks, review);
	}
	return read_timeline(pull, forge);
}

/* The listing for one review has no line numbers, so this takes that for all. */
static int line_remarks(struct line_remarks *out, struct forge *forge, uint64_t number,
			uint64_t review)
{
	json_t *comments;

	if (list(&comments, forge, forge_path(forge, "pulls", number, "/comments")) < 0)
		return -1;
	for (size_t i = 0; i < json_array_size(comments); i++) {
		json_t *json = json_array_get(comments, i);
		const bool is_on_old_side = str_eq(json_text_at(json, "side"), "LEFT");

		if (json_number_at(json, "pull_request_review_id") == review &&
		    json_text_at(json, "path") && json_text_at(json, "body"))
			VEC_PUSH(forge->ctx, out,
				 (struct line_remark){
					 json_text_at(json, "path"), json_text_at(json, "body"),
					 is_on_old_side
						 ? 0
						 : (uint32_t)json_number_at(json, "original_line"),
					 (uint32_t)json_number_at(json, "original_start_line") });
	}
	return 0;
}

const struct forge_kind github_forge = {
	.name = "github",
	.title = "GitHub",
	.send = send,
	.list = list,
	.label_key = label_key,
	.add_label = add_label,
	.read_reviews = read_reviews,
	.line_remarks = line_remarks,
	.files_page = "blob",
	.status_key = "state",
};
