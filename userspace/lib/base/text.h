/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_BASE_TEXT_H
#define AIECTR_BASE_TEXT_H

#include "base/base.h"

/* Replaces control characters and broken UTF-8, so that users' text stays text in any output. */
void aiectr_text_clean(char *text);
/* A copy that has been cleaned so. */
char *aiectr_clean_copy(const char *text);

static inline bool aiectr_starts_with(const char *text, const char *prefix)
{
	return !strncmp(text, prefix, strlen(prefix));
}

/* Appends to the string in @buffer, as much as fits. */
AIECTR_PRINTF(3) void aiectr_text_append(char *buffer, size_t size, const char *format, ...);

/* A short string that lasts to the end of the expression that made it. */
struct aiectr_word {
	char text[48];
};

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

/* A text that is there already is not added again; nor is one for which memory is lacking. */
AIECTR_PRINTF(2) void aiectr_messages_add(struct aiectr_messages *list, const char *format, ...);
void aiectr_messages_add_all(struct aiectr_messages *list, const struct aiectr_messages *more);
const char *aiectr_messages_get(const struct aiectr_messages *list, size_t index);
void aiectr_messages_free(struct aiectr_messages *list);

#endif /* AIECTR_BASE_TEXT_H */
