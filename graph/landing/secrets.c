/* Searches the items' files in every commit, since history keeps what a later commit removes. */
#include "common/base/limits.h"
#include "common/text/encoding.h"
#include "common/text/secret.h"
#include "graph/landing/push.h"

/* One file of one commit. Its context lasts only as long as it is searched. */
struct search {
	struct ctx *ctx;
	struct push *push;
	const struct commit *commit;
	const char *path;
};

/* Empty for what is no text. */
static int read_text(struct span *out, const struct search *search, struct file_version version)
{
	struct object blob = { 0 };

	if (file_version_is_file(version) && repo_read(&blob, search->ctx, search->push->repo,
						       version.oid, LIMIT_EVIDENCE_BYTES) < 0)
		return -1;
	if (!blob.data.p || !text_decode(out, search->ctx, blob.data))
		*out = span_of("");
	return 0;
}

/* The file as each parent has it, one after the other. */
static int read_inherited(struct buf *out, const struct search *search)
{
	VEC_EACH (parent, &search->commit->parents) {
		struct file_version version;
		struct snapshot tree;
		struct span text;

		if (snapshot_of_rev(&tree, search->ctx, search->push->repo, *parent) < 0 ||
		    file_version_at(&version, search->ctx, &tree, search->path) < 0 ||
		    read_text(&text, search, version) < 0)
			return -1;
		buf_put(out, text);
	}
	return 0;
}

/* *line is 0 unless the commit adds a secret that none of its parents has in this file. */
static int find_new_secret(uint32_t *line, const char **kind, const struct search *search,
			   struct file_version version)
{
	struct buf inherited = BUF(search->ctx);
	struct secret secret;
	struct span text;

	*line = 0;
	if (read_text(&text, search, version) < 0)
		return -1;
	for (size_t from = 0; secret_find(&secret, text, from);
	     from = (size_t)(secret.value.p - text.p) + secret.value.n) {
		if (!from && read_inherited(&inherited, search) < 0)
			return -1;
		if (span_find(buf_span(&inherited), span_dup(search->ctx, secret.value)))
			continue;
		*kind = secret.kind;
		*line = 1;
		for (const char *c = text.p; c < secret.value.p; c++)
			*line += *c == '\n';
		break;
	}
	return 0;
}

static bool is_reported(const struct push_notes *notes, const char *path, uint32_t line)
{
	VEC_EACH (finding, &notes->findings)
		if (finding_is(finding, RULE_SECRET) && str_eq(finding->path, path) &&
		    finding->line == line)
			return true;
	return false;
}

static int check_file(struct push *push, const struct commit *commit,
		      const struct file_change *change, const char *id)
{
	struct ctx scratch = { 0 };
	const struct search search = { &scratch, push, commit, change->path };
	struct push_notes *notes = &push_item(push, id)->notes;
	const struct sink sink = push_sink(push, notes);
	bool published = false;
	const char *kind;
	uint32_t line;
	const int rc = ctx_finish(push->ctx, &scratch,
				  find_new_secret(&line, &kind, &search, change->after));

	if (rc < 0 || !line)
		return rc;
	/* What the remote has already may go on to another unprotected ref. */
	if (!push->is_protected && !push->update->since &&
	    push_is_published(&published, push, commit) < 0)
		return -1;
	if (published)
		return 0;
	if (!is_reported(notes, change->path, line))
		report_finding(
			&sink, RULE_SECRET, change->path, line, "",
			"commit %s adds what looks like %s, and no commit may keep it; revoke it if it was ever shared",
			commit_name(push->ctx, commit), kind);
	return push_advise_replacing(push, notes, commit, "leave the secret out");
}

int push_check_secrets(struct push *push)
{
	struct ctx *ctx = push->ctx;
	struct map seen = { 0 };

	if (push->tip->policy->severities[RULE_SECRET] == SEVERITY_OFF)
		return 0;
	VEC_EACH (commit, &push->commits) {
		/* A file that only moves has been searched, or was there before. */
		VEC_EACH (change, &commit->changes)
			if (!change->after.mode && roots_holding(&push->tip->roots, change->path))
				map_add(ctx, &seen, change->before.oid ? change->before.oid : "");
		VEC_EACH (change, &commit->changes) {
			const char *id = push_folder_owner(push, change->path);

			if (!id || !change->after.mode || secret_skips_file(ctx, change->path) ||
			    !map_add(ctx, &seen, change->after.oid))
				continue;
			if (check_file(push, commit, change, id) < 0)
				return -1;
		}
	}
	return 0;
}
