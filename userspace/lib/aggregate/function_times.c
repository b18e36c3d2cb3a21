// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Turns the counts of PCs into shares of the working time. An idle core waits at the same PC as one
 * that waits for data, so no sample can be called idle. But the counters know how long each core
 * worked, and how long it computed. So the samples only divide the compute time among functions,
 * and the wait in which the core idles gets what is left of the working time.
 */

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>

#include "aggregate/function_times.h"

#define MAIN_OF_TILE "core_+([0-9])_+([0-9])"
#define STATES	     AIECTR_CORE_OFF

/**
 * struct function_counts - one function on one tile
 * @samples: by state
 * @quiet: how many of those fell into steps without any compute
 * @weights: the share of the tile's working time that one of those stands for
 */
struct function_counts {
	double samples[STATES];
	double quiet[STATES];
	double weights[STATES];
};

/**
 * struct tile - a tile that worked, was sampled and has symbols
 * @result: what the counters say of it
 * @symbols: those of its program
 * @counts: its samples
 * @end: follows the last of @counts
 * @names: its functions' names in order, each once, with AIECTR_UNNAMED_CODE
 * @name_count: the length of @names
 * @is_taken: it has been added to a program
 */
struct tile {
	const struct aiectr_tile_result *result;
	const struct aiectr_tile_symbols *symbols;
	const struct aiectr_pc_count *counts;
	const struct aiectr_pc_count *end;
	const char **names;
	size_t name_count;
	bool is_taken;
};

static bool is_wait(int state)
{
	return state >= AIECTR_STALLED_ON_LOCK && state <= AIECTR_STALLED_ON_CASCADE;
}

/* mlir-aie names each core's main function after its tile. */
static const char *common_name(const char *name)
{
	return aiectr_starts_with(name, "core_") && !fnmatch(MAIN_OF_TILE, name, FNM_EXTMATCH) ?
		       "main" :
		       name;
}

static int by_name(const void *left, const void *right)
{
	return strcmp(common_name(*(const char *const *)left),
		      common_name(*(const char *const *)right));
}

static int list_names(struct tile *tile)
{
	const struct aiectr_pc_ranges *functions = &tile->symbols->ranges[AIECTR_RANGE_FUNCTION];

	tile->names = aiectr_calloc(functions->count + 1, sizeof(*tile->names));
	if (!tile->names)
		return -1;
	for (size_t i = 0; i < functions->count; i++)
		tile->names[i] = tile->symbols->names.texts[functions->items[i].name];
	tile->names[functions->count] = AIECTR_UNNAMED_CODE;
	qsort(tile->names, functions->count + 1, sizeof(*tile->names), by_name);
	for (size_t i = 0; i <= functions->count; i++) {
		if (!i || by_name(&tile->names[i], &tile->names[tile->name_count - 1]))
			tile->names[tile->name_count++] = tile->names[i];
	}
	return 0;
}

static const struct aiectr_pc_range *range_at(const struct tile *tile, enum aiectr_range_kind kind,
					      u32 pc)
{
	return aiectr_pc_ranges_find(&tile->symbols->ranges[kind], pc);
}

/* Returns the index in the tile's names of the function at @pc. */
static size_t function_at(const struct tile *tile, u32 pc)
{
	const struct aiectr_pc_range *range = range_at(tile, AIECTR_RANGE_FUNCTION, pc);
	const char *name = range ? tile->symbols->names.texts[range->name] : AIECTR_UNNAMED_CODE;
	const char **found = bsearch(&name, tile->names, tile->name_count, sizeof(name), by_name);

	return found - tile->names;
}

/*
 * Rates how likely a wait is to be the one in which the core idles. That must have samples for all
 * of the idle time. It shows in steps without compute, and is usually on a lock.
 */
static double idleness(const struct function_counts *counts, int state, double idle_samples)
{
	double samples = counts->samples[state];

	if (!samples)
		return 0;
	if (samples < idle_samples - 3 * sqrt(idle_samples))
		return samples / idle_samples;
	return 1 + samples / (samples + 1) + (state == AIECTR_STALLED_ON_LOCK) +
	       2 * counts->quiet[state];
}

/**
 * struct tile_sums - the samples of one tile
 * @working: how many fell into its working time, by the counters
 * @idle: how many of the rest found it enabled
 * @computing: how many found it computing, or stalled on memory
 * @waiting: how many found it in another wait than the one in which it idles
 * @parked: the function in which it idles; or NULL
 * @parked_state: the kind of wait in which it does
 */
struct tile_sums {
	double working;
	double idle;
	double computing;
	double waiting;
	struct function_counts *parked;
	int parked_state;
};

static struct tile_sums count_samples(const struct tile *tile, struct function_counts *counts)
{
	struct tile_sums sums = { 0 };
	double all = 0, most = 0;

	for (const struct aiectr_pc_count *count = tile->counts; count < tile->end; count++) {
		struct function_counts *function = &counts[function_at(tile, count->key.pc)];
		int state = count->key.state;

		all += (double)count->samples;
		if (state == AIECTR_CORE_OFF)
			continue;
		function->samples[state] += (double)count->samples;
		function->quiet[state] += (double)count->quiet;
		*(is_wait(state) ? &sums.waiting : &sums.computing) += (double)count->samples;
	}
	sums.working = fmax(all * (1 - tile->result->idle_share), 1);
	sums.idle = fmax(sums.waiting + sums.computing - sums.working, 0);

	for (struct function_counts *function = counts; function < counts + tile->name_count;
	     function++) {
		for (int state = AIECTR_STALLED_ON_LOCK; is_wait(state); state++) {
			if (idleness(function, state, sums.idle) <= most)
				continue;
			most = idleness(function, state, sums.idle);
			sums.parked = function;
			sums.parked_state = state;
		}
	}
	sums.waiting -= sums.parked ? sums.parked->samples[sums.parked_state] : 0;
	return sums;
}

/* Returns the tile's share of compute, which the samples tell only if no counter does. */
static double weigh(const struct tile *tile, struct function_counts *counts,
		    const struct tile_sums *sums)
{
	double compute = isnan(tile->result->stall_share) ?
				 fmin(sums->computing / sums->working, 1) :
				 tile->result->stall_share;
	double waits = fmin(sums->waiting / sums->working, 1 - compute);

	for (struct function_counts *function = counts; function < counts + tile->name_count;
	     function++) {
		for (int state = 0; state < STATES; state++)
			function->weights[state] = is_wait(state) ?
							   waits / fmax(sums->waiting, 1) :
							   compute / fmax(sums->computing, 1);
	}
	if (sums->parked)
		sums->parked->weights[sums->parked_state] =
			(1 - compute - waits) / sums->parked->samples[sums->parked_state];
	return compute;
}

/* That of @part / @whole. The added samples keep it above zero where one side was never seen. */
static double variance_of(double part, double whole)
{
	double share = (fmin(part, whole) + 1) / (whole + 2);

	return share * (1 - share) / fmax(whole, 1);
}

static struct aiectr_function_time time_of(const struct tile *tile,
					   const struct function_counts *function,
					   const struct tile_sums *sums, double compute)
{
	struct aiectr_function_time time = { 0 };
	double computing = 0, waiting = 0, variance;

	for (int state = 0; state < STATES; state++) {
		double samples = function->samples[state];
		double share = samples * function->weights[state];

		if (function == sums->parked && state == sums->parked_state)
			samples = fmin(samples, round(share * sums->working));
		else
			*(is_wait(state) ? &waiting : &computing) += samples;
		if (state != AIECTR_COMPUTING)
			time.stalls[state] = share;
		time.share += share;
		time.samples += samples;
	}
	if (function == sums->parked)
		waiting = sums->waiting - waiting;
	variance = compute * compute * variance_of(computing, sums->computing) +
		   (sums->waiting ? variance_of(waiting, sums->working) : 0);
	if (isnan(tile->result->stall_share))
		variance = variance_of(time.samples, sums->working) +
			   tile->result->idle_share * compute / sums->working;
	/* Time that the counters saw and no sample did may be any function's. */
	time.error = fmax(sqrt(variance),
			  (sums->computing ? 0 : compute) + (sums->parked ? 0 : 1 - compute));
	return time;
}

static int add_spot(struct aiectr_hot_spots *spots, struct aiectr_hot_spot spot)
{
	for (struct aiectr_hot_spot *old = spots->items; old < spots->items + spots->count; old++) {
		if (spot.file && !spot.bytes ?
			    old->line == spot.line && !strcmp(old->file, spot.file) :
			    old->offset == spot.offset && old->bytes == spot.bytes) {
			old->share += spot.share;
			return 0;
		}
	}
	if (!aiectr_append(spots->items, spots->count))
		return -1;
	spots->items[spots->count - 1] = spot;
	return 0;
}

static struct aiectr_hot_spot spot_at(const struct tile *tile, u32 pc, double share)
{
	const struct aiectr_pc_range *line = range_at(tile, AIECTR_RANGE_LINE, pc);

	return (struct aiectr_hot_spot){ share,
					 line ? tile->symbols->names.texts[line->name] : NULL,
					 line ? line->line : 0, .pc = pc };
}

static int add_spots(const struct tile *tile, u32 pc, double share,
		     struct aiectr_function_result *result)
{
	const struct aiectr_pc_range *function = range_at(tile, AIECTR_RANGE_FUNCTION, pc);
	const struct aiectr_pc_range *loop = range_at(tile, AIECTR_RANGE_LOOP, pc);
	struct aiectr_hot_spot spot = spot_at(tile, pc, share);

	if (!share || !function)
		return 0;
	if (spot.file && add_spot(&result->lines, spot))
		return -1;
	if (!loop)
		return 0;
	spot = spot_at(tile, loop->pc, share);
	spot.bytes = loop->end_pc - loop->pc;
	spot.offset = loop->pc - function->pc;
	return add_spot(&result->loops, spot);
}

/* Until the program's last tile, @result has the mean variance in place of its error. */
static int add_time(const struct tile *tile, struct aiectr_function_time time,
		    struct aiectr_function_result *result)
{
	double part = tile->result->active_cycles / result->program->cycles;

	result->time.share += part * time.share;
	result->time.error += part * time.error * time.error;
	result->time.samples += time.samples;
	for (int kind = 0; kind < AIECTR_STALL_KINDS; kind++)
		result->time.stalls[kind] += part * time.stalls[kind];
	if (!time.share)
		return 0;
	if (!aiectr_append(result->by_tile, result->tile_count))
		return -1;
	result->by_tile[result->tile_count - 1] =
		(struct aiectr_function_on_tile){ tile->result->tile, time };
	return 0;
}

/* @results has an item for each of the tile's names. */
static int add_tile(const struct tile *tile, struct aiectr_function_result *results)
{
	struct function_counts *counts = aiectr_calloc(tile->name_count, sizeof(*counts));
	double part = tile->result->active_cycles / results->program->cycles, compute;
	struct tile_sums sums;
	int err = 0;

	if (!counts)
		return -1;
	sums = count_samples(tile, counts);
	compute = weigh(tile, counts, &sums);
	for (size_t i = 0; i < tile->name_count; i++) {
		if (strcmp(results[i].name, tile->names[i]) != 0)
			results[i].name = common_name(results[i].name);
		err |= add_time(tile, time_of(tile, &counts[i], &sums, compute), &results[i]);
	}
	for (const struct aiectr_pc_count *count = tile->counts; count < tile->end; count++) {
		size_t i = function_at(tile, count->key.pc);

		if (count->key.state != AIECTR_CORE_OFF)
			err |= add_spots(tile, count->key.pc,
					 part * (double)count->samples *
						 counts[i].weights[count->key.state],
					 &results[i]);
	}
	free(counts);
	return err;
}

static bool have_same_functions(const struct tile *a, const struct tile *b)
{
	size_t i = 0;

	while (a->name_count == b->name_count && i < a->name_count &&
	       !by_name(&a->names[i], &b->names[i]))
		i++;
	return i == a->name_count;
}

static int list_tiles(struct aiectr_program_tiles *program, struct tile *first, struct tile *end)
{
	struct aiectr_tiles ranges = { 0 };
	int err = 0;

	for (struct tile *tile = first; tile < end && !err; tile++) {
		if (!have_same_functions(first, tile))
			continue;
		tile->is_taken = true;
		program->cycles += tile->result->active_cycles;
		err = aiectr_tiles_add(&ranges, tile->result->tile) ||
		      !aiectr_append(program->tiles, program->count);
		if (!err)
			program->tiles[program->count - 1] = tile->result->tile;
	}
	aiectr_tiles_format(&ranges, program->text, sizeof(program->text));
	aiectr_tiles_free(&ranges);
	return err;
}

/* Cores that one call samples, @batch of them, may run in step and so count as one sample. */
static int add_program(struct aiectr_functions *functions, struct tile *first, struct tile *end,
		       double batch)
{
	struct aiectr_program_tiles *program = aiectr_calloc(1, sizeof(*program));
	size_t begin = functions->count;

	if (!program)
		return -1;
	program->next = functions->programs;
	functions->programs = program;
	if (list_tiles(program, first, end))
		return -1;
	for (size_t i = 0; i < first->name_count; i++) {
		if (!aiectr_append(functions->items, functions->count))
			return -1;
		functions->items[begin + i].name = first->names[i];
		functions->items[begin + i].program = program;
	}
	for (const struct tile *tile = first; tile < end; tile++) {
		if (have_same_functions(first, tile) && add_tile(tile, &functions->items[begin]))
			return -1;
	}
	for (size_t i = begin; i < functions->count; i++)
		functions->items[i].time.error = sqrt(functions->items[i].time.error /
						      fmax((double)program->count / batch, 1));
	return 0;
}

static int compare_tiles(struct aiectr_tile a, struct aiectr_tile b)
{
	return a.column != b.column ? aiectr_compare(a.column, b.column) :
				      aiectr_compare(a.row, b.row);
}

static struct aiectr_tile tile_of(const struct aiectr_pc_count *count)
{
	return (struct aiectr_tile){ count->key.column, count->key.row };
}

static int by_place(const void *left, const void *right)
{
	const struct aiectr_pc_count *a = left, *b = right;
	int order = compare_tiles(tile_of(a), tile_of(b));

	return order ? order :
		       aiectr_compare(a->key.pc * (STATES + 1) + a->key.state,
				      b->key.pc * (STATES + 1) + b->key.state);
}

static int by_name_and_tile(const void *left, const void *right)
{
	const struct aiectr_function_result *a = left, *b = right;
	int order = strcmp(a->name, b->name);

	return order ? order : compare_tiles(*a->program->tiles, *b->program->tiles);
}

static int by_share(const void *left, const void *right)
{
	const struct aiectr_function_result *a = left, *b = right;

	if (a->time.share != b->time.share)
		return a->time.share < b->time.share ? 1 : -1;
	return by_name_and_tile(a, b);
}

static int by_heat(const void *left, const void *right)
{
	const struct aiectr_hot_spot *a = left, *b = right;

	if (a->share != b->share)
		return a->share < b->share ? 1 : -1;
	return aiectr_compare(a->pc, b->pc);
}

static void sort_spots(struct aiectr_hot_spots *spots)
{
	if (spots->count)
		qsort(spots->items, spots->count, sizeof(*spots->items), by_heat);
}

static void sort_functions(struct aiectr_functions *functions)
{
	struct aiectr_function_result *items = functions->items;

	qsort(items, functions->count, sizeof(*items), by_name_and_tile);
	for (size_t i = 0; i < functions->count; i++) {
		items[i].is_repeated = i && !strcmp(items[i].name, items[i - 1].name);
		functions->seen += items[i].time.share > 0;
		sort_spots(&items[i].loops);
		sort_spots(&items[i].lines);
	}
	qsort(items, functions->count, sizeof(*items), by_share);
}

/* Returns how many of the report's tiles it has put into @tiles. */
static size_t find_tiles(const struct aiectr_report *report, const struct aiectr_set *set,
			 struct tile *tiles)
{
	const struct aiectr_pc_count *next = set->items, *end = next + set->count;
	size_t count = 0;

	for (size_t i = 0; i < report->tile_count; i++) {
		const struct aiectr_tile_result *result = &report->tiles[i];
		struct tile tile = { result,
				     .symbols = aiectr_symbols_of(report->symbols, result->tile) };
		bool was_on = false;

		while (next < end && compare_tiles(tile_of(next), result->tile) < 0)
			next++;
		for (tile.counts = next; next < end && !compare_tiles(tile_of(next), result->tile);
		     next++)
			was_on |= next->key.state != AIECTR_CORE_OFF;
		tile.end = next;
		if (was_on && tile.symbols && !result->no_data && !list_names(&tile))
			tiles[count++] = tile;
	}
	return count;
}

void aiectr_report_time_functions(struct aiectr_report *report, struct aiectr_pc_counts *counts)
{
	struct aiectr_functions *functions = &report->functions;
	struct tile *tiles = counts->set.count ?
				     aiectr_calloc(report->tile_count + 1, sizeof(*tiles)) :
				     NULL;
	size_t count = 0;
	int err = 0;

	if (tiles) {
		qsort(counts->set.items, counts->set.count, counts->set.item_size, by_place);
		count = find_tiles(report, &counts->set, tiles);
	}
	for (size_t i = 0; i < count && !err; i++) {
		if (!tiles[i].is_taken)
			err = add_program(functions, &tiles[i], tiles + count,
					  (double)counts->taken / (double)counts->calls);
	}
	if (err)
		aiectr_functions_free(functions);
	else if (functions->count)
		sort_functions(functions);
	functions->samples = counts->taken;
	for (size_t i = 0; i < count; i++)
		free(tiles[i].names);
	free(tiles);
}
