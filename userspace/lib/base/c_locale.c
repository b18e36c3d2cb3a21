// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <pthread.h>

#define AIECTR_KEEP_LIBC_NAMES
#include "base/c_locale.h"

static locale_t c_locale;

/* Neither glibc nor musl allocates for the C locale, so newlocale() cannot fail. */
static void find_c_locale(void)
{
	c_locale = newlocale(LC_ALL_MASK, "C", NULL);
}

locale_t aiectr_c_locale(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	pthread_once(&once, find_c_locale);
	return c_locale;
}

/* Switches this thread to the C locale, and returns the locale to go back to. */
static locale_t enter(void)
{
	return uselocale(aiectr_c_locale());
}

int aiectr_c_vsnprintf(char *text, size_t size, const char *format, va_list arguments)
{
	locale_t callers = enter();
	int length = vsnprintf(text, size, format, arguments);

	uselocale(callers);
	return length;
}

int aiectr_c_snprintf(char *text, size_t size, const char *format, ...)
{
	va_list arguments;
	int length;

	va_start(arguments, format);
	length = aiectr_c_vsnprintf(text, size, format, arguments);
	va_end(arguments);
	return length;
}

int aiectr_c_vfprintf(FILE *stream, const char *format, va_list arguments)
{
	locale_t callers = enter();
	int length = vfprintf(stream, format, arguments);

	uselocale(callers);
	return length;
}

int aiectr_c_fprintf(FILE *stream, const char *format, ...)
{
	va_list arguments;
	int length;

	va_start(arguments, format);
	length = aiectr_c_vfprintf(stream, format, arguments);
	va_end(arguments);
	return length;
}

char *aiectr_c_strcasestr(const char *text, const char *part)
{
	locale_t callers = enter();
	char *found = strcasestr(text, part);

	uselocale(callers);
	return found;
}
