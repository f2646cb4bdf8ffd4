#include "graph/agent/drive-notes.h"

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/os/file.h"
#include "common/os/store.h"

static const char *note_path(const struct item *item, const char *name)
{
	return ctx_format(item->ctx, "%s/loop/%s/%s", item_repo(item)->git_dir, name, item->id);
}

int drive_note_read(struct strings *out, const struct item *item, const char *name)
{
	const char *path = note_path(item, name);
	struct span text = span_of("");

	if (file_exists(path) && file_read_whole(&text, item->ctx, path, LIMIT_EVIDENCE_BYTES) < 0)
		return -1;
	*out = strings_split(item->ctx, text, '\0');
	return 0;
}

int drive_note_write(const struct item *item, const char *name, const struct strings *texts)
{
	const char *path = note_path(item, name);
	struct buf out = BUF(item->ctx);

	VEC_EACH (text, texts) {
		buf_puts(&out, *text);
		buf_putc(&out, '\0');
	}
	return dir_make(item->ctx, path_dir(item->ctx, path)) < 0
		       ? -1
		       : file_overwrite(item->ctx, path, buf_span(&out));
}
