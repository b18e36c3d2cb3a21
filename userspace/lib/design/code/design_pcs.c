// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The PCs of a whole design: which files hold each tile's program, and whether they agree. */

#include <limits.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/stat.h>

#include "design/code/choice.h"
#include "design/code/code.h"
#include "design/code/cxx_name.h"
#include "design/code/design_pcs.h"
#include "design/code/search.h"

/* A Versal has two rows of memory tiles below its cores, and Ryzen AI has one. */
#define VERSAL_FIRST_CORE_ROW 3
#define RYZEN_FIRST_CORE_ROW  2
/* The last tile of Phoenix, the Ryzen AI that has aie2 cores. */
#define PHOENIX_LAST_COLUMN 4
#define PHOENIX_LAST_ROW    5

#define MAX_KERNELS 64

#define FIRST_OPTIONS_SIZE (offsetof(struct aiectr_pcs_options, stop_at_return) + sizeof(bool))

struct finder {
	struct aiectr_pcs *pcs;
	struct aiectr_pcs_options options;
	/* The first core row of the array that will run the design, or 0 if it is unknown. */
	u32 array_first_row;
	struct aiectr_tiles wanted;
	/* The names that --function lists, and a bit for each that some tile has taken. */
	struct aiectr_messages kernels;
	u64 kernels_taken;
	struct aiectr_sources sources;
	/* The tiles that have no such call or function, and the first one's message. */
	struct aiectr_tiles left_out;
	char why_left_out[AIECTR_MESSAGE_SIZE];
};

static int split_kernels(struct finder *finder, const char *list)
{
	do {
		size_t length;

		list += strspn(list, " ");
		length = aiectr_name_length(list);
		if (!length || finder->kernels.count == MAX_KERNELS)
			return aiectr_bad_input("--function: expected a name, or a comma list of up to %d",
						MAX_KERNELS);
		aiectr_messages_add(&finder->kernels, "%.*s", (int)length, list);
		list += length;
	} while (*list++);
	return 0;
}

static int take_options(struct finder *finder, const struct aiectr_pcs_options *given)
{
	struct aiectr_pcs_options *options = &finder->options;

	if (aiectr_copy_options(options, sizeof(*options), FIRST_OPTIONS_SIZE, given))
		return -1;
	if (options->function && options->has_dispatch_pc)
		return aiectr_bad_input("give either --function or --dispatch");
	if (aiectr_tiles_parse(options->tiles ? options->tiles : "all", &finder->wanted) ||
	    aiectr_tiles_check_inside(&finder->wanted, AIECTR_MAX_COLUMNS, AIECTR_MAX_ROWS))
		return aiectr_bad_input("--tiles: %s", aiectr_error_message());
	return options->function ? split_kernels(finder, options->function) : 0;
}

/* The generation in the ELF header of @source, or of the ELF file that @source lists. */
static const char *generation_of(const struct aiectr_source *source)
{
	int stem = (int)(strlen(source->path) - (source->is_listing ? strlen(".lst") : 0));
	const char *generation = NULL;
	char path[PATH_MAX];

	for (int suffix = 0; suffix <= 1 && !generation; suffix++) {
		snprintf(path, sizeof(path), "%.*s%s", stem, source->path, suffix ? ".elf" : "");
		generation = aiectr_core_elf_generation(path);
	}
	return generation;
}

/* Guesses the first core row from the generation. Both Ryzen AI and Versal have aie2. */
static u32 guess_first_row(struct finder *finder, u32 lowest, bool fits_phoenix)
{
	const char *generation = generation_of(finder->sources.items);
	bool is_ryzen = generation && fits_phoenix;

	if (lowest < VERSAL_FIRST_CORE_ROW)
		return lowest;
	if (finder->array_first_row && finder->array_first_row <= lowest)
		return finder->array_first_row;
	if (generation && !strcmp(generation, "aie2p"))
		return RYZEN_FIRST_CORE_ROW;
	if (is_ryzen || !generation)
		aiectr_messages_add(
			&finder->pcs->warnings, "the file names give physical rows, and %s",
			is_ryzen ?
				"row 2 is taken as the first of cores, as on Ryzen AI; for a VEK280, give --first-core-row 3" :
				"row 3 is taken as the first of cores, as on a VE2; for Ryzen AI, give --first-core-row 2");
	return is_ryzen ? RYZEN_FIRST_CORE_ROW : VERSAL_FIRST_CORE_ROW;
}

static int make_rows_relative(struct finder *finder)
{
	u32 first = finder->options.first_core_row, lowest = U32_MAX;
	bool fits_phoenix = true;

	for (size_t i = 0; i < finder->sources.count; i++) {
		struct aiectr_tile tile = finder->sources.items[i].tile;

		if (finder->sources.items[i].has_physical_row)
			lowest = MIN(lowest, tile.row);
		fits_phoenix &= tile.column <= PHOENIX_LAST_COLUMN && tile.row <= PHOENIX_LAST_ROW;
	}
	if (lowest == U32_MAX)
		return 0;
	if (lowest < first)
		return aiectr_bad_input("%s has a core in row %u; expected a --first-core-row up to that",
					finder->pcs->design, lowest);

	if (!first)
		first = guess_first_row(finder, lowest, fits_phoenix);
	for (size_t i = 0; i < finder->sources.count; i++) {
		if (finder->sources.items[i].has_physical_row)
			finder->sources.items[i].tile.row -= first;
	}
	return 0;
}

/*
 * Reloadable images rank first, as the tile's own image then has no dispatch. A listing outranks
 * its ELF file, as in AMD's draft.
 */
static int rank(const struct aiectr_source *source)
{
	return 2 * source->is_reloadable + !source->is_listed;
}

static int compare_sources(const void *left, const void *right)
{
	const struct aiectr_source *a = left, *b = right;

	if (a->tile.column != b->tile.column)
		return (int)a->tile.column - (int)b->tile.column;
	if (a->tile.row != b->tile.row)
		return (int)a->tile.row - (int)b->tile.row;
	return rank(a) != rank(b) ? rank(b) - rank(a) : strcmp(a->path, b->path);
}

static int finish_window(const struct aiectr_code *code, const struct aiectr_pcs_options *options,
			 struct aiectr_choice *choice)
{
	size_t stop = aiectr_code_index(code, options->stop_pc);

	if (options->has_stop_pc) {
		if (stop == code->count || code->instructions[stop].pc != options->stop_pc)
			return aiectr_bad_input("%s: no instruction starts at 0x%x; expected one for --stop",
						code->path, options->stop_pc);
		choice->window.stop_pc = options->stop_pc;
	}
	if (aiectr_window_check(choice->window))
		return aiectr_bad_input("%s: %s", code->path, aiectr_error_message());
	if (code->guessed_set)
		aiectr_choice_warn(
			choice,
			"the ELF header names no instruction set that is known; the code reads as %s",
			code->guessed_set);
	aiectr_text_clean(choice->subject);
	return 0;
}

/* Each tile of a pipeline has its own kernel, so take the first listed name that it has. */
static const char *kernel_name(struct finder *finder, const struct aiectr_code *code)
{
	for (size_t i = 0; i < finder->kernels.count; i++) {
		if (aiectr_has_function(code, finder->kernels.texts[i])) {
			finder->kernels_taken |= BIT_ULL(i);
			return finder->kernels.texts[i];
		}
	}
	return finder->options.function;
}

static int choose_in_program(struct finder *finder, const char *path, struct aiectr_choice *choice)
{
	const struct aiectr_pcs_options *options = &finder->options;
	struct aiectr_whole_file file;
	struct aiectr_code code;
	int err = aiectr_program_read(path, &file, &code);

	free(file.bytes);
	*choice = (struct aiectr_choice){ 0 };
	if (!err && options->function)
		err = aiectr_choose_function(&code, kernel_name(finder, &code), options, choice);
	else if (!err)
		err = aiectr_choose_dispatch(&code, options, choice);
	if (!err)
		err = finish_window(&code, options, choice);
	aiectr_code_free(&code);

	/* Keep the candidates of the error that is shown: a fatal one, or else the first. */
	if (err && (!choice->is_absent || !*finder->why_left_out)) {
		aiectr_messages_free(&finder->pcs->candidates);
		finder->pcs->candidates = choice->candidates;
		snprintf(finder->why_left_out, sizeof(finder->why_left_out), "%s",
			 aiectr_error_message());
	} else {
		aiectr_messages_free(&choice->candidates);
	}
	choice->candidates = (struct aiectr_messages){ 0 };
	return err;
}

static void forget_candidates(struct aiectr_pcs *pcs)
{
	aiectr_messages_free(&pcs->candidates);
	pcs->candidates = (struct aiectr_messages){ 0 };
}

static struct aiectr_word window_word(const struct aiectr_choice *choice)
{
	if (choice->is_absent)
		return aiectr_word_of("no window");
	return aiectr_word_of("0x%x to 0x%x", choice->window.start_pc, choice->window.stop_pc);
}

/* A tile gets only one window, so all of its @count programs must give the same PCs. */
static int choose_for_all(struct finder *finder, const struct aiectr_source *sources, size_t count,
			  struct aiectr_choice *choice)
{
	for (size_t i = 0; i < count; i++) {
		struct aiectr_choice own;

		if (choose_in_program(finder, sources[i].path, &own) && !own.is_absent)
			return -1;
		if (i && memcmp(&own.window, &choice->window, sizeof(own.window)) != 0) {
			forget_candidates(finder->pcs);
			if (!sources->is_reloadable)
				finder->pcs->cause =
					"there are several designs, so give --design the xclbin";
			return aiectr_bad_input(
				"the programs of tile %s disagree: %.350s gives %s, and %.350s gives %s; expected %s",
				aiectr_tile_word(sources->tile).text, sources->path,
				window_word(choice).text, sources[i].path, window_word(&own).text,
				sources->is_reloadable ? "the same PCs in every reloadable image" :
							 "one design in the directory");
		}
		if (!i || !*choice->warning)
			*choice = own;
	}
	return 0;
}

static int add_tile(struct finder *finder, struct aiectr_tile tile,
		    const struct aiectr_choice *choice)
{
	if (choice->is_absent)
		return aiectr_tiles_add(&finder->left_out, tile);
	return aiectr_push(finder->pcs->tiles, finder->pcs->count,
			   { .tile = tile, .choice = *choice });
}

static int read_sources(struct finder *finder)
{
	struct aiectr_source *next = finder->sources.items, *end = next + finder->sources.count;

	if (make_rows_relative(finder))
		return -1;
	qsort(next, finder->sources.count, sizeof(*next), compare_sources);
	for (const struct aiectr_source *source = next; source < end; source++) {
		if (!aiectr_tiles_contain(&finder->pcs->cores, source->tile) &&
		    aiectr_tiles_add(&finder->pcs->cores, source->tile))
			return -1;
	}
	while (next < end) {
		const struct aiectr_source *first = next;
		struct aiectr_choice choice = { 0 };
		size_t count = 0;

		for (; next < end && aiectr_tile_equal(next->tile, first->tile); next++)
			count += rank(next) == rank(first);
		if (!aiectr_tiles_contain(&finder->wanted, first->tile))
			continue;
		if (choose_for_all(finder, first, count, &choice) ||
		    add_tile(finder, first->tile, &choice))
			return -1;
		finder->pcs->is_reloadable |= first->is_reloadable;
	}
	return 0;
}

/* Reads one file, for the tiles that --tiles names, or else for the tile in the file's name. */
static int read_file(struct finder *finder, const char *path)
{
	struct aiectr_source source = { 0 };
	struct aiectr_choice choice;
	struct aiectr_tile tile;

	aiectr_source_name(basename(path), &source);
	if (finder->wanted.all)
		return aiectr_sources_add(&finder->sources, source, path) ? -1 :
									    read_sources(finder);

	finder->pcs->is_reloadable = source.is_reloadable;
	if (choose_in_program(finder, path, &choice))
		return -1;
	for (tile.column = 0; tile.column < AIECTR_MAX_COLUMNS; tile.column++) {
		for (tile.row = 0; tile.row < AIECTR_MAX_ROWS; tile.row++) {
			if (aiectr_tiles_contain(&finder->wanted, tile) &&
			    add_tile(finder, tile, &choice))
				return -1;
		}
	}
	return 0;
}

static bool is_same_choice(const struct aiectr_choice *a, const struct aiectr_choice *b)
{
	return !memcmp(&a->window, &b->window, sizeof(a->window)) &&
	       !strcmp(a->subject, b->subject) && !strcmp(a->warning, b->warning) &&
	       !strcmp(a->others, b->others);
}

bool aiectr_pcs_format_group(const struct aiectr_pcs *pcs, size_t index, char *buffer, size_t size)
{
	struct aiectr_tiles group = { 0 };

	for (size_t i = 0; i < pcs->count; i++) {
		if (!is_same_choice(&pcs->tiles[i].choice, &pcs->tiles[index].choice))
			continue;
		if (i < index)
			return false;
		aiectr_tiles_add(&group, pcs->tiles[i].tile);
	}
	aiectr_tiles_format(&group, buffer, size);
	aiectr_tiles_free(&group);
	return true;
}

static void warn_of_window(struct aiectr_pcs *pcs, const char *tiles,
			   const struct aiectr_choice *choice)
{
	if (*choice->warning)
		aiectr_messages_add(&pcs->warnings, "on %s, %s", tiles, choice->warning);
	if (*choice->others)
		aiectr_messages_add(
			&pcs->warnings,
			"on %s, %s is taken as the main one of %zu kernels%s. --function chooses another: %s",
			tiles, choice->kernel, choice->kernel_count,
			choice->is_minor ?
				", but no one window holds the compute, so use --metric compute_io_stalls" :
				"",
			choice->others);
}

static int check_result(struct finder *finder)
{
	struct aiectr_pcs *pcs = finder->pcs;
	char tiles[AIECTR_MESSAGE_SIZE];

	if (!pcs->count && finder->left_out.count) {
		pcs->cause = "no kernel is called, so it may be inlined";
		return aiectr_bad_input("%s", finder->why_left_out);
	}
	if (!pcs->count)
		return aiectr_bad_input("--tiles: %s has no program for %s", pcs->design,
					finder->options.tiles);
	forget_candidates(pcs);

	aiectr_tiles_format(&finder->left_out, tiles, sizeof(tiles));
	if (*tiles)
		aiectr_messages_add(&pcs->warnings, "no PCs for %s; the first is %s", tiles,
				    finder->why_left_out);
	for (size_t i = 0; i < finder->kernels.count; i++) {
		if (!(finder->kernels_taken >> i & 1))
			aiectr_messages_add(&pcs->warnings,
					    "no tile has '%s' as its first kernel of the list",
					    finder->kernels.texts[i]);
	}
	if (pcs->tiles->tile.column || pcs->tiles->tile.row)
		aiectr_messages_add(
			&pcs->warnings,
			"there are no PCs for tile 0_0, the only one that AMD's unmerged draft of the PC window reads");
	for (size_t i = 0; i < pcs->count; i++) {
		if (aiectr_pcs_format_group(pcs, i, tiles, sizeof(tiles)))
			warn_of_window(pcs, tiles, &pcs->tiles[i].choice);
	}
	return 0;
}

static int read_design(struct finder *finder, const char *design)
{
	struct stat status;

	finder->pcs->design = aiectr_clean_copy(design);
	if (!finder->pcs->design)
		return -1;

	if (stat(design, &status) || !S_ISDIR(status.st_mode))
		return read_file(finder, design) ? -1 : check_result(finder);
	if (aiectr_sources_search(&finder->sources, design, &finder->pcs->warnings) ||
	    read_sources(finder))
		return -1;
	return check_result(finder);
}

static void clear(struct aiectr_pcs *pcs)
{
	free(pcs->design);
	free(pcs->tiles);
	aiectr_tiles_free(&pcs->cores);
	aiectr_sources_free(&pcs->sources);
	aiectr_messages_free(&pcs->warnings);
	aiectr_messages_free(&pcs->candidates);
	*pcs = (struct aiectr_pcs){ 0 };
}

static int run_finder(struct finder finder, const char *design,
		      const struct aiectr_pcs_options *options)
{
	struct aiectr_pcs *pcs = finder.pcs;
	int err;

	clear(pcs);
	err = take_options(&finder, options) ? -1 : read_design(&finder, design);
	if (err)
		pcs->count = 0;
	aiectr_tiles_free(&finder.wanted);
	aiectr_tiles_free(&finder.left_out);
	aiectr_messages_free(&finder.kernels);
	if (pcs->cores.count)
		pcs->sources = finder.sources;
	else
		aiectr_sources_free(&finder.sources);
	return err;
}

int aiectr_pcs_find(struct aiectr_pcs *pcs, const char *design,
		    const struct aiectr_pcs_options *options)
{
	if (aiectr_require(pcs && design))
		return -1;
	return run_finder((struct finder){ .pcs = pcs }, design, options);
}

int aiectr_pcs_find_for_array(struct aiectr_pcs *pcs, const char *folder, u32 first_core_row,
			      const struct aiectr_whole_file *image)
{
	struct finder finder = { .pcs = pcs,
				 .array_first_row = first_core_row,
				 .sources.image = image };

	return run_finder(finder, folder, NULL);
}

struct aiectr_pcs *aiectr_pcs_new(void)
{
	return aiectr_calloc(1, sizeof(struct aiectr_pcs));
}

void aiectr_pcs_free(struct aiectr_pcs *pcs)
{
	if (pcs)
		clear(pcs);
	free(pcs);
}

const char *aiectr_pcs_warning(const struct aiectr_pcs *pcs, size_t index)
{
	return pcs ? aiectr_messages_get(&pcs->warnings, index) : NULL;
}

const char *aiectr_pcs_candidate(const struct aiectr_pcs *pcs, size_t index)
{
	return pcs ? aiectr_messages_get(&pcs->candidates, index) : NULL;
}
