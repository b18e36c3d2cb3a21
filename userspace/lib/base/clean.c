// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The one cleaner of text that came from a user or a file. */

#include <errno.h>
#include <locale.h>
#include <pthread.h>
#include <string.h>
#include <wchar.h>

#include "aiectr.h"

/* NULL if the system lacks C.UTF-8. Only ASCII is then known to be safe. */
static locale_t utf8;

static void open_utf8(void)
{
	utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
}

/* Embeddings, overrides and isolates make a terminal or a browser reorder the text after them. */
static bool changes_direction(wchar_t code)
{
	return (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

/* The length in bytes of the character at @text, or 0 if that must not be shown. */
static size_t safe_length(const char *text)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	size_t length, room = strnlen(text, 4);
	mbstate_t state = { 0 };
	locale_t callers;
	wchar_t code;

	pthread_once(&once, open_utf8);
	if (!utf8)
		return 0;
	callers = uselocale(utf8);
	length = mbrtowc(&code, text, room, &state);
	uselocale(callers);
	/* Below U+00A0, all but printable ASCII is a control character. */
	if (length > room || code < 0xa0 || code > 0x10ffff || changes_direction(code))
		return 0;
	return length;
}

void aiectr_text_clean(char *text)
{
	int code = errno;

	if (!text)
		return;
	while (*text) {
		size_t length = *text >= ' ' && *text <= '~' ? 1 : safe_length(text);

		if (length)
			text += length;
		else
			*text++ = '?';
	}
	errno = code;
}
