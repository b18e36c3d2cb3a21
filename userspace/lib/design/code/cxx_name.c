// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reduces C++ symbols to the names that users give to --function. */

#include <stdlib.h>

#include "design/code/cxx_name.h"

/* libstdc++ has this function, but declares it only in a C++ header. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
char *__cxa_demangle(const char *symbol, char *buffer, size_t *size, int *status);

/* Drops what is in brackets, the return type before the name, and all after the parameters. */
static void strip_types(const char *text, struct aiectr_plain_name *name)
{
	size_t length = 0, depth = 0;

	for (; *text && length < sizeof(name->text) - 1; text++) {
		if (strchr("<([", *text))
			depth++;
		else if (depth && strchr(">)]", *text))
			depth--;
		else if (!depth && strchr(" *&", *text))
			length = text[1] == '(' ? length : 0;
		else if (!depth)
			name->text[length++] = *text;

		if (!depth && *text == ')' && text[1] != ':')
			break;
	}
	name->text[length] = '\0';
}

struct aiectr_plain_name aiectr_plain_name(const char *symbol)
{
	struct aiectr_plain_name name = { "" };
	/* Without the prefix, a C name such as "f" would be read as a type. */
	char *demangled = aiectr_starts_with(symbol, "_Z") ?
				  __cxa_demangle(symbol, NULL, NULL, NULL) :
				  NULL;

	strip_types(demangled ? demangled : symbol, &name);
	free(demangled);
	return name;
}

size_t aiectr_name_length(const char *list)
{
	size_t length = 0;

	for (int depth = 0; list[length] && (depth > 0 || list[length] != ','); length++)
		depth += !!strchr("<([", list[length]) - !!strchr(">)]", list[length]);
	return length;
}

bool aiectr_plain_name_matches(const char *name, const char *wanted)
{
	size_t length = strlen(name), tail = strlen(wanted);

	if (!tail || tail > length || strcmp(name + length - tail, wanted) != 0)
		return false;
	return tail == length || name[length - tail - 1] == ':';
}
