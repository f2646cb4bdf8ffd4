#include "common/record/review.h"

#include "common/git/repo.h"
#include "common/text/yaml-edit.h"

const struct binding *bindings_find(const struct bindings *bindings, const char *name)
{
	VEC_EACH (binding, bindings)
		if (str_eq(binding->name, name))
			return binding;
	return NULL;
}

int bindings_read(struct bindings *out, struct yaml_file *file, const struct yaml *list)
{
	if (yaml_expect(file, list, YAML_LIST) < 0)
		return -1;
	for (size_t i = 0; list && i < list->n; i++) {
		const struct yaml *entry = &list->v[i];
		struct binding binding = { .structure = yaml_get_text(entry, "structure") };

		if (yaml_require_text(&binding.name, file, entry, "path") < 0 ||
		    yaml_require_text(&binding.digest, file, entry, "digest") < 0 ||
		    yaml_require_text(&binding.blob, file, entry, "blob") < 0)
			return -1;
		if (!oid_is_valid(binding.blob))
			return yaml_fail(file, entry->line, "'blob' is no object id");
		VEC_PUSH(file->ctx, out, binding);
	}
	return 0;
}

void put_bindings(struct buf *out, const char *key, const struct bindings *bindings)
{
	buf_printf(out, "%s:%s\n", key, bindings->n ? "" : " []");
	VEC_EACH (binding, bindings) {
		buf_printf(out, "  - path: %s\n    digest: \"%s\"\n",
			   yaml_scalar(out->ctx, binding->name), binding->digest);
		if (binding->structure)
			buf_printf(out, "    structure: \"%s\"\n", binding->structure);
		buf_printf(out, "    blob: \"%s\"\n", binding->blob);
	}
}

static int read_comment(struct comments *out, struct yaml_file *file, const struct yaml *entry)
{
	struct comment comment = { .quote = yaml_get_text(entry, "quote") };
	const char *line;
	uint64_t number;

	if (yaml_require_text(&comment.path, file, entry, "path") < 0 ||
	    yaml_require_text(&line, file, entry, "line") < 0 ||
	    yaml_require_text(&comment.text, file, entry, "text") < 0)
		return -1;
	if (!str_to_number(&number, line, UINT32_MAX) || !number)
		return yaml_fail(file, entry->line, "a comment's 'line' is no line number");
	comment.line = (uint32_t)number;
	VEC_PUSH(file->ctx, out, comment);
	return 0;
}

int review_facts_read(struct review_facts *out, struct yaml_file *file, const struct yaml *top)
{
	const struct yaml *files = yaml_get(top, "files"), *authors = yaml_get(top, "authors");
	const struct yaml *comments = yaml_get(top, "comments");

	out->notes_files = files;
	out->knows_authors = authors;
	out->seen = yaml_get_text(top, "seen");
	if (bindings_read(&out->files, file, files) < 0 ||
	    yaml_read_list(&out->authors, file, authors) < 0 ||
	    yaml_read_list(&out->removes, file, yaml_get(top, "removes")) < 0 ||
	    yaml_expect(file, comments, YAML_LIST) < 0)
		return -1;
	for (size_t i = 0; comments && i < comments->n; i++)
		if (read_comment(&out->comments, file, &comments->v[i]) < 0)
			return -1;
	return 0;
}

void put_review_facts(struct buf *out, const struct review_facts *facts)
{
	struct ctx *ctx = out->ctx;

	if (facts->notes_files)
		put_bindings(out, "files", &facts->files);
	if (facts->knows_authors && !facts->authors.n)
		buf_puts(out, "authors: []\n");
	put_yaml_list(out, "authors", &facts->authors);
	put_yaml_list(out, "removes", &facts->removes);
	if (facts->seen)
		buf_printf(out, "seen: %s\n", yaml_scalar(ctx, facts->seen));
	if (facts->comments.n)
		buf_puts(out, "comments:\n");
	VEC_EACH (comment, &facts->comments) {
		buf_printf(out, "  - path: %s\n    line: %u\n", yaml_scalar(ctx, comment->path),
			   (unsigned)comment->line);
		if (comment->quote)
			buf_printf(out, "    quote: %s\n", yaml_scalar(ctx, comment->quote));
		buf_printf(out, "    text: %s\n", yaml_scalar(ctx, comment->text));
	}
}
