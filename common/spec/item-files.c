#include "common/spec/item-files.h"

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/spec/ids.h"
#include "common/text/encoding.h"

int shelf_open(struct shelf *out, struct ctx *ctx, struct snapshot *snapshot,
	       const struct policy *policy, const char *dir)
{
	*out = (struct shelf){ .ctx = ctx, .snapshot = snapshot, .policy = policy, .dir = dir };
	return dir ? snapshot_list(&out->files, ctx, snapshot, dir) : 0;
}

static bool is_inside(const struct shelf *shelf, const char *path)
{
	return shelf->dir && (path_below(path, shelf->dir) || str_eq(path, shelf->dir));
}

int shelf_list(struct entries *out, struct shelf *shelf, const char *dir)
{
	if (!is_inside(shelf, dir))
		return snapshot_list(out, shelf->ctx, shelf->snapshot, dir);
	*out = entries_below(shelf->ctx, &shelf->files, dir);
	return 0;
}

int shelf_find(struct entry *out, struct shelf *shelf, const char *path)
{
	if (!is_inside(shelf, path))
		return snapshot_find(out, shelf->ctx, shelf->snapshot, path);
	*out = entries_lookup(shelf->ctx, &shelf->files, path);
	return 0;
}

static struct artifact *slot_for(struct shelf *shelf, const char *path)
{
	struct artifact *artifact = map_get(&shelf->by_path, path);

	if (!artifact) {
		artifact = NEW(shelf->ctx, struct artifact);
		map_put(shelf->ctx, &shelf->by_path, path, artifact);
		VEC_PUSH(shelf->ctx, &shelf->asked, artifact);
	}
	return artifact;
}

int shelf_get(struct artifact **out, struct shelf *shelf, const char *path)
{
	*out = slot_for(shelf, path);
	return (*out)->entry.path ? 0 : shelf_find(&(*out)->entry, shelf, path);
}

static void decode(struct shelf *shelf, struct artifact *artifact)
{
	artifact->binary = !text_decode(&artifact->text, shelf->ctx, artifact->raw);
	artifact->problem = artifact->binary ? "binary data, not text; save it as UTF-8" : NULL;
}

static const char *too_large(struct ctx *ctx, size_t limit)
{
	return ctx_format(ctx, "larger than the limit of %zu MiB; shorten or split it",
			  limit >> 20);
}

int shelf_load(struct shelf *shelf, struct artifact *artifact, size_t limit)
{
	const struct entry *entry = &artifact->entry;
	struct object object;

	if (artifact->loaded || !entry->mode || entry->conflicted)
		return 0;
	artifact->loaded = true;
	if (!entry_is_file(entry)) {
		artifact->problem = entry->mode == MODE_LINK
					    ? "a symbolic link; put the file itself here"
					    : "a folder or submodule, not a file";
		return 0;
	}
	if (snapshot_read(&object, shelf->ctx, shelf->snapshot, entry, limit) < 0)
		return -1;
	artifact->raw = object.data;
	if (object.data.p)
		decode(shelf, artifact);
	else
		artifact->problem = too_large(shelf->ctx, limit);
	return 0;
}

/* A few bytes stand for many ids, and those who read them write each one out. */
static void limit_ranges(struct doc *doc)
{
	size_t count = 0;

	/* No range stands for more ids a digit than "1-201". */
	if (span_count_digits(doc->text) / 4 * LONGEST_RANGE < LIMIT_REFERENCES)
		return;
	VEC_EACH (block, &doc->blocks) {
		count += block->kind == BLOCK_CODE ? 0 : ids_in_ranges(block->text);
		if (count <= LIMIT_REFERENCES)
			continue;
		doc->problem = "its ranges stand for more ids than the limit of " AS_TEXT(
			LIMIT_REFERENCES);
		doc->problem_line = block->first;
		return;
	}
}

int shelf_parse(struct shelf *shelf, struct artifact *artifact)
{
	struct doc *doc;

	if (shelf_load(shelf, artifact, LIMIT_ARTIFACT_BYTES) < 0)
		return -1;
	if (artifact->raw.n > LIMIT_ARTIFACT_BYTES)
		artifact->problem = too_large(shelf->ctx, LIMIT_ARTIFACT_BYTES);
	if (artifact->doc || artifact->problem || !artifact->text.p)
		return 0;
	doc = doc_parse(shelf->ctx, artifact->text);
	limit_ranges(doc);
	artifact->problem = doc->problem;
	artifact->problem_line = doc->problem_line;
	artifact->doc = doc->problem ? NULL : doc;
	return 0;
}

int shelf_read(struct artifact **out, struct shelf *shelf, const char *path)
{
	return shelf_get(out, shelf, path) < 0 ? -1 : shelf_parse(shelf, *out);
}

struct artifact *shelf_put(struct shelf *shelf, const char *path, struct span raw)
{
	struct artifact *artifact = slot_for(shelf, path);
	const struct entry entry = { .path = path,
				     .mode = entry_is_file(&artifact->entry) ? artifact->entry.mode
									     : MODE_FILE };
	const struct artifact *original = artifact->original;

	if (!original)
		original = memcpy(NEW(shelf->ctx, struct artifact), artifact, sizeof(*artifact));
	*artifact = (struct artifact){
		.entry = entry, .loaded = true, .raw = raw, .original = original
	};
	decode(shelf, artifact);
	if (is_inside(shelf, path) && !entries_find(&shelf->files, path)) {
		VEC_PUSH(shelf->ctx, &shelf->files, entry);
		entries_sort(&shelf->files);
	}
	return artifact;
}

static int match_glob(struct strings *out, struct shelf *shelf, const char *dir, const char *glob)
{
	struct entries files;

	if (shelf_list(&files, shelf, dir) < 0)
		return -1;
	VEC_EACH (file, &files)
		if (path_matches(glob, path_below(file->path, dir)))
			strings_add(shelf->ctx, out, file->path);
	return 0;
}

int shelf_match(struct strings *out, struct shelf *shelf, const char *dir, const char *names)
{
	const struct strings choices = strings_split(shelf->ctx, span_of(names), '|');

	*out = (struct strings){ 0 };
	VEC_EACH (name, &choices) {
		const char *path = path_resolve(shelf->ctx, dir, *name);
		struct artifact *artifact;

		if (shelf_get(&artifact, shelf, path) < 0)
			return -1;
		if (artifact->entry.mode)
			strings_add(shelf->ctx, out, path);
		else if (strchr(*name, '*') && match_glob(out, shelf, dir, *name) < 0)
			return -1;
	}
	return 0;
}

bool doc_is_locked(const struct doc *doc)
{
	return doc && str_ieq(yaml_get_text(&doc->front.keys, "status"), "approved");
}
