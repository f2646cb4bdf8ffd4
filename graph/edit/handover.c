#include "graph/edit/handover.h"

#include <unistd.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/os/file.h"
#include "common/os/store.h"

/* Each line reads "design claude opus -": the node, then each facet or a dash. */
static const char *notes_path(const struct item *item)
{
	return ctx_format(item->ctx, "%s/loop/sessions/%s", item_repo(item)->git_dir, item->id);
}

static int read_notes(struct span *out, const struct item *item)
{
	*out = span_of("");
	return file_exists(notes_path(item))
		       ? file_read(out, item->ctx, notes_path(item), LIMIT_YAML_BYTES)
		       : 0;
}

int handover_note(struct item *item, const char *const *names)
{
	struct buf notes = BUF(item->ctx);
	struct span old;

	if (read_notes(&old, item) < 0 ||
	    dir_make(item->ctx, path_dir(item->ctx, notes_path(item))) < 0)
		return -1;
	buf_put(&notes, old);
	buf_puts(&notes, item->report.position);
	for (enum facet facet = 0; facet < FACET_COUNT; facet++)
		buf_printf(&notes, " %s", names[facet] ? names[facet] : "-");
	buf_putc(&notes, '\n');
	return file_overwrite(item->ctx, notes_path(item), buf_span(&notes));
}

static const char *name_or_null(const char *word)
{
	return str_eq(word, "-") ? NULL : word;
}

static bool is_same_name(const char *a, const char *b)
{
	return a == b || str_eq(a, b);
}

int handover_pending(struct records *out, struct item *item)
{
	struct span notes;

	*out = (struct records){ 0 };
	if (read_notes(&notes, item) < 0)
		return -1;
	for (struct span line; span_split(&line, &notes, '\n');) {
		const struct strings words = strings_split(item->ctx, line, ' ');
		const struct record *last;
		struct record record;

		if (words.n != 1 + FACET_COUNT)
			continue;
		record = (struct record){ .kind = RECORD_SESSION,
					  .node = words.v[0],
					  .harness = words.v[1 + FACET_HARNESS],
					  .model = name_or_null(words.v[1 + FACET_MODEL]),
					  .effort = name_or_null(words.v[1 + FACET_EFFORT]) };
		last = records_last_session(out, record.node);
		last = last ? last : records_last_session(&item->records, record.node);
		if (!last || !str_eq(last->harness, record.harness) ||
		    !is_same_name(last->model, record.model) ||
		    !is_same_name(last->effort, record.effort))
			VEC_PUSH(item->ctx, out, record);
	}
	return 0;
}

int handover_record(struct session *session)
{
	struct records pending;

	if (handover_pending(&pending, &session->item) < 0)
		return -1;
	return pending.n ? edit_records(&session->item, &session->who, &pending) : 0;
}

void handover_forget(const struct item *item)
{
	unlink(notes_path(item));
}
