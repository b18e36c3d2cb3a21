// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Finds control code in a build folder, by the names that the compilers give it. */

#include <endian.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/folder.h"
#include "design/traffic/design_files.h"

#define MAX_DEPTH	  8
#define ELF_MAGIC	  "7f454c46??????4[056]"
#define TXN_MAGIC	  "@(0001|0100)0[2-5]0[3-9a-f]*"
#define CONTROLLER_PREFIX "aie_runtime_control"
#define CONTROLLER_FILE	  (CONTROLLER_PREFIX "*([0-9]).asm")

/* The best pattern comes first. Merged code includes that of the controllers. */
static const struct pattern {
	const char *name;
	/* If the name is not enough: a pattern for the file's first 8 bytes, in hex. */
	const char *magic;
	/* The file is in a compiler's *.prj folder, which has parts and copies of the result. */
	bool in_project;
} patterns[] = {
	{ .name = "merged_control.asm" },
	{ .name = CONTROLLER_FILE },
	{ .name = "*@(insts|txn)!(*_ctrl).@(bin|txt)" },
	{ .name = "*insts*.elf" },
	{ .name = "aie_kernel.json" },
	{ .name = "*.elf", .magic = ELF_MAGIC },
	{ .name = "*.elf", .magic = ELF_MAGIC, .in_project = true },
	{ .name = "*.bin", .magic = TXN_MAGIC },
	{ .name = "main_sequence.bin", .magic = TXN_MAGIC, .in_project = true },
	{ .name = "*.bin", .magic = TXN_MAGIC, .in_project = true },
};

#define RANKS ARRAY_SIZE(patterns)
/* From aie_kernel.json on, a file counts only if no better one is found anywhere. */
#define USUAL_RANKS 4

static bool matches(const char *pattern, const char *path)
{
	return !fnmatch(pattern, basename(path), FNM_EXTMATCH);
}

static bool is_regular(const char *path)
{
	struct stat status;

	return !stat(path, &status) && S_ISREG(status.st_mode);
}

static bool fits(const struct pattern *pattern, const FTSENT *entry)
{
	u64 start = 0;
	FILE *stream;

	if (!matches(pattern->name, entry->fts_path) || !is_regular(entry->fts_path))
		return false;
	if (!pattern->magic)
		return true;
	if (pattern->in_project != !fnmatch("*.prj/*", entry->fts_path, 0))
		return false;
	stream = fopen(entry->fts_path, "re");
	if (!stream)
		return false;
	if (fread(&start, sizeof(start), 1, stream) != 1)
		start = 0;
	fclose(stream);
	return !fnmatch(pattern->magic, aiectr_word_of("%016llx", (u64)be64toh(start)).text,
			FNM_EXTMATCH);
}

/* Takes the files of the best pattern. A later pattern's file outside their folder is another design. */
static int take_best(struct aiectr_paths found[RANKS], struct aiectr_paths *files)
{
	size_t rank = 0;

	while (rank < RANKS - 1 && !found[rank].count)
		rank++;
	*files = found[rank];
	found[rank] = (struct aiectr_paths){ 0 };

	while (++rank < USUAL_RANKS) {
		for (size_t i = 0; i < found[rank].count; i++) {
			const char *path = found[rank].items[i], *best = files->items[0];

			if (strncmp(path, best, aiectr_folder_length(best)) != 0 &&
			    aiectr_paths_add(files, path))
				return -1;
		}
	}
	return 0;
}

/* @context has a list of paths for each pattern. */
static int visit(FTS *walk, FTSENT *entry, void *context)
{
	struct aiectr_paths *found = context;
	const char *path = entry->fts_path;

	if (!entry->fts_level && entry->fts_info == FTS_DNR)
		return aiectr_bad_input("%s: %s", path, strerror(entry->fts_errno));
	if (!entry->fts_level)
		return 0;
	/* "aie" holds the cores' programs, in a great many files. */
	if (entry->fts_level >= MAX_DEPTH || !strcmp(entry->fts_name, "aie"))
		fts_set(walk, entry, FTS_SKIP);
	for (size_t rank = 0; rank < RANKS; rank++) {
		if (fits(&patterns[rank], entry))
			return aiectr_paths_add(&found[rank], path);
	}
	return 0;
}

static int search(const char *folder, struct aiectr_paths *files)
{
	struct aiectr_paths found[RANKS] = { 0 };
	int err = aiectr_walk(folder, visit, found) ? -1 : take_best(found, files);

	for (size_t rank = 0; rank < RANKS; rank++)
		aiectr_paths_free(&found[rank]);
	return err;
}

static int by_path(const void *a, const void *b)
{
	return strverscmp(*(char *const *)a, *(char *const *)b);
}

static bool are_one_design(const struct aiectr_paths *files)
{
	const char *first = files->items[0];

	for (size_t i = 1; i < files->count; i++) {
		const char *path = files->items[i];

		if (!matches(CONTROLLER_FILE, path) || !matches(CONTROLLER_FILE, first) ||
		    aiectr_folder_length(path) != aiectr_folder_length(first) ||
		    strncmp(path, first, aiectr_folder_length(first)) != 0 ||
		    aiectr_design_file_controller(path) ==
			    aiectr_design_file_controller(files->items[i - 1]))
			return false;
	}
	return true;
}

int aiectr_design_files_find(const char *path, struct aiectr_paths *files)
{
	char list[AIECTR_MESSAGE_SIZE] = "";
	struct stat status;

	if (stat(path, &status) || !S_ISDIR(status.st_mode))
		return aiectr_paths_add(files, path);
	if (search(path, files))
		return -1;
	if (!files->count)
		return aiectr_bad_input(
			"%s: the directory has no control code by a usual name; expected merged_control.asm, " CONTROLLER_PREFIX
			".asm, insts.bin, insts.txt, aie.elf or aie_kernel.json. Name the file itself",
			path);

	qsort(files->items, files->count, sizeof(*files->items), by_path);
	if (are_one_design(files))
		return 0;
	for (size_t i = 0; i < files->count; i++)
		aiectr_text_append(list, sizeof(list), "%s%s", i ? ", " : "", files->items[i]);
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

static int count_controllers(FTS *walk, FTSENT *entry, void *count)
{
	if (entry->fts_level)
		fts_set(walk, entry, FTS_SKIP);
	*(size_t *)count += matches(CONTROLLER_FILE, entry->fts_name);
	return 0;
}

bool aiectr_design_file_has_siblings(const char *path)
{
	char folder[PATH_MAX];
	size_t count = 0;

	snprintf(folder, sizeof(folder), "%.*s.", aiectr_folder_length(path), path);
	return matches(CONTROLLER_FILE, path) && !aiectr_walk(folder, count_controllers, &count) &&
	       count > 1;
}

char *aiectr_design_file_companion(const char *path, const char *name)
{
	char found[PATH_MAX];

	for (int above = 0; above <= 1; above++) {
		snprintf(found, sizeof(found), "%.*s%s%s", aiectr_folder_length(path), path,
			 above ? "../" : "", name);
		if (is_regular(found))
			return aiectr_strdup(found);
	}
	return NULL;
}
