// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <stdlib.h>
#include <time.h>

#include "profile/origin.h"

#define PLAIN_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789%+,-./:=@_"
#define LONGEST_COMMAND	 2000

static void append_word(char *line, size_t size, const char *word)
{
	bool quoted = !*word || word[strspn(word, PLAIN_CHARACTERS)];

	aiectr_text_append(line, size, "%s%s", *line ? " " : "", quoted ? "'" : "");
	while (*word) {
		int length = (int)strcspn(word, "'");

		aiectr_text_append(line, size, "%.*s%s", length, word, word[length] ? "'\\''" : "");
		word += length + !!word[length];
	}
	aiectr_text_append(line, size, "%s", quoted ? "'" : "");
}

int aiectr_origin_begin(struct aiectr_origin *origin, const char *const *command)
{
	char line[LONGEST_COMMAND + sizeof("...")] = "";

	snprintf(origin->version, sizeof(origin->version), "%s", AIECTR_VERSION);
	origin->started_s = time(NULL);
	if (!command || !*command)
		return 0;

	while (*command)
		append_word(line, LONGEST_COMMAND + 1, *command++);
	if (strlen(line) == LONGEST_COMMAND)
		aiectr_text_append(line, sizeof(line), "...");
	aiectr_text_clean(line);
	origin->command = aiectr_strdup(line);
	return origin->command ? 0 : -1;
}

void aiectr_origin_free(struct aiectr_origin *origin)
{
	free(origin->command);
	free(origin->recording);
	free(origin->tiles);
}
