// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A transaction stream as text: a word of eight hex digits on each line. */

#include "base/bytes.h"
#include "design/control/txn_text.h"

static bool scan_word(const char *text, u32 *word)
{
	if (!strncasecmp(text, "0x", 2))
		text += 2;
	return aiectr_scan_hex_word(text, word) && strchr(" \t\r\n#", text[AIECTR_WORD_DIGITS]);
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
						line, AIECTR_WORD_DIGITS);
		/* A word is shorter than its line, so writing never overtakes reading. */
		aiectr_put_le32((u8 *)file->bytes + txn.size, word);
		txn.size += sizeof(word);
	}
	return aiectr_txn_play(&txn, shims);
}
