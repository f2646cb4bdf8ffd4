#include "common/text/yaml.h"

#include <yaml.h>

#include "common/base/limits.h"
#include "common/base/map.h"
#include "common/text/encoding.h"

struct yaml_reader {
	struct yaml_file *file;
	yaml_parser_t parser;
	yaml_event_t event;
	struct span text;
	uint32_t first_line;
	size_t values;
	struct map anchors; /* finished nodes only, so an alias cannot make a cycle */
};

void yaml_set_error(struct yaml_file *file, uint32_t line, const char *format, ...)
{
	file->cause = FORMATTED(file->ctx, format);
	file->line = line;
	ctx_set_error(file->ctx, FAILURE_TROUBLE, "%s:%u: %s", file->name, (unsigned)line,
		      file->cause);
}

static int syntax_error(struct yaml_reader *reader)
{
	const yaml_parser_t *parser = &reader->parser;
	const char *problem = parser->problem ? parser->problem : "out of memory";
	size_t line = parser->problem_mark.line;

	if (parser->error == YAML_READER_ERROR)
		for (size_t i = 0; i < parser->problem_offset && i < reader->text.n; i++)
			line += reader->text.p[i] == '\n';
	/* What was left open is to blame, not the place where the parser gave up. */
	if (parser->context && (strstr(parser->context, "flow") || strstr(problem, "end of") ||
				strstr(parser->context, "simple key")))
		line = parser->context_mark.line;
	if (strstr(problem, "cannot start any token"))
		problem =
			"a value that starts with @, ` or % needs quotes, and a tab cannot indent";
	else if (strstr(problem, "mapping values are not allowed"))
		problem = "a value that holds ': ' needs quotes, and keys must line up";
	return yaml_fail(reader->file, reader->first_line + (uint32_t)line, "invalid YAML: %s",
			 problem);
}

static int advance(struct yaml_reader *reader)
{
	yaml_event_delete(&reader->event);
	return yaml_parser_parse(&reader->parser, &reader->event) ? 0 : syntax_error(reader);
}

static int read_node(struct yaml *out, struct yaml_reader *reader, unsigned depth);

static int read_children(struct yaml *out, struct yaml_reader *reader, unsigned depth)
{
	struct ctx *ctx = reader->file->ctx;
	struct map seen = { 0 };

	if (depth >= LIMIT_NESTING)
		return yaml_fail(reader->file, out->line, "nested deeper than the limit of %d",
				 LIMIT_NESTING);
	for (;;) {
		struct yaml key = { 0 }, child;

		if (advance(reader) < 0)
			return -1;
		if (reader->event.type == YAML_SEQUENCE_END_EVENT ||
		    reader->event.type == YAML_MAPPING_END_EVENT)
			break;
		if (++reader->values > LIMIT_YAML_VALUES)
			return yaml_fail(reader->file, out->line,
					 "more values than the limit of %d", LIMIT_YAML_VALUES);
		if (out->kind == YAML_MAP) {
			if (read_node(&key, reader, depth + 1) < 0 || advance(reader) < 0)
				return -1;
			if (key.kind == YAML_TEXT && !map_add(ctx, &seen, key.text))
				return yaml_fail(reader->file, key.line,
						 "the key '%s' appears twice",
						 span_excerpt(ctx, span_of(key.text), 60));
		}
		if (read_node(&child, reader, depth + 1) < 0)
			return -1;
		child.key = key.text;
		child.key_line = key.line;
		VEC_PUSH(ctx, out, child);
	}
	out->end = out->flow || !out->n ? reader->event.end_mark.index : out->v[out->n - 1].end;
	return 0;
}

static int read_scalar(struct yaml *out, struct yaml_reader *reader)
{
	const yaml_event_t *event = &reader->event;
	const struct span text = { (const char *)event->data.scalar.value,
				   event->data.scalar.length };

	if (memchr(text.p, '\0', text.n))
		return yaml_fail(reader->file, out->line, "a value holds a NUL character");
	out->null = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
		    (!text.n || span_eq(text, "~") || span_ieq(text, "null"));
	/* To YAML the '!' of "! grep x" is a tag that means nothing. It is meant for a shell. */
	if (!out->null)
		out->text = str_eq((const char *)event->data.scalar.tag, "!")
				    ? ctx_format(reader->file->ctx, "! %.*s", SPAN_ARG(text))
				    : span_dup(reader->file->ctx, text);
	return 0;
}

static int read_alias(struct yaml *out, struct yaml_reader *reader)
{
	const char *name = (const char *)reader->event.data.alias.anchor;
	const struct yaml *target = map_get(&reader->anchors, name), place = *out;

	if (!target)
		return yaml_fail(reader->file, out->line,
				 "'*%s' names no earlier anchor; quote a value that starts with *",
				 name);
	*out = *target;
	out->alias = true;
	out->start = place.start;
	out->end = place.end;
	return 0;
}

/* Reads the node whose first event is current, and stops on its last. */
static int read_node(struct yaml *out, struct yaml_reader *reader, unsigned depth)
{
	const yaml_event_t *event = &reader->event;
	struct ctx *ctx = reader->file->ctx;
	const yaml_char_t *anchor;
	const char *name;

	*out = (struct yaml){ .line = reader->first_line + (uint32_t)event->start_mark.line,
			      .text = "",
			      .start = event->start_mark.index,
			      .end = event->end_mark.index };
	if (event->type == YAML_ALIAS_EVENT)
		return read_alias(out, reader);
	if (event->type == YAML_SCALAR_EVENT) {
		anchor = event->data.scalar.anchor;
	} else if (event->type == YAML_SEQUENCE_START_EVENT) {
		out->kind = YAML_LIST;
		out->flow = event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
		anchor = event->data.sequence_start.anchor;
	} else {
		out->kind = YAML_MAP;
		out->flow = event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
		anchor = event->data.mapping_start.anchor;
	}
	name = anchor ? ctx_strdup(ctx, (const char *)anchor) : NULL;
	if ((out->kind == YAML_TEXT ? read_scalar(out, reader)
				    : read_children(out, reader, depth)) < 0)
		return -1;
	if (name)
		map_put(ctx, &reader->anchors, name,
			memcpy(NEW(ctx, struct yaml), out, sizeof(*out)));
	return 0;
}

static int read_stream(struct yaml *out, struct yaml_reader *reader)
{
	do {
		struct yaml document;

		if (advance(reader) < 0)
			return -1;
		if (reader->event.type != YAML_DOCUMENT_START_EVENT)
			continue;
		if (advance(reader) < 0 || read_node(&document, reader, 0) < 0)
			return -1;
		if (!document.null && !out->null)
			return yaml_fail(reader->file, document.line,
					 "a second YAML document starts here");
		if (!document.null)
			*out = document;
	} while (reader->event.type != YAML_STREAM_END_EVENT);
	return 0;
}

int yaml_parse(struct yaml *out, struct yaml_file *file, struct span text, uint32_t first_line)
{
	struct yaml_reader reader = { .file = file, .text = text, .first_line = first_line };
	const size_t limit = file->limit ? file->limit : LIMIT_YAML_BYTES;
	int rc;

	*out = (struct yaml){ .line = first_line, .text = "", .null = true };
	if (text.n > limit)
		return yaml_fail(file, first_line, "more YAML than the limit of %zu KiB",
				 limit >> 10);
	if (!yaml_parser_initialize(&reader.parser))
		return yaml_fail(file, first_line, "out of memory");
	yaml_parser_set_input_string(&reader.parser, (const unsigned char *)text.p, text.n);
	rc = read_stream(out, &reader);
	yaml_event_delete(&reader.event);
	yaml_parser_delete(&reader.parser);
	return rc;
}

int yaml_load(struct yaml *out, struct yaml_file *file, struct span raw)
{
	struct span text;

	if (!text_decode(&text, file->ctx, raw))
		return yaml_fail(file, 1, "binary data, not YAML");
	return yaml_parse(out, file, text, 1);
}

const struct yaml *yaml_get(const struct yaml *map, const char *key)
{
	if (map && map->kind == YAML_MAP)
		VEC_EACH (value, map)
			if (str_eq(value->key, key))
				return value;
	return NULL;
}

const char *yaml_get_text(const struct yaml *map, const char *key)
{
	const struct yaml *value = yaml_get(map, key);

	return value && value->kind == YAML_TEXT && !value->null ? value->text : NULL;
}

static int wrong_type(struct yaml_file *file, const struct yaml *value, const char *wanted)
{
	if (value->key)
		return yaml_fail(file, value->key_line, "'%s' must be %s", value->key, wanted);
	return yaml_fail(file, value->line, "expected %s here", wanted);
}

int yaml_read_globs(struct strings *out, struct yaml_file *file, const struct yaml *value)
{
	struct strings written = *out;

	if (yaml_read_list(&written, file, value) < 0)
		return -1;
	*out = (struct strings){ 0 };
	VEC_EACH (each, &written) {
		const char *rest = *each;

		for (const char *comma; (comma = strstr(rest, ", "));
		     rest = comma + 1 + strspn(comma + 1, " "))
			strings_add(file->ctx, out, span_dup(file->ctx, span_between(rest, comma)));
		strings_add(file->ctx, out, rest);
	}
	return 0;
}

int yaml_expect(struct yaml_file *file, const struct yaml *value, enum yaml_kind kind)
{
	static const char *const names[] = { "a single value", "a list", "'key: value' pairs" };

	return !value || value->null || value->kind == kind ? 0
							    : wrong_type(file, value, names[kind]);
}

int yaml_read_text(const char **out, struct yaml_file *file, const struct yaml *value)
{
	if (yaml_expect(file, value, YAML_TEXT) < 0)
		return -1;
	if (value && !value->null)
		*out = value->text;
	return 0;
}

int yaml_read_bool(bool *out, struct yaml_file *file, const struct yaml *value)
{
	const char *text;

	if (!value || value->null)
		return 0;
	text = value->text;
	*out = str_ieq(text, "true") || str_ieq(text, "yes") || str_ieq(text, "on");
	if (!*out && !str_ieq(text, "false") && !str_ieq(text, "no") && !str_ieq(text, "off"))
		return wrong_type(file, value, "true or false");
	return 0;
}

int yaml_read_list(struct strings *out, struct yaml_file *file, const struct yaml *value)
{
	if (!value || value->null)
		return 0;
	*out = (struct strings){ 0 };
	if (value->kind == YAML_MAP)
		return wrong_type(file, value, "a list");
	if (value->kind == YAML_TEXT)
		strings_add(file->ctx, out, value->text);
	VEC_EACH (each, value) {
		if (each->kind != YAML_TEXT || each->null)
			return wrong_type(file, value, "a list of single values");
		strings_add(file->ctx, out, each->text);
	}
	return 0;
}

int yaml_expect_keys(struct yaml_file *file, const struct yaml *map, const char *known)
{
	const struct strings keys = strings_split(file->ctx, span_of(known), ' ');

	if (yaml_expect(file, map, YAML_MAP) < 0)
		return -1;
	if (map)
		VEC_EACH (value, map)
			if (!strings_have(&keys, value->key))
				return yaml_fail(file, value->key_line, "unknown key '%s'%s",
						 value->key,
						 did_you_mean(file->ctx, value->key, &keys));
	return 0;
}

int yaml_require_text(const char **out, struct yaml_file *file, const struct yaml *map,
		      const char *key)
{
	*out = yaml_get_text(map, key);
	return *out && **out ? 0 : yaml_fail(file, map->line, "it has no '%s'", key);
}

static bool values_equal(const struct yaml *a, const struct yaml *b)
{
	if (!b || a->alias || b->alias || a->kind != b->kind || a->null != b->null || a->n != b->n)
		return false;
	for (size_t i = 0; i < a->n; i++) {
		const struct yaml *other = &b->v[i];

		if (a->kind == YAML_MAP && !str_eq(other->key, a->v[i].key))
			other = yaml_get(b, a->v[i].key);
		if (!values_equal(&a->v[i], other))
			return false;
	}
	return a->null || str_eq(a->text, b->text);
}

int yaml_read_count(uint32_t *out, struct yaml_file *file, const struct yaml *value)
{
	uint64_t number;

	if (!value || value->null)
		return 0;
	if (!str_to_number(&number, value->text, UINT32_MAX) || !number)
		return yaml_fail(file, value->line, "'%s' must be a whole number, from 1",
				 value->key);
	*out = (uint32_t)number;
	return 0;
}

static size_t count_hashes(struct span text)
{
	size_t count = 0;

	for (size_t i = 0; i < text.n; i++)
		count += text.p[i] == '#';
	return count;
}

/* The parser drops comments, and each has one '#' more than the values account for. */
bool yaml_is_respelling(struct yaml_file *file, struct span a, struct span b)
{
	struct yaml one, other;

	if (count_hashes(a) != count_hashes(b) || yaml_parse(&one, file, a, 1) < 0 ||
	    yaml_parse(&other, file, b, 1) < 0)
		return false;
	return one.kind == YAML_MAP && values_equal(&one, &other);
}
