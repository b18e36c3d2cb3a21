// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Where XRT looks for its xrt.ini, and in which order. */

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "xrt/search.h"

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

/* As execvp() finds it and /proc/self/exe then shows it. */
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

bool aiectr_xrt_search(const char *command, char path[PATH_MAX], struct aiectr_messages *warnings)
{
	return in_variable("XRT_INI_PATH", path, warnings) ||
	       in_variable("SDACCEL_INI_PATH", path, warnings) || beside_program(command, path) ||
	       in_folder("", path);
}
