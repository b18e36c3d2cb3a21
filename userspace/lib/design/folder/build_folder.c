// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Gives a plan what a build folder has, and says in one line what it has and lacks. */

#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "design/code/design_pcs.h"
#include "design/traffic/design_files.h"
#include "design/traffic/estimate.h"
#include "device/device.h"
#include "plan/plan.h"
#include "plan/planner.h"

#define MAX_IMAGE_MIB 64
/* An xclbin may lie in a home directory, and the application waits while that is searched. */
#define MAX_GUESSED_ENTRIES 20000
#define MAX_NAMED_KERNELS   4

#define FIRST_OPTIONS_SIZE (offsetof(struct aiectr_design_options, estimate) + sizeof(void *))

struct design {
	struct aiectr_plan *plan;
	const struct aiectr_device *device;
	struct aiectr_design_options options;
	char folder[PATH_MAX];
	/* The xclbin or ELF file that tells this design from others in the folder; or NULL. */
	const char *image;
	/* The user did not name the design. */
	bool is_guess;
	/* The two halves of the line. */
	char found[AIECTR_MESSAGE_SIZE];
	char lacking[AIECTR_MESSAGE_SIZE];
};

#define note(list, format, ...) \
	aiectr_text_append(list, sizeof(list), "%s" format, *(list) ? "; " : "", ##__VA_ARGS__)

/* A folder that nobody named gets no more than the line. */
static void warn_of_failure(struct design *design)
{
	if (!design->is_guess)
		aiectr_messages_add(&design->plan->warnings, "%s", aiectr_error_message());
}

static int find_pcs_in(const struct design *design, const char *image_path, struct aiectr_pcs *pcs)
{
	struct aiectr_whole_file image = { 0 };
	int err = image_path ? aiectr_whole_file_read(image_path, AIECTR_FILE_REGULAR,
						      MAX_IMAGE_MIB, &image) :
			       0;

	if (!err)
		err = aiectr_pcs_find_for_array(pcs, design->folder,
						1 + design->device->board.info.memtile_rows,
						image_path ? &image : NULL);
	free(image.bytes);
	return err;
}

/* Where a folder's programs disagree, the file that the application opens tells which will run. */
static int find_pcs(const struct design *design, struct aiectr_pcs *pcs)
{
	if (!find_pcs_in(design, design->image, pcs))
		return 0;
	if (design->image || !design->options.opened || !pcs->cores.count)
		return -1;
	return find_pcs_in(design, design->options.opened, pcs);
}

/* @kernels gets those that have a window, and @others the rest. */
static void list_kernels(const struct aiectr_pcs *pcs, struct aiectr_messages *kernels,
			 struct aiectr_messages *others)
{
	for (size_t i = 0; i < pcs->count; i++) {
		const struct aiectr_choice *choice = &pcs->tiles[i].choice;

		aiectr_messages_add(kernels, "%s",
				    *choice->kernel ? choice->kernel : "the dispatch");
		for (const char *name = choice->others; *name; name += strspn(name, ", ")) {
			size_t length = strcspn(name, ",");

			aiectr_messages_add(others, "%.*s", (int)length, name);
			name += length;
		}
	}
}

static void append_names(struct design *design, const char *heading, struct aiectr_messages *names)
{
	for (size_t i = 0; i < names->count && i <= MAX_NAMED_KERNELS; i++)
		aiectr_text_append(design->found, sizeof(design->found), "%s%.80s",
				   i ? ", " : heading,
				   i < MAX_NAMED_KERNELS ? names->texts[i] : "and more");
	aiectr_messages_free(names);
}

static int fill_pc_file(const struct design *design, const struct aiectr_pcs *pcs,
			struct aiectr_pc_file *file)
{
	file->path = aiectr_clean_copy(design->folder);
	file->tiles = aiectr_calloc(pcs->count, sizeof(*file->tiles));
	if (!file->path || !file->tiles)
		return -1;
	for (; file->count < pcs->count; file->count++)
		file->tiles[file->count] = (struct aiectr_tile_window){
			pcs->tiles[file->count].tile, pcs->tiles[file->count].choice.window
		};
	return 0;
}

/* Returns why the plan cannot have the PCs, or NULL once it has them. */
static const char *give_pcs(struct design *design, const struct aiectr_pcs *pcs)
{
	struct aiectr_plan *plan = design->plan;
	struct aiectr_layout *layout = NULL;
	char tiles[AIECTR_MESSAGE_SIZE];

	for (size_t i = 0; i < pcs->count; i++) {
		if (pcs->tiles[i].choice.is_minor)
			return "no one kernel has most of the code that runs";
	}
	if (plan->minimal && design->is_guess)
		return "--minimal leaves out their cross-check";
	if (!fill_pc_file(design, pcs, &plan->pc_file))
		layout = aiectr_layout_new(plan, design->device, AIECTR_FOR_RUN, NULL);
	if (!layout) {
		warn_of_failure(design);
		aiectr_pc_file_free(&plan->pc_file);
		return "they do not fit the array or the options";
	}
	aiectr_layout_free(layout);

	for (size_t i = 0; i < pcs->count; i++) {
		if (*pcs->tiles[i].choice.warning &&
		    aiectr_pcs_format_group(pcs, i, tiles, sizeof(tiles)))
			aiectr_messages_add(&plan->warnings, "on %s, %s", tiles,
					    pcs->tiles[i].choice.warning);
	}
	return NULL;
}

static void use_programs(struct design *design, struct aiectr_pcs *pcs)
{
	struct aiectr_messages kernels = { 0 }, others = { 0 };
	bool needed = aiectr_plan_needs_pcs(design->plan);
	const char *why_not = NULL;
	char tiles[128];

	if (find_pcs(design, pcs)) {
		why_not = pcs->cause ? pcs->cause : "no window can be chosen";
		if (needed && pcs->cores.count && !pcs->cause)
			warn_of_failure(design);
	} else if (needed) {
		why_not = give_pcs(design, pcs);
	}

	aiectr_tiles_format(&pcs->cores, tiles, sizeof(tiles));
	if (!pcs->cores.count) {
		note(design->lacking, "tiles, functions and PCs (no core's %s%s)",
		     design->image ? "ELF file matches " : "program is there",
		     design->image ? basename(design->image) : "");
		return;
	}
	note(design->found, "tiles %s", tiles);
	list_kernels(pcs, &kernels, &others);
	append_names(design, needed && !why_not ? "; PCs of " : "; functions ", &kernels);
	append_names(design, ", beside ", &others);
	if (needed && why_not)
		note(design->lacking, "PCs (%s)", why_not);
	else if (aiectr_plan_has_pcs(design->plan) && !needed)
		note(design->found, "the PCs stay those of %s",
		     design->plan->pc_file.count ? design->plan->pc_file.path : "--start-pc");
}

struct namesakes {
	char pattern[PATH_MAX];
	struct aiectr_paths paths;
};

static int find_namesake(FTS *walk, FTSENT *entry, void *context)
{
	struct namesakes *found = context;

	if (entry->fts_level)
		fts_set(walk, entry, FTS_SKIP);
	return fnmatch(found->pattern, entry->fts_name, FNM_EXTMATCH) ?
		       0 :
		       aiectr_paths_add(&found->paths, entry->fts_path);
}

/* mlir-aie's Makefiles leave final_X.xclbin and insts_X.bin for each X that has been built. */
static struct aiectr_estimate *load_control_code_of(const struct design *design, const char *image)
{
	const char *name = basename(image), *suffix = strrchr(name, '.'), *stem = strchr(name, '_');
	struct aiectr_estimate *estimate = NULL;
	struct namesakes found = { 0 };

	if (suffix && !strcmp(suffix, ".elf"))
		return aiectr_estimate_load_with(image, design->options.estimate);
	if (!stem || !suffix || stem > suffix)
		return NULL;
	snprintf(found.pattern, sizeof(found.pattern), "insts%.*s.@(bin|txt)", (int)(suffix - stem),
		 stem);
	if (!aiectr_walk(design->folder, find_namesake, &found) && found.paths.count == 1)
		estimate = aiectr_estimate_load_with(*found.paths.items, design->options.estimate);
	aiectr_paths_free(&found.paths);
	return estimate;
}

/* The line is enough for a folder that has none; code that is refused needs its message. */
static void warn_of_control_code(struct design *design)
{
	char failure[AIECTR_MESSAGE_SIZE];
	struct aiectr_paths files = { 0 };

	snprintf(failure, sizeof(failure), "%s", aiectr_error_message());
	aiectr_design_files_find(design->folder, &files);
	if (files.count && !design->is_guess)
		aiectr_messages_add(&design->plan->warnings, "%s", failure);
	aiectr_paths_free(&files);
}

static struct aiectr_estimate *load_control_code(struct design *design)
{
	struct aiectr_estimate *estimate = design->image ?
						   load_control_code_of(design, design->image) :
						   NULL;

	if (!estimate)
		estimate = aiectr_estimate_load_with(design->folder, design->options.estimate);
	if (!estimate && !design->image && design->options.opened)
		estimate = load_control_code_of(design, design->options.opened);
	if (estimate && design->is_guess && !estimate->transfer_count) {
		aiectr_estimate_free(estimate);
		return NULL;
	}
	if (estimate)
		estimate->is_guess = design->is_guess;
	else
		warn_of_control_code(design);
	return estimate;
}

static void note_estimate(struct design *design, const struct aiectr_estimate *estimate)
{
	bool has_types = false;

	if (!estimate) {
		note(design->lacking, "control code, element types and shapes");
		return;
	}
	note(design->found, "control code %s", basename(*estimate->sources.items));
	for (size_t i = 0; i < estimate->tensor_count; i++)
		has_types |= !!estimate->tensors[i].dtype;
	if (*estimate->shapes)
		note(design->found, "arguments %s", estimate->shapes);
	else if (!has_types)
		note(design->lacking, "element types and shapes (--dtype)");
	if (!estimate->operations)
		note(design->lacking, "operations (--macs)");
}

static int count_entry(FTS *walk, FTSENT *entry, void *count)
{
	return ++*(size_t *)count > MAX_GUESSED_ENTRIES;
}

static int locate(struct design *design)
{
	const char *path = design->options.path ? design->options.path : design->options.opened;
	struct stat status;
	int length;

	design->is_guess = !design->options.path;
	if (!path)
		return aiectr_bad_input("a design needs a path");
	if (stat(path, &status))
		return aiectr_file_unreadable(path);
	if (S_ISDIR(status.st_mode)) {
		snprintf(design->folder, sizeof(design->folder), "%s", path);
		return 0;
	}
	if (fnmatch("*.@(xclbin|elf)", path, FNM_EXTMATCH))
		return aiectr_bad_input("%s: expected a build folder, or the xclbin or ELF file in one",
					path);

	design->image = path;
	length = (int)(basename(path) - path);
	snprintf(design->folder, sizeof(design->folder), "%.*s", length > 1 ? length - 1 : 1,
		 length ? path : ".");
	if (design->is_guess && aiectr_walk(design->folder, count_entry, &(size_t){ 0 }))
		return aiectr_bad_input("the folder of %s is not searched, as it has over %d files",
					path, MAX_GUESSED_ENTRIES);
	return 0;
}

static char *format_line(const struct design *design)
{
	char line[PATH_MAX + 3 * AIECTR_MESSAGE_SIZE] = "";

	aiectr_text_append(line, sizeof(line), "design %s", design->folder);
	if (design->is_guess)
		aiectr_text_append(line, sizeof(line), ", the folder of the application's %s",
				   basename(design->image));
	aiectr_text_append(line, sizeof(line), ": found %s",
			   *design->found ? design->found : "nothing");
	if (*design->lacking)
		aiectr_text_append(line, sizeof(line), ". Not found: %s", design->lacking);
	return aiectr_clean_copy(line);
}

char *aiectr_plan_use_design(struct aiectr_plan *plan, const struct aiectr_device *device,
			     const struct aiectr_design_options *options,
			     struct aiectr_estimate **estimate)
{
	struct design design = { .plan = plan, .device = device };
	struct aiectr_pcs *pcs;
	bool has_programs;

	if (aiectr_copy_options(&design.options, sizeof(design.options), FIRST_OPTIONS_SIZE,
				options) ||
	    locate(&design))
		return NULL;
	pcs = aiectr_pcs_new();
	if (!pcs)
		return NULL;
	use_programs(&design, pcs);
	has_programs = pcs->cores.count;
	aiectr_pcs_free(pcs);

	if (*estimate) {
		note(design.found, "the estimate stays that of %s", (*estimate)->path);
	} else {
		*estimate = load_control_code(&design);
		note_estimate(&design, *estimate);
	}
	if (has_programs || *estimate || design.is_guess)
		return format_line(&design);
	aiectr_bad_input("%s has no core's program, such as core_0_2.elf, and no control code that can be read, such as insts.bin; expected a build folder",
			 design.folder);
	return NULL;
}
