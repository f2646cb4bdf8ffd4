#include "common/record/code.h"

#include <stdlib.h>

#include "common/text/escape.h"
#include "common/text/utf8.h"
#include "common/text/yaml-edit.h"

/* "100644 <id>". A side that is left out is no file. */
static int read_version(struct file_version *out, struct yaml_file *file, const struct yaml *value)
{
	char *id;

	*out = (struct file_version){ 0 };
	if (!value)
		return 0;
	out->mode = (uint32_t)strtoul(value->text, &id, 8);
	if (!out->mode || *id != ' ' || !oid_is_valid(id + 1))
		return yaml_fail(file, value->line, "'%s' must be a mode and an object id",
				 value->key);
	out->oid = id + 1;
	return 0;
}

static const char *percent_decoded(struct ctx *ctx, const char *text)
{
	struct buf out = BUF(ctx);

	for (; *text; text++) {
		if (*text != '%' || hex_value(text[1]) < 0 || hex_value(text[2]) < 0) {
			buf_putc(&out, *text);
			continue;
		}
		buf_putc(&out, (char)(16 * hex_value(text[1]) + hex_value(text[2])));
		text += 2;
	}
	return buf_text(&out);
}

static int read_change(struct file_changes *out, struct yaml_file *file, const struct yaml *entry)
{
	const char *encoded = yaml_get_text(entry, "pathBytes");
	struct file_change change = { .path = encoded ? percent_decoded(file->ctx, encoded)
						      : yaml_get_text(entry, "path") };

	if (!change.path || !*change.path)
		return yaml_fail(file, entry->line, "an entry of 'change' has no 'path'");
	if (read_version(&change.before, file, yaml_get(entry, "before")) < 0 ||
	    read_version(&change.after, file, yaml_get(entry, "after")) < 0)
		return -1;
	VEC_PUSH(file->ctx, out, change);
	return 0;
}

int recorded_code_read(struct recorded_code *out, struct yaml_file *file, const struct yaml *top)
{
	const struct yaml *change = yaml_get(top, "change"), *base = yaml_get(top, "base");

	if (yaml_read_list(&out->patch_ids, file, yaml_get(top, "code")) < 0 ||
	    yaml_read_list(&out->whole_ids, file, yaml_get(top, "codeAll")) < 0 ||
	    yaml_read_list(&out->builds_on, file, yaml_get(top, "buildsOn")) < 0 ||
	    yaml_read_list(&out->includes, file, yaml_get(top, "includes")) < 0 ||
	    yaml_read_text(&out->same_as, file, yaml_get(top, "sameCodeAs")) < 0 ||
	    yaml_expect(file, change, YAML_LIST) < 0)
		return -1;
	if (base && !oid_is_valid(base->text))
		return yaml_fail(file, base->line, "'base' is no object id");
	out->base = base ? base->text : NULL;
	out->known = change;
	for (size_t i = 0; change && i < change->n; i++)
		if (read_change(&out->change, file, &change->v[i]) < 0)
			return -1;
	return 0;
}

static void put_version(struct buf *out, const char *key, struct file_version version)
{
	if (version.mode)
		buf_printf(out, "    %s: \"%o %s\"\n", key, (unsigned)version.mode, version.oid);
}

static void put_change(struct buf *out, const struct file_change *change)
{
	if (utf8_find_invalid(span_of(change->path))) { /* YAML cannot hold such a name */
		buf_puts(out, "  - pathBytes: \"");
		put_uri_path(out, change->path);
		buf_puts(out, "\"\n");
	} else {
		buf_printf(out, "  - path: %s\n", yaml_scalar(out->ctx, change->path));
	}
	put_version(out, "before", change->before);
	put_version(out, "after", change->after);
}

void put_recorded_code(struct buf *out, const struct recorded_code *code)
{
	put_yaml_list(out, "code", &code->patch_ids);
	put_yaml_list(out, "codeAll", &code->whole_ids);
	if (code->same_as) {
		put_yaml_key(out, "sameCodeAs", code->same_as);
		return;
	}
	if (!code->known)
		return;
	if (code->base)
		buf_printf(out, "base: \"%s\"\n", code->base);
	put_yaml_list(out, "buildsOn", &code->builds_on);
	put_yaml_list(out, "includes", &code->includes);
	buf_puts(out, code->change.n ? "change:\n" : "change: []\n");
	VEC_EACH (change, &code->change)
		put_change(out, change);
}

bool recorded_code_is_shared(const struct recorded_code *a, const struct recorded_code *b)
{
	return a->known && b->known && a->change.v == b->change.v;
}
