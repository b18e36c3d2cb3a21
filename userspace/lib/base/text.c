// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <stdarg.h>
#include <stdlib.h>

#include "base/text.h"

char *aiectr_clean_copy(const char *text)
{
	char *copy = aiectr_strdup(text);

	aiectr_text_clean(copy);
	return copy;
}

void aiectr_text_vappend(char *buffer, size_t size, const char *format, va_list arguments)
{
	size_t used = strlen(buffer);

	vsnprintf(buffer + used, size - used, format, arguments);
}

void aiectr_text_append(char *buffer, size_t size, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	aiectr_text_vappend(buffer, size, format, arguments);
	va_end(arguments);
}

char *aiectr_trim(char *text, const char *blanks)
{
	char *end = text + strlen(text);

	while (end > text && strchr(blanks, end[-1]))
		*--end = '\0';
	return text + strspn(text, blanks);
}

char *aiectr_unquote(char *text)
{
	size_t length = strlen(text);

	if (length < 2 || *text != '"' || text[length - 1] != '"')
		return text;
	text[length - 1] = '\0';
	return text + 1;
}

const char *aiectr_scan_u32(const char *text, u32 *number)
{
	char *end;
	u64 value;

	if (*text < '0' || *text > '9')
		return NULL;
	value = strtoull(text, &end, text[1] == 'x' || text[1] == 'X' ? 0 : 10);
	if (value > U32_MAX)
		return NULL;
	*number = value;
	return end;
}

void aiectr_place_format(const struct aiectr_place *place, char text[AIECTR_MESSAGE_SIZE],
			 const char *format, va_list arguments)
{
	*text = '\0';
	if (place->file)
		aiectr_text_append(text, AIECTR_MESSAGE_SIZE, "%s: %s %zu: ", place->file,
				   place->unit, place->number);
	aiectr_text_vappend(text, AIECTR_MESSAGE_SIZE, format, arguments);
}

int aiectr_place_error(const struct aiectr_place *place, const char *format, ...)
{
	char text[AIECTR_MESSAGE_SIZE];
	va_list arguments;

	va_start(arguments, format);
	aiectr_place_format(place, text, format, arguments);
	va_end(arguments);
	return aiectr_bad_input("%s", text);
}

static struct aiectr_word scaled_word(double value, double base, const char *const *units)
{
	for (; value >= base && units[1]; units++)
		value /= base;
	return aiectr_word_of("%.*g %s", value < 9999 ? 4 : 9, value, *units);
}

struct aiectr_word aiectr_time_word(double ns)
{
	return scaled_word(ns, 1000, (const char *const[]){ "ns", "us", "ms", "s", NULL });
}

struct aiectr_word aiectr_word_of(const char *format, ...)
{
	struct aiectr_word word;
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(word.text, sizeof(word.text), format, arguments);
	va_end(arguments);
	return word;
}

struct aiectr_word aiectr_bytes_word(u64 bytes)
{
	return scaled_word((double)bytes, 1024,
			   (const char *const[]){ "B", "KiB", "MiB", "GiB", "TiB", NULL });
}

bool aiectr_messages_have(const struct aiectr_messages *list, const char *text)
{
	for (size_t i = 0; i < list->count; i++) {
		if (!strcmp(list->texts[i], text))
			return true;
	}
	return false;
}

void aiectr_messages_add(struct aiectr_messages *list, const char *format, ...)
{
	char text[2 * AIECTR_MESSAGE_SIZE];
	va_list arguments;
	char **texts;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	aiectr_text_clean(text);

	if (aiectr_messages_have(list, text))
		return;
	texts = aiectr_grow(list->texts, list->count, sizeof(*texts));
	if (!texts)
		return;
	list->texts = texts;
	texts[list->count] = aiectr_strdup(text);
	if (texts[list->count])
		list->count++;
}

void aiectr_messages_add_all(struct aiectr_messages *list, const struct aiectr_messages *more)
{
	for (size_t i = 0; i < more->count; i++)
		aiectr_messages_add(list, "%s", more->texts[i]);
}

const char *aiectr_messages_get(const struct aiectr_messages *list, size_t index)
{
	return index < list->count ? list->texts[index] : NULL;
}

void aiectr_messages_free(struct aiectr_messages *list)
{
	for (size_t i = 0; i < list->count; i++)
		free(list->texts[i]);
	free(list->texts);
}
