// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <stdarg.h>
#include <stdlib.h>

#include "base/base.h"

static _Thread_local char last_message[AIECTR_MESSAGE_SIZE];
static _Thread_local bool last_was_input;
/* The message is that of a NULL argument. */
static _Thread_local bool last_was_null;

const char *aiectr_version(void)
{
	return AIECTR_VERSION;
}

const char *aiectr_error_message(void)
{
	return last_message;
}

bool aiectr_error_is_input(void)
{
	return last_was_input;
}

int aiectr_set_error(bool input, int code, const char *format, ...)
{
	/* The message is built apart, because an argument may be the previous message. */
	char message[sizeof(last_message)];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(message, sizeof(message), format, arguments);
	va_end(arguments);

	aiectr_text_clean(message);
	memcpy(last_message, message, sizeof(message));
	last_was_input = input;
	last_was_null = false;
	errno = code;
	return -1;
}

/* A NULL argument usually comes from the last failed call, so the message keeps that cause. */
int aiectr_set_null_error(const char *function)
{
	static _Thread_local char cause[sizeof(last_message)];

	if (!last_was_null)
		memcpy(cause, last_message, sizeof(cause));
	aiectr_bad_input("%s() was given NULL%s%s", function,
			 *cause ? ", after this failure: " : "", cause);
	last_was_null = true;
	return -1;
}

static void *checked(void *memory)
{
	if (!memory)
		aiectr_fail(ENOMEM, "out of memory");
	return memory;
}

void *aiectr_calloc(size_t count, size_t size)
{
	return checked(calloc(count ? count : 1, size));
}

char *aiectr_strdup(const char *text)
{
	return checked(strdup(text));
}

/* The capacity is never stored: it is the next power of two. */
void *aiectr_grow(void *items, size_t count, size_t size)
{
	if (count & (count - 1))
		return items;
	return checked(reallocarray(items, count ? 2 * count : 1, size));
}

void *aiectr_append_item(void *array_pointer, size_t *count, size_t size)
{
	char *items;

	memcpy(&items, array_pointer, sizeof(items));
	items = aiectr_grow(items, *count, size);
	if (!items)
		return NULL;
	memcpy(array_pointer, &items, sizeof(items));
	return memset(items + (*count)++ * size, 0, size);
}

int aiectr_copy_options(void *options, size_t size, size_t first_size, const void *given)
{
	size_t given_size = given ? *(const size_t *)given : 0;

	memset(options, 0, size);
	if (!given)
		return 0;
	if (given_size < first_size)
		return aiectr_bad_input("the options do not give their size");
	for (size_t i = size; i < given_size; i++) {
		if (((const char *)given)[i])
			return aiectr_bad_input("the options need a newer libaiectr");
	}
	memcpy(options, given, given_size < size ? given_size : size);
	return 0;
}

int aiectr_unshare(void *pointer, size_t size)
{
	void *shared, *copy;

	memcpy(&shared, pointer, sizeof(shared));
	if (!shared)
		return 0;
	copy = aiectr_calloc(1, size);
	if (copy)
		memcpy(copy, shared, size);
	memcpy(pointer, &copy, sizeof(copy));
	return copy ? 0 : -1;
}
