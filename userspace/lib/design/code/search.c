// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Finds the cores' programs in a design directory, by their names:
 *
 *	aiecompiler	aie/0_0/Release/0_0.lst, and the ELF file 0_0 beside it
 *			aie/0_0_reloadable1/Release/0_0_reloadable1.lst
 *	mlir-aie	main_core_0_2.elf, main_core_0_2.elf.lst
 *
 * Most of a build's files are under aie/, so the walk is pruned there.
 */

#include <ctype.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/folder.h"
#include "design/code/code.h"
#include "design/code/search.h"

#define MAX_DEPTH    16
#define MAX_ENTRIES  2000000
#define MAX_PROGRAMS 20000
#define MAX_WARNINGS 10

/* The kinds of folder. A folder's kind is kept in its fts_number. */
enum place {
	ANYWHERE,
	/* A folder "aie" that holds the tiles' folders. */
	ARRAY,
	TILE,
	/* A tile's Release or Debug. */
	OUTPUT,
};

struct search {
	const char *root;
	struct aiectr_sources *sources;
	struct aiectr_messages *warnings;
	size_t entries;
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

	/* This quick test rules out most names in a large tree. */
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

	if (sources->count == MAX_PROGRAMS)
		return aiectr_bad_input("%s: more than the limit of %d programs; expected one design",
					path, MAX_PROGRAMS);
	if (aiectr_push(sources->items, sources->count, source))
		return -1;
	sources->items[sources->count - 1].path = aiectr_strdup(path);
	return sources->items[sources->count - 1].path ? 0 : -1;
}

static bool is_tile_name(const char *name)
{
	struct aiectr_source source;
	const char *rest = scan_stem(name, &source);

	return rest && !*rest;
}

/* Projects also call their sources' directory "aie", and build inside it. */
static bool holds_tiles(FTS *walk, const FTSENT *folder)
{
	for (const FTSENT *child = fts_children(walk, 0); child; child = child->fts_link) {
		char path[PATH_MAX];
		struct stat status;

		snprintf(path, sizeof(path), "%.*s/%s", folder->fts_pathlen, folder->fts_path,
			 child->fts_name);
		if (is_tile_name(child->fts_name) && !stat(path, &status) && S_ISDIR(status.st_mode))
			return true;
	}
	return false;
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

static void skip_folder(struct search *search, FTS *walk, FTSENT *folder, const char *why)
{
	fts_set(walk, folder, FTS_SKIP);
	if (search->warnings->count < MAX_WARNINGS)
		aiectr_messages_add(search->warnings, "%s was not searched: %s", folder->fts_path,
				    why);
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

/* The length of the design's folder in @path: aiecompiler's "aie", or else the file's folder. */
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

/* A chess build leaves a copy of its latest programs above their project folder, X.prj. */
static bool is_copy(const char *path, const char *kept)
{
	return !strncmp(path, kept, aiectr_folder_length(path)) &&
	       !fnmatch("*.prj/*", kept + aiectr_folder_length(path), FNM_PATHNAME);
}

/* A program's name begins with its device's, and main is the one that mlir-aie runs by default. */
static bool is_of_other_device(const char *path, const char *kept)
{
	return aiectr_folder_length(path) == aiectr_folder_length(kept) &&
	       !strncmp(path, kept, aiectr_folder_length(path)) &&
	       !strstr(basename(path), "main_core_");
}

/* Finds the first program that matches @pattern, and drops those that it makes superfluous. */
static bool prune(struct aiectr_sources *sources, const char *pattern,
		  bool (*is_superfluous)(const char *path, const char *kept))
{
	size_t count = sources->count, first = 0;
	const char *kept;

	while (first < count && fnmatch(pattern, sources->items[first].path, 0))
		first++;
	if (first == count)
		return false;
	kept = sources->items[first].path;
	for (size_t i = count; i--;) {
		struct aiectr_source *source = &sources->items[i];

		if (source->path != kept && is_superfluous(source->path, kept)) {
			free(source->path);
			*source = sources->items[--sources->count];
		}
	}
	return sources->count < count;
}

static void finish_sources(struct aiectr_sources *sources, struct aiectr_messages *warnings)
{
	const char *first = sources->items->path, *other = NULL;

	for (size_t i = 0; i < sources->count; i++) {
		struct aiectr_source *source = &sources->items[i];

		source->is_listed = !source->is_listing && has_listing(source->path);
		if (design_length(source->path) != design_length(first) ||
		    strncmp(source->path, first, design_length(first)) != 0)
			other = source->path;
	}
	if (other && !sources->image)
		aiectr_messages_add(
			warnings,
			"programs were found in both %.*s and %.*s; if those are two designs, name one",
			design_length(first), first, design_length(other), other);
}

static void visit_folder(struct search *search, FTS *walk, FTSENT *folder, enum place parent)
{
	if (!may_enter(parent, folder->fts_name))
		fts_set(walk, folder, FTS_SKIP);
	else if (folder->fts_level > MAX_DEPTH)
		skip_folder(search, walk, folder, "it is past the limit of depth");
	else if (parent != ANYWHERE)
		folder->fts_number = parent + 1;
	else if (!strcasecmp(folder->fts_name, "aie") && holds_tiles(walk, folder))
		folder->fts_number = ARRAY;
}

static int visit_file(struct search *search, const FTSENT *file)
{
	struct aiectr_source source;

	if (!aiectr_source_name(file->fts_name, &source))
		return 0;
	/* A bare 1_2 could be anything, unless it is where aiecompiler puts its ELF file. */
	if (!strchr(file->fts_name, '.') && file->fts_level > 1 &&
	    !is_output_name(file->fts_parent->fts_name))
		return 0;
	if (search->sources->image &&
	    (source.is_listing || !aiectr_core_elf_is_in(file->fts_path, search->sources->image)))
		return 0;
	return aiectr_sources_add(search->sources, source, file->fts_path);
}

static int visit(FTS *walk, FTSENT *entry, void *context)
{
	struct search *search = context;
	enum place parent = entry->fts_parent->fts_number;
	/*
	 * A link could form a loop, so links are followed only below "aie", where depth is fixed.
	 */
	bool follows = parent != ANYWHERE && may_enter(parent, entry->fts_name);

	if (++search->entries > MAX_ENTRIES)
		return aiectr_bad_input("%s: more than the limit of %d files; expected one design",
					search->root, MAX_ENTRIES);
	if (entry->fts_info == FTS_D)
		visit_folder(search, walk, entry, parent);
	else if (entry->fts_info == FTS_DNR)
		skip_folder(search, walk, entry, strerror(entry->fts_errno));
	else if (follows && entry->fts_info == FTS_NSOK)
		fts_set(walk, entry, FTS_AGAIN);
	else if (follows && entry->fts_info == FTS_SL)
		fts_set(walk, entry, FTS_FOLLOW);
	else
		return visit_file(search, entry);
	return 0;
}

int aiectr_sources_search(struct aiectr_sources *sources, const char *root,
			  struct aiectr_messages *warnings)
{
	char folder[PATH_MAX];
	struct search search = { .root = folder, .sources = sources, .warnings = warnings };

	snprintf(folder, sizeof(folder), "%s", root);
	/* fts gives no name to a root that ends with a slash. */
	for (size_t length = strlen(folder); length > 1 && folder[length - 1] == '/';)
		folder[--length] = '\0';
	if (aiectr_walk(folder, visit, &search))
		return -1;
	if (!sources->count)
		return aiectr_bad_input(
			"%s: no core's program within %d levels; expected files such as aie/0_0/Release/0_0.lst or core_0_2.elf",
			root, MAX_DEPTH);
	prune(sources, "*.prj/*", is_copy);
	if (prune(sources, "*main_core_*", is_of_other_device))
		aiectr_messages_add(warnings,
				    "%s has programs of several devices; those of main are taken",
				    root);
	finish_sources(sources, warnings);
	return 0;
}

void aiectr_sources_free(struct aiectr_sources *sources)
{
	for (size_t i = 0; i < sources->count; i++)
		free(sources->items[i].path);
	free(sources->items);
}
