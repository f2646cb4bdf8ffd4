#include "common/forge/github.h"

#include "common/base/path.h"
#include "common/text/escape.h"

#define TIMEOUT_MS 30000
#define LISTING_TIMEOUT_MS 600000
#define LABEL_COLOUR "5319e7"

int github_is_on(bool *out, struct ctx *ctx, const struct repo *repo)
{
	struct config config;
	const char *forge;

	if (config_load(&config, ctx, repo) < 0)
		return -1;
	forge = config_get(&config, "loop.forge");
	*out = str_ieq(forge, "github");
	if (*out || !forge || !*forge || str_ieq(forge, "none"))
		return 0;
	return fail(ctx, "loop.forge is '%s', and the only forge is 'github'", forge);
}

uint64_t ticket_of(const char *id)
{
	const char *digits = str_after(path_base(id), "issue-");
	uint64_t number;

	if (!digits)
		digits = str_after(path_base(id), "pr-");
	return digits && str_to_number(&number, digits, UINT32_MAX) ? number : 0;
}

/* `method` is NULL for every page of a listing. `body` may be NULL. */
static int call(struct span *out, struct ctx *ctx, const struct repo *repo, const char *method,
		const char *path, const json_t *body)
{
	struct process gh = repo_process(ctx, repo);

	gh.timeout_ms = method ? TIMEOUT_MS : LISTING_TIMEOUT_MS;
	strings_add_all(ctx, &gh.argv, "gh", "api",
			ctx_format(ctx, "repos/{owner}/{repo}/%s", path), NULL);
	if (!method)
		strings_add(ctx, &gh.argv, "--paginate");
	else if (!str_eq(method, "GET"))
		strings_add_all(ctx, &gh.argv, "--method", method, NULL);
	if (body) {
		strings_add_all(ctx, &gh.argv, "--input", "-", NULL);
		gh.input = span_of(json_text(ctx, body));
	}
	strings_add_all(ctx, &gh.env, "GH_PROMPT_DISABLED=1", "NO_COLOR=1", "GH_FORCE_TTY",
			"CLICOLOR_FORCE", NULL);
	if (process_run(&gh, ctx) < 0)
		return -1;
	*out = gh.out;
	if (gh.cut_short || gh.status)
		return fail(ctx, "GitHub: %s",
			    gh.cut_short ? "no answer in time" : process_complaint(ctx, &gh));
	return 0;
}

/* gh prints an array for each page, or joins them, according to its version. */
static int list(json_t **out, struct ctx *ctx, const struct repo *repo, const char *path)
{
	struct span rest;

	*out = json_own(ctx, json_array());
	if (call(&rest, ctx, repo, NULL, path, NULL) < 0)
		return -1;
	do {
		json_error_t error;
		json_t *page =
			json_own(ctx, json_loadb(rest.p, rest.n, JSON_DISABLE_EOF_CHECK, &error));

		if (!json_is_array(page) || error.position <= 0)
			return fail(ctx, "GitHub: the listing is empty or cut short");
		json_array_extend(*out, page);
		rest = span_trim(span_from(rest, (size_t)error.position));
	} while (rest.n);
	return 0;
}

int github_ticket(json_t **out, struct ctx *ctx, const struct repo *repo, uint64_t number)
{
	struct span reply;

	if (call(&reply, ctx, repo, "GET",
		 ctx_format(ctx, "issues/%llu", (unsigned long long)number), NULL) < 0 ||
	    json_parse(out, ctx, "GitHub's reply", reply) < 0)
		return -1;
	return json_text_at(*out, "state") ? 0 : fail(ctx, "GitHub: the reply is no ticket");
}

int github_open_tickets(json_t **out, struct ctx *ctx, const struct repo *repo)
{
	return list(out, ctx, repo, "issues?state=open&per_page=100");
}

/* As one part of a path, and without the braces that gh would fill in. */
static const char *encoded(struct ctx *ctx, const char *name)
{
	struct buf out = BUF(ctx);

	put_uri_part(&out, name);
	return buf_text(&out);
}

int github_set_phase(struct ctx *ctx, const struct repo *repo, const char *id, const char *prefix,
		     const char *phase)
{
	const char *wanted = ctx_format(ctx, "%s%s", prefix, phase);
	const char *path = ctx_format(ctx, "issues/%llu/labels", (unsigned long long)ticket_of(id));
	struct strings stale = { 0 };
	bool on = false, has = false;
	json_t *ticket, *labels;
	struct span reply;

	if (ticket_of(id) && github_is_on(&on, ctx, repo) < 0)
		return -1;
	if (!on)
		return 0;
	if (github_ticket(&ticket, ctx, repo, ticket_of(id)) < 0)
		return -1;
	labels = json_at(ticket, "labels");
	for (size_t i = 0; i < json_array_size(labels); i++) {
		const char *name = json_text_at(json_array_get(labels, i), "name");

		has |= str_ieq(name, wanted);
		if (name && *prefix && span_istarts(span_of(name), prefix) &&
		    !str_ieq(name, wanted))
			strings_add(ctx, &stale, name);
	}
	if (!has && call(&reply, ctx, repo, "POST", path,
			 json_own(ctx, json_pack("{s:[s]}", "labels", wanted))) < 0)
		return -1;
	VEC_EACH (name, &stale)
		if (call(&reply, ctx, repo, "DELETE",
			 ctx_format(ctx, "%s/%s", path, encoded(ctx, *name)), NULL) < 0)
			return -1;
	return 0;
}

/* `old` is the label as it exists, or NULL. A colour that somebody chose stays. */
static int write_label(struct ctx *ctx, const struct repo *repo, const char *name,
		       const char *description, const json_t *old)
{
	struct span reply;
	json_t *body;

	if (old) {
		body = json_own(ctx, json_pack("{s:s}", "description", description));
		return call(&reply, ctx, repo, "PATCH",
			    ctx_format(ctx, "labels/%s", encoded(ctx, name)), body);
	}
	body = json_own(ctx, json_pack("{s:s,s:s,s:s}", "name", name, "color", LABEL_COLOUR,
				       "description", description));
	return call(&reply, ctx, repo, "POST", "labels", body);
}

int github_reconcile_labels(size_t *changed, struct ctx *ctx, const struct repo *repo,
			    const char *prefix, const struct strings *phases)
{
	json_t *labels;

	*changed = 0;
	if (list(&labels, ctx, repo, "labels?per_page=100") < 0)
		return -1;
	VEC_EACH (phase, phases) {
		const char *name = ctx_format(ctx, "%s%s", prefix, *phase);
		const char *description = ctx_format(ctx, "git-loop phase: %.80s", *phase);
		json_t *old = NULL;

		for (size_t i = 0; i < json_array_size(labels); i++)
			if (str_ieq(json_text_at(json_array_get(labels, i), "name"), name))
				old = json_array_get(labels, i);
		if (str_eq(json_text_at(old, "description"), description))
			continue;
		if (write_label(ctx, repo, name, description, old) < 0)
			return -1;
		++*changed;
	}
	return 0;
}
