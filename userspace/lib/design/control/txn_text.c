// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A transaction stream as text: a word of eight hex digits on each line. */

#include <endian.h>
#include <stdlib.h>
#include <strings.h>

#include "design/control/txn.h"

#define DIGITS 8

static bool scan_word(const char *text, u32 *word)
{
	if (!strncasecmp(text, "0x", 2))
		text += 2;
	*word = 0;
	for (int i = 0; i < DIGITS; i++) {
		unsigned int digit = text[i] - '0', letter = (text[i] | ' ') - 'a';

		if (digit > 9 && letter > 5)
			return false;
		*word = *word << 4 | (digit > 9 ? letter + 10 : digit);
	}
	return strchr(" \t\r\n#", text[DIGITS]);
}

bool aiectr_txn_is_text(const char *text)
{
	u32 word;

	while (*(text += strspn(text, " \t\r\n")) == '#')
		text += strcspn(text, "\r\n");
	return scan_word(text, &word);
}

int aiectr_txn_play_text(struct aiectr_whole_file *file, struct aiectr_shims *shims)
{
	struct aiectr_txn txn = { file->path, (const u8 *)file->bytes, .from_text = true };
	char *line;

	while ((line = aiectr_whole_file_line(file))) {
		const char *rest = line + strcspn(line, " \t#");
		u32 word;

		if (!*line || *line == '#')
			continue;
		if (!scan_word(line, &word) || !strchr("#", rest[strspn(rest, " \t")]))
			return aiectr_line_fail(file,
						"found '%.40s'; expected one word of %d hex digits",
						line, DIGITS);
		/* A word is shorter than its line, so this never overtakes the reading. */
		word = htole32(word);
		memcpy(file->bytes + txn.size, &word, sizeof(word));
		txn.size += sizeof(word);
	}
	return aiectr_txn_play(&txn, shims);
}
