// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The files of VE2 control code, and their includes. */

#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "design/control/asm.h"

#define MAX_FILES 4096

/* The files that are being read: each includes the next. */
struct nest {
	struct aiectr_asm_name open[AIECTR_ASM_MAX_DEPTH];
	const char *paths[AIECTR_ASM_MAX_DEPTH];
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

static int check_whole(const struct aiectr_whole_file *file, struct aiectr_messages *warnings)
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

static int check_room(const struct aiectr_asm *program, const char *path, u64 size)
{
	if (program->text_bytes + size <= AIECTR_CONTROL_MAX_MIB << 20 &&
	    program->file_count < MAX_FILES)
		return 0;
	return aiectr_bad_input("%s: with it the assembly passes the limit of %d files or %d MiB",
				path, MAX_FILES, AIECTR_CONTROL_MAX_MIB);
}

int aiectr_asm_check_room(const struct aiectr_asm *program, const char *path)
{
	struct stat status;

	return stat(path, &status) ? 0 : check_room(program, path, status.st_size);
}

static int open_file(struct aiectr_asm_parser *parser, struct aiectr_whole_file *file)
{
	struct aiectr_asm *program = parser->program;
	struct aiectr_estimate *estimate = program->estimate;
	struct aiectr_whole_file *kept;

	if (aiectr_whole_file_as_text(file, "VE2 assembly") ||
	    check_whole(file, &estimate->warnings) ||
	    aiectr_paths_add(&estimate->sources, file->path) ||
	    check_room(program, file->path, file->size))
		return -1;
	program->text_bytes += file->size;
	kept = aiectr_append(program->files, program->file_count);
	if (!kept)
		return -1;
	*kept = *file;
	kept->path = estimate->sources.items[estimate->sources.count - 1];
	file->bytes = NULL;

	parser->at = (struct aiectr_asm_name){ .text = NULL,
					       .scope = ++program->scopes,
					       .file = program->file_count - 1 };
	return 0;
}

/* The assembler is given folders to search; we try those of the files that lead here. */
void aiectr_asm_find_include(const char *const *includers, size_t count, const char *name,
			     char path[PATH_MAX])
{
	for (size_t i = count; i-- && *name != '/';) {
		const char *includer = includers[i];
		const char *slash = strrchr(includer, '/');

		*path = '\0';
		aiectr_text_append(path, PATH_MAX, "%.*s%s",
				   slash ? (int)(slash + 1 - includer) : 0, includer, name);
		if (!access(path, F_OK) || !i)
			return;
	}
	snprintf(path, PATH_MAX, "%s", name);
}

static int include(struct aiectr_asm_parser *parser, struct nest *nest)
{
	struct aiectr_place place = aiectr_asm_place(parser->program, &parser->at);
	struct aiectr_whole_file file;
	char path[PATH_MAX];
	int err;

	if (nest->depth == AIECTR_ASM_MAX_DEPTH)
		return aiectr_place_fail(&place,
					 "includes nest too deep, or in a circle; expected at most %d levels",
					 AIECTR_ASM_MAX_DEPTH);
	nest->paths[nest->depth] = place.file;
	nest->open[nest->depth++] = parser->at;
	aiectr_asm_find_include(nest->paths, nest->depth, parser->include, path);
	parser->include = NULL;

	err = aiectr_whole_file_read(path, AIECTR_FILE_REGULAR, AIECTR_CONTROL_MAX_MIB, &file);
	if (!err)
		err = open_file(parser, &file);
	parser->at.included = true;
	free(file.bytes);
	if (err && aiectr_error_is_input())
		return aiectr_place_fail(&place, "cannot include %s", aiectr_error_message());
	return err;
}

int aiectr_asm_add(struct aiectr_asm *program, struct aiectr_whole_file *file, u32 controller)
{
	struct aiectr_asm_parser parser = { program, .label = AIECTR_NONE };
	struct aiectr_asm_statement start = { .kind = AIECTR_ASM_CONTROLLER, { controller } };
	struct nest nest = { .depth = 0 };
	struct aiectr_place end;

	if (open_file(&parser, file) || aiectr_asm_add_statement(&parser, start))
		return -1;
	for (;;) {
		char *line = aiectr_whole_file_line(&program->files[parser.at.file]);

		if (line) {
			parser.at.line++;
			if (aiectr_asm_parse_line(&parser, line) ||
			    (parser.include && include(&parser, &nest)))
				return -1;
		} else if (nest.depth) {
			parser.at = nest.open[--nest.depth];
		} else {
			break;
		}
	}
	end = aiectr_asm_place(program, &parser.at);
	if (parser.needs_eof)
		return aiectr_place_fail(&end, "the file ends; expected %s. Is it truncated?",
					 parser.in_job ? "END_JOB" : "EOF after the last job");
	return 0;
}

void aiectr_asm_free(struct aiectr_asm *program)
{
	for (size_t i = 0; i < program->file_count; i++)
		free(program->files[i].bytes);
	free(program->files);
	free(program->statements);
	free(program->copies);
	free(program->labels);
	free(program->words);
	free(program->block_ends);
}
