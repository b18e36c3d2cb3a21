// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* All that the command says on standard error. */

#include <stdarg.h>

#include "cli.h"

__attribute__((format(printf, 1, 0))) static void say_list(const char *format, va_list arguments)
{
	char text[4096];

	vsnprintf(text, sizeof(text), format, arguments);
	/* An argument may hold anything, and a terminal would obey it. */
	for (char *next = text; *next; next++) {
		if ((unsigned char)*next < ' ' || *next == '\x7f')
			*next = '?';
	}
	fprintf(stderr, "aiectr: %s\n", text);
}

void say(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say_list(format, arguments);
	va_end(arguments);
}

int fail(int status, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say_list(format, arguments);
	va_end(arguments);
	return status;
}

int library_failure(void)
{
	return fail(aiectr_error_is_input() ? STATUS_BAD_INPUT : STATUS_CANNOT_MEASURE, "%s",
		    aiectr_error_message());
}

void warn(const char *text)
{
	say("warning: %s", text);
}
