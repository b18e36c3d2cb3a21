// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <math.h>
#include <stdlib.h>

#include "profile/functions.h"
#include "profile/scope.h"

#define MAX_LISTED_FUNCTIONS 1024
/* With a larger error, the share of a function that no sample found is unknown, and not zero. */
#define MAX_UNSEEN_ERROR 0.03

const char *aiectr_stall_name(enum aiectr_core_state state)
{
	static const char *const names[AIECTR_STALL_KINDS] = { "memory", "lock", "stream",
							       "cascade" };

	return names[state];
}

double aiectr_stalled_share(const struct aiectr_function_time *time)
{
	double share = 0;

	for (int kind = 0; kind < AIECTR_STALL_KINDS; kind++)
		share += time->stalls[kind];
	return share;
}

static double whole_share(const struct aiectr_function_time *time)
{
	return time->share;
}

const struct aiectr_function_figure aiectr_function_figures[] = {
	{ "share", AIECTR_NEITHER_IS_BETTER, whole_share,
	  "The share of the working time spent in the function, on the tiles that run its program." },
	{ "stalled_share", AIECTR_LOWER_IS_BETTER, aiectr_stalled_share,
	  "The share of the working time in which those tiles were stalled in the function." },
	{ 0 },
};

void aiectr_functions_list_figures(const struct aiectr_functions *functions,
				   struct aiectr_figures *list, struct aiectr_scope *scope)
{
	for (size_t i = 0; i < functions->count && i < MAX_LISTED_FUNCTIONS; i++) {
		const struct aiectr_function_result *function = &functions->items[i];
		bool is_unnamed = !strcmp(function->name, AIECTR_UNNAMED_CODE);
		bool is_known = function->time.share || function->time.error <= MAX_UNSEEN_ERROR;
		struct aiectr_word suffix = { "" };

		if (function->is_repeated)
			suffix = aiectr_word_of("@%s",
						aiectr_tile_word(*function->program->tiles).text);
		for (const struct aiectr_function_figure *row = aiectr_function_figures; row->name;
		     row++) {
			struct aiectr_figure figure = {
				.value = is_known ? row->formula(&function->time) : NAN,
				.coverage = scope->coverage,
				.error = function->time.error,
				.unit = AIECTR_FIGURE_SHARE,
				.better = row->better,
				.meaning = row->meaning,
				.scope = scope,
			};

			aiectr_figures_add(list, figure, "function.%.900s%s.%s",
					   is_unnamed ? "unknown" : function->name, suffix.text,
					   row->name);
		}
	}
}

void aiectr_functions_free(struct aiectr_functions *functions)
{
	for (size_t i = 0; i < functions->count; i++) {
		free(functions->items[i].by_tile);
		free(functions->items[i].loops.items);
		free(functions->items[i].lines.items);
	}
	free(functions->items);
	while (functions->programs) {
		struct aiectr_program_tiles *program = functions->programs;

		functions->programs = program->next;
		free(program->tiles);
		free(program);
	}
	*functions = (struct aiectr_functions){ 0 };
}
