#include "common/base/map.h"

#include <string.h>

struct map_slot {
	const char *key;
	void *value;
};

static struct map_slot *find_slot(const struct map *map, const char *key)
{
	uint64_t hash = 0xcbf29ce484222325; /* FNV-1a */
	size_t at;

	for (const char *c = key; *c; c++)
		hash = (hash ^ (uint8_t)*c) * 0x100000001b3;
	at = (size_t)(hash ^ hash >> 32) & (map->cap - 1);
	while (map->slots[at].key && strcmp(map->slots[at].key, key))
		at = (at + 1) & (map->cap - 1);
	return &map->slots[at];
}

void *map_get(const struct map *map, const char *key)
{
	return map->cap ? find_slot(map, key)->value : NULL;
}

void map_put(struct ctx *ctx, struct map *map, const char *key, void *value)
{
	struct map_slot *slot;

	if (2 * map->n >= map->cap) {
		const struct map old = *map;

		map->cap = old.cap ? 2 * old.cap : 16;
		map->slots = ctx_zalloc(ctx, map->cap, sizeof(*map->slots));
		for (size_t i = 0; i < old.cap; i++)
			if (old.slots[i].key)
				*find_slot(map, old.slots[i].key) = old.slots[i];
	}
	slot = find_slot(map, key);
	map->n += !slot->key;
	*slot = (struct map_slot){ key, value };
}

bool map_add(struct ctx *ctx, struct map *map, const char *key)
{
	if (map_get(map, key))
		return false;
	map_put(ctx, map, key, map);
	return true;
}

size_t *map_counter(struct ctx *ctx, struct map *map, const char *key)
{
	size_t *count = map_get(map, key);

	if (!count) {
		count = NEW(ctx, size_t);
		map_put(ctx, map, key, count);
	}
	return count;
}
