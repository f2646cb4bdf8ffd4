#include "common/spec/item-files.h"

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/filter.h"
#include "common/os/file.h"
#include "common/spec/ids.h"
#include "common/text/encoding.h"

#define SAMPLE_BYTES 8000 /* as many as git looks at */

int item_files_open(struct item_files *out, struct ctx *ctx, struct snapshot *snapshot,
		    const struct policy *policy, const char *dir)
{
	*out = (struct item_files){
		.ctx = ctx, .snapshot = snapshot, .policy = policy, .dir = dir
	};
	return dir ? snapshot_list(&out->entries, ctx, snapshot, dir) : 0;
}

static bool is_inside(const struct item_files *files, const char *path)
{
	return files->dir && (path_below(path, files->dir) || str_eq(path, files->dir));
}

int item_files_list(struct entries *out, struct item_files *files, const char *dir)
{
	if (!is_inside(files, dir))
		return snapshot_list(out, files->ctx, files->snapshot, dir);
	*out = entries_below(files->ctx, &files->entries, dir);
	return 0;
}

int item_files_find(struct entry *out, struct item_files *files, const char *path)
{
	if (!is_inside(files, path))
		return snapshot_find(out, files->ctx, files->snapshot, path);
	*out = entries_lookup(files->ctx, &files->entries, path);
	return 0;
}

static struct artifact *slot_for(struct item_files *files, const char *path)
{
	struct artifact *artifact = map_get(&files->by_path, path);

	if (!artifact) {
		artifact = NEW(files->ctx, struct artifact);
		map_put(files->ctx, &files->by_path, path, artifact);
		VEC_PUSH(files->ctx, &files->asked, artifact);
	}
	return artifact;
}

int item_files_get(struct artifact **out, struct item_files *files, const char *path)
{
	*out = slot_for(files, path);
	return (*out)->entry.path ? 0 : item_files_find(&(*out)->entry, files, path);
}

static void decode(struct item_files *files, struct artifact *artifact)
{
	artifact->binary = !text_decode(&artifact->text, files->ctx, artifact->raw);
	/* The text lies within the file's own bytes only if those needed no converting. */
	if (!artifact->binary && artifact->text.p != artifact->raw.p)
		artifact->not_utf8_line = text_line_not_utf8(artifact->raw);
	artifact->problem = artifact->binary ? "binary data, not text; save it as UTF-8" : NULL;
}

static const char *too_large(struct ctx *ctx, size_t limit)
{
	return ctx_format(ctx, "larger than the limit of %zu MiB; shorten or split it",
			  limit >> 20);
}

void item_files_load_bytes(struct item_files *files, struct artifact *artifact, struct span raw)
{
	*artifact = (struct artifact){ .entry = artifact->entry, .loaded = true, .raw = raw };
	decode(files, artifact);
}

/* Of a file that is too large to read, the start tells whether it is text. */
static int note_too_large(struct item_files *files, struct artifact *artifact, size_t limit)
{
	struct span start, text;

	if (snapshot_read_start(&start, files->ctx, files->snapshot, &artifact->entry,
				SAMPLE_BYTES) < 0)
		return -1;
	artifact->binary = !text_decode(&text, files->ctx, start);
	artifact->problem = too_large(files->ctx, limit);
	return 0;
}

int item_files_load(struct item_files *files, struct artifact *artifact, size_t limit)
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
	if (snapshot_read(&object, files->ctx, files->snapshot, entry, limit) < 0)
		return -1;
	artifact->raw = object.data;
	if (!object.data.p)
		return note_too_large(files, artifact, limit);
	decode(files, artifact);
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

int item_files_parse(struct item_files *files, struct artifact *artifact)
{
	struct doc *doc;

	if (item_files_load(files, artifact, LIMIT_ARTIFACT_BYTES) < 0)
		return -1;
	if (artifact->raw.n > LIMIT_ARTIFACT_BYTES)
		artifact->problem = too_large(files->ctx, LIMIT_ARTIFACT_BYTES);
	if (filter_stand_in(artifact->raw))
		artifact->problem = filter_stand_in(artifact->raw);
	if (artifact->doc || artifact->problem || !artifact->text.p)
		return 0;
	doc = doc_parse(files->ctx, artifact->text);
	limit_ranges(doc);
	artifact->problem = doc->problem;
	artifact->problem_line = doc->problem_line;
	artifact->doc = doc->problem ? NULL : doc;
	return 0;
}

int item_files_read(struct artifact **out, struct item_files *files, const char *path)
{
	return item_files_get(out, files, path) < 0 ? -1 : item_files_parse(files, *out);
}

struct artifact *item_files_put(struct item_files *files, const char *path, struct span raw)
{
	struct artifact *artifact = slot_for(files, path);
	const struct entry entry = { .path = path,
				     .mode = entry_is_file(&artifact->entry) ? artifact->entry.mode
									     : MODE_FILE };
	const struct artifact *original = artifact->original;

	if (!original)
		original = memcpy(NEW(files->ctx, struct artifact), artifact, sizeof(*artifact));
	*artifact = (struct artifact){
		.entry = entry, .loaded = true, .raw = raw, .original = original
	};
	decode(files, artifact);
	if (is_inside(files, path) && !entries_find(&files->entries, path)) {
		VEC_PUSH(files->ctx, &files->entries, entry);
		entries_sort(&files->entries);
	}
	return artifact;
}

static int match_glob(struct strings *out, struct item_files *files, const char *dir,
		      const char *glob)
{
	struct entries entries;

	if (item_files_list(&entries, files, dir) < 0)
		return -1;
	VEC_EACH (file, &entries)
		if (path_matches(glob, path_below(file->path, dir)))
			strings_add(files->ctx, out, file->path);
	return 0;
}

int item_files_match(struct strings *out, struct item_files *files, const char *dir,
		     const char *names)
{
	const struct strings choices = strings_split(files->ctx, span_of(names), '|');

	*out = (struct strings){ 0 };
	VEC_EACH (name, &choices) {
		const char *path = path_resolve(files->ctx, dir, *name);
		struct artifact *artifact;

		if (item_files_get(&artifact, files, path) < 0)
			return -1;
		if (artifact->entry.mode)
			strings_add(files->ctx, out, path);
		else if (strchr(*name, '*') && match_glob(out, files, dir, *name) < 0)
			return -1;
	}
	return 0;
}

bool doc_is_locked(const struct doc *doc)
{
	return doc && str_ieq(yaml_get_text(&doc->front.keys, "status"), "approved");
}

static bool differs_on_disk(struct ctx *ctx, const char *path, const struct artifact *artifact)
{
	struct span raw, text;

	if (!artifact->entry.mode)
		return file_exists(path);
	if (!artifact->text.p || !artifact->entry.oid)
		return false;
	/* A staged file that is not on disk may only be outside a sparse checkout. */
	if (file_read(&raw, ctx, path, 4 * artifact->raw.n + 4) < 0 ||
	    span_same(raw, artifact->raw))
		return false;
	return !text_decode(&text, ctx, raw) || !span_same(text, artifact->text);
}

void item_files_unstaged(struct strings *out, const struct item_files *files)
{
	if (files->snapshot->kind != SNAPSHOT_INDEX)
		return;
	VEC_EACH (artifact, &files->asked) {
		const char *path = (*artifact)->entry.path;
		struct ctx scratch = { 0 };

		if (differs_on_disk(&scratch, snapshot_disk_path(&scratch, files->snapshot, path),
				    *artifact))
			strings_add(files->ctx, out, path);
		ctx_release(&scratch);
	}
}
