#include "common/git/snapshot.h"

#include <sys/stat.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/command.h"
#include "common/os/file.h"

/* After asking git about parts of a large index this often, ask for all of it. */
#define MOST_LISTINGS 6
#define MOST_PATHSPECS 200

void snapshot_of_index(struct snapshot *out, struct repo *repo)
{
	*out = (struct snapshot){
		.kind = SNAPSHOT_INDEX, .ctx = repo->ctx, .repo = repo, .name = "the index"
	};
}

void snapshot_of_worktree(struct snapshot *out, struct ctx *ctx, struct repo *repo)
{
	*out = (struct snapshot){
		.kind = SNAPSHOT_WORKTREE, .ctx = ctx, .repo = repo, .name = "the work tree"
	};
}

void snapshot_of_tree(struct snapshot *out, struct ctx *ctx, struct repo *repo, const char *tree,
		      const char *name)
{
	*out = (struct snapshot){
		.kind = SNAPSHOT_TREE, .ctx = ctx, .repo = repo, .name = name, .tree = tree
	};
}

int snapshot_of_rev(struct snapshot *out, struct ctx *ctx, struct repo *repo, const char *rev)
{
	const char *tree;

	if (repo_resolve(&tree, ctx, repo, rev, "tree") < 0)
		return -1;
	if (!tree)
		return fail(ctx, "'%s' names no commit in this repository", rev);
	snapshot_of_tree(out, ctx, repo, tree, ctx_format(ctx, "'%s'", rev));
	return 0;
}

int snapshot_of_usual(struct snapshot *out, struct ctx *ctx, struct repo *repo)
{
	if (!repo->work_tree)
		return snapshot_of_rev(out, ctx, repo, "HEAD");
	snapshot_of_index(out, repo);
	return 0;
}

void snapshot_clone(struct snapshot *out, struct repo *repo, const struct snapshot *snapshot)
{
	*out = *snapshot;
	out->ctx = repo->ctx;
	out->repo = repo;
	out->trees = (struct map){ 0 };
	out->listed.cap = 0;
}

bool entry_is_file(const struct entry *entry)
{
	return (entry->mode & 0170000) == 0100000;
}

static int compare_entries(const void *a, const void *b)
{
	return strcmp(((const struct entry *)a)->path, ((const struct entry *)b)->path);
}

void entries_sort(struct entries *entries)
{
	for (size_t i = 1; i < entries->n; i++)
		if (compare_entries(&entries->v[i - 1], &entries->v[i]) > 0)
			VEC_SORT(entries, compare_entries);
}

/* The index of the first entry that does not sort before `path`. */
static size_t lower_bound(const struct entries *entries, const char *path)
{
	size_t low = 0, high = entries->n;

	while (low < high) {
		const size_t middle = low + (high - low) / 2;

		if (strcmp(entries->v[middle].path, path) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

const struct entry *entries_find(const struct entries *entries, const char *path)
{
	const size_t at = lower_bound(entries, path);

	return at < entries->n && str_eq(entries->v[at].path, path) ? &entries->v[at] : NULL;
}

struct entries entries_below(struct ctx *ctx, const struct entries *all, const char *dir)
{
	size_t first, end;

	if (!*dir || !all->n)
		return (struct entries){ all->v, all->n, 0 };
	first = lower_bound(all, ctx_format(ctx, "%s/", dir));
	end = lower_bound(all, ctx_format(ctx, "%s%c", dir, '/' + 1));
	return (struct entries){ all->v + first, end - first, 0 };
}

struct entry entries_lookup(struct ctx *ctx, const struct entries *entries, const char *path)
{
	const struct entry *found = entries_find(entries, path);

	if (found)
		return *found;
	return (struct entry){ .path = path,
			       .mode = entries_below(ctx, entries, path).n ? MODE_TREE : 0 };
}

const char *snapshot_disk_path(struct ctx *ctx, const struct snapshot *snapshot, const char *path)
{
	if (*path == '/' || !snapshot->repo || !snapshot->repo->work_tree)
		return *path ? path : ".";
	return path_join(ctx, snapshot->repo->work_tree, path);
}

static struct entry find_on_disk(struct ctx *ctx, const struct snapshot *snapshot, const char *path)
{
	struct entry entry = { .path = path };
	struct stat info;

	if (!lstat(snapshot_disk_path(ctx, snapshot, path), &info))
		entry.mode = S_ISDIR(info.st_mode)   ? MODE_TREE
			     : S_ISREG(info.st_mode) ? MODE_FILE
						     : MODE_LINK;
	return entry;
}

/* The index may still list files whose folder has become a link, and git does not follow those. */
static bool is_behind_link(struct ctx *ctx, const struct snapshot *snapshot, struct map *folders,
			   const char *path)
{
	for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
		const char *dir = span_dup(ctx, span_between(path, slash));

		if (map_get(folders, dir))
			continue;
		if (find_on_disk(ctx, snapshot, dir).mode != MODE_TREE)
			return true;
		map_put(ctx, folders, dir, folders);
	}
	return false;
}

/* What `git add` would take: ignored files are left out. */
static int list_worktree(struct snapshot *snapshot)
{
	struct ctx *ctx = snapshot->ctx;
	struct process git = git_command(ctx, snapshot->repo, "ls-files", "-z", "--full-name",
					 "--cached", "--others", "--exclude-standard", NULL);
	struct map folders = { 0 };
	struct strings paths;

	if (!snapshot->repo)
		return fail(ctx, "outside a repository, name files and not folders");
	git_add_paths(&git, ctx, &snapshot->listed);
	if (git_run(&git, ctx) < 0)
		return -1;
	paths = strings_split(ctx, git.out, '\0');
	strings_sort(&paths);
	snapshot->files = (struct entries){ 0 };
	VEC_EACH (path, &paths) {
		const struct entry entry = find_on_disk(ctx, snapshot, *path);

		if (entry.mode && entry.mode != MODE_TREE &&
		    !is_behind_link(ctx, snapshot, &folders, *path))
			VEC_PUSH(ctx, &snapshot->files, entry);
	}
	return 0;
}

static bool is_listed(const struct snapshot *snapshot, const char *path)
{
	VEC_EACH (dir, &snapshot->listed)
		if (str_eq(path, *dir) || path_below(path, *dir))
			return true;
	return false;
}

static struct strings everything(struct ctx *ctx)
{
	struct strings top = { 0 };

	strings_add(ctx, &top, "");
	return top;
}

int snapshot_expect(struct ctx *ctx, struct snapshot *snapshot, const struct strings *paths)
{
	struct ctx *own = snapshot->ctx;
	const size_t before = snapshot->listed.n;
	bool whole = false;
	int rc;

	if (snapshot->kind == SNAPSHOT_TREE)
		return 0;
	VEC_EACH (path, paths)
		if (snapshot->listed.n <= MOST_PATHSPECS && !is_listed(snapshot, *path))
			strings_add(own, &snapshot->listed, ctx_strdup(own, *path));
	if (snapshot->listed.n == before)
		return 0;
	if (++snapshot->listings > MOST_LISTINGS || snapshot->listed.n > MOST_PATHSPECS)
		snapshot->listed = everything(own);
	if (snapshot->kind == SNAPSHOT_WORKTREE)
		rc = list_worktree(snapshot);
	else
		rc = repo_read_index(&snapshot->files, &whole, own, snapshot->repo,
				     &snapshot->listed);
	if (rc < 0) {
		snapshot->listed.n = 0;
		ctx_copy_error(ctx, own);
		return -1;
	}
	if (whole)
		snapshot->listed = everything(own);
	entries_sort(&snapshot->files);
	return 0;
}

static int expect_one(struct ctx *ctx, struct snapshot *snapshot, const char *path)
{
	return snapshot_expect(ctx, snapshot, &(struct strings){ &path, 1, 0 });
}

/* A tree's entries sorted by name, read once. */
static const struct entries *remembered_tree(struct ctx *ctx, struct snapshot *snapshot,
					     const char *oid)
{
	struct entries *tree = map_get(&snapshot->trees, oid);

	if (tree)
		return tree;
	tree = NEW(snapshot->ctx, struct entries);
	if (repo_read_tree(tree, snapshot->ctx, snapshot->repo, oid) < 0) {
		ctx_copy_error(ctx, snapshot->ctx);
		return NULL;
	}
	entries_sort(tree);
	map_put(snapshot->ctx, &snapshot->trees, oid, tree);
	return tree;
}

static int find_in_tree(struct entry *out, struct ctx *ctx, struct snapshot *snapshot,
			const char *path)
{
	struct span rest = span_of(path), name;

	*out = (struct entry){ path, snapshot->tree, MODE_TREE, false };
	while (span_split(&name, &rest, '/')) {
		const struct entry *found = NULL;

		if (out->mode == MODE_TREE) {
			const struct entries *tree = remembered_tree(ctx, snapshot, out->oid);

			if (!tree)
				return -1;
			found = entries_find(tree, span_dup(ctx, name));
		}
		out->oid = found ? found->oid : NULL;
		out->mode = found ? found->mode : 0;
	}
	return 0;
}

int snapshot_find(struct entry *out, struct ctx *ctx, struct snapshot *snapshot, const char *path)
{
	if (snapshot->kind == SNAPSHOT_WORKTREE || *path == '/') {
		*out = find_on_disk(ctx, snapshot, path);
		return 0;
	}
	if (snapshot->kind == SNAPSHOT_TREE)
		return find_in_tree(out, ctx, snapshot, path);
	if (expect_one(ctx, snapshot, path) < 0)
		return -1;
	*out = entries_lookup(ctx, &snapshot->files, path);
	return 0;
}

static int list_tree(struct entries *out, struct ctx *ctx, struct repo *repo,
		     const struct entry *dir, unsigned depth)
{
	struct entries tree;

	if (depth > LIMIT_NESTING)
		return fail(ctx, "'%s' is nested deeper than the limit of %d", dir->path,
			    LIMIT_NESTING);
	if (repo_read_tree(&tree, ctx, repo, dir->oid) < 0)
		return -1;
	VEC_EACH (entry, &tree) {
		entry->path = path_join(ctx, dir->path, entry->path);
		if (entry->mode != MODE_TREE)
			VEC_PUSH(ctx, out, *entry);
		else if (list_tree(out, ctx, repo, entry, depth + 1) < 0)
			return -1;
		if (out->n > LIMIT_FILES)
			return fail(ctx, "'%s' holds more files than the limit of %d", dir->path,
				    LIMIT_FILES);
	}
	return 0;
}

int snapshot_list(struct entries *out, struct ctx *ctx, struct snapshot *snapshot, const char *dir)
{
	struct entry top;

	*out = (struct entries){ 0 };
	if (snapshot->kind != SNAPSHOT_TREE) {
		if (expect_one(ctx, snapshot, dir) < 0)
			return -1;
		*out = entries_below(ctx, &snapshot->files, dir);
		return 0;
	}
	if (find_in_tree(&top, ctx, snapshot, dir) < 0 ||
	    (top.mode == MODE_TREE && list_tree(out, ctx, snapshot->repo, &top, 0) < 0))
		return -1;
	entries_sort(out);
	return 0;
}

static int folders_in_tree(struct strings *out, struct ctx *ctx, struct snapshot *snapshot,
			   const char *dir)
{
	const struct entries *tree;
	struct entry top;

	if (find_in_tree(&top, ctx, snapshot, dir) < 0)
		return -1;
	if (top.mode != MODE_TREE)
		return 0;
	tree = remembered_tree(ctx, snapshot, top.oid);
	if (!tree)
		return -1;
	VEC_EACH (entry, tree)
		if (entry->mode == MODE_TREE)
			strings_add(ctx, out, entry->path);
	return 0;
}

int snapshot_folders(struct strings *out, struct ctx *ctx, struct snapshot *snapshot,
		     const char *dir)
{
	struct entries files;

	*out = (struct strings){ 0 };
	if (snapshot->kind == SNAPSHOT_TREE)
		return folders_in_tree(out, ctx, snapshot, dir);
	if (snapshot_list(&files, ctx, snapshot, dir) < 0)
		return -1;
	VEC_EACH (file, &files) {
		const char *name = path_below(file->path, dir), *slash = strchr(name, '/');

		if (slash && !(out->n && span_eq(span_between(name, slash), out->v[out->n - 1])))
			strings_add(ctx, out, span_dup(ctx, span_between(name, slash)));
	}
	strings_sort(out);
	return 0;
}

int snapshot_read(struct object *out, struct ctx *ctx, struct snapshot *snapshot,
		  const struct entry *entry, size_t limit)
{
	if (entry->oid) {
		if (repo_read(out, ctx, snapshot->repo, entry->oid, limit) == 0)
			return 0;
		ctx->error = ctx_format(ctx, "cannot read '%s': %s", entry->path, ctx->error);
		return -1;
	}
	if (file_read(&out->data, ctx, snapshot_disk_path(ctx, snapshot, entry->path), limit) < 0)
		return -1;
	out->size = out->data.n;
	if (out->size > limit)
		out->data = (struct span){ 0 };
	return 0;
}

int snapshot_read_start(struct span *out, struct ctx *ctx, struct snapshot *snapshot,
			const struct entry *entry, size_t count)
{
	if (entry->oid) {
		struct process git =
			git_command(ctx, snapshot->repo, "cat-file", "blob", entry->oid, NULL);

		git.output_limit = count;
		if (process_run(&git, ctx) < 0)
			return -1;
		*out = git.out;
	} else if (file_read(out, ctx, snapshot_disk_path(ctx, snapshot, entry->path), count) < 0) {
		return -1;
	}
	out->n = out->n < count ? out->n : count;
	out->p = span_dup(ctx, *out);
	return 0;
}

int snapshot_read_long_settings(struct span *out, struct ctx *ctx, struct snapshot *snapshot,
				const char *path, size_t limit)
{
	struct object file = { 0 };
	struct entry entry;

	if (snapshot_find(&entry, ctx, snapshot, path) < 0)
		return -1;
	if (entry.conflicted)
		return fail(ctx, "%s:1: it has a merge conflict; resolve it and 'git add' it",
			    path);
	if (entry.mode && !entry_is_file(&entry))
		return fail(ctx, "%s:1: it must be a regular file, not a link or a folder", path);
	if (entry.mode && snapshot_read(&file, ctx, snapshot, &entry, limit) < 0)
		return -1;
	if (entry.mode && !file.data.p)
		return fail(ctx, "%s:1: larger than the limit of %zu KiB", path, limit >> 10);
	*out = file.data;
	return 0;
}

int snapshot_read_settings(struct span *out, struct ctx *ctx, struct snapshot *snapshot,
			   const char *path)
{
	return snapshot_read_long_settings(out, ctx, snapshot, path, LIMIT_YAML_BYTES);
}
