#include "common/record/signature.h"

#include <pthread.h>

#include "common/base/path.h"
#include "common/git/content.h"
#include "common/os/file.h"
#include "common/os/store.h"

static const char *lowered(struct ctx *ctx, const char *email)
{
	char *copy = ctx_strdup(ctx, email);

	for (char *c = copy; *c; c++)
		*c = to_lower(*c);
	return copy;
}

/* The case of an address means nothing to the policy, and ssh-keygen would mind it. */
static struct span with_lowered_principals(struct ctx *ctx, struct span signers)
{
	struct buf out = BUF(ctx);

	for (struct span line; span_split(&line, &signers, '\n');) {
		for (line = span_trim(line); line.n && !is_space(*line.p);
		     line = span_from(line, 1))
			buf_putc(&out, to_lower(*line.p));
		buf_printf(&out, "%.*s\n", SPAN_ARG(line));
	}
	return buf_span(&out);
}

/* `ssh-keygen -Y <action>` on these signers. A time without a zone is UTC, on every machine. */
static int keygen_with_signers(struct process *out, struct ctx *ctx, const char *action,
			       struct span signers)
{
	const char *path;

	*out = (struct process){ 0 };
	if (file_temporary(&path, ctx, with_lowered_principals(ctx, signers)) < 0)
		return -1;
	strings_add_all(ctx, &out->argv, "ssh-keygen", "-Y", action, "-f", path, NULL);
	strings_add(ctx, &out->env, "TZ=UTC");
	return 0;
}

struct claim {
	const char *namespace, *principal;
	const char *at; /* NULL for now */
};

/* *complaint is NULL if the signature is good, and else what ssh-keygen said. */
static int run_verify(const char **complaint, struct ctx *ctx, const struct claim *claim,
		      struct span signers, struct span text, struct span signature)
{
	const char *signature_path, *at = claim->at;
	struct process keygen;

	if (keygen_with_signers(&keygen, ctx, "verify", signers) < 0 ||
	    file_temporary(&signature_path, ctx, signature) < 0)
		return -1;
	strings_add_all(ctx, &keygen.argv, "-n", claim->namespace, "-s", signature_path, "-I",
			lowered(ctx, claim->principal), NULL);
	/* A key's period is held to the record's time, so that a verdict does not change with ours.
	 */
	if (at && (span_find(signers, "valid-") || span_find(signers, "cert-authority")))
		strings_add(ctx, &keygen.argv,
			    ctx_format(ctx, "-Overify-time=%.4s%.2s%.2s%.2s%.2s%.2s", at, at + 5,
				       at + 8, at + 11, at + 14, at + 17));
	keygen.input = text;
	if (process_run(&keygen, ctx) < 0)
		return -1;
	*complaint = keygen.status ? keygen.err.p : NULL;
	return 0;
}

static int signers_name(bool *out, struct ctx *ctx, struct span signers, const char *email)
{
	struct process keygen;

	if (keygen_with_signers(&keygen, ctx, "match-principals", signers) < 0)
		return -1;
	strings_add_all(ctx, &keygen.argv, "-I", lowered(ctx, email), NULL);
	if (process_run(&keygen, ctx) < 0)
		return -1;
	*out = !keygen.status;
	return 0;
}

int signers_have_approver(bool *out, struct ctx *ctx, const struct policy *policy)
{
	*out = false;
	for (struct span rest = policy->signers, line; !*out && span_split(&line, &rest, '\n');) {
		struct process keygen = { .input = span_trim(line) };

		if (!keygen.input.n || *keygen.input.p == '#')
			continue;
		/* Without its principals, the line is one of authorized_keys, whose key -l reads.
		 */
		while (keygen.input.n && !is_space(*keygen.input.p))
			keygen.input = span_from(keygen.input, 1);
		strings_add_all(ctx, &keygen.argv, "ssh-keygen", "-l", "-f", "-", NULL);
		if (process_run(&keygen, ctx) < 0)
			return -1;
		*out = !keygen.status && !policy->approvers.n;
		VEC_EACH (approver, &policy->approvers)
			if (!*out && !keygen.status && policy_approves(policy, *approver) &&
			    signers_name(out, ctx, line, *approver) < 0)
				return -1;
	}
	return 0;
}

/* In words of our own, since ssh-keygen's name temporary files. */
static int explain(const char **out, struct ctx *ctx, struct span signers, const char *email,
		   const char *complaint)
{
	bool is_named;

	if (signers_name(&is_named, ctx, signers, email) < 0)
		return -1;
	if (strstr(complaint, "not permitted for use in signature namespace"))
		*out = ctx_format(ctx,
				  "the key of '%s' in " SIGNERS_PATH " needs " SIGNATURE_NAMESPACE
				  " among its 'namespaces='",
				  email);
	else if (strstr(complaint, "expired") || strstr(complaint, "not yet valid"))
		*out = ctx_format(ctx, "the key of '%s' was not valid at the time of its signature",
				  email);
	else if (!is_named)
		*out = ctx_format(ctx, SIGNERS_PATH " has no key for '%s'", email);
	else
		*out = ctx_format(
			ctx, "its signature is not by a key that " SIGNERS_PATH " has for '%s'",
			email);
	return 0;
}

struct signature_memo {
	pthread_mutex_t lock;
	struct ctx ctx;
	struct map good; /* a set of hashes */
};

static void release_memo(void *data)
{
	struct signature_memo *memo = data;

	ctx_release(&memo->ctx);
	pthread_mutex_destroy(&memo->lock);
}

struct signature_memo *signature_memo_open(struct ctx *ctx)
{
	struct signature_memo *memo = NEW(ctx, struct signature_memo);

	pthread_mutex_init(&memo->lock, NULL);
	ctx_defer(ctx, release_memo, memo);
	return memo;
}

static bool is_known_good(struct signature_memo *memo, const char *mark)
{
	bool is_good;

	if (!memo)
		return file_exists(mark);
	pthread_mutex_lock(&memo->lock);
	is_good = map_get(&memo->good, mark);
	pthread_mutex_unlock(&memo->lock);
	return is_good;
}

/* A read-only repository is only slower. */
static void remember_good(struct signature_memo *memo, struct ctx *ctx, const char *mark)
{
	if (!memo) {
		if (dir_make(ctx, path_dir(ctx, mark)) == 0)
			file_write(ctx, mark, span_of(""), 0666);
		return;
	}
	pthread_mutex_lock(&memo->lock);
	map_add(&memo->ctx, &memo->good, ctx_strdup(&memo->ctx, mark));
	pthread_mutex_unlock(&memo->lock);
}

int signature_verify(const char **problem, struct ctx *ctx, const struct repo *repo,
		     const struct policy *policy, const struct record *record, struct span text,
		     struct span signature)
{
	const struct span signers = policy->signers.p ? policy->signers : span_of("");
	const char *all = ctx_format(ctx, "%zu %zu\n%s%s%s", signers.n, text.n, signers.p, text.p,
				     signature.p);
	const char *dir = path_join(ctx, repo->common_dir, "loop/verified");
	const char *mark = path_join(ctx, dir, content_hash(ctx, span_of(all)));
	const char *complaint;

	*problem = NULL;
	if (is_known_good(policy->memo, mark))
		return 0;
	if (run_verify(&complaint, ctx,
		       &(struct claim){ SIGNATURE_NAMESPACE, record_signer(record), record->at },
		       signers, text, signature) < 0)
		return -1;
	if (complaint)
		return explain(problem, ctx, signers, record_signer(record), complaint);
	remember_good(policy->memo, ctx, mark);
	return 0;
}

int signers_accept(bool *out, struct ctx *ctx, struct span signers, const char *email,
		   struct span text, struct span signature)
{
	const char *complaint;

	if (run_verify(&complaint, ctx, &(struct claim){ SIGNATURE_NAMESPACE, email, NULL },
		       signers, text, signature) < 0)
		return -1;
	*out = !complaint;
	return 0;
}

/* The approvers; or, where anyone may decide, those whom the signers list with this key. */
static int list_candidates(struct strings *out, struct ctx *ctx, const struct policy *policy,
			   struct span signature)
{
	struct process keygen;
	const char *path;

	*out = policy->approvers;
	if (out->n)
		return 0;
	if (keygen_with_signers(&keygen, ctx, "find-principals", policy->signers) < 0 ||
	    file_temporary(&path, ctx, signature) < 0)
		return -1;
	strings_add_all(ctx, &keygen.argv, "-s", path, NULL);
	if (process_run(&keygen, ctx) < 0)
		return -1;
	*out = strings_split(ctx, keygen.out, '\n');
	return 0;
}

/* The signature is a header, and covers the object without any such header. */
int signature_verify_commit(bool *good, struct ctx *ctx, const struct policy *policy,
			    struct span commit, bool sha256)
{
	struct buf payload = BUF(ctx), signature = BUF(ctx), other = BUF(ctx), *into = &payload;
	struct strings candidates;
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
	if (list_candidates(&candidates, ctx, policy, buf_span(&signature)) < 0)
		return -1;
	for (size_t i = 0; !*good && i < candidates.n; i++) {
		const char *complaint = "";

		if (policy_approves(policy, candidates.v[i]) &&
		    run_verify(&complaint, ctx, &(struct claim){ "git", candidates.v[i], NULL },
			       policy->signers, buf_span(&payload), buf_span(&signature)) < 0)
			return -1;
		*good = !complaint;
	}
	return 0;
}
