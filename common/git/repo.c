#include "common/git/repo.h"

#include <stdlib.h>

#include "common/base/path.h"
#include "common/git/backend.h"
#include "common/git/command.h"
#include "common/git/content.h"
#include "common/os/file.h"

int repo_resolve(const char **out, struct ctx *ctx, struct repo *repo, const char *rev,
		 const char *type)
{
	if (repo->library && library_resolve(out, ctx, repo, rev, type))
		return 0;
	return plumbing_resolve(out, ctx, repo, rev, type);
}

int repo_read(struct object *out, struct ctx *ctx, struct repo *repo, const char *oid, size_t limit)
{
	if (repo->library && library_read(out, ctx, repo, oid, limit))
		return 0;
	return plumbing_read(out, ctx, repo, oid, limit);
}

int repo_resolve_all(struct strings *out, struct ctx *ctx, struct repo *repo,
		     const struct strings *oids, const char *type)
{
	struct process git =
		git_command(ctx, repo, "cat-file", "--batch-check=%(objectname)", "--buffer", NULL);
	struct buf input = BUF(ctx);
	const char *oid;

	*out = (struct strings){ 0 };
	while (out->n < oids->n && repo->library &&
	       library_resolve(&oid, ctx, repo, oids->v[out->n], type))
		strings_add(ctx, out, oid);
	if (out->n == oids->n)
		return 0;
	for (size_t i = out->n; i < oids->n; i++)
		buf_printf(&input, "%s^{%s}\n", oids->v[i], type);
	git.input = buf_span(&input);
	if (git_run(&git, ctx) < 0)
		return -1;
	/* Each answer is an id, or "<question> missing". */
	for (struct span line; span_split(&line, &git.out, '\n');)
		strings_add(ctx, out, span_find(line, " ") ? NULL : span_dup(ctx, line));
	return out->n == oids->n ? 0 : fail(ctx, "cannot read what 'git cat-file' printed");
}

int repo_hash_blob(const char **out, struct ctx *ctx, const struct repo *repo, struct span text)
{
	struct process git;

	if (!repo->sha256) {
		*out = content_hash(ctx, text);
		return 0;
	}
	git = git_command(ctx, repo, "hash-object", "--no-filters", "--stdin", NULL);
	git.input = text;
	if (git_run(&git, ctx) < 0)
		return -1;
	*out = span_dup(ctx, span_trim(git.out));
	return 0;
}

const char *oid_to_hex(struct ctx *ctx, const char *raw, size_t len)
{
	char *hex = ctx_alloc(ctx, 2 * len + 1);

	for (size_t i = 0; i < len; i++) {
		hex[2 * i] = "0123456789abcdef"[(uint8_t)raw[i] >> 4];
		hex[2 * i + 1] = "0123456789abcdef"[raw[i] & 15];
	}
	hex[2 * len] = '\0';
	return hex;
}

int tree_open(struct tree_reader *out, struct ctx *ctx, struct repo *repo, const char *oid)
{
	struct object tree = { .data = span_of("") };

	if (oid && !str_eq(oid, repo_empty_tree(repo)) &&
	    repo_read(&tree, ctx, repo, oid, SIZE_MAX) < 0)
		return -1;
	*out = (struct tree_reader){ oid, tree.data, repo->sha256 ? 32 : 20 };
	return 0;
}

/* Each entry is "<octal mode> <name>\0<raw id>". */
bool trees_skip_equal(struct tree_reader *a, struct tree_reader *b)
{
	const size_t size = strnlen(a->rest.p, a->rest.n) + 1 + a->id_size;

	if (size > a->rest.n || size > b->rest.n || memcmp(a->rest.p, b->rest.p, size) != 0)
		return false;
	a->rest = span_from(a->rest, size);
	b->rest = span_from(b->rest, size);
	return true;
}

int tree_read_entry(struct entries *out, struct ctx *ctx, struct tree_reader *tree)
{
	struct span head;
	uint32_t mode;
	char *name;

	if (!span_split(&head, &tree->rest, '\0'))
		return 0;
	mode = (uint32_t)strtoul(head.p, &name, 8);
	if (*name != ' ' || !mode || tree->rest.n < tree->id_size)
		return fail(ctx, "tree %s is damaged", tree->oid);
	if ((mode & 0170000) == 0100000) /* old trees have 100664, which git shows as 100644 */
		mode = mode & 0100 ? MODE_PROGRAM : MODE_FILE;
	VEC_PUSH(ctx, out,
		 (struct entry){ name + 1, oid_to_hex(ctx, tree->rest.p, tree->id_size), mode,
				 false });
	tree->rest = span_from(tree->rest, tree->id_size);
	return 0;
}

int repo_read_tree(struct entries *out, struct ctx *ctx, struct repo *repo, const char *oid)
{
	struct tree_reader tree;
	int rc = tree_open(&tree, ctx, repo, oid);

	*out = (struct entries){ 0 };
	while (rc == 0 && tree.rest.n)
		rc = tree_read_entry(out, ctx, &tree);
	return rc;
}

int repo_read_index(struct entries *out, bool *whole, struct ctx *ctx, struct repo *repo,
		    const struct strings *paths)
{
	*out = (struct entries){ 0 };
	*whole = repo->library && index_read(out, ctx, repo);
	return *whole ? 0 : plumbing_read_index(out, ctx, repo, paths);
}

int repo_require_work_tree(struct ctx *ctx, const struct repo *repo)
{
	if (!repo->work_tree)
		return fail(ctx, "this command needs a work tree, and there is none here");
	return 0;
}

int repo_branch(const char **out, struct ctx *ctx, struct repo *repo)
{
	const char *ref;

	if (!(repo->library && library_head(&ref, ctx, repo)) && plumbing_head(&ref, ctx, repo) < 0)
		return -1;
	*out = ref ? str_after(ref, "refs/heads/") : NULL;
	return 0;
}

const char *repo_empty_tree(const struct repo *repo)
{
	return repo->sha256 ? "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321"
			    : "4b825dc642cb6eb9a060e54bf8d69288fbee4904";
}

const char *repo_typed_file(struct ctx *ctx, const struct repo *repo, const char *typed)
{
	if (!repo || !repo->start || *typed == '/' || str_eq(typed, "-"))
		return typed;
	return path_join(ctx, repo->start, typed);
}

const char *repo_typed_path(struct ctx *ctx, const struct repo *repo, const char *typed)
{
	const char *dir, *path, *inside;

	if (!repo || str_eq(typed, "-"))
		return typed;
	path = *typed == '/' ? NULL : path_clean(ctx, path_join(ctx, repo->prefix, typed));
	if (path)
		return path;
	dir = file_real_path(ctx, path_dir(ctx, repo_typed_file(ctx, repo, typed)));
	path = dir ? path_join(ctx, dir, path_base(typed)) : typed;
	inside = repo->work_tree ? path_below(path, repo->work_tree) : NULL;
	return inside ? inside : path;
}

struct process repo_process(struct ctx *ctx, const struct repo *repo)
{
	struct process process = { 0 };

	if (repo) {
		process.dir = repo->start;
		VEC_EACH (change, &repo->env)
			strings_add(ctx, &process.env, *change);
	}
	return process;
}

struct process repo_plain_process(struct ctx *ctx, const struct repo *repo)
{
	struct process git = git_command(ctx, repo, "rev-parse", "--local-env-vars", NULL);
	struct process process = { .dir = repo->work_tree };
	const struct strings names =
		strings_split(ctx, git_run(&git, ctx) == 0 ? git.out : span_of(""), '\n');

	/* git keeps the settings of the command line for a submodule too. */
	VEC_EACH (name, &names)
		if (!str_after(*name, "GIT_CONFIG_"))
			strings_add(ctx, &process.env, *name);
	strings_add_all(ctx, &process.env, "GIT_NAMESPACE", "GIT_QUARANTINE_PATH", NULL);
	return process;
}

bool oid_is_valid(const char *text)
{
	const size_t len = strspn(text, "0123456789abcdef");

	return !text[len] && (len == 40 || len == 64);
}

const char *repo_pathspec(struct ctx *ctx, const struct repo *repo, const char *path)
{
	/* A hook runs at the top; git notes where its command was typed. */
	const char *typed = getenv("GIT_PREFIX");

	return (typed && *typed) || (repo->prefix && *repo->prefix) ? ctx_format(ctx, ":/%s", path)
								    : path;
}
