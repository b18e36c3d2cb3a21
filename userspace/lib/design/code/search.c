// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Finds the cores' programs in a design directory, by their names:
 *
 *	aiecompiler	aie/0_0/Release/0_0.lst, and the ELF file 0_0 beside it
 *			aie/0_0_reloadable1/Release/0_0_reloadable1.lst
 *	mlir-aie	main_core_0_2.elf, main_core_0_2.elf.lst
 *
 * Most of a build's files are under aie/, so the walk is pruned there, and it never calls stat()
 * where readdir() gives the type.
 */

#include <ctype.h>
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "design/code/search.h"

#define DEEPEST	     16
#define MAX_ENTRIES  2000000
#define MAX_PROGRAMS 20000
#define MAX_WARNINGS 10

enum place {
	ANYWHERE,
	/* An "aie" that holds tiles' directories; one of those; and its Release. */
	ARRAY,
	TILE,
	OUTPUT,
};

struct walk {
	struct aiectr_sources *sources;
	struct aiectr_messages *warnings;
	size_t entries;
	size_t root_length;
	char path[PATH_MAX];
};

/* Returns what follows COLUMN_ROW and any "_reloadable...", or NULL. */
static const char *scan_stem(const char *name, struct aiectr_source *source)
{
	const char *rest = aiectr_tile_scan(name, &source->tile);

	if (!rest || source->tile.column >= AIECTR_MAX_COLUMNS ||
	    source->tile.row >= AIECTR_MAX_ROWS)
		return NULL;
	source->is_reloadable = !strncasecmp(rest, "_reloadable", strlen("_reloadable"));
	return source->is_reloadable ? rest + strcspn(rest, ".") : rest;
}

bool aiectr_source_name(const char *name, struct aiectr_source *source)
{
	struct aiectr_source named = { 0 };
	const char *rest;

	/* Most names in a large tree end here. */
	if (!strchr(name, '_'))
		return false;
	rest = scan_stem(name, &named);
	while (!rest && (name = strcasestr(name, "core_"))) {
		name += strlen("core_");
		rest = scan_stem(name, &named);
		named.has_physical_row = true;
	}
	if (!rest)
		return false;
	named.is_listing = !strcasecmp(rest, ".lst") || !strcasecmp(rest, ".elf.lst");
	if (!named.is_listing && strcasecmp(rest, ".elf") != 0 && (*rest || named.has_physical_row))
		return false;
	*source = named;
	return true;
}

int aiectr_sources_add(struct aiectr_sources *sources, struct aiectr_source source, const char *path)
{
	struct aiectr_source *items;

	if (sources->count == MAX_PROGRAMS)
		return aiectr_bad_input("%s: more than the limit of %d programs; expected one design",
					path, MAX_PROGRAMS);
	items = aiectr_grow(sources->items, sources->count, sizeof(source));
	if (!items)
		return -1;
	sources->items = items;
	source.path = aiectr_strdup(path);
	if (!source.path)
		return -1;
	items[sources->count++] = source;
	return 0;
}

static bool is_directory(DIR *directory, const struct dirent *entry, bool through_link)
{
	struct stat status;

	if (entry->d_type != DT_UNKNOWN && (entry->d_type != DT_LNK || !through_link))
		return entry->d_type == DT_DIR;
	return !fstatat(dirfd(directory), entry->d_name, &status,
			through_link ? 0 : AT_SYMLINK_NOFOLLOW) &&
	       S_ISDIR(status.st_mode);
}

static bool is_tile_name(const char *name)
{
	struct aiectr_source source;
	const char *rest = scan_stem(name, &source);

	return rest && !*rest;
}

/* Projects also call their sources' directory "aie", and build inside it. */
static bool holds_tiles(DIR *directory)
{
	const struct dirent *entry;

	while ((entry = readdir(directory))) {
		if (is_tile_name(entry->d_name) && is_directory(directory, entry, true))
			break;
	}
	rewinddir(directory);
	return entry;
}

static bool is_output_name(const char *name)
{
	return !strcasecmp(name, "Release") || !strcasecmp(name, "Debug");
}

static bool may_enter(enum place place, const char *name)
{
	return place == ANYWHERE || (place == ARRAY && is_tile_name(name)) ||
	       (place == TILE && is_output_name(name));
}

static void pass_over(struct walk *walk, const char *why)
{
	if (walk->warnings->count < MAX_WARNINGS)
		aiectr_messages_add(walk->warnings, "%s was not searched: %s", walk->path, why);
}

static bool has_listing(const char *path)
{
	const char *suffix = strrchr(path, '.');
	int stem = (int)(suffix && !strcasecmp(suffix, ".elf") ? suffix - path : (int)strlen(path));
	char whole[PATH_MAX + 8], shorter[PATH_MAX + 8];

	snprintf(whole, sizeof(whole), "%s.lst", path);
	snprintf(shorter, sizeof(shorter), "%.*s.lst", stem, path);
	return !access(whole, F_OK) || !access(shorter, F_OK);
}

/* A design's directory is its "aie"; for other compilers, that of the file. */
static int design_length(const char *path)
{
	const char *end = strrchr(path, '/');

	for (const char *next = path; (next = strcasestr(next, "aie/")); next++) {
		if ((next == path || next[-1] == '/') &&
		    isdigit((unsigned char)next[strlen("aie/")]))
			end = next + strlen("aie");
	}
	return end ? (int)(end - path) : 0;
}

static void review(struct aiectr_sources *sources, struct aiectr_messages *warnings)
{
	const char *first = sources->items->path, *other = NULL;

	for (size_t i = 0; i < sources->count; i++) {
		struct aiectr_source *source = &sources->items[i];

		source->is_listed = !source->is_listing && has_listing(source->path);
		if (design_length(source->path) != design_length(first) ||
		    strncmp(source->path, first, design_length(first)) != 0)
			other = source->path;
	}
	if (other)
		aiectr_messages_add(
			warnings,
			"programs were found in both %.*s and %.*s; if those are two designs, name one",
			design_length(first), first, design_length(other), other);
}

static int visit(struct walk *walk, enum place place, int depth);

/* NOLINTNEXTLINE(misc-no-recursion): DEEPEST bounds it */
static int visit_entry(struct walk *walk, DIR *directory, const struct dirent *entry,
		       enum place place, int depth)
{
	const char *name = entry->d_name;
	size_t length = strlen(walk->path);
	/* A link could loop, except where the levels are fixed. */
	bool enters = is_directory(directory, entry, place != ANYWHERE);
	struct aiectr_source source;
	int err;

	if (enters ? !may_enter(place, name) : !aiectr_source_name(name, &source))
		return 0;
	/* A bare 1_2 could be anything, unless it is where aiecompiler puts its ELF file. */
	if (!enters && !strchr(name, '.') && depth && !is_output_name(basename(walk->path)))
		return 0;
	if (length + 1 + strlen(name) >= sizeof(walk->path))
		return aiectr_bad_input("%.500s...: the path is too long", walk->path);

	aiectr_text_append(walk->path, sizeof(walk->path), "%s%s",
			   walk->path[length - 1] == '/' ? "" : "/", name);
	err = enters ? visit(walk, place == ANYWHERE ? place : place + 1, depth + 1) :
		       aiectr_sources_add(walk->sources, source, walk->path);
	walk->path[length] = '\0';
	return err;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static int visit(struct walk *walk, enum place place, int depth)
{
	DIR *directory = depth <= DEEPEST ? opendir(walk->path) : NULL;
	const struct dirent *entry;
	int err = 0;

	if (!directory) {
		pass_over(walk,
			  depth <= DEEPEST ? strerror(errno) : "it is past the limit of depth");
		return 0;
	}
	if (place == ANYWHERE && !strcasecmp(basename(walk->path), "aie") && holds_tiles(directory))
		place = ARRAY;

	while (!err && (entry = readdir(directory))) {
		if (++walk->entries > MAX_ENTRIES)
			err = aiectr_bad_input("%.*s: more than the limit of %d files; expected one design",
					       (int)walk->root_length, walk->path, MAX_ENTRIES);
		else if (*entry->d_name != '.')
			err = visit_entry(walk, directory, entry, place, depth);
	}
	closedir(directory);
	return err;
}

int aiectr_sources_search(struct aiectr_sources *sources, const char *root,
			  struct aiectr_messages *warnings)
{
	struct walk walk = { .sources = sources, .warnings = warnings, .root_length = strlen(root) };

	while (walk.root_length > 1 && root[walk.root_length - 1] == '/')
		walk.root_length--;
	snprintf(walk.path, sizeof(walk.path), "%.*s", (int)walk.root_length, root);
	if (visit(&walk, ANYWHERE, 0))
		return -1;
	if (!sources->count)
		return aiectr_bad_input(
			"%s: no core's program within %d levels; expected files such as aie/0_0/Release/0_0.lst or core_0_2.elf",
			root, DEEPEST);
	review(sources, warnings);
	return 0;
}

void aiectr_sources_free(struct aiectr_sources *sources)
{
	for (size_t i = 0; i < sources->count; i++)
		free(sources->items[i].path);
	free(sources->items);
}
