// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A name is looked for among the shipped sets first, so that no file can change what it means. */

#include <limits.h>
#include <stdlib.h>

#include "engine/chip.h"
#include "engine/events.h"
#include "metrics/catalogue.h"
#include "metrics/set_file.h"
#include "metrics/words.h"

/* Returns @name without the prefix "MODULE.", if that is the set's module. */
static const char *unqualified(const struct aiectr_metric_set *set, const char *name)
{
	const char *module = aiectr_module_name(set->module);
	size_t length = module ? strlen(module) : 0;

	return length && !strncmp(name, module, length) && name[length] == '.' ? name + length + 1 :
										 name;
}

__attribute__((nonnull)) static bool has_name(const struct aiectr_metric_set *set, const char *name)
{
	name = unqualified(set, name);
	for (size_t i = 0; i < set->aliases.count; i++) {
		if (!strcmp(set->aliases.texts[i], name))
			return true;
	}
	return !strcmp(unqualified(set, set->name), name);
}

static const struct aiectr_metric_set *find_set(const struct aiectr_catalogue *catalogue,
						const char *name)
{
	for (size_t i = 0; i < catalogue->count; i++) {
		if (has_name(catalogue->sets[i], name))
			return catalogue->sets[i];
	}
	return NULL;
}

/* Takes over @set, which is NULL if it could not be read. */
static int add_set(struct aiectr_catalogue *catalogue, struct aiectr_metric_set *set)
{
	/* NOLINTNEXTLINE(bugprone-sizeof-expression): the entries are pointers */
	if (set && !aiectr_push(catalogue->sets, catalogue->count, set))
		return 0;
	aiectr_metric_set_free(set);
	return -1;
}

/* The sets that give a verdict come first, then those of several modules, then each module's. */
static int compare_sets(const void *left, const void *right)
{
	const struct aiectr_metric_set *a = *(struct aiectr_metric_set *const *)left;
	const struct aiectr_metric_set *b = *(struct aiectr_metric_set *const *)right;

	if (!a->method != !b->method)
		return a->method ? -1 : 1;
	if (a->module != b->module)
		return a->module < b->module ? -1 : 1;
	return strcmp(unqualified(a, a->name), unqualified(b, b->name));
}

static int load_shipped(struct aiectr_catalogue *catalogue)
{
	*catalogue = (struct aiectr_catalogue){ 0 };
	for (const struct aiectr_set_source *source = aiectr_shipped_sets; source->name; source++) {
		if (add_set(catalogue, aiectr_set_file_read(source, 0)))
			return -1;
	}
	if (catalogue->count)
		qsort(catalogue->sets, catalogue->count, sizeof(void *), compare_sets);
	return 0;
}

static int check_unused(const struct aiectr_catalogue *catalogue, const char *path, const char *name)
{
	const struct aiectr_metric_set *other = find_set(catalogue, name);

	if (!other)
		return 0;
	return aiectr_bad_input("%s: the name %s is taken by %s%s; choose another", path, name,
				other->path ? "" : "the shipped set ",
				other->path ? other->path : other->name);
}

/* Refuses a set whose name or alias is already in @catalogue. */
static struct aiectr_metric_set *read_user_file(const struct aiectr_catalogue *catalogue,
						const char *path, unsigned int channel)
{
	char name[AIECTR_SET_NAME_SIZE];
	struct aiectr_metric_set *set;
	int err;

	if (aiectr_set_name_of(path, name))
		return NULL;
	set = aiectr_set_file_read(&(struct aiectr_set_source){ .name = name, .path = path },
				   channel);
	if (!set)
		return NULL;
	err = check_unused(catalogue, path, name);
	for (size_t i = 0; i < set->aliases.count && !err; i++)
		err = check_unused(catalogue, path, set->aliases.texts[i]);
	if (!err)
		return set;
	aiectr_metric_set_free(set);
	return NULL;
}

/* The first of the files that are named @name, or NULL. */
static const char *file_named(const struct aiectr_paths *files, const char *name)
{
	char own[AIECTR_SET_NAME_SIZE];

	for (size_t i = 0; i < files->count; i++) {
		if (!aiectr_set_name_of(files->items[i], own) && !strcmp(own, name))
			return files->items[i];
	}
	return NULL;
}

/* Even a broken file hides later files of its name, so that a typo cannot select another set. */
static int check_first_of_its_name(const struct aiectr_paths *files, const char *path)
{
	char name[AIECTR_SET_NAME_SIZE];
	const char *first;

	if (aiectr_set_name_of(path, name))
		return -1;
	first = file_named(files, name);
	return first == path ? 0 : aiectr_bad_input("%s: hidden by %s", path, first);
}

static int load_user_files(struct aiectr_catalogue *catalogue, const struct aiectr_paths *files)
{
	for (size_t i = 0; i < files->count; i++) {
		if (!check_first_of_its_name(files, files->items[i]) &&
		    !add_set(catalogue, read_user_file(catalogue, files->items[i], 0)))
			continue;
		if (!aiectr_error_is_input())
			return -1;
		aiectr_messages_add(&catalogue->warnings, "%s. That file is left out",
				    aiectr_error_message());
	}
	return 0;
}

int aiectr_catalogue_load(struct aiectr_catalogue *catalogue)
{
	struct aiectr_paths files = { 0 };
	bool failed = load_shipped(catalogue) ||
		      aiectr_user_files_find(&files, &catalogue->warnings) ||
		      load_user_files(catalogue, &files);

	aiectr_paths_free(&files);
	return failed ? -1 : 0;
}

void aiectr_catalogue_free(struct aiectr_catalogue *catalogue)
{
	for (size_t i = 0; i < catalogue->count; i++)
		aiectr_metric_set_free(catalogue->sets[i]);
	free(catalogue->sets);
	aiectr_messages_free(&catalogue->warnings);
}

static const struct aiectr_set_source *shipped_source(const char *name)
{
	for (const struct aiectr_set_source *source = aiectr_shipped_sets; source->name; source++) {
		if (!strcmp(source->name, name))
			return source;
	}
	return NULL;
}

static int check_unambiguous(const struct aiectr_catalogue *catalogue, const char *name)
{
	char choices[AIECTR_MESSAGE_SIZE / 2] = "";
	size_t count = 0;

	for (size_t i = 0; i < catalogue->count; i++) {
		const struct aiectr_metric_set *set = catalogue->sets[i];

		if (has_name(set, name))
			aiectr_text_append(choices, sizeof(choices), "%s%s.%s", count++ ? ", " : "",
					   aiectr_module_name(set->module), name);
	}
	if (count < 2)
		return 0;
	return aiectr_bad_input("several modules have a metric set '%s'; expected one of %s", name,
				choices);
}

static void unknown_set(const struct aiectr_catalogue *catalogue, const char *name)
{
	struct aiectr_nearest nearest = { .wanted = strchr(name, '.') ? strchr(name, '.') + 1 :
									name };
	char hint[sizeof(nearest.best) + 32] = "";

	for (size_t i = 0; i < catalogue->count; i++) {
		const struct aiectr_metric_set *set = catalogue->sets[i];

		aiectr_nearest_offer(&nearest, unqualified(set, set->name), set->name);
		for (size_t n = 0; n < set->aliases.count; n++)
			aiectr_nearest_offer(&nearest, set->aliases.texts[n], set->name);
	}
	if (*nearest.best)
		snprintf(hint, sizeof(hint), " did you mean %s?", nearest.best);
	aiectr_bad_input("unknown metric '%s';%s compute_io_bound and compute_io_stalls give a verdict, and 'aiectr list metrics' shows all sets",
			 name, hint);
}

static struct aiectr_metric_set *find_user_set(struct aiectr_catalogue *catalogue,
					       const struct aiectr_paths *files, const char *name,
					       unsigned int channel)
{
	const struct aiectr_catalogue nothing = { 0 };
	const struct aiectr_metric_set *set;

	if (file_named(files, name))
		return read_user_file(catalogue, file_named(files, name), channel);
	if (load_user_files(catalogue, files))
		return NULL;
	set = find_set(catalogue, name);
	if (set)
		return read_user_file(&nothing, file_named(files, set->name), channel);
	unknown_set(catalogue, name);
	return NULL;
}

/* @catalogue has the shipped sets. */
static struct aiectr_metric_set *find_name(struct aiectr_catalogue *catalogue, const char *name,
					   unsigned int channel)
{
	const struct aiectr_metric_set *shipped = find_set(catalogue, name);
	struct aiectr_metric_set *set = NULL;
	struct aiectr_paths files;

	if (check_unambiguous(catalogue, name))
		return NULL;
	if (shipped)
		return aiectr_set_file_read(shipped_source(shipped->name), channel);
	if (!aiectr_user_files_find(&files, &catalogue->warnings))
		set = find_user_set(catalogue, &files, name, channel);
	aiectr_paths_free(&files);
	return set;
}

static bool is_path(const char *text)
{
	return strchr(text, '/') || aiectr_is_ini_name(text);
}

/* A path may hold a colon of its own. */
static int cut_channel(char *text, unsigned int *channel)
{
	char *colon = strrchr(text, ':');

	if (colon && aiectr_is_decimal(colon + 1, channel))
		*colon = '\0';
	else if (colon && !is_path(text))
		return aiectr_bad_input("metric '%s': expected a channel's number after the ':'",
					text);
	return 0;
}

struct aiectr_metric_set *aiectr_catalogue_find(const char *request)
{
	struct aiectr_metric_set *set = NULL;
	struct aiectr_catalogue catalogue;
	unsigned int channel = 0;
	char copy[PATH_MAX], *rest = copy, *text;

	if (snprintf(copy, sizeof(copy), "%s", request) >= (int)sizeof(copy)) {
		aiectr_bad_input("metric '%.40s...': longer than a path can be", request);
		return NULL;
	}
	text = aiectr_next_word(&rest, "");
	if (cut_channel(text, &channel))
		return NULL;
	if (!is_path(text))
		aiectr_to_lower(text);
	/* A shipped set under its own name, the usual case, needs no other set to be read. */
	if (shipped_source(text))
		return aiectr_set_file_read(shipped_source(text), channel);

	if (!load_shipped(&catalogue))
		set = is_path(text) ? read_user_file(&catalogue, text, channel) :
				      find_name(&catalogue, text, channel);
	aiectr_catalogue_free(&catalogue);
	return set;
}
