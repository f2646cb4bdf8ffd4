/* What the libFuzzer targets share. Each defines fuzz(), and replay.c runs one without libFuzzer.
 */
#ifndef LOOP_T_FUZZ_FUZZ_H
#define LOOP_T_FUZZ_FUZZ_H

#include <stdlib.h>

#include "common/text/encoding.h"
#include "graph/judge/item.h"

/* `raw` is followed by a NUL, as all that the product reads is. */
void fuzz(struct ctx *ctx, struct span raw);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* An item of the default graph without a repository, whose files are put on its files. */
struct item *fuzz_item(struct ctx *ctx);
/* The input as that item's file, parsed; NULL if it is refused. */
struct artifact *fuzz_artifact(struct item *item, const char *name, struct span raw);
/* Where findings can go. */
struct sink fuzz_sink(struct item *item);

#endif
