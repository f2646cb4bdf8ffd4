/* Well-known shapes of credentials. */
#ifndef LOOP_TEXT_SECRET_H
#define LOOP_TEXT_SECRET_H

#include "common/base/str.h"

struct secret {
	struct span value; /* points into the text searched */
	const char *kind;  /* such as "a GitHub token" */
};

/* Finds the first secret that starts at or after `from`. Documentation's dummies are none. */
bool secret_find(struct secret *out, struct span text, size_t from);
/* A copy with each secret replaced by ***. */
const char *secret_mask(struct ctx *ctx, const char *text);
/* Images, recordings and archives are not even read, so that a long one costs nothing. */
bool secret_skips_file(struct ctx *ctx, const char *path);

#endif
