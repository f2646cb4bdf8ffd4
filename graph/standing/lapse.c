#include "graph/standing/lapse.h"

#include "common/base/path.h"
#include "common/git/content.h"
#include "common/git/history.h"
#include "common/text/secret.h"

#define MOST_LINES_SHOWN 40

/* *out is NULL unless the blob is here, and is the text that was reviewed. */
static int try_blob(struct artifact **out, struct item *item, const struct binding *then,
		    enum reviewed_part part, const char *oid)
{
	struct artifact *file = NEW(item->ctx, struct artifact);
	struct binding found = { 0 };

	*out = NULL;
	file->entry = (struct entry){ .path = path_join(item->ctx, item->dir, then->name),
				      .oid = oid,
				      .mode = MODE_FILE };
	if (digests_of_file(&found.now, &item->files, file) < 0)
		return 0; /* it is not here */
	if (part == BOUND_TEXT && item_files_parse(&item->files, file) < 0)
		return -1;
	if (part == BOUND_TEXT)
		found.now = binding_digests(item, then->name, file);
	found.digest = found.now->bytes;
	if (binding_equal(then, &found))
		*out = file;
	return 0;
}

int reviewed_file_find(struct artifact **out, struct item *item, const struct binding *then,
		       enum reviewed_part part)
{
	struct ctx *ctx = item->ctx;
	const struct history_query query = {
		.everywhere = true, .paths = STRINGS(path_join(ctx, item->dir, then->name))
	};
	struct map tried = { 0 };
	struct commits commits;

	if (try_blob(out, item, then, part, then->blob) < 0)
		return -1;
	if (*out)
		return 0;
	if (history_read(&commits, ctx, item_repo(item), &query) < 0)
		return -1;
	/* The oldest, so that what was added to the unbound parts still shows as new. */
	for (size_t i = 0; !*out && i < commits.n; i++) {
		VEC_EACH (change, &commits.v[i].changes) {
			const bool is_new = file_version_is_file(change->after) &&
					    map_add(ctx, &tried, change->after.oid);

			if (!*out && is_new &&
			    try_blob(out, item, then, part, change->after.oid) < 0)
				return -1;
		}
	}
	return 0;
}

static int put_difference(struct buf *out, struct item *item, const struct difference *difference)
{
	struct ctx *ctx = item->ctx;
	struct span text, line;
	struct artifact *old;

	if (!difference->now->now->markdown.p)
		return 0;
	if (reviewed_file_find(&old, item, difference->then, BOUND_TEXT) < 0)
		return -1;
	if (!old || !old->doc) {
		buf_printf(
			out,
			"the approved text of %s is not in this clone, so the change cannot be shown\n",
			difference->name);
		return 0;
	}
	text = content_diff(ctx, binding_digests(item, difference->name, old)->markdown,
			    difference->now->now->markdown);
	text = span_of(secret_mask(ctx, text.p));
	buf_printf(out, "%s since it was approved:\n", difference->name);
	for (size_t count = 0; count < MOST_LINES_SHOWN && span_split(&line, &text, '\n'); count++)
		buf_printf(out, "    %.*s\n", SPAN_ARG(line));
	if (text.n)
		buf_puts(out, "    ...\n");
	return 0;
}

int lapse_describe(const char **out, struct item *item)
{
	struct buf text = BUF(item->ctx);
	struct map shown = { 0 };

	buf_puts(&text, item->report.detail ? item->report.detail : "");
	for (int32_t gate = 0; gate < (int32_t)item->graph->nodes.n; gate++) {
		struct differences differences;
		struct bindings now;

		if (item->decided[gate].review != REVIEW_LAPSED ||
		    item->report.verdicts.v[gate].forced)
			continue;
		if (bindings_now(&now, item, gate) < 0)
			return -1;
		differences =
			bindings_compare(item->ctx, &item->decided[gate].latest->content, &now);
		VEC_EACH (difference, &differences)
			if (difference->then && difference->now &&
			    map_add(item->ctx, &shown, difference->name) &&
			    put_difference(&text, item, difference) < 0)
				return -1;
	}
	*out = text.n ? buf_text(&text) : NULL;
	return 0;
}
