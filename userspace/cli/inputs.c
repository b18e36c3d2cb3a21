// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The command's input files: those that its arguments name, and those that the library reads. */

#include <limits.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "file_kinds.h"
#include "inputs.h"

#define MODEL_PREFIX "model:"

static const struct command *tracked_command;
static const struct options *tracked_options;
/* A tsearch() tree of the struct stat of each file that was read. */
static void *files_read;

static int by_inode(const void *left, const void *right)
{
	const struct stat *a = left, *b = right;

	if (a->st_dev != b->st_dev)
		return a->st_dev < b->st_dev ? -1 : 1;
	return (a->st_ino > b->st_ino) - (a->st_ino < b->st_ino);
}

static void note_read(const char *path)
{
	struct stat *file = malloc(sizeof(*file));
	void **kept = file && !stat(path, file) ? tsearch(file, &files_read, by_inode) : NULL;

	if (!kept || *kept != file)
		free(file);
}

void track_inputs(const struct command *command, const struct options *options)
{
	tracked_command = command;
	tracked_options = options;
	aiectr_set_read_callback(note_read);
}

/* The path that option @index has for its value; NULL if it has none, or is one that is written. */
static const char *input_path(const struct options *options, size_t index)
{
	const struct option_spec *spec = options->specs[index];
	const char *text = options->values[index].text;

	if (!text || !strcmp(spec->name, "output") || !strcmp(spec->name, "emit"))
		return NULL;
	if (!strncmp(text, "status:" MODEL_PREFIX, strlen("status:" MODEL_PREFIX)))
		text += strlen("status:");
	if (!strncmp(text, MODEL_PREFIX, strlen(MODEL_PREFIX)))
		return text + strlen(MODEL_PREFIX);
	return !strcmp(spec->value, "FILE") || !strcmp(spec->value, "SENSOR") ||
			       strpbrk(text, "./") ?
		       text :
		       NULL;
}

static bool is_file(const char *path, const struct stat *file)
{
	struct stat named;

	return path && !stat(path, &named) && is_same_inode(&named, file);
}

const char *named_input_role(const struct options *options, const struct stat *file)
{
	static char role[64];

	for (size_t i = 0; i < options->count; i++) {
		if (!is_file(input_path(options, i), file))
			continue;
		snprintf(role, sizeof(role), "--%s names it too", options->specs[i]->name);
		return role;
	}
	for (char **operand = options->operands; *operand; operand++) {
		const char *equals = strchr(*operand, '=');

		/* The measured command may have its file in an argument such as --input=FILE. */
		if (is_file(*operand, file) || (equals && is_file(equals + 1, file)))
			return "the command line names it as an input too";
	}
	return NULL;
}

const char *input_role(const struct stat *file)
{
	const char *role = tracked_options ? named_input_role(tracked_options, file) : NULL;

	if (!role && tfind(file, &files_read, by_inode))
		return "this command has read it";
	return role;
}

const char *kind_to_keep(const char *path)
{
	return protected_kind(path, tracked_command ? tracked_command->name : "");
}

void explain_wrong_kind(char *failure, size_t size)
{
	const struct options *options = tracked_options;
	char use[64];

	if (!options)
		return;
	for (size_t i = 0; i < options->count; i++) {
		const char *path = input_path(options, i);

		snprintf(use, sizeof(use), "--%s", options->specs[i]->name);
		if (path && strstr(failure, path) && strcmp(use, "--record") != 0 &&
		    is_wrong_kind(path, use, failure, size))
			return;
	}
	snprintf(use, sizeof(use), "'aiectr %s'", tracked_command->name);
	for (char **path = options->operands; *path && !tracked_command->runs_command; path++) {
		if (strstr(failure, *path) && is_wrong_kind(*path, use, failure, size))
			return;
	}
}

int refuse_wrong_kind(const char *path, const char *use)
{
	char text[PATH_MAX];

	return is_wrong_kind(path, use, text, sizeof(text)) ? fail(STATUS_BAD_INPUT, "%s", text) :
							      0;
}
