/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Time by function, from samples of the cores' PCs. Every share is of the working time. */
#ifndef AIECTR_PROFILE_FUNCTIONS_H
#define AIECTR_PROFILE_FUNCTIONS_H

#include "base/tiles.h"
#include "profile/figure.h"

/* The function of a PC that no symbol covers. */
#define AIECTR_UNNAMED_CODE "[unknown]"

/* Recordings hold these numbers. */
enum aiectr_core_state {
	AIECTR_STALLED_ON_MEMORY,
	/* From here to the cascade, the core waits for data or for room. */
	AIECTR_STALLED_ON_LOCK,
	AIECTR_STALLED_ON_STREAM,
	AIECTR_STALLED_ON_CASCADE,
	AIECTR_COMPUTING,
	/* The core is disabled, in reset or without a clock. */
	AIECTR_CORE_OFF,
};

#define AIECTR_STALL_KINDS AIECTR_COMPUTING

/**
 * struct aiectr_function_time - the time in some code, on one tile or on several
 * @share: computing or stalled
 * @error: the standard error of @share, from sampling
 * @stalls: the parts of @share in which the core was stalled, by enum aiectr_core_state
 * @samples: how many samples @share rests on
 */
struct aiectr_function_time {
	double share;
	double error;
	double stalls[AIECTR_STALL_KINDS];
	double samples;
};

struct aiectr_function_on_tile {
	struct aiectr_tile tile;
	struct aiectr_function_time time;
};

/**
 * struct aiectr_hot_spot - a loop or a source line of a function
 * @share: for a loop, without its inner loops
 * @file: of the line, or of the loop's first instruction; NULL if that is unknown
 * @line: the number of that line
 * @pc: the loop's first address, on the first tile that was seen in it
 * @bytes: the loop's length
 * @offset: where the loop begins in its function, which is the same on all tiles
 */
struct aiectr_hot_spot {
	double share;
	const char *file;
	u32 line;
	u32 pc;
	u32 bytes;
	u32 offset;
};

/* The hottest comes first. */
struct aiectr_hot_spots {
	struct aiectr_hot_spot *items;
	size_t count;
};

/**
 * struct aiectr_program_tiles - the tiles whose programs have the same functions
 * @tiles: those of them that worked and were sampled
 * @count: the length of @tiles
 * @text: @tiles as ranges
 * @cycles: their working time, added up
 * @next: the next program, or NULL
 */
struct aiectr_program_tiles {
	struct aiectr_tile *tiles;
	size_t count;
	char text[AIECTR_MESSAGE_SIZE];
	double cycles;
	struct aiectr_program_tiles *next;
};

/**
 * struct aiectr_function_result - one function of one program
 * @name: without any types
 * @program: the tiles that @time is of
 * @is_repeated: a program on an earlier tile has a function of this name too
 * @time: over all of the program's tiles
 * @by_tile: the tiles on which it was seen
 * @tile_count: the length of @by_tile
 * @loops: its loops that were seen
 * @lines: its source lines that were seen
 */
struct aiectr_function_result {
	const char *name;
	const struct aiectr_program_tiles *program;
	bool is_repeated;
	struct aiectr_function_time time;
	struct aiectr_function_on_tile *by_tile;
	size_t tile_count;
	struct aiectr_hot_spots loops;
	struct aiectr_hot_spots lines;
};

/**
 * struct aiectr_functions - time by function. Its texts are those of the report's symbols
 * @items: the largest share first; those that were never seen come last
 * @count: the length of @items
 * @seen: how many of @items were seen
 * @programs: the first program, or NULL
 * @samples: how many samples were taken, also of idle cores and of those without a program
 */
struct aiectr_functions {
	struct aiectr_function_result *items;
	size_t count;
	size_t seen;
	struct aiectr_program_tiles *programs;
	u64 samples;
};

/* The figures that each function has, as "function.ID.NAME". The last has no name. */
struct aiectr_function_figure {
	const char *name;
	enum aiectr_better better;
	double (*formula)(const struct aiectr_function_time *time);
	const char *meaning;
};

extern const struct aiectr_function_figure aiectr_function_figures[];

/* "memory", "lock", "stream" or "cascade" */
const char *aiectr_stall_name(enum aiectr_core_state state);
double aiectr_stalled_share(const struct aiectr_function_time *time);
/* Adds the figures of all functions to @list, as those of @scope. */
void aiectr_functions_list_figures(const struct aiectr_functions *functions,
				   struct aiectr_figures *list, struct aiectr_scope *scope);
void aiectr_functions_free(struct aiectr_functions *functions);

#endif /* AIECTR_PROFILE_FUNCTIONS_H */
