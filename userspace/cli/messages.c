// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* All that the command says on standard error. */

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include "inputs.h"

#define TEXT_SIZE	    4096
#define REMEMBERED_WARNINGS 32

static char failure[TEXT_SIZE];

/* SIGPIPE is ignored here, so that a closed standard error cannot end a measurement. */
static void print_line(const char *text)
{
	struct sigaction ignore = { .sa_handler = SIG_IGN }, before;

	sigaction(SIGPIPE, &ignore, &before);
	fprintf(stderr, "aiectr: %s\n", text);
	sigaction(SIGPIPE, &before, NULL);
}

__attribute__((format(printf, 2, 0))) static void say_list(char *text, const char *format,
							   va_list arguments)
{
	vsnprintf(text, TEXT_SIZE, format, arguments);
	/* An argument may hold control characters, which a terminal would obey. */
	aiectr_text_clean(text);
	print_line(text);
}

void say(const char *format, ...)
{
	char text[TEXT_SIZE];
	va_list arguments;

	va_start(arguments, format);
	say_list(text, format, arguments);
	va_end(arguments);
}

int fail(int status, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say_list(failure, format, arguments);
	va_end(arguments);
	return status;
}

int library_failure(void)
{
	char text[TEXT_SIZE];

	if (!aiectr_error_is_input())
		return fail(STATUS_CANNOT_MEASURE, "%s", aiectr_error_message());
	snprintf(text, sizeof(text), "%s", aiectr_error_message());
	explain_wrong_kind(text, sizeof(text));
	return fail(STATUS_BAD_INPUT, "%s", text);
}

int load_failure(const char *path, const char *source)
{
	if (!access(path, F_OK) || errno != ENOENT)
		return library_failure();
	return fail(STATUS_BAD_INPUT, "%s%s; %s", aiectr_error_message(),
		    strchr(path, '/') ? "" : " (looked for in the current directory)", source);
}

const char *last_failure(void)
{
	return failure;
}

void warn(const char *text)
{
	static char said[REMEMBERED_WARNINGS][TEXT_SIZE];
	static size_t count;

	for (size_t i = 0; i < REMEMBERED_WARNINGS && i < count; i++) {
		if (!strcmp(said[i], text))
			return;
	}
	snprintf(said[count++ % REMEMBERED_WARNINGS], TEXT_SIZE, "%s", text);
	say("warning: %s", text);
}
