/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_BASE_TEXT_H
#define AIECTR_BASE_TEXT_H

#include "base/base.h"

/* A copy of @text that aiectr_text_clean() has cleaned. */
char *aiectr_clean_copy(const char *text);

#define AIECTR_BLANKS " \t"
#define AIECTR_SPACE  " \t\r\n"
#define AIECTR_DIGITS "0123456789"

static inline bool aiectr_starts_with(const char *text, const char *prefix)
{
	return !strncmp(text, prefix, strlen(prefix));
}

/* Appends to the string in @buffer, as much as fits. */
AIECTR_PRINTF(3) void aiectr_text_append(char *buffer, size_t size, const char *format, ...);
__attribute__((format(printf, 3, 0))) void
aiectr_text_vappend(char *buffer, size_t size, const char *format, va_list arguments);

/* Cuts @blanks off the end of @text, and returns where it begins after any leading ones. */
char *aiectr_trim(char *text, const char *blanks);
/* Cuts off the double quotes around @text, if it has both. */
char *aiectr_unquote(char *text);
/* Returns what follows a number of 32 bits, in decimal or with 0x; or NULL. */
const char *aiectr_scan_u32(const char *text, u32 *number);

/* A position in an input file. @unit is "line", "offset" or "word"; @file may be NULL. */
struct aiectr_place {
	const char *file;
	const char *unit;
	size_t number;
};

/* Writes "FILE: line N: " and then the message. */
__attribute__((format(printf, 3, 0))) void aiectr_place_format(const struct aiectr_place *place,
							       char text[AIECTR_MESSAGE_SIZE],
							       const char *format,
							       va_list arguments);
/* Fails for bad input, with a message that begins with the place. */
AIECTR_PRINTF(2) int aiectr_place_error(const struct aiectr_place *place, const char *format, ...);
#define aiectr_place_fail(...) aiectr_failure(aiectr_place_error(__VA_ARGS__))

/* A short string that lasts to the end of the expression that made it. */
struct aiectr_word {
	char text[48];
};

AIECTR_PRINTF(1) struct aiectr_word aiectr_word_of(const char *format, ...);
struct aiectr_word aiectr_time_word(double ns);
struct aiectr_word aiectr_bytes_word(u64 bytes);

static inline const char *aiectr_plural(u64 count)
{
	return count == 1 ? "" : "s";
}

struct aiectr_messages {
	char **texts;
	size_t count;
};

/* Adds a message, unless the list has it already or memory is lacking. */
AIECTR_PRINTF(2) void aiectr_messages_add(struct aiectr_messages *list, const char *format, ...);
void aiectr_messages_add_all(struct aiectr_messages *list, const struct aiectr_messages *more);
bool aiectr_messages_have(const struct aiectr_messages *list, const char *text);
const char *aiectr_messages_get(const struct aiectr_messages *list, size_t index);
void aiectr_messages_free(struct aiectr_messages *list);

#endif /* AIECTR_BASE_TEXT_H */
