/* Times in UTC, written as "2026-01-31T12:00:00Z". */
#ifndef LOOP_BASE_TIMESTAMP_H
#define LOOP_BASE_TIMESTAMP_H

#include "common/base/str.h"

const char *time_text(struct ctx *ctx, int64_t seconds);
/* False if `text` is NULL, or is not such a time. */
bool time_parse(int64_t *out, const char *text);
/* A time that may end in an offset such as "+02:00", in UTC. NULL if it is none. */
const char *time_in_utc(struct ctx *ctx, const char *text);
/* Today in the local time zone, as "2026-01-31". */
const char *local_date(struct ctx *ctx);

#endif
