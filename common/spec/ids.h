/* Ids as people write them: T1, T9a, R1.2, 1.2, FR-001, lists of them and ranges. */
#ifndef LOOP_SPEC_IDS_H
#define LOOP_SPEC_IDS_H

#include "common/base/str.h"

#define LONGEST_RANGE 200

/* The length of the id that `text` starts with, or 0. */
size_t id_length(struct span text);
/* The ids that `text` opens with, such as "T1, T3–T5 (red)", with ranges written out. */
struct strings ids_leading(struct ctx *ctx, struct span text);
/* Those, and every later one that starts with a letter. In code, only a span's first word counts.
 */
struct strings ids_cited(struct ctx *ctx, struct span text);
/* The length of the "<item>:<id>" that the text starts with, or 0. */
size_t shipped_id_length(struct span text);
/* Each of those in it. ids_cited() passes over them. */
struct strings shipped_ids_cited(struct ctx *ctx, struct span text);
/* Ids such as A1 or C5 number something else: abuse cases, call sites. */
bool is_requirement_id(struct span id);
/* How many ids its ranges add, without writing them out. */
size_t ids_in_ranges(struct span text);
/* One spelling of an id: R1.2, REQ-1.2, AC1.2 and 1.2 are "1.2", and FR-001 is "FR1". */
const char *id_key(struct ctx *ctx, const char *id);
/* The letters that a key starts with. */
const char *id_family(struct ctx *ctx, const char *key);
/* Whether two keys start with the same letters, or both with none. */
bool ids_are_kin(const char *a, const char *b);

#endif
