// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Warnings and suggestions for the choice of a PC window. */

#include <stdarg.h>

#include "design/code/choice.h"
#include "design/code/cxx_name.h"

#define MAX_CANDIDATES 100

void aiectr_choice_warn(struct aiectr_choice *choice, const char *format, ...)
{
	va_list arguments;

	if (*choice->warning)
		aiectr_text_append(choice->warning, sizeof(choice->warning), ". Also, ");
	va_start(arguments, format);
	aiectr_text_vappend(choice->warning, sizeof(choice->warning), format, arguments);
	va_end(arguments);
}

bool aiectr_suggest(struct aiectr_choice *choice, const char *format, ...)
{
	char text[2 * AIECTR_MESSAGE_SIZE] = "and more";
	bool has_room = choice->candidates.count < MAX_CANDIDATES;
	va_list arguments;

	va_start(arguments, format);
	if (has_room)
		vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	aiectr_messages_add(&choice->candidates, "%s", text);
	return has_room;
}

bool aiectr_suggest_function(struct aiectr_choice *choice, const struct aiectr_code *code,
			     const struct aiectr_function *function)
{
	struct aiectr_plain_name plain = aiectr_plain_name(function->name);
	bool is_mangled = aiectr_starts_with(function->name, "_Z") &&
			  strcmp(plain.text, function->name) != 0;

	if (function->is_alias)
		return aiectr_suggest(choice, "--function %.500s: at 0x%x, an alias of %.500s",
				      function->name, function->pc,
				      aiectr_code_function_name(code, function->pc));
	return aiectr_suggest(choice, "--function %.500s: %s%sat 0x%x, %u bytes", function->name,
			      is_mangled ? plain.text : "", is_mangled ? " " : "", function->pc,
			      function->size);
}

void aiectr_suggest_functions(struct aiectr_choice *choice, const struct aiectr_code *code)
{
	for (size_t i = 0; i < code->function_count; i++) {
		const struct aiectr_function *function = &code->functions[i];

		if (function->size && !aiectr_is_runtime(function->name) &&
		    !aiectr_suggest_function(choice, code, function))
			break;
	}
}
