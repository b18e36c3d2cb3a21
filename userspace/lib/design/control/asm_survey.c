// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A quick pass over VE2 assembly, so that what is past a limit is refused before it is parsed. It
 * never counts more than the parser would, and leaves every other fault for the parser to name.
 */

#include <stdlib.h>
#include <strings.h>

#include "design/control/asm.h"

#define INCLUDE	  ".include"
#define DATA_WORD ".long "
/* Beside 0 and -1: it has met such a fault, and goes no further. */
#define LEFT_TO_PARSER 1

struct survey {
	/* Only its counts of files and text are used. */
	struct aiectr_asm sums;
	size_t items;
	const char *includers[AIECTR_ASM_MAX_DEPTH];
	size_t depth;
};

/* On words this short, strspn() and strcspn() take several times as long. */
static const char *skip_blanks(const char *text)
{
	while (*text == ' ' || *text == '\t')
		text++;
	return text;
}

static const char *word_end(const char *text)
{
	while ((u8)*text > ' ' && *text != ':' && *text != ';' && *text != '#')
		text++;
	return text;
}

static int survey_path(struct survey *survey, const char *path);

/* NOLINTNEXTLINE(misc-no-recursion): the depth of includes is bounded */
static int survey_include(struct survey *survey, const struct aiectr_place *place, const char *text)
{
	size_t length = strcspn(text, ";#\r\n");
	char name[PATH_MAX], path[PATH_MAX];
	int err;

	while (length && strchr(" \t", text[length - 1]))
		length--;
	if (survey->depth == AIECTR_ASM_MAX_DEPTH || length >= sizeof(name))
		return LEFT_TO_PARSER;
	snprintf(name, sizeof(name), "%.*s", (int)length, text);
	survey->includers[survey->depth++] = place->file;
	aiectr_asm_find_include(survey->includers, survey->depth, aiectr_unquote(name), path);
	if (aiectr_asm_check_room(&survey->sums, path))
		return aiectr_place_fail(place, "cannot include %s", aiectr_error_message());
	err = survey_path(survey, path);
	survey->depth--;
	return err;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static int survey_line(struct survey *survey, const struct aiectr_place *place, const char *line)
{
	const char *word = skip_blanks(line), *end;

	/* Most lines are these. */
	if (*word == '.' && aiectr_starts_with(word, DATA_WORD))
		return 0;
	if (aiectr_asm_check_count(place, survey->items))
		return -1;
	end = word_end(word);
	if (*end == ':' && end > word) {
		survey->items++;
		word = skip_blanks(end + 1);
		end = word_end(word);
	}
	if (end - word == strlen(INCLUDE) && *word == '.' && !strncasecmp(word, INCLUDE, end - word))
		return survey_include(survey, place, skip_blanks(end));
	survey->items += end > word && aiectr_asm_is_kept(word, end - word);
	return 0;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static int survey_file(struct survey *survey, struct aiectr_whole_file file)
{
	struct aiectr_place place = { file.path, "line", 1 };
	bool has_returns = strchr(file.bytes, '\r');
	int err = 0;

	if (aiectr_whole_file_as_text(&file, "VE2 assembly"))
		return LEFT_TO_PARSER;
	survey->sums.file_count++;
	survey->sums.text_bytes += file.size;
	for (const char *line = file.rest; *line && !err; place.number++) {
		err = survey_line(survey, &place, line);
		line = has_returns ? line + strcspn(line, "\r\n") : strchrnul(line, '\n');
		line += line[0] == '\r' && line[1] == '\n' ? 2 : !!*line;
	}
	return err;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static int survey_path(struct survey *survey, const char *path)
{
	struct aiectr_whole_file file;
	int err = LEFT_TO_PARSER;

	if (!aiectr_whole_file_read(path, AIECTR_FILE_REGULAR, AIECTR_CONTROL_MAX_MIB, &file)) {

		err = survey_file(survey, file);
	}
	free(file.bytes);
	return err;
}

int aiectr_asm_survey(const struct aiectr_whole_file *first, const struct aiectr_paths *files)
{
	/* The parser begins each controller's file with a statement of its own. */
	struct survey survey = { .items = 1 };
	int err = survey_file(&survey, *first);

	for (size_t i = 1; i < files->count && !err; i++) {
		survey.items++;
		err = aiectr_asm_check_room(&survey.sums, files->items[i]);
		if (!err)
			err = survey_path(&survey, files->items[i]);
	}
	return err == LEFT_TO_PARSER ? 0 : err;
}
