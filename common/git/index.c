/*
 * Reads the index as gitformat-index(5) has it, versions 2 to 4. Both other ways are too slow
 * (see docs/architecture.md): libgit2 hashes the whole file first, and git reads it anew for each
 * question. Whatever is unusual here, such as a split or sparse index, is left to git.
 */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/path.h"
#include "common/git/backend.h"

#define HASH 20
#define MODE_AT 24
#define OID_AT 40
#define FLAGS_AT (OID_AT + HASH)
#define FLAG_EXTENDED 0x4000u
#define FLAG_STAGE 0x3000u
#define FLAG_INTENT_TO_ADD 0x2000u /* among the extended ones */

struct reader {
	struct ctx *ctx;
	struct span rest;
	uint32_t version;
	struct span path; /* of the last entry */
};

static uint32_t number_at(const char *at, size_t bytes)
{
	uint32_t number = 0;

	for (size_t i = 0; i < bytes; i++)
		number = number << 8 | (uint8_t)at[i];
	return number;
}

/* Version 4 says how much of the last path to drop, in git's own form of varint. */
static bool read_path(struct reader *reader, struct span text, size_t fixed)
{
	size_t drop = 0, used = 0;
	const char *end;
	char *path;

	while (reader->version == 4 && (!used || (text.p[used - 1] & 0x80))) {
		if (used == text.n || used > 4)
			return false;
		drop = (drop + (used > 0)) << 7 | (text.p[used] & 0x7f);
		used++;
	}
	end = memchr(text.p + used, '\0', text.n - used);
	if (!end || drop > reader->path.n)
		return false;
	text = span_between(text.p + used, end);
	if (reader->version < 4) {
		reader->path = text;
		reader->rest = span_from(reader->rest, (fixed + text.n + 8) & ~(size_t)7);
		return true;
	}
	path = ctx_alloc(reader->ctx, reader->path.n - drop + text.n + 1);
	memcpy(path, reader->path.p, reader->path.n - drop);
	memcpy(path + reader->path.n - drop, text.p, text.n + 1);
	reader->path = (struct span){ path, reader->path.n - drop + text.n };
	reader->rest = span_from(reader->rest, fixed + used + text.n + 1);
	return true;
}

/* `out` has room, or is NULL. */
static bool read_entry(struct entries *out, struct reader *reader)
{
	const char *at = reader->rest.p;
	const uint32_t flags = reader->rest.n > FLAGS_AT + 4 ? number_at(at + FLAGS_AT, 2) : 0;
	const size_t fixed = FLAGS_AT + (flags & FLAG_EXTENDED ? 4 : 2);

	if (reader->rest.n < FLAGS_AT + 4 ||
	    !read_path(reader, span_from(reader->rest, fixed), fixed))
		return false;
	if (!out ||
	    ((flags & FLAG_EXTENDED) && (number_at(at + FLAGS_AT + 2, 2) & FLAG_INTENT_TO_ADD)))
		return true;
	if (!(flags & FLAG_STAGE))
		out->v[out->n++] =
			(struct entry){ reader->path.p, oid_to_hex(reader->ctx, at + OID_AT, HASH),
					number_at(at + MODE_AT, 4), false };
	else if (!out->n || !str_eq(out->v[out->n - 1].path, reader->path.p))
		out->v[out->n++] = (struct entry){ reader->path.p, NULL, MODE_FILE, true };
	return true;
}

/* The cache of trees starts with the top: "\0<entries> <subtrees>\n<id>", or -1 if it is stale. */
static const char *cached_top(struct ctx *ctx, struct span cache)
{
	const char *end = span_find(cache, "\n");

	if (!end || *cache.p || !is_digit(span_at(cache, 1)) ||
	    (size_t)(cache.p + cache.n - end) <= HASH)
		return NULL;
	return oid_to_hex(ctx, end + 1, HASH);
}

bool index_parse(struct entries *out, const char **tree, struct ctx *ctx, struct span file)
{
	struct reader reader = { .ctx = ctx, .path = span_of("") };
	size_t count;

	*tree = NULL;
	if (file.n < 12 + HASH || !span_starts(file, "DIRC"))
		return false;
	reader.version = number_at(file.p + 4, 4);
	reader.rest = (struct span){ file.p + 12, file.n - 12 - HASH };
	count = number_at(file.p + 8, 4);
	if (reader.version < 2 || reader.version > 4 || count > file.n / FLAGS_AT)
		return false;
	if (out)
		*out = (struct entries){ ctx_alloc(ctx, count * sizeof(*out->v)), 0, count };
	while (count--)
		if (!read_entry(out, &reader))
			return false;
	/* An extension whose name is not in capitals changes what the entries mean. */
	while (reader.rest.n >= 8 && is_upper(*reader.rest.p) &&
	       number_at(reader.rest.p + 4, 4) <= reader.rest.n - 8) {
		const struct span data = { reader.rest.p + 8, number_at(reader.rest.p + 4, 4) };

		if (span_starts(reader.rest, "TREE"))
			*tree = cached_top(ctx, data);
		reader.rest = span_from(reader.rest, 8 + data.n);
	}
	return !reader.rest.n;
}

struct mapping {
	void *start;
	size_t size;
};

static void unmap(void *data)
{
	const struct mapping *mapping = data;

	munmap(mapping->start, mapping->size);
}

/* git replaces the file and never writes into it, so the mapping stays whole. */
struct span index_map(struct ctx *ctx, const struct repo *repo)
{
	const char *path = getenv("GIT_INDEX_FILE");
	struct mapping *mapping = NEW(ctx, struct mapping);
	struct stat info;
	int fd;

	if (!path)
		path = path_join(ctx, repo->git_dir, "index");
	else if (*path != '/' && repo->work_tree)
		path = path_join(ctx, repo->work_tree, path);
	fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return span_of("");
	mapping->size = fstat(fd, &info) < 0 ? 0 : (size_t)info.st_size;
	mapping->start = mmap(NULL, mapping->size, PROT_READ, MAP_PRIVATE, fd, 0);
	close(fd);
	if (mapping->start == MAP_FAILED)
		return span_of("");
	ctx_defer(ctx, unmap, mapping);
	return (struct span){ mapping->start, mapping->size };
}

bool index_read(struct entries *out, struct ctx *ctx, const struct repo *repo)
{
	const char *tree;

	if (!repo->sha256 && index_parse(out, &tree, ctx, index_map(ctx, repo)))
		return true;
	*out = (struct entries){ 0 };
	return false;
}

bool index_tree(const char **out, struct ctx *ctx, const struct repo *repo)
{
	return !repo->sha256 && index_parse(NULL, out, ctx, index_map(ctx, repo)) && *out;
}
