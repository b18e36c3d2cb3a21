// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <strings.h>

#include "metrics/set_file.h"
#include "metrics/words.h"

#define SUFFIX	  ".ini"
#define SUBFOLDER "/aiectr/metrics"

bool aiectr_is_ini_name(const char *name)
{
	size_t length = strlen(name);

	return length > strlen(SUFFIX) && !strcasecmp(name + length - strlen(SUFFIX), SUFFIX);
}

int aiectr_set_name_of(const char *path, char name[AIECTR_SET_NAME_SIZE])
{
	const char *base = basename(path);
	size_t length = strlen(base) - (aiectr_is_ini_name(base) ? strlen(SUFFIX) : 0);

	if (length >= AIECTR_SET_NAME_SIZE)
		return aiectr_bad_input("%s: a set is named after its file, in at most %d bytes",
					path, AIECTR_SET_NAME_SIZE - 1);
	snprintf(name, AIECTR_SET_NAME_SIZE, "%.*s", (int)length, base);
	aiectr_to_lower(name);
	for (; *name; name++) {
		if (!strchr("abcdefghijklmnopqrstuvwxyz.-" AIECTR_DIGITS, *name))
			*name = '_';
	}
	return 0;
}

/* Hidden files are skipped, because editors leave them behind. */
static int is_set_file(const struct dirent *entry)
{
	return *entry->d_name != '.' && aiectr_is_ini_name(entry->d_name);
}

/* alphasort() would follow the caller's locale. */
static int by_name(const struct dirent **a, const struct dirent **b)
{
	return strcmp((*a)->d_name, (*b)->d_name);
}

static int add_folder(struct aiectr_paths *files, const char *folder, bool named,
		      struct aiectr_messages *warnings)
{
	struct dirent **entries;
	int count = scandir(folder, &entries, is_set_file, by_name), err = 0;

	if (count < 0) {
		if (named || errno != ENOENT)
			aiectr_messages_add(warnings, "%s: %s; no metric sets were read from there",
					    folder, strerror(errno));
		return 0;
	}
	for (int i = 0; i < count; i++) {
		char path[PATH_MAX];

		snprintf(path, sizeof(path), "%s/%s", folder, entries[i]->d_name);
		if (!err)
			err = aiectr_paths_add(files, path);
		free(entries[i]);
	}
	free(entries);
	return err;
}

static int add_named_folders(struct aiectr_paths *files, struct aiectr_messages *warnings)
{
	const char *variable = secure_getenv("AIECTR_METRIC_PATH");
	char *list = aiectr_strdup(variable ? variable : ""), *rest = list;
	int err = list ? 0 : -1;

	while (rest && !err) {
		const char *folder = strsep(&rest, ":");

		if (*folder)
			err = add_folder(files, folder, true, warnings);
	}
	free(list);
	return err;
}

int aiectr_user_files_find(struct aiectr_paths *files, struct aiectr_messages *warnings)
{
	const char *config = secure_getenv("XDG_CONFIG_HOME"), *home = secure_getenv("HOME");
	char own[PATH_MAX] = "";

	*files = (struct aiectr_paths){ 0 };
	/* The XDG specification says to ignore a relative path. */
	if (config && *config == '/')
		snprintf(own, sizeof(own), "%s" SUBFOLDER, config);
	else if (home && *home)
		snprintf(own, sizeof(own), "%s/.config" SUBFOLDER, home);

	if (add_named_folders(files, warnings) || (*own && add_folder(files, own, false, warnings)))
		return -1;
	return add_folder(files, "/etc" SUBFOLDER, false, warnings);
}
