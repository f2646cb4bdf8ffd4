#include "graph/judge/layouts.h"

#include "common/base/path.h"
#include "common/git/work-tree.h"

/* The folder from which one of the graph's `detect` globs matches the file, or NULL. */
static const char *home_of(struct ctx *ctx, const struct graph *graph, const char *file)
{
	for (const char *rest = file; rest; rest = strchr(rest, '/') ? strchr(rest, '/') + 1 : NULL)
		VEC_EACH (glob, &graph->detect)
			if (path_matches(*glob, rest))
				return ctx_strndup(ctx, file,
						   (size_t)(rest - file) - (rest > file));
	return NULL;
}

/* Outer folders first. Where two graphs find one folder, the one that names more of its path. */
static int compare_layouts(const void *a, const void *b)
{
	const struct root *x = a, *y = b;
	const int order = strcmp(x->spec_dir, y->spec_dir);

	return order ? order : strcmp(x->home, y->home);
}

static bool is_part_of_another(struct ctx *ctx, const struct root *layout, const struct roots *kept)
{
	const char *inside = path_join(ctx, layout->spec_dir, "item");

	VEC_EACH (other, kept)
		if (path_below(inside, other->spec_dir) || root_exempts(other, inside))
			return true;
	return false;
}

static const char *as_name(struct ctx *ctx, const char *text)
{
	struct buf name = BUF(ctx);

	for (; *text && name.n < 60; text++)
		if (is_alnum(*text) || (name.n && is_one_of(*text, "_-")))
			buf_putc(&name, *text);
	return name.n ? buf_text(&name) : "root";
}

/* After its project's folder, or at the top after its graph; with more where that is taken. */
static const char *choose_name(struct ctx *ctx, const struct root *layout, const struct roots *kept)
{
	const char *first =
		*layout->home ? as_name(ctx, path_base(layout->home)) : layout->graph->name;
	const char *name = first;

	if (roots_named(kept, span_of(name)))
		name = ctx_format(ctx, "%s-%s", first, layout->graph->name);
	for (unsigned number = 2; roots_named(kept, span_of(name)); number++)
		name = ctx_format(ctx, "%s-%u", first, number);
	return name;
}

int layouts_find(struct roots *out, struct ctx *ctx, const struct repo *repo)
{
	struct strings globs = { 0 }, files;
	struct roots found = { 0 };
	struct map seen = { 0 };

	*out = (struct roots){ 0 };
	if (!repo->work_tree)
		return 0;
	for (const struct graph *const *graph = shipped_graphs; *graph; graph++)
		VEC_EACH (glob, &(*graph)->detect)
			strings_add(ctx, &globs, path_join(ctx, "**", *glob));
	if (files_list(&files, ctx, repo, FILES_MATCHING_UNIGNORED, &globs) < 0)
		return -1;
	VEC_EACH (file, &files) {
		for (const struct graph *const *graph = shipped_graphs; *graph; graph++) {
			const char *home = home_of(ctx, *graph, *file);

			if (home && map_add(ctx, &seen, path_join(ctx, (*graph)->name, home)))
				VEC_PUSH(ctx, &found,
					 (struct root){ .spec_dir = path_join(ctx, home,
									      (*graph)->spec_dir),
							.home = home,
							.graph = *graph });
		}
	}
	VEC_SORT(&found, compare_layouts);
	VEC_EACH (layout, &found) {
		if (is_part_of_another(ctx, layout, out))
			continue;
		layout->name = choose_name(ctx, layout, out);
		VEC_PUSH(ctx, out, *layout);
	}
	return 0;
}
