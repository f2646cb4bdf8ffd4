#include "graph/judge/waiver.h"

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/text/yaml-edit.h"

int waiver_holds(bool *out, struct item *item, const struct waiver *waiver, const struct sink *sink)
{
	struct yaml_file source = { .ctx = item->ctx, .name = waiver->file };
	struct artifact *file;
	struct strings present;
	bool claimed = false;
	struct yaml top;

	*out = false;
	if (!waiver->file)
		return 0;
	if (item_files_get(&file, &item->files, path_join(item->ctx, item->dir, waiver->file)) <
		    0 ||
	    item_files_load(&item->files, file, LIMIT_YAML_BYTES) < 0)
		return -1;
	/* The rest of the file is its own tool's business. */
	if (!file->text.p || !span_find(file->text, waiver->key))
		return 0;
	if (yaml_parse(&top, &source, file->text, 1) < 0 ||
	    yaml_read_bool(&claimed, &source, yaml_get(&top, waiver->key)) < 0) {
		report_finding(sink, RULE_ARTIFACT_UNREADABLE, file->entry.path, source.line, "",
			       "%s", source.cause);
		return 0;
	}
	if (!claimed)
		return 0;
	/* Its own tool may read "yes", or a quoted word, as text. */
	if (!span_ieq(yaml_source(&(struct yaml_text){ &top, file->text, 0 },
				  yaml_get(&top, waiver->key)),
		      "true")) {
		report_finding(sink, RULE_ARTIFACT_UNREADABLE, file->entry.path,
			       yaml_get(&top, waiver->key)->key_line, "",
			       "write '%s: true', without quotes", waiver->key);
		return 0;
	}
	if (item_files_match(&present, &item->files, item->dir, waiver->files) < 0)
		return -1;
	if (present.n)
		report_finding(sink, RULE_ARTIFACT_AMBIGUOUS, file->entry.path,
			       yaml_get(&top, waiver->key)->key_line, waiver->key,
			       "it says '%s', and yet there is %s; remove one of the two",
			       waiver->key, path_below(present.v[0], item->dir));
	*out = !present.n;
	return 0;
}
