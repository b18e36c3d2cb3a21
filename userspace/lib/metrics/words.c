// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <limits.h>
#include <stdlib.h>
#include <sys/param.h>

#include "metrics/words.h"

#define MAX_NAME 63

char *aiectr_next_word(char **rest, const char *separators)
{
	char *word = strsep(rest, separators);

	return word ? aiectr_trim(word, AIECTR_BLANKS) : NULL;
}

/* tolower() would follow the caller's locale. */
void aiectr_to_lower(char *text)
{
	for (; *text; text++) {
		if (*text >= 'A' && *text <= 'Z')
			*text += 'a' - 'A';
	}
}

bool aiectr_is_decimal(const char *text, unsigned int *number)
{
	unsigned long long value;

	if (!*text || text[strspn(text, AIECTR_DIGITS)])
		return false;
	value = strtoull(text, NULL, 10);
	*number = value < UINT_MAX ? value : UINT_MAX;
	return true;
}

/* The Levenshtein distance, computed one row at a time. */
static size_t edit_distance(const char *from, const char *to)
{
	size_t row[MAX_NAME + 1], length = strnlen(to, MAX_NAME);

	for (size_t j = 0; j <= length; j++)
		row[j] = j;
	for (; *from; from++) {
		size_t diagonal = row[0]++;

		for (size_t j = 1; j <= length; j++) {
			size_t replaced = diagonal + (*from != to[j - 1]);

			diagonal = row[j];
			row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
		}
	}
	return row[length];
}

void aiectr_nearest_offer(struct aiectr_nearest *nearest, const char *name, const char *shown)
{
	size_t length = strlen(nearest->wanted), own = strnlen(name, MAX_NAME);
	size_t distance = length > own ? length - own : own - length;

	/* The distance is at least the difference in length, which rules out most names. */
	if (distance <= length / 2 && (!*nearest->best || distance < nearest->distance))
		distance = edit_distance(nearest->wanted, name);
	/* A part of a name, such as "vector", counts as a distance of 2. */
	if (length >= 4 && strstr(name, nearest->wanted))
		distance = MIN(distance, 2);
	if (distance > length / 2 || (*nearest->best && distance >= nearest->distance))
		return;
	nearest->distance = distance;
	snprintf(nearest->best, sizeof(nearest->best), "%s", shown);
}
