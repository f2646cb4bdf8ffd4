/* Takes credentials out of output before anybody sees it. */
#ifndef LOOP_TEXT_REDACT_H
#define LOOP_TEXT_REDACT_H

#include "common/base/buf.h"

#define MASK "***"

struct redactor {
	struct strings values; /* masked wherever they stand */
};

/* Whether a variable, key, header or parameter of this name holds something to hide. */
bool name_is_sensitive(struct span name);

/* Values of fewer than four characters are left alone. */
void redactor_add(struct redactor *redactor, struct ctx *ctx, const char *value);
/* Adds the value of every variable that has a sensitive name. */
void redactor_add_environment(struct redactor *redactor, struct ctx *ctx);

/*
 * Appends the bytes from `from` up to `to`. The text around them is searched too, so a secret
 * that either edge cuts is still masked. Beside the values, that is well-known shapes, bearer
 * tokens, passwords in URLs, and the value in any pair that has a sensitive name.
 */
void put_redacted(struct buf *out, const struct redactor *redactor, struct span text, size_t from,
		  size_t to);
const char *redact(struct ctx *ctx, const struct redactor *redactor, struct span text);

#endif
