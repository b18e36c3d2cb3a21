// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Ranks the kernels that a core's main function calls. No trip count can be read from the code, so
 * a kernel's weight is its size, added up over its calls, with more for each loop around a call.
 */

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>

#include "design/code/choice.h"
#include "design/code/cxx_name.h"

#define ASSUMED_TRIPS 4
/* A loop may have several backward branches, which would count as more loops. */
#define MAX_LOOP_DEPTH 4

#define MAIN_NAMES "@(main|_main|core_+([0-9])_+([0-9]))"
/* The compilers' own functions: for locks, arithmetic and copying. */
#define SUPPORT_NAMES "@(__*|llvm_*|me_primitive::*|mem@(cpy|move|set|cmp)|printf)"

/* How likely a function is to be the main kernel. The highest @weight wins. */
struct rating {
	bool is_main;
	/* The size of the function and its callees, since a kernel's C name is often a wrapper. */
	double bytes;
	double weight;
};

static bool is_named(const struct aiectr_function *function, const char *pattern)
{
	return !fnmatch(pattern, aiectr_plain_name(function->name).text, FNM_EXTMATCH);
}

/* The function that @instruction calls, or enters by a tail call; or NULL. */
static const struct aiectr_function *callee_of(const struct aiectr_code *code,
					       const struct aiectr_instruction *instruction)
{
	const struct aiectr_function *callee = aiectr_code_function(code, instruction->target);

	if (!callee || callee->pc != instruction->target ||
	    callee == aiectr_code_function(code, instruction->pc))
		return NULL;
	return callee;
}

/* Sets each function's size. @depth_changes gets +1 where a loop begins, and -1 where it ends. */
static void find_sizes_and_loops(const struct aiectr_code *code, struct rating *ratings,
				 int *depth_changes)
{
	for (size_t i = 0; i < code->function_count; i++) {
		ratings[i].is_main = is_named(&code->functions[i], MAIN_NAMES);
		ratings[i].bytes = code->functions[i].size;
	}
	for (size_t i = 0; i < code->count; i++) {
		const struct aiectr_instruction *instruction = &code->instructions[i];
		const struct aiectr_function *caller = aiectr_code_function(code, instruction->pc);
		const struct aiectr_function *callee = callee_of(code, instruction);

		if (caller && callee) {
			ratings[caller - code->functions].bytes += callee->size;
		} else if (caller && instruction->target >= caller->pc &&
			   instruction->target < instruction->pc) {
			depth_changes[aiectr_code_index(code, instruction->target)]++;
			depth_changes[i]--;
		}
	}
}

static void weigh_calls(const struct aiectr_code *code, struct rating *ratings,
			const int *depth_changes)
{
	int depth = 0;

	for (size_t i = 0; i < code->count; i++) {
		const struct aiectr_instruction *instruction = &code->instructions[i];
		const struct aiectr_function *caller = aiectr_code_function(code, instruction->pc);
		const struct aiectr_function *callee = callee_of(code, instruction);

		depth += depth_changes[i];
		if (caller && callee && ratings[caller - code->functions].is_main) {
			struct rating *rating = &ratings[callee - code->functions];

			rating->weight += rating->bytes *
					  pow(ASSUMED_TRIPS, fmin(depth, MAX_LOOP_DEPTH));
		}
	}
	for (size_t i = 0; i < code->function_count; i++) {
		if (ratings[i].is_main || aiectr_is_runtime(code->functions[i].name) ||
		    is_named(&code->functions[i], SUPPORT_NAMES))
			ratings[i].weight = 0;
	}
}

static const struct aiectr_function *choose_heaviest(const struct aiectr_code *code,
						     const struct rating *ratings,
						     struct aiectr_choice *choice)
{
	size_t best = 0;
	double total = 0;

	for (size_t i = 0; i < code->function_count; i++) {
		total += ratings[i].weight;
		if (ratings[i].weight > ratings[best].weight)
			best = i;
	}
	for (size_t i = 0; i < code->function_count; i++) {
		choice->kernel_count += ratings[i].weight > 0;
		if (ratings[i].weight && i != best)
			aiectr_text_append(choice->others, sizeof(choice->others), "%s%s",
					   *choice->others ? ", " : "",
					   aiectr_plain_name(code->functions[i].name).text);
	}
	choice->is_minor = ratings[best].weight < total / 2;
	return total ? &code->functions[best] : NULL;
}

int aiectr_find_main_kernel(const struct aiectr_code *code, struct aiectr_choice *choice,
			    const struct aiectr_function **kernel)
{
	struct rating *ratings = aiectr_calloc(code->function_count + 1, sizeof(*ratings));
	int *depth_changes = aiectr_calloc(code->count + 1, sizeof(*depth_changes));
	int err = ratings && depth_changes ? 0 : -1;

	if (!err) {
		find_sizes_and_loops(code, ratings, depth_changes);
		weigh_calls(code, ratings, depth_changes);
		*kernel = choose_heaviest(code, ratings, choice);
	}
	free(ratings);
	free(depth_changes);
	return err;
}
