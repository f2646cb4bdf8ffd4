#include "common/record/signing.h"

#include <unistd.h>

#include "common/base/limits.h"
#include "common/git/config.h"
#include "common/os/file.h"
#include "common/os/store.h"
#include "common/record/signature.h"

struct signing_key {
	const char *setting; /* where it comes from, for messages */
	const char *path;    /* a file, or NULL */
	const char *literal; /* else a public key, whose private half the program knows */
	const char *program;
};

static int run_key_command(const char **out, struct ctx *ctx, const char *command)
{
	struct process shell = { 0 };
	struct span line;

	strings_add_all(ctx, &shell.argv, "/bin/sh", "-c", command, NULL);
	if (process_run(&shell, ctx) < 0)
		return -1;
	if (shell.status || !span_split(&line, &shell.out, '\n'))
		return refuse(ctx, "gpg.ssh.defaultKeyCommand gave no key: %s",
			      process_complaint(ctx, &shell));
	*out = span_dup(ctx, span_trim(line));
	return 0;
}

static bool is_set(const struct config *config, const char *name)
{
	return config_get(config, name) && *config_get(config, name);
}

/* *out is NULL if nothing names a key. */
static int read_key_setting(const char **out, struct signing_key *key, struct ctx *ctx,
			    const struct repo *repo)
{
	struct config config;

	*out = NULL;
	*key = (struct signing_key){ .program = "ssh-keygen" };
	if (config_load(&config, ctx, repo) < 0 ||
	    (is_set(&config, "gpg.ssh.program") &&
	     config_path(&key->program, ctx, repo, "gpg.ssh.program") < 0))
		return -1;
	if (is_set(&config, "loop.signingkey") || is_set(&config, "user.signingkey")) {
		key->setting =
			is_set(&config, "loop.signingkey") ? "loop.signingKey" : "user.signingKey";
		return config_path(out, ctx, repo, key->setting);
	}
	key->setting = "gpg.ssh.defaultKeyCommand";
	if (!is_set(&config, "gpg.ssh.defaultkeycommand"))
		return 0;
	return run_key_command(out, ctx, config_get(&config, "gpg.ssh.defaultkeycommand"));
}

static int find_key(struct signing_key *key, struct ctx *ctx, const struct repo *repo)
{
	const char *value, *path;

	if (read_key_setting(&value, key, ctx, repo) < 0)
		return -1;
	if (!value) {
		ctx_set_error(ctx, FAILURE_REFUSED,
			      "signing needs an SSH key, and user.signingKey is not set");
		return with_hint(
			ctx,
			"git config user.signingKey ~/.ssh/id_ed25519  # 'ssh-keygen -t ed25519' makes one");
	}
	path = repo_typed_file(ctx, repo, value);
	if (str_after(value, "key::"))
		key->literal = str_after(value, "key::");
	else if (file_exists(path))
		key->path = path;
	else if (strstr(value, " AAAA"))
		key->literal = value;
	if (key->path || key->literal)
		return 0;
	ctx_set_error(ctx, FAILURE_REFUSED, "%s is '%s', which is no SSH key file", key->setting,
		      path);
	return with_hint(
		ctx,
		"git config loop.signingKey ~/.ssh/id_ed25519  # your commits keep their key; 'ssh-keygen -t ed25519' makes one");
}

/* As git calls it: the text is in a file, and the signature comes back in one beside that. */
int signature_make(struct span *out, struct ctx *ctx, const struct repo *repo, struct span text)
{
	const char *text_path, *signature_path;
	struct process program = { 0 };
	struct signing_key key;
	int rc;

	if (find_key(&key, ctx, repo) < 0 ||
	    (key.literal && file_temporary(&key.path, ctx, span_of(key.literal)) < 0) ||
	    file_temporary(&text_path, ctx, text) < 0)
		return -1;
	signature_path = ctx_format(ctx, "%s.sig", text_path);
	strings_add_all(ctx, &program.argv, key.program, "-Y", "sign", "-n", SIGNATURE_NAMESPACE,
			"-f", key.path, text_path, NULL);
	if (process_run(&program, ctx) < 0)
		return -1;
	if (program.status || !file_exists(signature_path))
		rc = fail(ctx, "cannot sign with %s: %s", key.setting,
			  process_complaint(ctx, &program));
	else
		rc = file_read_whole(out, ctx, signature_path, LIMIT_YAML_BYTES);
	unlink(signature_path);
	return rc;
}

int signature_public_key(const char **out, struct ctx *ctx, const struct repo *repo)
{
	struct signing_key key;
	struct strings words;
	struct span text;

	if (find_key(&key, ctx, repo) < 0)
		return -1;
	if (key.literal) {
		text = span_of(key.literal);
	} else {
		const char *beside = ctx_format(ctx, "%s.pub", key.path);

		if (file_read_whole(&text, ctx, file_exists(beside) ? beside : key.path,
				    LIMIT_YAML_BYTES) < 0)
			return -1;
	}
	if (key.path && span_starts(text, "-----")) {
		struct process keygen = { .streams = { STREAM_INHERIT } };

		strings_add_all(ctx, &keygen.argv, "ssh-keygen", "-y", "-f", key.path, NULL);
		if (process_run(&keygen, ctx) < 0)
			return -1;
		text = keygen.out;
	}
	words = strings_split(ctx, span_trim(text), ' ');
	if (words.n < 2 || !str_after(words.v[1], "AAAA"))
		return fail(ctx, "cannot find an SSH public key in '%s'",
			    key.path ? key.path : key.literal);
	*out = ctx_format(ctx, "%s %s", words.v[0], words.v[1]);
	return 0;
}
