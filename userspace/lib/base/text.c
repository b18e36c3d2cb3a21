// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <stdarg.h>
#include <stdlib.h>

#include "base/text.h"

/* The length of the printable character at @text, or 0. */
static size_t printable_length(const unsigned char *text)
{
	static const u32 least[] = { 0, 0, 0xa0, 0x800, 0x10000 };
	size_t length = text[0] >= 0xf0 ? 4 : text[0] >= 0xe0 ? 3 : 2;
	u32 code = text[0] & (0x7f >> length);

	if (text[0] < 0xc0 || text[0] >= 0xf8)
		return text[0] >= ' ' && text[0] <= '~';
	for (size_t i = 1; i < length; i++) {
		if ((text[i] & 0xc0) != 0x80)
			return 0;
		code = code << 6 | (text[i] & 0x3f);
	}
	if (code < least[length] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
		return 0;
	return length;
}

void aiectr_text_clean(char *text)
{
	while (*text) {
		size_t length = printable_length((const unsigned char *)text);

		if (length)
			text += length;
		else
			*text++ = '?';
	}
}

char *aiectr_clean_copy(const char *text)
{
	char *copy = aiectr_strdup(text);

	if (copy)
		aiectr_text_clean(copy);
	return copy;
}

void aiectr_text_append(char *buffer, size_t size, const char *format, ...)
{
	size_t used = strlen(buffer);
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(buffer + used, size - used, format, arguments);
	va_end(arguments);
}

static struct aiectr_word scaled_word(double value, double base, const char *const *units)
{
	struct aiectr_word word;

	for (; value >= base && units[1]; units++)
		value /= base;
	snprintf(word.text, sizeof(word.text), "%.*g %s", value < 9999 ? 4 : 9, value, *units);
	return word;
}

struct aiectr_word aiectr_time_word(double ns)
{
	return scaled_word(ns, 1000, (const char *const[]){ "ns", "us", "ms", "s", NULL });
}

struct aiectr_word aiectr_bytes_word(u64 bytes)
{
	return scaled_word((double)bytes, 1024,
			   (const char *const[]){ "B", "KiB", "MiB", "GiB", "TiB", NULL });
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

	for (size_t i = 0; i < list->count; i++) {
		if (!strcmp(list->texts[i], text))
			return;
	}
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
