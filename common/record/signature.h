/* Verifies SSH signatures. ssh-keygen knows what a line of allowed_signers means. */
#ifndef LOOP_RECORD_SIGNATURE_H
#define LOOP_RECORD_SIGNATURE_H

#include "common/record/record.h"

#define SIGNATURE_NAMESPACE "git-loop"

/* The signatures that this process has found good. Any thread may use it, while `ctx` lives. */
struct signature_memo *signature_memo_open(struct ctx *ctx);

/* *problem is NULL if `signature` is by the record's signer, under the policy's signers. */
int signature_verify(const char **problem, struct ctx *ctx, const struct repo *repo,
		     const struct policy *policy, const struct record *record, struct span text,
		     struct span signature);
/* Whether these signers take the signature as by that address, now. */
int signers_accept(bool *out, struct ctx *ctx, struct span signers, const char *email,
		   struct span text, struct span signature);
/* Whether the signers have a key, in a form that ssh-keygen reads, for somebody who may decide. */
int signers_have_approver(bool *out, struct ctx *ctx, const struct policy *policy);
/* Whether a commit object has an SSH signature by somebody who may decide under the policy. */
int signature_verify_commit(bool *good, struct ctx *ctx, const struct policy *policy,
			    struct span commit, bool sha256);

#endif
