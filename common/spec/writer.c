#include "common/spec/writer.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/filter.h"
#include "common/git/stage.h"
#include "common/git/work-tree.h"
#include "common/os/file.h"
#include "common/os/store.h"
#include "common/spec/journal.h"
#include "common/text/encoding.h"
#include "common/text/escape.h"

struct change {
	struct artifact *artifact;
	const char *disk;
	struct span before, after; /* in the work tree; before.p is NULL for a new file */
	bool is_filtered;          /* `before` is what is staged, in a form that is another text */
	mode_t mode;
	const char *draft, *backup;
	bool placed;
};

struct changes {
	struct change *v;
	size_t n, cap;
};

int writer_lock(struct strings *finished, struct ctx *ctx, struct repo *repo,
		const struct listener *listener)
{
	const char *folder = path_dir(ctx, journal_path(ctx, repo));

	*finished = (struct strings){ 0 };
	if (repo_require_work_tree(ctx, repo) < 0)
		return -1;
	if (dir_make(ctx, folder) < 0 ||
	    file_lock(ctx, path_join(ctx, folder, "lock"), listener) < 0)
		return -1;
	return journal_recover(finished, ctx, repo);
}

bool writer_was_killed(struct ctx *ctx, const struct repo *repo)
{
	return file_exists(journal_path(ctx, repo));
}

int writer_refuse_links(struct ctx *ctx, const struct repo *repo, const char *path)
{
	for (const char *part = path; *part; part = path_dir(ctx, part)) {
		struct stat info;

		if (*part == '/')
			return refuse(ctx, "'%s' is outside the repository", path);
		if (lstat(path_join(ctx, repo->work_tree, part), &info) < 0)
			continue;
		if (S_ISLNK(info.st_mode))
			return refuse(ctx,
				      "'%s' is a symbolic link, and nothing is written through one",
				      part);
		if (part == path ? !S_ISREG(info.st_mode) : !S_ISDIR(info.st_mode))
			return refuse(ctx, "'%s' is in the way: it must be a %s", part,
				      part == path ? "file" : "folder");
	}
	return 0;
}

static int refuse_unstaged(const struct item_files *files, const char *path, bool is_absent)
{
	const struct repo *repo = files->snapshot->repo;
	struct ctx *ctx = files->ctx;
	bool is_sparse = false;

	if (is_absent && path_is_sparse(&is_sparse, ctx, repo, path) < 0)
		return -1;
	if (is_sparse) {
		const char *dir = files->dir && path_below(path, files->dir) ? files->dir
									     : path_dir(ctx, path);

		ctx_set_error(ctx, FAILURE_REFUSED,
			      "'%s' is outside this sparse checkout; nothing was written", path);
		return with_hint(ctx, "%s  # then try again", sparse_add_command(ctx, repo, dir));
	}
	ctx_set_error(ctx, FAILURE_REFUSED, "'%s' has %s; nothing was written", path,
		      is_absent ? "an unstaged deletion" : "unstaged edits");
	return with_hint(ctx, "git add %s  # or put them aside with 'git stash'; then try again",
			 shell_word(ctx, path_relative(ctx, path, repo->prefix)));
}

/* Reads what the work tree has, and refuses unless it is what the index has. */
static int read_before(struct change *change, struct item_files *files,
		       const struct artifact *artifact)
{
	const struct artifact *staged = artifact->original ? artifact->original : artifact;
	const struct repo *repo = files->snapshot->repo;
	const char *path = artifact->entry.path, *oid = NULL;
	struct ctx *ctx = files->ctx;
	struct span text;
	struct stat info;

	change->disk = path_join(ctx, repo->work_tree, path);
	if (writer_refuse_links(ctx, repo, path) < 0)
		return -1;
	if (!lstat(change->disk, &info)) {
		change->mode = info.st_mode & 0777;
		if (file_read(&change->before, ctx, change->disk, LIMIT_EVIDENCE_BYTES) < 0)
			return -1;
	}
	if (change->before.p && !staged->entry.mode && artifact->original &&
	    span_same(change->before, artifact->raw))
		return 0; /* a new file that only has to be staged */
	if (!change->before.p && !staged->entry.mode)
		return 0;
	if (change->before.p && staged->raw.p && span_same(change->before, staged->raw))
		return 0;
	if (change->before.p && staged->text.p && text_decode(&text, ctx, change->before) &&
	    span_same(text, staged->text))
		return 0;
	if (change->before.p && staged->entry.oid &&
	    filter_hash(&oid, ctx, repo, path, change->before) < 0)
		return -1;
	change->is_filtered = str_eq(oid, staged->entry.oid);
	return change->is_filtered ? 0 : refuse_unstaged(files, path, !change->before.p);
}

int writer_require_staged(struct item_files *files, const struct artifact *artifact)
{
	struct change change = { 0 };

	return files->snapshot->kind == SNAPSHOT_TREE ? 0 : read_before(&change, files, artifact);
}

int writer_load_unfiltered(struct item_files *files, struct artifact *artifact)
{
	struct change change = { 0 };

	if (item_files_load(files, artifact, LIMIT_EVIDENCE_BYTES) < 0)
		return -1;
	if (files->snapshot->kind == SNAPSHOT_TREE || artifact->original)
		return 0;
	if (read_before(&change, files, artifact) < 0)
		return -1;
	if (change.is_filtered) {
		item_files_load_bytes(files, artifact, change.before);
		artifact->is_from_work_tree = true;
	}
	return 0;
}

static int refuse_filtered(const struct item_files *files, const char *path)
{
	ctx_set_error(
		files->ctx, FAILURE_REFUSED,
		"git stores '%s' through a filter that hides its text from git-loop; nothing was written",
		path);
	return with_hint(
		files->ctx,
		"exempt it in .gitattributes with '!filter', then: git add --renormalize :/");
}

static int require_unfiltered(const struct item_files *files, const struct artifact *artifact)
{
	const char *plain;

	if (repo_hash_blob(&plain, files->ctx, files->snapshot->repo, artifact->raw) < 0)
		return -1;
	return str_eq(plain, artifact->entry.oid) ? 0
						  : refuse_filtered(files, artifact->entry.path);
}

/* The edit was made to git's form. That is sound if the filters lead there and back without loss.
 */
static int store_through_filters(struct item_files *files, struct artifact *artifact,
				 struct span before)
{
	const struct repo *repo = files->snapshot->repo;
	const char *path = artifact->entry.path, *oid, *again = NULL;
	struct ctx *ctx = files->ctx;
	struct span checked_out;

	if (filter_check_out(&checked_out, ctx, repo, path, artifact->original->entry.oid) < 0 ||
	    filter_store(&oid, ctx, repo, NULL, artifact->raw) < 0)
		return -1;
	if (span_same(checked_out, before) &&
	    filter_check_out(&artifact->work_tree_form, ctx, repo, path, oid) == 0 &&
	    filter_hash(&again, ctx, repo, path, artifact->work_tree_form) < 0)
		return -1;
	if (str_eq(oid, again)) {
		artifact->entry.oid = oid;
		return 0;
	}
	return refuse_filtered(files, path);
}

/* Stores what `git add` would make of the file's new form in the work tree. */
static int store_change(struct change *change, struct item_files *files, struct artifact *artifact)
{
	const struct artifact *original = artifact->original;
	const struct repo *repo = files->snapshot->repo;
	struct edit whole = { 0, original->text.n, artifact->text.p };
	/* `git add` leaves line ends alone that the index has already, and `hash-object` would not.
	 */
	const bool keeps_line_ends = original->text.p && !original->is_from_work_tree &&
				     span_find(original->raw, "\r\n");
	struct ctx *ctx = files->ctx;
	int rc;

	if (change->is_filtered)
		return store_through_filters(files, artifact, change->before);
	artifact->work_tree_form = artifact->raw;
	/* Under core.autocrlf and the like, the work tree has the same text in other bytes. */
	if (change->before.p && original->raw.p && !span_same(change->before, original->raw))
		artifact->work_tree_form =
			text_edit(ctx, change->before, &(struct edits){ &whole, 1, 0 });
	if (keeps_line_ends || files->snapshot->kind == SNAPSHOT_TREE)
		rc = filter_store(&artifact->entry.oid, ctx, repo, NULL, artifact->raw);
	else
		rc = filter_store(&artifact->entry.oid, ctx, repo, artifact->entry.path,
				  artifact->work_tree_form);
	if (rc == 0)
		return artifact->must_stay_as_it_is ? require_unfiltered(files, artifact) : 0;
	ctx_set_error(ctx, FAILURE_TROUBLE, "cannot store '%s': %s", artifact->entry.path,
		      ctx->error);
	return with_hint(ctx, "nothing was changed");
}

int writer_store(struct item_files *files, struct artifact *artifact)
{
	struct change change = { 0 };

	if (artifact->entry.oid || !artifact->original)
		return 0;
	if (files->snapshot->kind != SNAPSHOT_TREE && read_before(&change, files, artifact) < 0)
		return -1;
	return store_change(&change, files, artifact);
}

static int plan_change(struct change *change, struct item_files *files)
{
	struct artifact *artifact = change->artifact;

	if (read_before(change, files, artifact) < 0 ||
	    (!artifact->entry.oid && store_change(change, files, artifact) < 0))
		return -1;
	change->after = artifact->work_tree_form;
	return 0;
}

/* Everything that needs room on the disk comes first, so that undoing needs none. */
static int write_drafts(struct changes *changes, struct item_files *files, struct buf *entries)
{
	const struct repo *repo = files->snapshot->repo;
	struct ctx *ctx = files->ctx;
	struct buf journal = BUF(ctx);

	VEC_EACH (change, changes) {
		const struct entry *entry = &change->artifact->entry,
				   *old = &change->artifact->original->entry;
		const size_t number = (size_t)(change - changes->v), start = entries->n;

		change->draft = journal_draft_path(ctx, repo, number);
		change->backup = change->before.p
					 ? ctx_format(ctx, "%s" BACKUP_SUFFIX, change->draft)
					 : NULL;
		if (file_write(ctx, change->draft, change->after, 0666) < 0 ||
		    (change->backup && file_write(ctx, change->backup, change->before, 0666) < 0))
			return -1;
		if (change->backup) {
			chmod(change->draft, change->mode);
			chmod(change->backup, change->mode);
		}
		buf_printf(entries, "%o %s\t%s%c", (unsigned)entry->mode, entry->oid, entry->path,
			   0);
		put_journal_line(&journal, old->oid, change->after,
				 span_from(buf_span(entries), start));
	}
	return file_replace(ctx, journal_path(ctx, repo), buf_span(&journal), 0666);
}

static int place_drafts(struct changes *changes, struct ctx *ctx)
{
	VEC_EACH (change, changes) {
		if (dir_make(ctx, path_dir(ctx, change->disk)) < 0)
			return -1;
		if (rename(change->draft, change->disk) < 0)
			return fail(ctx, "cannot write '%s': %s", change->disk, strerror(errno));
		change->placed = true;
	}
	return 0;
}

/* Puts back what the work tree had, and removes the folders that were made for new files. */
static void roll_back(const struct changes *changes, struct ctx *ctx, const struct repo *repo)
{
	VEC_EACH (change, changes) {
		const char *dir = path_dir(ctx, change->artifact->entry.path);

		if (!change->placed)
			continue;
		if (change->backup)
			rename(change->backup, change->disk);
		else
			unlink(change->disk);
		while (*dir && !rmdir(path_join(ctx, repo->work_tree, dir)))
			dir = path_dir(ctx, dir);
	}
}

static void remove_drafts(const struct changes *changes, struct ctx *ctx, const struct repo *repo)
{
	VEC_EACH (change, changes) {
		if (change->draft)
			unlink(change->draft);
		if (change->backup)
			unlink(change->backup);
	}
	unlink(journal_path(ctx, repo));
}

/* A killed writer must not leave a record without what it is about, or without its signature. */
static bool is_placed_last(const struct change *change)
{
	return str_ends(change->artifact->entry.path, ".yaml");
}

static int compare_changes(const void *a, const void *b)
{
	const struct change *x = a, *y = b;

	if (is_placed_last(x) != is_placed_last(y))
		return is_placed_last(x) ? 1 : -1;
	return strcmp(x->disk, y->disk);
}

static bool is_changed(const struct artifact *artifact)
{
	const struct artifact *original = artifact->original;

	return original && !(original->raw.p && span_same(original->raw, artifact->raw));
}

int writer_commit(struct strings *written, struct item_files *files)
{
	struct ctx *ctx = files->ctx;
	struct changes changes = { 0 };
	struct buf entries = BUF(ctx);
	bool failed;

	VEC_EACH (artifact, &files->asked) {
		struct change change = { .artifact = *artifact };

		if (!is_changed(*artifact))
			continue;
		if (plan_change(&change, files) < 0)
			return -1;
		VEC_PUSH(ctx, &changes, change);
	}
	if (!changes.n)
		return 0;
	VEC_SORT(&changes, compare_changes);
	failed = write_drafts(&changes, files, &entries) < 0 || place_drafts(&changes, ctx) < 0 ||
		 index_stage(ctx, files->snapshot->repo, buf_span(&entries)) < 0;
	if (failed)
		roll_back(&changes, ctx, files->snapshot->repo);
	remove_drafts(&changes, ctx, files->snapshot->repo);
	if (failed)
		return with_hint(ctx, "nothing was changed");
	index_refresh(ctx, files->snapshot->repo);
	VEC_EACH (change, &changes) {
		change->artifact->original = NULL;
		strings_add(ctx, written, change->artifact->entry.path);
	}
	return 0;
}

int writer_store_tree(const char **out, struct item_files *files)
{
	struct file_changes changes = { 0 };
	struct strings paths = { 0 };
	const char *filtered = NULL;

	VEC_EACH (artifact, &files->asked)
		if (is_changed(*artifact))
			strings_add(files->ctx, &paths, (*artifact)->entry.path);
	if (paths.n && tree_find_filtered(&filtered, files->ctx, files->snapshot->repo,
					  files->snapshot->tree, &paths) < 0)
		return -1;
	if (filtered) {
		ctx_set_error(
			files->ctx, FAILURE_REFUSED,
			"'%s' has a filter on that branch, which only a checkout can apply; nothing was written",
			filtered);
		return with_hint(files->ctx, "check the branch out, and leave out --remote");
	}
	VEC_EACH (artifact, &files->asked) {
		const struct entry *entry = &(*artifact)->entry;

		if (!is_changed(*artifact))
			continue;
		if (writer_store(files, *artifact) < 0)
			return -1;
		VEC_PUSH(files->ctx, &changes,
			 (struct file_change){ entry->path, .after = { entry->mode, entry->oid } });
	}
	return tree_with_changes(out, files->ctx, files->snapshot->repo, files->snapshot->tree,
				 &changes);
}
