#include "common/git/refs.h"

#include "common/git/backend.h"
#include "common/git/command.h"

static int compare_refs(const void *a, const void *b)
{
	return strcmp(((const struct ref *)a)->name, ((const struct ref *)b)->name);
}

int refs_list(struct refs *out, struct ctx *ctx, const struct repo *repo, const char *folder)
{
	struct process git =
		git_command(ctx, repo, "for-each-ref",
			    "--format=%(refname) %(objectname) %(symref)", folder, NULL);
	struct refs found = { 0 };

	if (repo->library && library_list_refs(&found, ctx, repo, folder)) {
		VEC_SORT(&found, compare_refs);
		VEC_EACH (ref, &found)
			VEC_PUSH(ctx, out, *ref);
		return 0;
	}
	if (git_run(&git, ctx) < 0)
		return -1;
	for (struct span line; span_split(&line, &git.out, '\n');) {
		const struct strings words = strings_split(ctx, line, ' ');

		VEC_PUSH(ctx, out,
			 (struct ref){ words.v[0], words.v[1], words.n > 2 ? words.v[2] : NULL });
	}
	return 0;
}

int ref_move(struct ctx *ctx, const struct repo *repo, const char *name, const char *old,
	     const char *new)
{
	return git_do(ctx, git_command(ctx, repo, "update-ref", "--no-deref", name, new,
				       old ? old : "", NULL));
}

int refs_delete(struct ctx *ctx, const struct repo *repo, const struct strings *names)
{
	struct process git = git_command(ctx, repo, "update-ref", "--stdin", NULL);

	git.input = span_of(ctx_format(ctx, "delete %s\n", strings_join(ctx, names, "\ndelete ")));
	return names->n ? git_run(&git, ctx) : 0;
}

bool ref_name_is_valid(struct ctx *ctx, const struct repo *repo, const char *name)
{
	return git_do(ctx, git_command(ctx, repo, "check-ref-format", name, NULL)) == 0;
}
