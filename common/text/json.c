#include "common/text/json.h"

#include <stdlib.h>

#include "common/text/utf8.h"

static void release(void *value)
{
	json_decref(value);
}

json_t *json_own(struct ctx *ctx, json_t *value)
{
	if (value)
		ctx_defer(ctx, release, value);
	return value;
}

int json_parse(json_t **out, struct ctx *ctx, const char *name, struct span text)
{
	json_error_t error;

	*out = json_own(ctx, json_loadb(text.p, text.n, JSON_DECODE_ANY, &error));
	return *out ? 0
		    : fail(ctx, "%s:%d: invalid JSON: %s", name, error.line > 0 ? error.line : 1,
			   error.text);
}

json_t *json_at(json_t *value, const char *path)
{
	for (struct span rest = span_of(path), key; value && span_split(&key, &rest, '.');)
		value = json_object_getn(value, key.p, key.n);
	return value;
}

const char *json_text_at(json_t *value, const char *path)
{
	return json_string_value(json_at(value, path));
}

const char *json_text(struct ctx *ctx, const json_t *value)
{
	char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
	const char *copy = ctx_strdup(ctx, text ? text : "null");

	free(text);
	return copy;
}

json_t *json_from(const char *text)
{
	struct ctx scratch = { 0 };
	struct buf repaired = BUF(&scratch);
	json_t *value = text ? json_string(text) : json_null();

	if (value || !text)
		return value;
	for (struct span rest = span_of(text); rest.n;) {
		const uint32_t code = utf8_next(&rest);

		utf8_put(&repaired, code == UTF8_INVALID ? 0xfffd : code);
	}
	value = json_string(buf_text(&repaired));
	ctx_release(&scratch);
	return value;
}

json_t *json_from_list(const struct strings *list)
{
	json_t *array = json_array();

	VEC_EACH (text, list)
		json_array_append_new(array, json_from(*text));
	return array;
}

/* jansson leaves DEL and the characters that reorder text as they are, and a terminal acts on them.
 */
static int put_dumped(const char *bytes, size_t size, void *out)
{
	for (struct span rest = { bytes, size }; rest.n;) {
		const uint32_t code = utf8_next(&rest);

		if (unicode_is_control(code))
			buf_printf(out, "\\u%04x", (unsigned)code);
		else
			utf8_put(out, code);
	}
	return 0;
}

static struct json_break break_at(const struct json_break *breaks, const char *key)
{
	while (breaks->key && !str_eq(breaks->key, key))
		breaks++;
	return *breaks;
}

static void put_separator(struct buf *out, bool is_first, const char *line_break)
{
	if (!is_first)
		buf_puts(out, line_break ? "," : ", ");
	if (line_break)
		buf_puts(out, line_break);
}

static void put_value(struct buf *out, json_t *value, const struct json_break *breaks,
		      const char *before_each)
{
	const char *key;
	json_t *member;
	size_t count = 0;

	if (breaks && json_is_array(value)) {
		buf_putc(out, '[');
		for (; count < json_array_size(value); count++) {
			put_separator(out, !count, before_each);
			put_value(out, json_array_get(value, count), breaks, NULL);
		}
		buf_putc(out, ']');
	} else if (breaks && json_is_object(value)) {
		buf_putc(out, '{');
		json_object_foreach (value, key, member) {
			const struct json_break here = break_at(breaks, key);

			put_separator(out, !count++, before_each ? before_each : here.before_key);
			put_json(out, json_string(key), NULL);
			buf_puts(out, ": ");
			put_value(out, member, breaks, here.before_each);
		}
		buf_putc(out, '}');
	} else {
		json_dump_callback(value, put_dumped, out, JSON_ENCODE_ANY);
	}
}

void put_json(struct buf *out, json_t *value, const struct json_break *breaks)
{
	put_value(out, value, breaks, NULL);
	json_decref(value);
}

void put_json_lines(struct buf *out, json_t *array, const struct json_break *breaks)
{
	buf_putc(out, '[');
	for (size_t i = 0; i < json_array_size(array); i++) {
		buf_puts(out, i ? ",\n" : "");
		put_value(out, json_array_get(array, i), breaks, NULL);
	}
	buf_puts(out, "]\n");
	json_decref(array);
}
