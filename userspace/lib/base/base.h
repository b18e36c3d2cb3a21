/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_BASE_BASE_H
#define AIECTR_BASE_BASE_H

/* What every file of the library needs: the public types, kernel-style helpers and errors. */

#include "aiectr.h"
#include "base/c_locale.h"
#include "engine/compat.h"

#define AIECTR_PRINTF(format_index) __attribute__((format(printf, format_index, format_index + 1)))

#define AIECTR_MESSAGE_SIZE 1024

/* Stands for an index or a number that is not there. */
#define AIECTR_NONE U32_MAX

AIECTR_PRINTF(3) int aiectr_set_error(bool input, int code, const char *format, ...);

/* Lets compilers and analysers see that recording an error gives -1. */
static inline int aiectr_failure(int ignored)
{
	return -1;
}

#define aiectr_fail(code, ...) aiectr_failure(aiectr_set_error(false, code, __VA_ARGS__))
#define aiectr_bad_input(...)  aiectr_failure(aiectr_set_error(true, EINVAL, __VA_ARGS__))

/* A public function fails so unless it was given all the pointers that it needs. */
int aiectr_set_null_error(const char *function);
#define aiectr_require(given) ((given) ? 0 : aiectr_failure(aiectr_set_null_error(__func__)))

/* These work like calloc() and strdup(), and also record the error when they fail. */
void *aiectr_calloc(size_t count, size_t size);
char *aiectr_strdup(const char *text);
/* Makes the pointer at @pointer, unless it is NULL, point to a copy; or to NULL on failure. */
int aiectr_unshare(void *pointer, size_t size);

/*
 * Takes a caller's options, which may be NULL or of another release, and begin with their size.
 * @first_size is the size that they were first released with.
 */
int aiectr_copy_options(void *options, size_t size, size_t first_size, const void *given);

/* Returns @items, perhaps moved, with room for @count + 1. After NULL, @items is still valid. */
void *aiectr_grow(void *items, size_t count, size_t size);

/* Appends a zeroed item and returns it, or NULL. The array must never have grown in another way. */
#define aiectr_append(array, count) \
	((__typeof__(array))aiectr_append_item(&(array), &(count), sizeof(*(array))))
void *aiectr_append_item(void *array_pointer, size_t *count, size_t size);

/* Appends the last argument, which is a value or an initialiser in braces. Returns 0 or -1. */
#define aiectr_push(array, count, ...)                         \
	aiectr_push_item(&(array), &(count), sizeof(*(array)), \
			 (__typeof__(*(array))[]){ __VA_ARGS__ })

static inline int aiectr_push_item(void *array_pointer, size_t *count, size_t size, const void *item)
{
	void *added = aiectr_append_item(array_pointer, count, size);

	if (!added)
		return -1;
	memcpy(added, item, size);
	return 0;
}

/* Drops the fraction. A file can make a figure of any size, for which a plain cast is undefined. */
static inline u64 aiectr_whole(double figure)
{
	if (figure >= 0x1p63)
		return INT64_MAX;
	return figure > 0 ? (u64)figure : 0;
}

/* Orders two numbers as a qsort() callback must. */
static inline int aiectr_compare(u64 a, u64 b)
{
	return (a > b) - (a < b);
}

/* The callback of tdestroy() for a tree that does not own its items. */
static inline void aiectr_keep(void *item)
{
}

#endif /* AIECTR_BASE_BASE_H */
