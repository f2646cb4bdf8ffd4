/* Changes one top-level key of a YAML text and leaves the rest, comments included, as it is. */
#ifndef LOOP_TEXT_YAML_EDIT_H
#define LOOP_TEXT_YAML_EDIT_H

#include "common/text/encoding.h"
#include "common/text/yaml.h"

struct yaml_text {
	const struct yaml *top;
	struct span text; /* what was parsed */
	size_t offset;    /* where that starts in the file */
};

/* Where a value is written, in the text. */
struct span yaml_source(const struct yaml_text *yaml, const struct yaml *value);
/* The edit that gives `key` a value, which is already written as YAML. */
struct edit yaml_edit_set(struct ctx *ctx, const struct yaml_text *yaml, const char *key,
			  const char *value);
/* The edit that adds a string to the list at `key`. */
struct edit yaml_edit_add(struct ctx *ctx, const struct yaml_text *yaml, const char *key,
			  const char *element);
/* A string as YAML: bare if that is safe, else quoted. */
const char *yaml_scalar(struct ctx *ctx, const char *text);
/* A top-level key on lines of its own; nothing if the value is NULL, or the list empty. */
void put_yaml_key(struct buf *out, const char *key, const char *value);
void put_yaml_list(struct buf *out, const char *key, const struct strings *list);

#endif
