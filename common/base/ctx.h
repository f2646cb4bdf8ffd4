/*
 * The context that every function takes: an arena that owns what the function returns, and
 * the last failure. One thread uses a context at a time.
 */
#ifndef LOOP_BASE_CTX_H
#define LOOP_BASE_CTX_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum exit_status {
	EXIT_FINE = 0,
	EXIT_REFUSED = 1,
	EXIT_TROUBLE = 2,
	EXIT_WAITING = 3,
};

/* What kind of failure it is. Callers decide by this, never by the message. */
enum failure {
	FAILURE_TROUBLE,       /* the work could not be done: exit 2 */
	FAILURE_REFUSED,       /* the answer is no: exit 1 */
	FAILURE_NO_REPOSITORY, /* the folder is in no git repository */
	FAILURE_READER_GONE,   /* nobody reads standard output any more */
};

struct ctx {
	struct chunk *chunks;
	char *next, *end;
	struct cleanup *cleanups;
	const char *error;
	const char *hint; /* what to type next, or NULL */
	enum failure failure;
};

/* These never return NULL: running out of memory ends the process with status 2. */
void *ctx_alloc(struct ctx *ctx, size_t size) __attribute__((returns_nonnull));
void *ctx_zalloc(struct ctx *ctx, size_t count, size_t size) __attribute__((returns_nonnull));
void *ctx_grow(struct ctx *ctx, void *old, size_t old_size, size_t new_size)
	__attribute__((returns_nonnull));
char *ctx_strndup(struct ctx *ctx, const char *text, size_t len) __attribute__((returns_nonnull));
char *ctx_strdup(struct ctx *ctx, const char *text) __attribute__((returns_nonnull));
char *ctx_format(struct ctx *ctx, const char *format, ...) PRINTF_LIKE(2, 3)
	__attribute__((returns_nonnull));
char *ctx_vformat(struct ctx *ctx, const char *format, va_list args) PRINTF_LIKE(2, 0)
	__attribute__((returns_nonnull));

/* In a function whose last parameters are `format, ...`: the text that they make. */
#define FORMATTED(ctx, format)                                                                     \
	__extension__({                                                                            \
		va_list args_;                                                                     \
		char *text_;                                                                       \
		va_start(args_, format);                                                           \
		text_ = ctx_vformat((ctx), (format), args_);                                       \
		va_end(args_);                                                                     \
		text_;                                                                             \
	})

#define NEW(ctx, type) ((type *)ctx_zalloc((ctx), 1, sizeof(type)))

/* Has ctx_release() call release(data), the last one registered first. */
void ctx_defer(struct ctx *ctx, void (*release)(void *), void *data);
/* Frees everything. The context is then as new. */
void ctx_release(struct ctx *ctx);

void ctx_set_error(struct ctx *ctx, enum failure failure, const char *format, ...)
	PRINTF_LIKE(3, 4);
void ctx_set_hint(struct ctx *ctx, const char *format, ...) PRINTF_LIKE(2, 3);
void ctx_copy_error(struct ctx *to, const struct ctx *from);
/* Releases `scratch` and returns `rc`. If that is a failure, it becomes that of `ctx`. */
int ctx_finish(struct ctx *ctx, struct ctx *scratch, int rc);

/* Each is -1, so that a failure reads `return fail(ctx, ...)`. */
#define fail(ctx, ...) (ctx_set_error((ctx), FAILURE_TROUBLE, __VA_ARGS__), -1)
#define refuse(ctx, ...) (ctx_set_error((ctx), FAILURE_REFUSED, __VA_ARGS__), -1)
/* Adds to the failure just set. */
#define with_hint(ctx, ...) (ctx_set_hint((ctx), __VA_ARGS__), -1)

/*
 * A growable array in a context. All zeroes is an empty one. One whose `cap` is less than its `n`
 * borrows its elements: it is copied before it grows. `struct strings` and the other structs with
 * the members v, n and cap follow the same rule.
 */
#define VEC(type)                                                                                  \
	struct {                                                                                   \
		type *v; /* NOLINT(bugprone-macro-parentheses): a type */                          \
		size_t n, cap;                                                                     \
	}
void *vec_make_room(struct ctx *ctx, void *items, size_t count, size_t *cap, size_t size)
	__attribute__((returns_nonnull));
#define VEC_PUSH(ctx, vec, ...)                                                                    \
	do {                                                                                       \
		(vec)->v = vec_make_room((ctx), (void *)(vec)->v, (vec)->n, &(vec)->cap,           \
					 sizeof(*(vec)->v));                                       \
		(vec)->v[(vec)->n] = (__VA_ARGS__);                                                \
		(vec)->n++;                                                                        \
	} while (0)
/* Points `it` at each element of anything that has the members v and n. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `it` is being declared */
#define VEC_EACH(it, vec)                                                                          \
	for (__typeof__(*(vec)->v) *it = (vec)->v; it && it < (vec)->v + (vec)->n; it++)
/* NOLINTEND(bugprone-macro-parentheses) */
/* Keeps the elements for which the condition about `it` holds, in their order. */
#define VEC_KEEP(it, vec, ...)                                                                     \
	do {                                                                                       \
		size_t kept_ = 0;                                                                  \
		VEC_EACH (it, vec)                                                                 \
			if (__VA_ARGS__)                                                           \
				(vec)->v[kept_++] = *(it);                                         \
		(vec)->n = kept_;                                                                  \
	} while (0)
#define VEC_SORT(vec, compare) vec_sort((void *)(vec)->v, (vec)->n, sizeof(*(vec)->v), (compare))
void vec_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

#endif
