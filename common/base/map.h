/* A hash table from strings to pointers. It keeps the keys it is given. All zeroes is empty. */
#ifndef LOOP_BASE_MAP_H
#define LOOP_BASE_MAP_H

#include "common/base/ctx.h"

struct map {
	struct map_slot *slots;
	size_t n, cap;
};

void *map_get(const struct map *map, const char *key);
void map_put(struct ctx *ctx, struct map *map, const char *key, void *value);
/* For a map used as a set. True if the key is new. */
bool map_add(struct ctx *ctx, struct map *map, const char *key);
/* For a map of counters: the one for the key, which starts at 0. */
size_t *map_counter(struct ctx *ctx, struct map *map, const char *key);

#endif
