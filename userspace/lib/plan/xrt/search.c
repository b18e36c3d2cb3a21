// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Where XRT looks for its xrt.ini, and in which order. */

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "plan/xrt/search.h"

static bool in_variable(const char *variable, char *path, struct aiectr_messages *warnings)
{
	const char *value = getenv(variable);

	if (!value || !*value)
		return false;
	if (!access(value, F_OK))
		return snprintf(path, PATH_MAX, "%s", value) < PATH_MAX;
	aiectr_messages_add(warnings, "%s: %s: %s; it is passed over, as XRT does", variable, value,
			    strerror(errno));
	return false;
}

/* @folder is empty, or ends with a slash. */
static bool in_folder(const char *folder, char *path)
{
	static const char *const names[] = { "xrt.ini", "sdaccel.ini" };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		if (snprintf(path, PATH_MAX, "%s%s", folder, names[i]) < PATH_MAX &&
		    !access(path, F_OK))
			return true;
	}
	return false;
}

/* Finds the program as execvp() would, and gives the path that /proc/self/exe would then show. */
static bool find_program(const char *command, char *program)
{
	const char *folders = getenv("PATH");

	if (strchr(command, '/') || !folders)
		return realpath(command, program);
	do {
		int length = (int)strcspn(folders, ":");
		char path[PATH_MAX];
		struct stat status;

		snprintf(path, sizeof(path), "%.*s%s%s", length, folders, length ? "/" : "",
			 command);
		if (!access(path, X_OK) && !stat(path, &status) && S_ISREG(status.st_mode))
			return realpath(path, program);
		folders += length;
	} while (*folders++);
	return false;
}

static bool beside_program(const char *command, char *path)
{
	char program[PATH_MAX];

	if (!command || !find_program(command, program))
		return false;
	strrchr(program, '/')[1] = '\0';
	return in_folder(program, path);
}

static bool is_same_file(const char *path, const char *other_path)
{
	struct stat one, other;

	return !stat(path, &one) && !stat(other_path, &other) && one.st_dev == other.st_dev &&
	       one.st_ino == other.st_ino;
}

/*
 * As root, XRT 2.25 looks only beside the program. If there is no file there, the one at @path is
 * kept: it may be meant for us, and an older XRT reads it.
 */
static void search_as_root(const char *command, char *path, char *older_path,
			   struct aiectr_messages *warnings)
{
	char beside[PATH_MAX];

	if (!beside_program(command, beside)) {
		if (strcmp(path, "/dev/null") != 0)
			aiectr_messages_add(
				warnings,
				"%s: in a program that runs as root, XRT 2.25 and later read only an xrt.ini that is beside the program",
				path);
	} else if (!is_same_file(path, beside)) {
		aiectr_messages_add(
			warnings,
			"%s is passed over for %s, as XRT 2.25 and later do in a program that runs as root",
			path, beside);
		memcpy(older_path, path, PATH_MAX);
		memcpy(path, beside, PATH_MAX);
	}
}

void aiectr_xrt_search(const char *command, char path[PATH_MAX], char older_path[PATH_MAX],
		       struct aiectr_messages *warnings)
{
	*older_path = '\0';
	if (!in_variable("XRT_INI_PATH", path, warnings) &&
	    !in_variable("SDACCEL_INI_PATH", path, warnings) && !beside_program(command, path) &&
	    !in_folder("", path))
		*path = '\0';
	else if (!geteuid())
		search_as_root(command, path, older_path, warnings);
}
