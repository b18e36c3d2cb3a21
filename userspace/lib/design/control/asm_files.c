// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The files of VE2 control code, and their includes. */

#include <limits.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/folder.h"
#include "design/control/asm.h"
#include "design/shim/traffic.h"
#include "design/traffic/design_files.h"

#define MAX_FILES 4096
#define MAX_DEPTH 16

struct reader {
	struct aiectr_asm_parser parser;
	/* The paths of the files that are being read: each includes the next. */
	const char *open[MAX_DEPTH + 1];
	size_t depth;
};

/* The compiler writes each word with all its digits, and ends the line. */
static bool ends_within_a_word(const struct aiectr_whole_file *file)
{
	const char *line = memrchr(file->bytes, '\n', file->size);

	line = line ? line + 1 : file->bytes;
	line += strspn(line, " \t");
	if (strncasecmp(line, ".long", strlen(".long")) != 0 &&
	    strncasecmp(line, "WORD", strlen("WORD")) != 0)
		return false;
	line += strcspn(line, " \t");
	return strlen(line + strspn(line, " \t")) < strlen("0x00000000");
}

static int check_complete(const struct aiectr_whole_file *file, struct aiectr_messages *warnings)
{
	if (ends_within_a_word(file))
		return aiectr_bad_input(
			"%s: the file ends at offset %zu, within a word; expected its 8 digits or a newline. Is it truncated?",
			file->path, file->size);
	if (file->bytes[strspn(file->bytes, " \t\r\n")])
		return 0;
	if (aiectr_design_file_is_controller(file->path))
		return aiectr_bad_input("%s is empty; expected a controller's code", file->path);
	aiectr_messages_add(warnings, "%s is empty", file->path);
	return 0;
}

static int check_limits(const struct aiectr_asm *program, const char *path, u64 size)
{
	if (program->text_bytes + size <= AIECTR_CONTROL_MAX_MIB << 20 &&
	    program->file_count < MAX_FILES)
		return 0;
	return aiectr_bad_input("%s: with it the assembly passes the limit of %d files or %d MiB",
				path, MAX_FILES, AIECTR_CONTROL_MAX_MIB);
}

static int load(const struct aiectr_asm *program, const char *path, struct aiectr_whole_file *file)
{
	struct stat status;

	if (!stat(path, &status) && check_limits(program, path, status.st_size))
		return -1;
	return aiectr_whole_file_read(path, AIECTR_FILE_REGULAR, AIECTR_CONTROL_MAX_MIB, file);
}

static int begin_file(struct reader *reader, struct aiectr_whole_file *file)
{
	struct aiectr_asm *program = reader->parser.program;
	struct aiectr_paths *sources = &program->estimate->sources;
	struct aiectr_asm_scope scope = { .included = reader->depth > 0 };

	if (aiectr_whole_file_as_text(file, "VE2 assembly") ||
	    check_complete(file, &program->estimate->warnings) ||
	    aiectr_paths_add(sources, file->path) || check_limits(program, file->path, file->size))
		return -1;
	program->file_count++;
	program->text_bytes += file->size;
	scope.path = reader->open[reader->depth] = sources->items[sources->count - 1];
	reader->parser.at.line = 0;
	reader->parser.after_jobs = false;
	return aiectr_asm_begin_scope(&reader->parser, scope);
}

static bool exists_near(const char *file, const char *step, const char *name, char path[PATH_MAX])
{
	snprintf(path, PATH_MAX, "%.*s%s%s", aiectr_folder_length(file), file, step, name);
	return !access(path, F_OK);
}

/*
 * The assembler's include path is unknown. Try the folders of the including files, innermost first,
 * and then the parent of the outermost. If none has the file, @path is in the outermost one's
 * folder.
 */
static void find_include(const struct reader *reader, const char *name, char path[PATH_MAX])
{
	if (*name == '/') {
		snprintf(path, PATH_MAX, "%s", name);
		return;
	}
	for (size_t i = reader->depth; i--;) {
		if (exists_near(reader->open[i], "", name, path))
			return;
	}
	if (!exists_near(*reader->open, "../", name, path))
		exists_near(*reader->open, "", name, path);
}

static int parse_file(struct reader *reader, struct aiectr_whole_file *file);

/* NOLINTNEXTLINE(misc-no-recursion): MAX_DEPTH bounds it */
static int include(struct reader *reader)
{
	const struct aiectr_asm_parser before = reader->parser;
	struct aiectr_place place = aiectr_asm_place(before.program, &before.at);
	struct aiectr_whole_file file = { 0 };
	char path[PATH_MAX];
	int err;

	if (reader->depth++ == MAX_DEPTH)
		return aiectr_place_fail(&place,
					 "includes nest too deep, or in a circle; expected at most %d levels",
					 MAX_DEPTH);
	find_include(reader, before.include, path);
	reader->parser.include = NULL;
	if (load(before.program, path, &file) || begin_file(reader, &file))
		err = aiectr_error_is_input() ? aiectr_place_fail(&place, "cannot include %s",
								  aiectr_error_message()) :
						-1;
	else
		err = parse_file(reader, &file);
	free(file.bytes);
	reader->depth--;
	reader->parser.at = before.at;
	reader->parser.after_jobs = before.after_jobs;
	return err;
}

/* The program takes over the bytes of @file, unless no name can point into them. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static int parse_file(struct reader *reader, struct aiectr_whole_file *file)
{
	struct aiectr_asm_parser *parser = &reader->parser;
	struct aiectr_asm *program = parser->program;
	size_t items = aiectr_asm_items(program);
	char *line;

	while ((line = aiectr_whole_file_line(file))) {
		parser->at.line++;
		if (aiectr_asm_parse_line(parser, line) || (parser->include && include(reader)))
			return -1;
	}
	if (aiectr_asm_items(program) == items)
		return 0;
	if (aiectr_push(program->texts, program->text_count, file->bytes))
		return -1;
	file->bytes = NULL;
	return 0;
}

static int read_controller(struct aiectr_asm *program, struct aiectr_whole_file *file)
{
	struct reader reader = { .parser = { .program = program, .label = AIECTR_NONE } };
	const u32 operands[4] = { aiectr_design_file_controller(file->path) };

	if (begin_file(&reader, file) ||
	    aiectr_asm_add_statement(&reader.parser, AIECTR_ASM_CONTROLLER, NULL, operands) ||
	    parse_file(&reader, file))
		return -1;
	if (reader.parser.needs_eof)
		return aiectr_line_fail(file, "the file ends; expected %s. Is it truncated?",
					reader.parser.in_job ? "END_JOB" : "EOF after the last job");
	return 0;
}

int aiectr_asm_read(struct aiectr_asm *program, struct aiectr_whole_file *first,
		    const struct aiectr_paths *files)
{
	int err = read_controller(program, first);

	if (files->count == 1 && aiectr_design_file_has_siblings(first->path))
		aiectr_messages_add(
			&program->estimate->warnings,
			"%s is the code of one controller among several; name its folder for them all",
			first->path);
	for (size_t i = 1; i < files->count && !err; i++) {
		struct aiectr_whole_file file = { 0 };

		err = load(program, files->items[i], &file) ? -1 : read_controller(program, &file);
		free(file.bytes);
	}
	return err;
}

void aiectr_asm_free(struct aiectr_asm *program)
{
	for (size_t i = 0; i < program->text_count; i++)
		free(program->texts[i]);
	free(program->texts);
	free(program->scopes);
	free(program->statements);
	free(program->copies);
	free(program->labels);
	free(program->words);
	free(program->block_ends);
	free(program->pad_file);
}
