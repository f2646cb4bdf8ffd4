#include "common/base/path.h"

#include <fnmatch.h>
#include <limits.h>

#include "common/base/buf.h"

const char *path_join(struct ctx *ctx, const char *dir, const char *name)
{
	struct buf out = BUF(ctx);

	buf_puts(&out, dir);
	if (*dir && *name && !str_ends(dir, "/"))
		buf_putc(&out, '/');
	buf_puts(&out, name);
	return buf_text(&out);
}

const char *path_dir(struct ctx *ctx, const char *path)
{
	const char *slash = strrchr(path, '/');

	if (slash == path)
		return "/";
	return slash ? span_dup(ctx, span_between(path, slash)) : "";
}

const char *path_base(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? slash + 1 : path;
}

const char *path_clean(struct ctx *ctx, const char *path)
{
	struct span rest = span_of(path), part;
	struct buf out = BUF(ctx);

	while (span_split(&part, &rest, '/')) {
		if (span_eq(part, "..")) {
			if (!out.n)
				return NULL;
			while (out.n && out.p[--out.n] != '/')
				;
		} else if (part.n && !span_eq(part, ".")) {
			if (out.n)
				buf_putc(&out, '/');
			buf_put(&out, part);
		}
	}
	return buf_text(&out);
}

const char *path_resolve(struct ctx *ctx, const char *dir, const char *name)
{
	const char *path = path_join(ctx, dir, name), *clean;

	if (*name == '/' || str_eq(name, "-"))
		return name;
	clean = *dir == '/' ? NULL : path_clean(ctx, path);
	return clean ? clean : path;
}

const char *path_below(const char *path, const char *dir)
{
	const char *rest = str_after(path, dir);

	if (!*dir)
		return path;
	return rest && *rest == '/' ? rest + 1 : NULL;
}

const char *path_relative(struct ctx *ctx, const char *path, const char *dir)
{
	struct buf out = BUF(ctx);

	if (*path == '/' || !*dir)
		return path;
	while (*dir && !str_eq(path, dir) && !path_below(path, dir)) {
		dir = path_dir(ctx, dir);
		buf_puts(&out, "../");
	}
	if (!str_eq(path, dir))
		buf_puts(&out, path_below(path, dir));
	return out.n ? buf_text(&out) : ".";
}

static bool part_matches(struct span glob, struct span part)
{
	struct ctx scratch = { 0 };
	bool matches;

	if (glob.n < NAME_MAX && part.n < NAME_MAX) {
		char short_glob[NAME_MAX] = "", short_part[NAME_MAX] = "";

		return !fnmatch(memcpy(short_glob, glob.p, glob.n),
				memcpy(short_part, part.p, part.n), 0);
	}
	matches = !fnmatch(span_dup(&scratch, glob), span_dup(&scratch, part), 0);
	ctx_release(&scratch);
	return matches;
}

bool path_matches(const char *glob, const char *path)
{
	struct span globs = span_of(glob), parts = span_of(path), wanted, part;
	/* Where to go on from if the last "**" has to stand for one more folder. */
	struct span globs_after_stars = { 0 }, parts_after_stars = { 0 };

	while (parts.n) {
		const bool has_glob = span_split(&wanted, &globs, '/');

		if (has_glob && wanted.n > 1 && !span_skip(wanted, "*").n) {
			if (!globs.n)
				return true;
			globs_after_stars = globs;
			parts_after_stars = parts;
			continue;
		}
		span_split(&part, &parts, '/');
		if (has_glob && part_matches(wanted, part))
			continue;
		if (!span_split(&part, &parts_after_stars, '/'))
			return false;
		globs = globs_after_stars;
		parts = parts_after_stars;
	}
	return !globs.n;
}

/* As git's ":(glob)": the glob itself, or a folder that it names letter for letter. */
static bool pathspec_matches(const char *glob, const char *path)
{
	const char *rest = str_after(path, glob);

	if (rest && (!*rest || *rest == '/' || str_ends(glob, "/")))
		return true;
	return !str_ends(glob, "/") && path_matches(glob, path);
}

bool path_is_selected(const char *glob, const char *path)
{
	if (!*glob || str_eq(glob, "/"))
		return false;
	if (strchr(glob, '/'))
		return pathspec_matches(glob + (str_after(glob, "./") ? 2 : *glob == '/'), path);
	for (const char *slash; !pathspec_matches(glob, path); path = slash + 1)
		if (!(slash = strchr(path, '/')))
			return false;
	return true;
}
