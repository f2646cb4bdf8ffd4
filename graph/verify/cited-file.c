#include "graph/verify/cited-file.h"

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/os/file.h"

/* The file of that path, or else the only one whose path ends so. */
static const char *find_tracked(struct ctx *ctx, const struct run_place *place, const char *typed)
{
	const char *path = typed + (str_after(typed, "./") ? 2 : 0),
		   *end = ctx_format(ctx, "/%s", path);
	const char *found = NULL;
	size_t count = 0;

	VEC_EACH (each, &place->tracked) {
		if (str_eq(*each, path))
			return *each;
		if (str_ends(*each, end) && ++count)
			found = *each;
	}
	return count == 1 ? found : NULL;
}

static struct span text_of(const struct cited_file *file, const char *path)
{
	struct span text;

	if (file_read(&text, file->ctx, path_join(file->ctx, file->place->top, path),
		      LIMIT_ARTIFACT_BYTES) < 0)
		return span_of("");
	return text;
}

/* The value of `key` in the nearest manifest, and the file's path from there. NULL without one. */
static const char *find_package(const char **below, const struct cited_file *file,
				const char *manifest, const char *key)
{
	for (const char *dir = file->tracked; dir && *dir;) {
		const char *path = path_join(file->ctx, dir = path_dir(file->ctx, dir), manifest);
		struct span text = strings_have(&file->place->tracked, path) ? text_of(file, path)
									     : span_of("");

		for (struct span line; span_split(&line, &text, '\n');) {
			if (!span_eat(&line, key) || !is_one_of(span_at(line, 0), " \t="))
				continue;
			line = span_skip(line, " \t=\"'");
			*below = file->tracked + strlen(dir) + (*dir != '\0');
			return ctx_strndup(file->ctx, line.p, strcspn(line.p, " \t\r\n\"'"));
		}
	}
	return NULL;
}

/* A Go file's tests are reported under the import path of its folder. */
static void follow_go(struct cited_file *file)
{
	const char *below, *module = find_package(&below, file, "go.mod", "module");

	file->path.n -= file->path.n > 0;
	if (!module)
		return;
	file->path.n = 0;
	file->is_whole = true;
	below = path_dir(file->ctx, below);
	parts_add_path(&file->path, file->ctx,
		       *below ? path_join(file->ctx, module, below) : module);
}

/* And a Rust file's under its crate and its module. */
static void follow_rust(struct cited_file *file)
{
	const char *below, *crate = find_package(&below, file, "Cargo.toml", "name");
	struct strings own = file->path;

	file->path = (struct strings){ 0 };
	if (crate) {
		own = (struct strings){ 0 };
		parts_add_path(&own, file->ctx, below);
		strings_add(file->ctx, &file->path, crate);
		file->is_whole = true;
	}
	for (size_t i = 0; i < own.n; i++)
		if (i + 1 < own.n ? !str_is_listed(own.v[i], "src tests crates")
				  : !str_is_listed(own.v[i], "lib main mod"))
			strings_add(file->ctx, &file->path, own.v[i]);
}

struct cited_file cited_file_of(struct ctx *ctx, const struct run_place *place, const char *typed)
{
	struct cited_file file = { ctx, place, .stem = "" };

	file.tracked = *typed ? find_tracked(ctx, place, typed) : NULL;
	file.extension = parts_add_path(&file.path, ctx, typed);
	if (file.path.n)
		file.stem = file.path.v[file.path.n - 1];
	if (str_eq(file.extension, "go"))
		follow_go(&file);
	else if (str_eq(file.extension, "rs"))
		follow_rust(&file);
	for (size_t i = 0; file.tracked && i < place->tracked.n; i++)
		if (place->tracked.v[i] != file.tracked &&
		    str_eq(path_base(place->tracked.v[i]), path_base(file.tracked)))
			strings_add(ctx, &file.namesakes, place->tracked.v[i]);
	return file;
}

/* Whether some test of the report has more than `overlap` parts of that path. */
static bool is_named_in_full(const struct test_names *all, const struct strings *path,
			     size_t overlap)
{
	VEC_EACH (test, all)
		for (size_t end = overlap + 1; end <= test->class_end; end++)
			if (parts_overlap(path, &test->parts, end) > overlap)
				return true;
	return false;
}

/*
 * How well a file explains a reported path; 0 if it does not. More of its parts is better. A runner
 * that is started in a folder leaves that out, and then the report lies there, or the command names
 * it.
 */
static size_t weigh_file(const struct cited_file *file, const char *tracked,
			 const struct test_names *all, const struct test_name *test, size_t end)
{
	struct strings path = { 0 };
	const char *folder;
	size_t overlap;

	parts_add_path(&path, file->ctx, tracked);
	overlap = parts_overlap(&path, &test->parts, end);
	if (overlap == path.n)
		return 4 * overlap + 1;
	if (overlap < end || is_named_in_full(all, &path, overlap))
		return 0;
	folder = strings_join(file->ctx, &(struct strings){ path.v, path.n - overlap, 0 }, "/");
	if (test->test->report && path_below(test->test->report, folder))
		return 4 * overlap + 3;
	return 4 * overlap + (span_find_word(span_of(file->place->command), folder) ? 2 : 0);
}

bool cited_file_fits(const struct cited_file *file, const struct test_names *all,
		     const struct test_name *test, size_t end)
{
	const size_t overlap = parts_overlap(&file->path, &test->parts, end);
	size_t own;

	if (file->is_whole)
		return overlap == end && overlap == file->path.n;
	if (overlap < end && overlap < file->path.n)
		return false;
	if (!file->namesakes.n || str_is_listed(file->extension, "go rs"))
		return true;
	own = weigh_file(file, file->tracked, all, test, end);
	VEC_EACH (other, &file->namesakes)
		if (weigh_file(file, *other, all, test, end) >= own)
			return false;
	return true;
}

bool cited_file_has_once(const struct cited_file *file, const char *word)
{
	const struct span text = file->tracked ? text_of(file, file->tracked) : span_of("");
	size_t count = 0;

	for (const char *at = text.p; *word && (at = strstr(at, word)); at++)
		count += !is_alnum(at[strlen(word)]) && at[strlen(word)] != '_';
	return count == 1;
}
