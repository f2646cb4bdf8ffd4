/* SSH signatures on records, through ssh-keygen -Y. */
#ifndef LOOP_RECORD_SIGNATURE_H
#define LOOP_RECORD_SIGNATURE_H

#include "common/record/record.h"

/* *problem is NULL if `signature` is by the record's author, under the policy's signers. */
int signature_verify(const char **problem, struct ctx *ctx, const struct repo *repo,
		     const struct policy *policy, const struct record *record, struct span text,
		     struct span signature);
/* Signs with the key that user.signingKey names. */
int signature_make(struct span *out, struct ctx *ctx, const struct repo *repo, struct span text);
/* The public half of that key: "<type> <base64>". */
int signature_public_key(const char **out, struct ctx *ctx, const struct repo *repo);
/* The lines of an allowed_signers file that name the address itself; patterns do not count. */
struct span signers_of(struct ctx *ctx, struct span signers, const char *email);
/* Whether a commit object has an SSH signature by somebody who may decide under the policy. */
int signature_verify_commit(bool *good, struct ctx *ctx, const struct policy *policy,
			    struct span commit, bool sha256);

#endif
