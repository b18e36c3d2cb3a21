// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Takes PCs, symbols and the estimate from a build folder, and sums up in a line what was found. */

#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "design/code/design_pcs.h"
#include "design/code/program_symbols.h"
#include "design/control/estimate_file.h"
#include "design/folder/build_folder.h"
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
	u32 first_core_row;
	struct aiectr_design_options options;
	/* A copy of @options.estimate. */
	struct aiectr_estimate_options estimate_options;
	char folder[PATH_MAX];
	/* The xclbin or ELF file that tells this design from others in the folder; or NULL. */
	const char *image;
	/* The user did not name the design. */
	bool is_guess;
	/* Why the control code that is there is not used; or empty. */
	char code_error[AIECTR_MESSAGE_SIZE];
	/* The lists for the summary line. */
	char found[AIECTR_MESSAGE_SIZE];
	char missing[AIECTR_MESSAGE_SIZE];
};

#define note(list, format, ...) \
	aiectr_text_append(list, sizeof(list), "%s" format, *(list) ? "; " : "", ##__VA_ARGS__)

/* If the folder was only guessed, the summary line is enough. */
static void warn_of_failure(struct design *design)
{
	if (!design->is_guess)
		aiectr_messages_add(&design->plan->warnings, "%s", aiectr_error_message());
}

static int find_pcs_in(const struct design *design, const char *image_path, struct aiectr_pcs *pcs)
{
	struct aiectr_whole_file image;
	int err;

	if (!image_path)
		return aiectr_pcs_find_for_array(pcs, design->folder, design->first_core_row, NULL);
	err = aiectr_whole_file_read(image_path, AIECTR_FILE_REGULAR, MAX_IMAGE_MIB, &image);
	if (!err)
		err = aiectr_pcs_find_for_array(pcs, design->folder, design->first_core_row, &image);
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

/* @kernels gets the names of the kernels that have a window, and @others those of the rest. */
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
	for (size_t i = 0; i < pcs->count; i++) {
		file->tiles[i].tile = pcs->tiles[i].tile;
		file->tiles[i].window = pcs->tiles[i].choice.window;
	}
	file->count = pcs->count;
	return 0;
}

/* Returns why the plan cannot have the PCs, or NULL once it has them. */
static const char *set_plan_pcs(struct design *design, const struct aiectr_pcs *pcs)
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
		why_not = set_plan_pcs(design, pcs);
	}

	aiectr_tiles_format(&pcs->cores, tiles, sizeof(tiles));
	if (!pcs->cores.count) {
		note(design->missing, "tiles, functions and PCs (no core's %s%s)",
		     design->image ? "ELF file matches " : "program is there",
		     design->image ? basename(design->image) : "");
		return;
	}
	note(design->found, "tiles %s", tiles);
	list_kernels(pcs, &kernels, &others);
	append_names(design, needed && !why_not ? "; PCs of " : "; programs with ", &kernels);
	append_names(design, ", beside ", &others);
	if (needed && why_not)
		note(design->missing, "PCs (%s)", why_not);
	else if (aiectr_plan_has_pcs(design->plan) && !needed)
		note(design->found, "the PCs stay those of %s",
		     design->plan->pc_file.count ? design->plan->pc_file.path : "--start-pc");
}

static void use_symbols(struct design *design, const struct aiectr_pcs *pcs)
{
	struct aiectr_messages warnings = { 0 };

	aiectr_symbols_free(design->plan->symbols);
	design->plan->symbols = aiectr_symbols_read(&pcs->sources, &warnings);
	if (!design->is_guess)
		aiectr_messages_add_all(&design->plan->warnings, &warnings);
	aiectr_messages_free(&warnings);
}

/* Returns as aiectr_find_control_code() does. An image outside the folder only selects a build. */
static int find_control_code(const struct design *design, char code[PATH_MAX])
{
	const char *image = design->image ? design->image : design->options.opened;
	char within[2 * PATH_MAX];

	if (design->options.control_code) {
		snprintf(code, PATH_MAX, "%s", design->options.control_code);
		return 0;
	}
	snprintf(within, sizeof(within), "%s/%s", design->folder, image ? basename(image) : "");
	if (access(within, F_OK) && !aiectr_find_control_code(design->folder, NULL, code))
		return 0;
	return aiectr_find_control_code(design->folder, image, code);
}

/* Whether @code was refused for the caller's options, and not for what it holds. */
static bool are_options_bad(const char *code, const struct aiectr_estimate_options *options)
{
	struct aiectr_estimate *plain;

	if (options->aie_config || options->sequence)
		return true;
	plain = options->dtypes ? aiectr_estimate_load(code) : NULL;
	aiectr_estimate_free(plain);
	return plain;
}

/* Fails only for bad options. Missing control code is reported in the summary line. */
static int load_control_code(struct design *design, struct aiectr_estimate **estimate)
{
	char code[PATH_MAX];
	int err = find_control_code(design, code);
	bool is_users_fault;

	if (err < 0)
		return 0;
	*estimate = err ? NULL : aiectr_estimate_load_with(code, &design->estimate_options);
	if (*estimate && design->is_guess && !(*estimate)->transfer_count) {
		aiectr_estimate_free(*estimate);
		*estimate = NULL;
		return 0;
	}
	if (*estimate) {
		(*estimate)->is_guess = design->is_guess;
		return 0;
	}

	snprintf(design->code_error, sizeof(design->code_error), "%s", aiectr_error_message());
	is_users_fault = !err && are_options_bad(code, &design->estimate_options);
	if (is_users_fault && !design->is_guess)
		return aiectr_bad_input("%s", design->code_error);
	if (is_users_fault || !design->is_guess)
		aiectr_messages_add(&design->plan->warnings, "%s", design->code_error);
	return 0;
}

static void note_estimate(struct design *design, const struct aiectr_estimate *estimate)
{
	const struct aiectr_estimate_options *given = &design->estimate_options;
	bool has_types = false;

	if (!estimate) {
		note(design->missing, "control code%s",
		     given->dtypes ? "" : ", element types and shapes");
		return;
	}
	note(design->found, "control code %s%s", basename(*estimate->sources.items),
	     estimate->incomplete_reason ? ", which gives no totals" : "");
	for (size_t i = 0; i < estimate->tensor_count; i++)
		has_types |= !!estimate->tensors[i].dtype;
	if (given->dtypes)
		note(design->found, "the element types are those of --dtype");
	else if (*estimate->shapes)
		note(design->found, "arguments %s", estimate->shapes);
	else if (!has_types)
		note(design->missing, "element types and shapes (--dtype)");

	if (given->macs)
		note(design->found, "the operations are those of --macs");
	else if (*estimate->matmul && given->dtypes)
		note(design->found, "a matrix multiplication of %s", estimate->matmul);
	else if (*estimate->matmul)
		aiectr_text_append(design->found, sizeof(design->found),
				   ", as a matrix multiplication of %s %s", estimate->matmul,
				   estimate->matmul_dtype->name);
	else if (!estimate->operations)
		note(design->missing, "operations (--macs)");
}

static int count_entry(FTS *walk, FTSENT *entry, void *count)
{
	return ++*(size_t *)count > MAX_GUESSED_ENTRIES;
}

static int locate(struct design *design)
{
	const char *path = design->options.path ? design->options.path : design->options.opened;
	struct stat status;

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
	aiectr_folder_of(path, design->folder);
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
	if (*design->missing)
		aiectr_text_append(line, sizeof(line), ". Not found: %s", design->missing);
	return aiectr_clean_copy(line);
}

struct aiectr_symbols *aiectr_design_symbols(const char *path, u32 first_core_row,
					     struct aiectr_messages *warnings)
{
	struct design design = { .options.path = path, .first_core_row = first_core_row };
	struct aiectr_pcs *pcs = locate(&design) ? NULL : aiectr_pcs_new();
	struct aiectr_symbols *symbols = NULL;

	/* The programs have symbols even if no window can be chosen. */
	if (pcs && (!find_pcs(&design, pcs) || pcs->cores.count))
		symbols = aiectr_symbols_read(&pcs->sources, warnings);
	aiectr_pcs_free(pcs);
	return symbols;
}

char *aiectr_plan_use_design(struct aiectr_plan *plan, const struct aiectr_device *device,
			     const struct aiectr_design_options *options,
			     struct aiectr_estimate **estimate)
{
	struct design design = { .plan = plan, .device = device };
	struct aiectr_pcs *pcs;
	bool has_programs;

	if (aiectr_require(plan && device && estimate))
		return NULL;
	design.first_core_row = 1 + device->board.info.memtile_rows;
	if (aiectr_copy_options(&design.options, sizeof(design.options), FIRST_OPTIONS_SIZE,
				options) ||
	    aiectr_estimate_copy_options(design.options.estimate, &design.estimate_options) ||
	    locate(&design))
		return NULL;
	design.estimate_options.size = sizeof(design.estimate_options);
	pcs = aiectr_pcs_new();
	if (!pcs)
		return NULL;
	plan->rates_kernels = !design.is_guess;
	use_programs(&design, pcs);
	use_symbols(&design, pcs);
	has_programs = pcs->cores.count;
	aiectr_pcs_free(pcs);

	if (*estimate) {
		note(design.found, "the estimate stays that of %s", (*estimate)->path);
	} else {
		if (load_control_code(&design, estimate))
			return NULL;
		note_estimate(&design, *estimate);
	}
	if (has_programs || *estimate || design.is_guess)
		return format_line(&design);
	if (*design.code_error)
		aiectr_bad_input("%s", design.code_error);
	else
		aiectr_bad_input("%s has no core's program, such as core_0_2.elf, and no control code, such as insts.bin; expected a build folder",
				 design.folder);
	return NULL;
}
