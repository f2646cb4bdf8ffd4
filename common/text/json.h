/* jansson's values, owned by a context. */
#ifndef LOOP_TEXT_JSON_H
#define LOOP_TEXT_JSON_H

#include <jansson.h>

#include "common/base/buf.h"

/* Has the context release it. NULL stays NULL. */
json_t *json_own(struct ctx *ctx, json_t *value);
/* Any JSON value. A failure names `name` and the line. */
int json_parse(json_t **out, struct ctx *ctx, const char *name, struct span text);
/* The member at a path such as "sender.login", or NULL. */
json_t *json_at(json_t *value, const char *path);
/* The same if it is a string. */
const char *json_text_at(json_t *value, const char *path);
/* On one line. */
const char *json_text(struct ctx *ctx, const json_t *value);
/* New values for json_pack()'s "o". NULL gives null, and a byte that is not UTF-8 gives U+FFFD. */
json_t *json_from(const char *text);
json_t *json_from_list(const struct strings *list);

/* Where lines break, so that tools that go by lines find one thing on each. */
struct json_break {
	const char *key;         /* a list of these ends with NULL here */
	const char *before_key;  /* in place of the space before that member; may be NULL */
	const char *before_each; /* the same for each element or member of its value */
};

/* Appends a value and releases it. `breaks` may be NULL, for one line. */
void put_json(struct buf *out, json_t *value, const struct json_break *breaks);
/* The same for an array that is a whole output: each element starts a line, and a line end follows.
 */
void put_json_lines(struct buf *out, json_t *array, const struct json_break *breaks);

#endif
