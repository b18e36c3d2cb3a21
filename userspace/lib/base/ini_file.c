// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The INI files of metric sets: a value is all of its line after the '='.
 *
 * inih would cut a value at " ;" or at 200 bytes, and join an indented line to the one before.
 * The switches for that are Debian's own, and global to the process. So inih is shown each line
 * without its indent and its value, and the value is kept in struct parser.
 */

#include <ini.h>
#include <stdlib.h>
#include <strings.h>

#include "base/ini_file.h"

#define MAX_MIB	     1
#define MAX_SETTINGS 1000

struct parser {
	struct aiectr_ini_file *file;
	/* The value on the line that inih has just been given; NULL if the line has no '='. */
	char *value;
	bool failed;
};

static char *next_line(char *buffer, int size, void *data)
{
	struct parser *parser = data;
	char *line = parser->failed ? NULL : aiectr_whole_file_line(&parser->file->text);
	int length;

	if (!line)
		return NULL;
	parser->value = strchr(line, '=');
	length = (int)(parser->value ? (size_t)(++parser->value - line) : strlen(line));
	snprintf(buffer, size, "%.*s\n", length < size - 3 ? length : size - 3, line);
	return buffer;
}

static int add_setting(struct aiectr_ini_file *file, const char *name, char *value)
{
	const struct aiectr_setting *earlier = aiectr_ini_file_find(file, name);
	struct aiectr_setting *added;

	if (earlier)
		return aiectr_line_fail(&file->text,
					"%s was set on line %zu already; expected it once", name,
					earlier->line);
	if (file->count == MAX_SETTINGS)
		return aiectr_line_fail(&file->text, "more than the limit of %d settings",
					MAX_SETTINGS);
	added = aiectr_append(file->settings, file->count);
	if (!added)
		return -1;
	added->name = aiectr_strdup(name);
	added->value = aiectr_unquote(aiectr_trim(value, AIECTR_BLANKS));
	added->line = file->text.line;
	return added->name ? 0 : -1;
}

static int take_key(void *data, const char *section, const char *key, const char *rest)
{
	struct parser *parser = data;
	char name[256];

	/* inih also splits at a ':', but only '=' is allowed. */
	if (!parser->value || !*key || *rest)
		return false;
	snprintf(name, sizeof(name), "%s%s%s", section, *section ? "." : "", key);
	parser->failed = add_setting(parser->file, name, parser->value);
	return true;
}

static int parse(struct aiectr_ini_file *file)
{
	struct parser parser = { .file = file };
	const char *path = file->text.path;
	int line;

	if (aiectr_whole_file_as_text(&file->text, "an INI file"))
		return -1;

	line = ini_parse_stream(next_line, &parser, take_key, &parser);
	if (line < 0)
		return aiectr_fail(ENOMEM, "%s: out of memory", path);
	if (line)
		return aiectr_bad_input(
			"%s: line %d: expected [Section], key = value on one line, or a # comment",
			path, line);
	return parser.failed ? -1 : 0;
}

int aiectr_ini_file_load(const char *path, struct aiectr_ini_file *file)
{
	*file = (struct aiectr_ini_file){ 0 };
	if (aiectr_whole_file_read(path, AIECTR_FILE_REGULAR, MAX_MIB, &file->text))
		return -1;
	return parse(file);
}

int aiectr_ini_file_parse(const char *path, const char *text, struct aiectr_ini_file *file)
{
	*file = (struct aiectr_ini_file){
		.text = { .path = path, .bytes = aiectr_strdup(text), .size = strlen(text) },
	};
	return file->text.bytes ? parse(file) : -1;
}

const struct aiectr_setting *aiectr_ini_file_find(const struct aiectr_ini_file *file,
						  const char *name)
{
	for (size_t i = 0; i < file->count; i++) {
		if (!strcasecmp(file->settings[i].name, name))
			return &file->settings[i];
	}
	return NULL;
}

/* Each setting is written as section.key=VALUE outside any section, which reads back the same. */
char *aiectr_ini_file_format(const struct aiectr_ini_file *file)
{
	size_t size = 1;
	char *text, *end;

	for (size_t i = 0; i < file->count; i++)
		size += strlen(file->settings[i].name) + strlen(file->settings[i].value) +
			strlen("=\"\"\n");
	text = aiectr_calloc(1, size);
	end = text;
	for (size_t i = 0; text && i < file->count; i++) {
		snprintf(end, size - (end - text), "%s=\"%s\"", file->settings[i].name,
			 file->settings[i].value);
		aiectr_text_clean(end);
		end += strlen(end);
		*end++ = '\n';
	}
	return text;
}

void aiectr_ini_file_free(struct aiectr_ini_file *file)
{
	for (size_t i = 0; i < file->count; i++)
		free(file->settings[i].name);
	free(file->settings);
	free(file->text.bytes);
}
