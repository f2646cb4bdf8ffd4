#include "common/base/ctx.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Under AddressSanitizer each allocation is its own chunk, so that an overrun is seen. */
#ifdef LOOP_SANITIZE
#define OWN_CHUNK_ABOVE ((size_t)0)
#else
#define OWN_CHUNK_ABOVE ((size_t)16 * 1024)
#endif
#define CHUNK_SIZE ((size_t)64 * 1024)

struct chunk {
	struct chunk *previous, *next;
	alignas(max_align_t) char data[];
};

struct cleanup {
	struct cleanup *next;
	void (*release)(void *);
	void *data;
};

static _Noreturn void out_of_memory(void)
{
	fputs("error: out of memory\n", stderr);
	_Exit(EXIT_TROUBLE);
}

static bool has_own_chunk(size_t size)
{
	return size > OWN_CHUNK_ABOVE;
}

static struct chunk *resize_chunk(struct chunk *old, size_t size)
{
	struct chunk *chunk = size < SIZE_MAX / 2 ? realloc(old, sizeof(*chunk) + size) : NULL;

	if (!chunk)
		out_of_memory();
	return chunk;
}

static char *add_chunk(struct ctx *ctx, size_t size)
{
	struct chunk *chunk = resize_chunk(NULL, size);

	chunk->previous = NULL;
	chunk->next = ctx->chunks;
	if (chunk->next)
		chunk->next->previous = chunk;
	ctx->chunks = chunk;
	return chunk->data;
}

void *ctx_alloc(struct ctx *ctx, size_t size)
{
	char *memory;

	if (has_own_chunk(size))
		return add_chunk(ctx, size);
	size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
	if (!ctx->next || size > (size_t)(ctx->end - ctx->next)) {
		ctx->next = add_chunk(ctx, CHUNK_SIZE);
		ctx->end = ctx->next + CHUNK_SIZE;
	}
	memory = ctx->next;
	ctx->next += size;
	return memory;
}

void *ctx_zalloc(struct ctx *ctx, size_t count, size_t size)
{
	size_t total;

	if (__builtin_mul_overflow(count, size, &total))
		out_of_memory();
	return memset(ctx_alloc(ctx, total), 0, total);
}

void *ctx_grow(struct ctx *ctx, void *old, size_t old_size, size_t new_size)
{
	struct chunk *chunk;

	if (!old)
		return ctx_alloc(ctx, new_size);
	if (!has_own_chunk(old_size))
		return memcpy(ctx_alloc(ctx, new_size), old, old_size);
	chunk = resize_chunk((void *)((char *)old - offsetof(struct chunk, data)), new_size);
	*(chunk->previous ? &chunk->previous->next : &ctx->chunks) = chunk;
	if (chunk->next)
		chunk->next->previous = chunk;
	return chunk->data;
}

char *ctx_strndup(struct ctx *ctx, const char *text, size_t len)
{
	char *copy = ctx_alloc(ctx, len + 1);

	if (len)
		memcpy(copy, text, len);
	copy[len] = '\0';
	return copy;
}

char *ctx_strdup(struct ctx *ctx, const char *text)
{
	return ctx_strndup(ctx, text, strlen(text));
}

char *ctx_vformat(struct ctx *ctx, const char *format, va_list args)
{
	char small[512], *text;
	va_list again;
	int len;

	va_copy(again, args);
	len = vsnprintf(small, sizeof(small), format, args);
	if (len < 0)
		out_of_memory();
	if ((size_t)len < sizeof(small)) {
		text = ctx_strndup(ctx, small, (size_t)len);
	} else {
		text = ctx_alloc(ctx, (size_t)len + 1);
		vsnprintf(text, (size_t)len + 1, format, again);
	}
	va_end(again);
	return text;
}

char *ctx_format(struct ctx *ctx, const char *format, ...)
{
	va_list args;
	char *text;

	va_start(args, format);
	text = ctx_vformat(ctx, format, args);
	va_end(args);
	return text;
}

void ctx_defer(struct ctx *ctx, void (*release)(void *), void *data)
{
	struct cleanup *cleanup = NEW(ctx, struct cleanup);

	*cleanup = (struct cleanup){ ctx->cleanups, release, data };
	ctx->cleanups = cleanup;
}

void ctx_release(struct ctx *ctx)
{
	for (const struct cleanup *each = ctx->cleanups; each; each = each->next)
		each->release(each->data);
	while (ctx->chunks) {
		struct chunk *chunk = ctx->chunks;

		ctx->chunks = chunk->next;
		free(chunk);
	}
	*ctx = (struct ctx){ 0 };
}

void ctx_set_error(struct ctx *ctx, enum failure failure, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	ctx->error = ctx_vformat(ctx, format, args);
	va_end(args);
	ctx->hint = NULL;
	ctx->failure = failure;
}

void ctx_set_hint(struct ctx *ctx, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	ctx->hint = ctx_vformat(ctx, format, args);
	va_end(args);
}

void ctx_copy_error(struct ctx *to, const struct ctx *from)
{
	if (to == from)
		return;
	to->error = from->error ? ctx_strdup(to, from->error) : NULL;
	to->hint = from->hint ? ctx_strdup(to, from->hint) : NULL;
	to->failure = from->failure;
}

void *vec_make_room(struct ctx *ctx, void *items, size_t count, size_t *cap, size_t size)
{
	const size_t old_cap = *cap;

	if (items && count < old_cap)
		return items;
	*cap = count < 4 ? 8 : 2 * count;
	if (items && old_cap < count) /* borrowed: grow a copy */
		return memcpy(ctx_alloc(ctx, *cap * size), items, count * size);
	return ctx_grow(ctx, items, old_cap * size, *cap * size);
}

void vec_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
	if (count > 1)
		qsort(items, count, size, compare);
}

int ctx_finish(struct ctx *ctx, struct ctx *scratch, int rc)
{
	if (rc < 0)
		ctx_copy_error(ctx, scratch);
	ctx_release(scratch);
	return rc;
}
