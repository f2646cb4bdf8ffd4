/* A YAML document as a tree, with what libyaml lets through refused: repeated keys, cycles. */
#ifndef LOOP_TEXT_YAML_H
#define LOOP_TEXT_YAML_H

#include "common/base/str.h"

enum yaml_kind {
	YAML_TEXT,
	YAML_LIST,
	YAML_MAP,
};

struct yaml {
	enum yaml_kind kind;
	uint32_t line;
	const char *text; /* of a scalar; "" for a null and for a collection */
	bool null;        /* nothing, ~ or null, unquoted */
	bool flow;        /* a collection in brackets */
	bool alias; /* it repeats another value; a few of these can stand for an endless tree */
	size_t start, end; /* where the value is written, in characters */
	const char *key;   /* in the enclosing map */
	uint32_t key_line;
	struct yaml *v; /* the elements of a list, or the values of a map */
	size_t n, cap;
};

/* What the readers below need in order to name the file in a failure. */
struct yaml_file {
	struct ctx *ctx;
	const char *name;
	size_t limit; /* in bytes; 0 for LIMIT_YAML_BYTES */
	/* After a failure: the parts of the context's "name:line: cause". */
	uint32_t line;
	const char *cause;
};

/* `text` is decoded text that starts at `first_line` of the file. Empty text gives a null. */
int yaml_parse(struct yaml *out, struct yaml_file *file, struct span text, uint32_t first_line);
/* Decodes a whole file, then parses it. */
int yaml_load(struct yaml *out, struct yaml_file *file, struct span raw);

/* NULL if `map` is NULL, is no map or lacks the key. */
const struct yaml *yaml_get(const struct yaml *map, const char *key);
/* The same for a scalar that is not null. */
const char *yaml_get_text(const struct yaml *map, const char *key);
/* Whether two texts are maps of the same values, in any order, with no alias and no comment added.
 */
bool yaml_is_respelling(struct yaml_file *file, struct span a, struct span b);

void yaml_set_error(struct yaml_file *file, uint32_t line, const char *format, ...)
	PRINTF_LIKE(3, 4);
#define yaml_fail(file, line, ...) (yaml_set_error((file), (line), __VA_ARGS__), -1)

/* Typed readers. An absent or null value leaves *out alone; one of another type fails. */
int yaml_read_text(const char **out, struct yaml_file *file, const struct yaml *value);
int yaml_read_bool(bool *out, struct yaml_file *file, const struct yaml *value);
/* A whole number from 1. */
int yaml_read_count(uint32_t *out, struct yaml_file *file, const struct yaml *value);
/* The text at `key` of a map, which must be there and not be empty. */
int yaml_require_text(const char **out, struct yaml_file *file, const struct yaml *map,
		      const char *key);
/* A single scalar reads as a list of one. */
int yaml_read_list(struct strings *out, struct yaml_file *file, const struct yaml *value);
/* The same, where a comma and a space also part one glob from the next. */
int yaml_read_globs(struct strings *out, struct yaml_file *file, const struct yaml *value);
/* Fails unless `value` is absent, null or of that kind. */
int yaml_expect(struct yaml_file *file, const struct yaml *value, enum yaml_kind kind);
/* Fails unless `map` is a map, or null, with only the keys in the space-separated `known`. */
int yaml_expect_keys(struct yaml_file *file, const struct yaml *map, const char *known);

#endif
