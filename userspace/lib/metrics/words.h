/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Splits text into words, and suggests a name for a misspelt one. */
#ifndef AIECTR_METRICS_WORDS_H
#define AIECTR_METRICS_WORDS_H

#include "base/text.h"

/* As strsep(), but the word comes without the blanks around it. */
char *aiectr_next_word(char **rest, const char *separators);
void aiectr_to_lower(char *text);
/* Whether all of @text is a decimal number. One that is too large becomes UINT_MAX. */
bool aiectr_is_decimal(const char *text, unsigned int *number);

struct aiectr_nearest {
	const char *wanted;
	/* Empty until something has been offered that is near enough to suggest. */
	char best[80];
	size_t distance;
};

/* If @name is nearer than any before, @best becomes @shown. */
void aiectr_nearest_offer(struct aiectr_nearest *nearest, const char *name, const char *shown);

#endif /* AIECTR_METRICS_WORDS_H */
