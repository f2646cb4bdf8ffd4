#include "common/record/signature.h"

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/content.h"
#include "common/os/file.h"
#include "common/os/store.h"

#define NAMESPACE "git-loop"

/* The keys of `email`, or if that is NULL of anyone whom `policy` lets decide, under `principal`.
 */
static struct span pick_signers(struct ctx *ctx, struct span signers, const char *email,
				const struct policy *policy, const char *principal)
{
	struct buf out = BUF(ctx);
	struct span line, name;

	while (span_split(&line, &signers, '\n')) {
		struct span names = line = span_trim(line);

		if (span_starts(line, "#"))
			continue;
		for (names.n = 0; names.n < line.n && !is_space(line.p[names.n]);)
			names.n++;
		line = span_from(line, names.n);
		if (span_eat(&names, "\"") && names.n)
			names.n--;
		while (span_split(&name, &names, ','))
			if (email ? span_ieq(name, email)
				  : policy_approves(policy, span_dup(ctx, name)))
				buf_printf(&out, "%s%.*s\n", principal, SPAN_ARG(line));
	}
	return buf_span(&out);
}

struct span signers_of(struct ctx *ctx, struct span signers, const char *email)
{
	return pick_signers(ctx, signers, email, NULL, email);
}

struct claim {
	const char *namespace, *principal;
	const char *at; /* NULL for now */
};

static int run_verify(bool *good, struct ctx *ctx, const struct claim *claim, struct span signers,
		      struct span text, struct span signature)
{
	struct process keygen = { .input = text };
	const char *signers_path, *signature_path, *at = claim->at;

	if (file_temporary(&signers_path, ctx, signers) < 0 ||
	    file_temporary(&signature_path, ctx, signature) < 0)
		return -1;
	strings_add_all(ctx, &keygen.argv, "ssh-keygen", "-Y", "verify", "-n", claim->namespace,
			"-f", signers_path, "-s", signature_path, "-I", claim->principal, NULL);
	/* A key's period is held to the record's time, so that a verdict does not change with ours.
	 */
	if (at && (span_find(signers, "valid-") || span_find(signers, "cert-authority")))
		strings_add(ctx, &keygen.argv,
			    ctx_format(ctx, "-Overify-time=%.4s%.2s%.2s%.2s%.2s%.2sZ", at, at + 5,
				       at + 8, at + 11, at + 14, at + 17));
	if (process_run(&keygen, ctx) < 0)
		return -1;
	*good = !keygen.status;
	return 0;
}

int signature_verify(const char **problem, struct ctx *ctx, const struct repo *repo,
		     const struct policy *policy, const struct record *record, struct span text,
		     struct span signature)
{
	const struct span signers = signers_of(ctx, policy->signers, record->by);
	const char *all = ctx_format(ctx, "%zu %zu\n%s%s%s", signers.n, text.n, signers.p, text.p,
				     signature.p);
	const char *dir = path_join(ctx, repo->common_dir, "loop/verified");
	const char *mark = path_join(ctx, dir, content_hash(ctx, span_of(all)));
	bool good;

	*problem = NULL;
	if (!signers.n) {
		*problem = ctx_format(ctx, "%s has no key for '%s'", SIGNERS_PATH, record->by);
		return 0;
	}
	if (!policy->distrust_cache && file_exists(mark))
		return 0;
	if (run_verify(&good, ctx, &(struct claim){ NAMESPACE, record->by, record->at }, signers,
		       text, signature) < 0)
		return -1;
	if (!good)
		*problem = ctx_format(ctx, "its signature is not by a key that %s has for '%s'",
				      SIGNERS_PATH, record->by);
	else if (!policy->distrust_cache && dir_make(ctx, dir) == 0)
		file_write(ctx, mark, span_of(""),
			   0666); /* a read-only repository is only slower */
	return 0;
}

/* The signature is a header, and covers the object without any such header. */
int signature_verify_commit(bool *good, struct ctx *ctx, const struct policy *policy,
			    struct span commit, bool sha256)
{
	const struct claim claim = { "git", "approver", NULL };
	struct buf payload = BUF(ctx), signature = BUF(ctx), other = BUF(ctx), *into = &payload;
	struct span line;

	while (!span_starts(commit, "\n") && span_split(&line, &commit, '\n')) {
		const bool continues = into != &payload && span_eat(&line, " ");

		if (!continues && span_eat(&line, sha256 ? "gpgsig-sha256 " : "gpgsig "))
			into = &signature;
		else if (!continues)
			into = span_starts(line, "gpgsig") ? &other : &payload;
		buf_put(into, line);
		buf_putc(into, '\n');
	}
	buf_put(&payload, commit);
	*good = false;
	if (!span_starts(buf_span(&signature), "-----BEGIN SSH SIGNATURE-----"))
		return 0;
	return run_verify(good, ctx, &claim,
			  pick_signers(ctx, policy->signers, NULL, policy, claim.principal),
			  buf_span(&payload), buf_span(&signature));
}

/* user.signingKey is a file, or a public key whose private half is in the agent. */
static int find_key(const char **path, const char **literal, struct ctx *ctx,
		    const struct repo *repo)
{
	struct process git =
		git_command(ctx, repo, "config", "--type=path", "--get", "user.signingKey", NULL);
	struct span key;

	if (process_run(&git, ctx) < 0)
		return -1;
	key = span_trim(git.out);
	*path = repo_typed_file(ctx, repo, span_dup(ctx, key));
	*literal = NULL;
	if (span_eat(&key, "key::") || (!file_exists(*path) && span_find(key, " AAAA")))
		*literal = span_dup(ctx, key);
	if (*literal || (key.n && file_exists(*path)))
		return 0;
	if (key.n)
		ctx_set_error(ctx, FAILURE_REFUSED,
			      "user.signingKey is '%s', which is no SSH key file", *path);
	else
		ctx_set_error(ctx, FAILURE_REFUSED,
			      "signing needs an SSH key, and user.signingKey is not set");
	return with_hint(
		ctx,
		"git config user.signingKey ~/.ssh/id_ed25519  # 'ssh-keygen -t ed25519' makes one");
}

int signature_make(struct span *out, struct ctx *ctx, const struct repo *repo, struct span text)
{
	struct process keygen = { .input = text };
	const char *path, *literal;

	if (find_key(&path, &literal, ctx, repo) < 0 ||
	    (literal && file_temporary(&path, ctx, span_of(literal)) < 0))
		return -1;
	strings_add_all(ctx, &keygen.argv, "ssh-keygen", "-q", "-Y", "sign", "-n", NAMESPACE, "-f",
			path, NULL);
	if (process_run(&keygen, ctx) < 0)
		return -1;
	if (keygen.status)
		return fail(ctx, "cannot sign with user.signingKey: %s",
			    process_complaint(ctx, &keygen));
	*out = keygen.out;
	return 0;
}

int signature_public_key(const char **out, struct ctx *ctx, const struct repo *repo)
{
	const char *path, *literal, *beside;
	struct strings words;
	struct span key;

	if (find_key(&path, &literal, ctx, repo) < 0)
		return -1;
	beside = ctx_format(ctx, "%s.pub", path);
	if (literal)
		key = span_of(literal);
	else if (file_read_whole(&key, ctx, file_exists(beside) ? beside : path, LIMIT_YAML_BYTES) <
		 0)
		return -1;
	if (span_starts(key, "-----")) {
		struct process keygen = { .streams = { STREAM_INHERIT } };

		strings_add_all(ctx, &keygen.argv, "ssh-keygen", "-y", "-f", path, NULL);
		if (process_run(&keygen, ctx) < 0)
			return -1;
		key = keygen.out;
	}
	words = strings_split(ctx, span_trim(key), ' ');
	if (words.n < 2 || !str_after(words.v[1], "AAAA"))
		return fail(ctx, "cannot find an SSH public key in '%s'", path);
	*out = ctx_format(ctx, "%s %s", words.v[0], words.v[1]);
	return 0;
}
