#include "common/spec/journal.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/content.h"
#include "common/git/snapshot.h"
#include "common/git/stage.h"
#include "common/os/file.h"

struct journal_line {
	struct span staged, hash, entry;
	const char *path, *draft;
};

struct journal_lines {
	struct journal_line *v;
	size_t n, cap;
};

const char *journal_path(struct ctx *ctx, const struct repo *repo)
{
	return path_join(ctx, repo->git_dir, "loop/journal");
}

const char *journal_draft_path(struct ctx *ctx, const struct repo *repo, size_t number)
{
	struct stat own, tree;

	/* A file can be renamed only within its file system. */
	if (stat(repo->git_dir, &own) < 0 || stat(repo->work_tree, &tree) < 0 ||
	    own.st_dev != tree.st_dev)
		return ctx_format(ctx, "%s/.git-loop-draft-%zu", repo->work_tree, number);
	return ctx_format(ctx, "%s/loop/draft-%zu", repo->git_dir, number);
}

void put_journal_line(struct buf *journal, const char *staged, struct span content,
		      struct span entry)
{
	buf_printf(journal, "%s %s ", staged ? staged : "-", content_hash(journal->ctx, content));
	buf_put(journal, entry);
}

static struct journal_lines read_lines(struct ctx *ctx, const struct repo *repo, struct span text)
{
	struct journal_lines lines = { 0 };
	struct journal_line line;

	while (span_split(&line.entry, &text, '\0') && span_split(&line.staged, &line.entry, ' ') &&
	       span_split(&line.hash, &line.entry, ' ') && span_find(line.entry, "\t")) {
		line.path = span_find(line.entry, "\t") + 1;
		line.draft = journal_draft_path(ctx, repo, lines.n);
		line.entry.n++;
		VEC_PUSH(ctx, &lines, line);
	}
	return lines;
}

static bool has_new_content(struct ctx *ctx, const char *disk, const struct journal_line *line)
{
	struct span text;

	return file_read(&text, ctx, disk, LIMIT_EVIDENCE_BYTES) == 0 &&
	       span_eq(line->hash, content_hash(ctx, text));
}

static void take_back(struct ctx *ctx, const char *disk, const struct journal_line *line)
{
	const char *backup = ctx_format(ctx, "%s" BACKUP_SUFFIX, line->draft);

	if (!span_eq(line->staged, "-"))
		rename(backup, disk);
	else if (!has_new_content(ctx, backup,
				  line)) /* else it was there, and only had to be staged */
		unlink(disk);
}

/* A file that the user has edited or staged since is left as it is. */
static int settle(struct strings *finished, struct ctx *ctx, struct repo *repo,
		  const struct journal_lines *lines)
{
	struct buf entries = BUF(ctx);
	struct snapshot index;
	bool all_placed = true;

	snapshot_of_index(&index, repo);
	VEC_EACH (line, lines)
		all_placed &= !file_exists(line->draft);
	VEC_EACH (line, lines) {
		const char *disk = path_join(ctx, repo->work_tree, line->path);
		struct entry entry;

		if (snapshot_find(&entry, ctx, &index, line->path) < 0)
			return -1;
		if (all_placed)
			strings_add(ctx, finished, line->path);
		if (!span_eq(line->staged, entry.oid ? entry.oid : "-") ||
		    !has_new_content(ctx, disk, line))
			continue;
		if (all_placed)
			buf_put(&entries, line->entry);
		else
			take_back(ctx, disk, line);
	}
	return entries.n ? index_stage(ctx, repo, buf_span(&entries)) : 0;
}

int journal_recover(struct strings *finished, struct ctx *ctx, struct repo *repo)
{
	const char *path = journal_path(ctx, repo);
	struct journal_lines lines;
	struct span text;

	if (!file_exists(path))
		return 0;
	if (file_read(&text, ctx, path, LIMIT_EVIDENCE_BYTES) < 0)
		return -1;
	lines = read_lines(ctx, repo, text);
	if (settle(finished, ctx, repo, &lines) < 0)
		return -1;
	unlink(path);
	VEC_EACH (line, &lines) {
		unlink(line->draft);
		unlink(ctx_format(ctx, "%s" BACKUP_SUFFIX, line->draft));
	}
	return 0;
}
