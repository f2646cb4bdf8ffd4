/* Which forge and which repository, and the calls that all else goes through. */
#include "common/forge/forge.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "common/base/path.h"
#include "common/forge/kind.h"
#include "common/git/config.h"
#include "common/git/remote.h"

#define MOST_RETRIES 3
#define LONGEST_WAIT_S 120

/* From "https://user@host/prefix/owner/name.git", "ssh://git@host:22/owner/name" or
 * "git@host:owner/name". */
static void read_url(struct forge *forge, const char *url)
{
	const char *scheme_end = strstr(url, "://"), *host = scheme_end ? scheme_end + 3 : url;
	const char *path = host + strcspn(host, scheme_end ? "/" : ":/");
	const char *user_end = span_find_last(span_between(host, path), '@');
	struct ctx *ctx = forge->ctx;
	struct strings parts;
	struct span name;

	if (path == host || *path != (scheme_end ? '/' : ':')) /* a folder on this machine */
		return;
	parts = strings_split(ctx, span_of(path + 1), '/');
	if (parts.n < 2)
		return;
	name = span_of(parts.v[parts.n - 1]);
	name.n -= str_ends(name.p, ".git") ? strlen(".git") : 0;
	forge->repository = ctx_format(ctx, "%s/%.*s", parts.v[parts.n - 2], SPAN_ARG(name));
	host = user_end ? user_end + 1 : host;
	parts.n -= 2;
	if (scheme_end && str_after(url, "http"))
		forge->site = path_join(ctx,
					ctx_format(ctx, "%.*s://%.*s", (int)(scheme_end - url), url,
						   (int)(path - host), host),
					strings_join(ctx, &parts, "/"));
	else
		forge->site = ctx_format(ctx, "https://%.*s", (int)strcspn(host, ":/"), host);
}

static int choose_kind(struct forge *forge, const char *name)
{
	static const struct forge_kind *const kinds[] = { &github_forge, &gitea_forge };

	for (size_t i = 0; i < COUNT_OF(kinds); i++)
		if (str_ieq(str_ieq(name, "forgejo") ? "gitea" : name, kinds[i]->name))
			forge->kind = kinds[i];
	if (forge->kind || !name || !*name || str_ieq(name, "none"))
		return 0;
	return fail(forge->ctx, "loop.forge is '%s'; use github, gitea or none", name);
}

static bool is_set(const char *value)
{
	return value && *value;
}

int forge_open(struct forge *out, struct ctx *ctx, struct repo *repo)
{
	const char *remote, *named = getenv("GH_REPO");
	struct config config;

	*out = (struct forge){ .ctx = ctx, .repo = repo };
	if (config_load(&config, ctx, repo) < 0 ||
	    choose_kind(out, config_get(&config, "loop.forge")) < 0 ||
	    remote_find_usual(&remote, ctx, repo) < 0)
		return -1;
	out->remote_url =
		remote ? config_get(&config, ctx_format(ctx, "remote.%s.url", remote)) : NULL;
	if (out->remote_url)
		read_url(out, out->remote_url);
	if (out->kind == &github_forge && is_set(named))
		out->repository = named;
	if (is_set(config_get(&config, "loop.repository")))
		out->repository = config_get(&config, "loop.repository");
	if (is_set(config_get(&config, "loop.forgeurl")))
		out->site = config_get(&config, "loop.forgeurl");
	return 0;
}

const char *forge_name(const struct forge *forge)
{
	return forge->kind ? forge->kind->name : NULL;
}

int forge_fail(struct forge *forge, const char *why)
{
	return fail(forge->ctx, "%s: %s", forge->kind->title, why);
}

int forge_fail_reply(struct forge *forge, const char *what)
{
	return forge_fail(forge, ctx_format(forge->ctx, "the reply is no %s", what));
}

/* -1 if the reply has no such header. */
static int64_t header_number(const struct forge *forge, const char *name)
{
	const char *label = ctx_format(forge->ctx, "\n%s:", name),
		   *found = span_ifind(forge->reply_head, label);

	return found ? strtoll(found + strlen(label), NULL, 10) : -1;
}

bool forge_wait_to_retry(struct forge *forge, const char *method, unsigned tries)
{
	int64_t seconds = header_number(forge, "retry-after");
	bool is_limited;

	if (seconds < 0 && !header_number(forge, "x-ratelimit-remaining")) {
		seconds = header_number(forge, "x-ratelimit-reset") - time(NULL);
		seconds = seconds < 0 ? 0 : seconds;
	}
	is_limited = forge->status == 429 || (forge->status == 403 && seconds >= 0);
	/* A server that fails may have done the work, and a POST must not be done twice. */
	if (!forge->retries || tries > MOST_RETRIES || seconds > LONGEST_WAIT_S ||
	    !(is_limited || (forge->status / 100 == 5 && !str_eq(method, "POST"))))
		return false;
	sleep(seconds < 0 ? tries : (unsigned)seconds);
	return true;
}

int forge_call(json_t **out, struct forge *forge, const char *method, const char *path,
	       json_t *body)
{
	const struct forge_request request = { method, path, json_own(forge->ctx, body) };
	struct span reply;

	for (unsigned tries = 1;; tries++) {
		forge->status = 0;
		if (forge->kind->send(&reply, forge, &request) == 0)
			break;
		if (!forge_wait_to_retry(forge, method, tries))
			return -1;
	}
	if (!out)
		return 0;
	/* Anybody may comment, and a NUL in that must not stop the rest from being read. */
	*out = json_own(forge->ctx,
			json_loadb(reply.p, reply.n, JSON_ALLOW_NUL | JSON_DECODE_ANY, NULL));
	return *out ? 0 : forge_fail(forge, "the reply is empty or cut short");
}

const char *forge_path(const struct forge *forge, const char *before, uint64_t number,
		       const char *after)
{
	return ctx_format(forge->ctx, "%s/%llu%s", before, (unsigned long long)number, after);
}

uint64_t json_number_at(json_t *value, const char *path)
{
	const json_int_t number = json_integer_value(json_at(value, path));

	return number > 0 ? (uint64_t)number : 0;
}
