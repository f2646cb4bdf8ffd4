/* Makes SSH signatures, with the key and the program that git would use. */
#ifndef LOOP_RECORD_SIGNING_H
#define LOOP_RECORD_SIGNING_H

#include "common/git/repo.h"

/* The key is loop.signingKey, else user.signingKey, else what gpg.ssh.defaultKeyCommand prints. */
int signature_make(struct span *out, struct ctx *ctx, const struct repo *repo, struct span text);
/* The public half of that key: "<type> <base64>". */
int signature_public_key(const char **out, struct ctx *ctx, const struct repo *repo);

#endif
