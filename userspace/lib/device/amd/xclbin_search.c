// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Finds the xclbin of an application that is running already. */

#include <fnmatch.h>
#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "device/amd/xclbin_search.h"

static void add_if_xclbin(struct aiectr_messages *found, const char *name)
{
	char path[PATH_MAX];
	struct stat file;

	if (realpath(name, path) && !fnmatch("*.xclbin", path, 0) && !stat(path, &file) &&
	    S_ISREG(file.st_mode))
		aiectr_messages_add(found, "%s", path);
}

static void search_links(struct aiectr_messages *found, pid_t pid)
{
	glob_t links;

	glob(aiectr_word_of("/proc/%d/{fd,map_files}/*", pid).text, GLOB_BRACE, NULL, &links);
	for (size_t i = 0; i < links.gl_pathc; i++) {
		char target[PATH_MAX] = "";

		if (readlink(links.gl_pathv[i], target, sizeof(target) - 1) > 0 &&
		    !fnmatch("/*.xclbin", target, 0))
			add_if_xclbin(found, target);
	}
	globfree(&links);
}

/* XRT closes an xclbin once it has read it, so mostly only the command line tells. */
static void search_arguments(struct aiectr_messages *found, pid_t pid)
{
	FILE *file = fopen(aiectr_word_of("/proc/%d/cmdline", pid).text, "re");
	char *word = NULL, path[PATH_MAX];
	size_t size = 0;

	if (!file)
		return;
	while (getdelim(&word, &size, '\0', file) > 0) {
		const char *equals = *word == '-' ? strchr(word, '=') : NULL;
		const char *name = equals ? equals + 1 : word;

		snprintf(path, sizeof(path), "%s%s",
			 *name == '/' ? "" : aiectr_word_of("/proc/%d/cwd/", pid).text, name);
		if (!fnmatch("*.xclbin", name, 0))
			add_if_xclbin(found, path);
	}
	free(word);
	fclose(file);
}

char *aiectr_process_xclbin(pid_t pid)
{
	struct aiectr_messages found = { 0 };
	char *path;

	search_links(&found, pid);
	search_arguments(&found, pid);
	path = found.count == 1 ? aiectr_strdup(*found.texts) : NULL;
	aiectr_messages_free(&found);
	return path;
}
