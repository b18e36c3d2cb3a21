// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Finds control code in a build folder, by the names that the compilers give it. */

#include <dirent.h>
#include <fnmatch.h>
#include <fts.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "design/traffic/design_files.h"

#define MAX_DEPTH	  8
#define CONTROLLER_PREFIX "aie_runtime_control"
#define CONTROLLER_FILE	  (CONTROLLER_PREFIX "*([0-9]).asm")

/* The first that any file matches is taken. Merged code includes that of the controllers. */
static const char *const patterns[] = {
	"merged_control.asm", CONTROLLER_FILE,	 "*@(insts|txn)*.@(bin|txt)",
	"*insts*.elf",	      "aie_kernel.json",
};

#define RANKS ARRAY_SIZE(patterns)

static int folder_length(const char *path)
{
	return (int)(basename(path) - path);
}

static bool matches(const char *pattern, const char *path)
{
	return !fnmatch(pattern, basename(path), FNM_EXTMATCH);
}

void aiectr_design_files_free(struct aiectr_design_files *files)
{
	while (files->count)
		free(files->paths[--files->count]);
	free(files->paths);
	files->paths = NULL;
}

static int add_path(struct aiectr_design_files *files, const char *path)
{
	char **added = aiectr_append(files->paths, files->count);

	if (added)
		*added = aiectr_strdup(path);
	return added && *added ? 0 : -1;
}

static int consider(const char *path, struct aiectr_design_files found[RANKS])
{
	struct stat status;

	for (size_t rank = 0; rank < RANKS; rank++) {
		if (matches(patterns[rank], path) && !stat(path, &status) && S_ISREG(status.st_mode))
			return add_path(&found[rank], path);
	}
	return 0;
}

/* Control code of a lesser kind is part of the same design only within that one's folder. */
static int take_best(struct aiectr_design_files found[RANKS], struct aiectr_design_files *files)
{
	size_t rank = 0;

	while (rank < RANKS - 1 && !found[rank].count)
		rank++;
	*files = found[rank];
	found[rank] = (struct aiectr_design_files){ 0 };

	/* The last kind is typed by hand, and may stand anywhere. */
	while (++rank < RANKS - 1) {
		for (size_t i = 0; i < found[rank].count; i++) {
			const char *path = found[rank].paths[i], *best = files->paths[0];

			if (strncmp(path, best, folder_length(best)) != 0 && add_path(files, path))
				return -1;
		}
	}
	return 0;
}

/* "aie" holds the cores' programs, in a great many files. */
static bool is_skipped(const FTSENT *folder)
{
	return folder->fts_level && (folder->fts_level >= MAX_DEPTH || *folder->fts_name == '.' ||
				     !strcmp(folder->fts_name, "aie"));
}

static int search(const char *folder, struct aiectr_design_files *files)
{
	char *roots[] = { (char *)folder, NULL };
	FTS *tree = fts_open(roots, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR | FTS_NOSTAT, NULL);
	struct aiectr_design_files found[RANKS] = { 0 };
	int err = 0;

	if (!tree)
		return aiectr_bad_input("%s: %s", folder, strerror(errno));
	for (FTSENT *entry; !err && (entry = fts_read(tree));) {
		if (entry->fts_info == FTS_DNR && !entry->fts_level)
			err = aiectr_bad_input("%s: %s", folder, strerror(entry->fts_errno));
		else if (entry->fts_info != FTS_D && entry->fts_info != FTS_DP)
			err = consider(entry->fts_path, found);
		else if (entry->fts_info == FTS_D && is_skipped(entry))
			fts_set(tree, entry, FTS_SKIP);
	}
	fts_close(tree);
	if (!err)
		err = take_best(found, files);
	for (size_t rank = 0; rank < RANKS; rank++)
		aiectr_design_files_free(&found[rank]);
	return err;
}

static int by_path(const void *a, const void *b)
{
	return strverscmp(*(char *const *)a, *(char *const *)b);
}

static bool are_one_design(const struct aiectr_design_files *files)
{
	const char *first = files->paths[0];

	for (size_t i = 1; i < files->count; i++) {
		const char *path = files->paths[i];

		if (!matches(CONTROLLER_FILE, path) || !matches(CONTROLLER_FILE, first) ||
		    folder_length(path) != folder_length(first) ||
		    strncmp(path, first, folder_length(first)) != 0 ||
		    aiectr_design_file_controller(path) ==
			    aiectr_design_file_controller(files->paths[i - 1]))
			return false;
	}
	return true;
}

int aiectr_design_files_find(const char *path, struct aiectr_design_files *files)
{
	char list[AIECTR_MESSAGE_SIZE] = "";
	struct stat status;

	if (stat(path, &status) || !S_ISDIR(status.st_mode))
		return add_path(files, path);
	if (search(path, files))
		return -1;
	if (!files->count)
		return aiectr_bad_input(
			"%s: the directory has no control code by a usual name; expected merged_control.asm, " CONTROLLER_PREFIX
			".asm, insts.bin, insts.txt or aie_kernel.json. Name the file itself",
			path);

	qsort(files->paths, files->count, sizeof(*files->paths), by_path);
	if (are_one_design(files))
		return 0;
	for (size_t i = 0; i < files->count; i++)
		aiectr_text_append(list, sizeof(list), "%s%s", i ? ", " : "", files->paths[i]);
	return aiectr_bad_input("%s: holds %zu designs; expected one. Name one of: %s", path,
				files->count, list);
}

bool aiectr_design_file_is_controller(const char *path)
{
	return matches(CONTROLLER_FILE, path);
}

u32 aiectr_design_file_controller(const char *path)
{
	if (!matches(CONTROLLER_FILE, path))
		return 0;
	return strtoul(basename(path) + strlen(CONTROLLER_PREFIX), NULL, 10);
}

bool aiectr_design_file_has_siblings(const char *path)
{
	char name[PATH_MAX];
	size_t count = 0;
	DIR *folder;

	snprintf(name, sizeof(name), "%.*s.", folder_length(path), path);
	folder = matches(CONTROLLER_FILE, path) ? opendir(name) : NULL;
	if (!folder)
		return false;
	for (const struct dirent *entry; (entry = readdir(folder));)
		count += matches(CONTROLLER_FILE, entry->d_name);
	closedir(folder);
	return count > 1;
}

char *aiectr_design_file_companion(const char *path, const char *name)
{
	char found[PATH_MAX];
	struct stat status;

	for (int above = 0; above <= 1; above++) {
		snprintf(found, sizeof(found), "%.*s%s%s", folder_length(path), path,
			 above ? "../" : "", name);
		if (!stat(found, &status) && S_ISREG(status.st_mode))
			return aiectr_strdup(found);
	}
	return NULL;
}
