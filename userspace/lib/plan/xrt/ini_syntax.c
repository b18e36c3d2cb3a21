// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Splits an xrt.ini into settings exactly as XRT does, which uses Boost's property_tree.
 * inih cannot serve: it splits at ':', keeps the blanks in "[ Debug ]" and cuts long names.
 *
 * XRT takes nothing from a file with a byte-order mark, a repeated section or CR alone between
 * its lines. What those mean is clear, so they are read, and the rejection is noted.
 */

#include <stdlib.h>

#include "plan/xrt/ini_syntax.h"

#define MAX_MIB	     1
#define MAX_SETTINGS 1000

/* XRT forgets a section without keys, and keeps a key outside any section among the sections. */
static void check_section(struct aiectr_xrt_file *file, const char *section)
{
	for (size_t i = 0; i < file->count && !*file->rejection; i++) {
		const struct aiectr_xrt_setting *earlier = &file->settings[i];

		if (!strcmp(earlier->section ? earlier->section : earlier->key, section))
			snprintf(file->rejection, sizeof(file->rejection),
				 "line %zu repeats [%.80s]; give each section once",
				 file->text.line, section);
	}
}

static int check_key(const struct aiectr_xrt_file *file, const char *section, const char *key)
{
	const struct aiectr_whole_file *text = &file->text;

	for (size_t i = file->count; i-- && file->settings[i].section == section;) {
		if (!strcmp(file->settings[i].key, key))
			return aiectr_line_fail(
				text,
				"%.160s was set on line %zu already; expected it once. XRT ignores the whole file",
				file->settings[i].name, file->settings[i].line);
	}
	if (file->count == MAX_SETTINGS)
		return aiectr_line_fail(text, "more than the limit of %d settings", MAX_SETTINGS);
	return 0;
}

static int add_setting(struct aiectr_xrt_file *file, const char *section, const char *key,
		       char *value)
{
	const char *bare = aiectr_unquote(value);
	char name[256];
	struct aiectr_xrt_setting *added;

	if (check_key(file, section, key))
		return -1;
	added = aiectr_append(file->settings, file->count);
	if (!added)
		return -1;
	snprintf(name, sizeof(name), "%s%s%s", section ? section : "", section ? "." : "", key);
	*added = (struct aiectr_xrt_setting){ .section = section,
					      .key = key,
					      .value = bare,
					      .quoted = bare != value,
					      .name = aiectr_strdup(name),
					      .line = file->text.line };
	return added->name ? 0 : -1;
}

static int parse_line(struct aiectr_xrt_file *file, char *line, const char **section)
{
	char *separator = strchr(line, *line == '[' ? ']' : '=');

	if (!*line || *line == '#' || *line == ';')
		return 0;
	if (!separator || separator == line)
		return aiectr_line_fail(
			&file->text,
			"expected [Section], key = value on one line, or a # comment. XRT ignores the whole file");
	*separator = '\0';
	if (*line != '[')
		return add_setting(file, *section, aiectr_trim(line, AIECTR_XRT_SPACE),
				   aiectr_trim(separator + 1, AIECTR_XRT_SPACE));
	*section = aiectr_trim(line + 1, AIECTR_XRT_SPACE);
	check_section(file, *section);
	return 0;
}

static int parse(struct aiectr_xrt_file *file)
{
	const char *section = NULL, *line_end = "\n";
	char *rest = file->text.bytes;

	if (!strchr(rest, '\n') && strchr(aiectr_trim(rest, AIECTR_XRT_SPACE), '\r')) {
		line_end = "\r";
		strcpy(file->rejection, "its lines end with CR alone; save it with LF");
	}
	/* If the first line has an '=', XRT takes a byte-order mark for the start of a key. */
	if (aiectr_utf8_mark_length(rest) && !memchr(rest, '=', strcspn(rest, line_end))) {
		rest += aiectr_utf8_mark_length(rest);
		strcpy(file->rejection, "it begins with a byte-order mark; save it without one");
	}
	while (rest) {
		file->text.line++;
		if (parse_line(file, aiectr_trim(strsep(&rest, line_end), AIECTR_XRT_SPACE),
			       &section))
			return -1;
	}
	return 0;
}

int aiectr_xrt_file_load(const char *path, struct aiectr_xrt_file *file)
{
	struct aiectr_whole_file *text = &file->text;
	bool has_nul;

	*file = (struct aiectr_xrt_file){ 0 };
	if (aiectr_whole_file_read(path, AIECTR_FILE_UNDECODED, MAX_MIB, text))
		return -1;

	/* To XRT, a NUL is a character like any other. */
	has_nul = strlen(text->bytes) < text->size;
	for (size_t i = 0; i < text->size; i++) {
		if (!text->bytes[i])
			text->bytes[i] = '?';
	}
	if (!parse(file))
		return 0;
	if (has_nul && aiectr_error_is_input())
		return aiectr_bad_input("%s. It has NUL bytes; if it is UTF-16, save it as UTF-8",
					aiectr_error_message());
	return -1;
}

void aiectr_xrt_file_free(struct aiectr_xrt_file *file)
{
	for (size_t i = 0; i < file->count; i++)
		free(file->settings[i].name);
	free(file->settings);
	free(file->text.bytes);
}
