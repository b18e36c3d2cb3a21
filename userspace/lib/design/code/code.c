// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A core's program, whichever kind of file it came from. */

#include <stdlib.h>

#include "design/code/code.h"

/* Program memory holds 8192 instructions at most, so these limits are generous. */
#define MAX_INSTRUCTIONS 131072
#define MAX_FUNCTIONS	 16384
#define MAX_NAME	 4096

int aiectr_code_add(struct aiectr_code *code, struct aiectr_instruction instruction)
{

	if (code->count == MAX_INSTRUCTIONS)
		return aiectr_bad_input("%s: more than the limit of %d instructions", code->path,
					MAX_INSTRUCTIONS);
	return aiectr_push(code->instructions, code->count, instruction);
}

int aiectr_code_add_function(struct aiectr_code *code, const char *name, u32 pc, u32 size)
{
	struct aiectr_function *added;

	if (code->function_count == MAX_FUNCTIONS)
		return aiectr_bad_input("%s: more than the limit of %d functions", code->path,
					MAX_FUNCTIONS);
	added = aiectr_append(code->functions, code->function_count);
	if (!added)
		return -1;
	*added = (struct aiectr_function){ .pc = pc, .size = size };
	added->name = strndup(name, MAX_NAME);
	return added->name ? 0 : aiectr_fail(ENOMEM, "out of memory");
}

int aiectr_code_refuse_unlinked(const struct aiectr_code *code, const char *evidence)
{
	return aiectr_bad_input(
		"%s: %s: an unlinked object, whose addresses are not PCs; expected a core's linked ELF file, or its listing",
		code->path, evidence);
}

static int compare_instructions(const void *left, const void *right)
{
	const struct aiectr_instruction *a = left, *b = right;

	return aiectr_compare(a->pc, b->pc);
}

/* Sorts by PC. Among the names of one PC, the one that has a size comes first. */
static int compare_functions(const void *left, const void *right)
{
	const struct aiectr_function *a = left, *b = right;

	if (a->pc != b->pc)
		return aiectr_compare(a->pc, b->pc);
	if (a->size != b->size)
		return aiectr_compare(b->size, a->size);
	return strcmp(a->name, b->name);
}

/* A name with no size is only a label, unless it shares its PC with a function. */
static void drop_labels(struct aiectr_code *code)
{
	size_t kept = 0;

	for (size_t i = 0; i < code->function_count; i++) {
		if (code->functions[i].size)
			code->functions[kept++] = code->functions[i];
		else
			free(code->functions[i].name);
	}
	code->function_count = kept;
}

int aiectr_code_sort(struct aiectr_code *code)
{
	if (code->count)
		qsort(code->instructions, code->count, sizeof(*code->instructions),
		      compare_instructions);
	if (code->function_count)
		qsort(code->functions, code->function_count, sizeof(*code->functions),
		      compare_functions);

	for (size_t i = 1; i < code->function_count; i++) {
		struct aiectr_function *function = &code->functions[i];

		function->is_alias = function->pc == function[-1].pc;
		if (function->is_alias)
			function->size = function[-1].size;
	}
	if (code->has_sizes)
		drop_labels(code);

	for (size_t i = 1; i < code->count; i++) {
		if (code->instructions[i].pc == code->instructions[i - 1].pc)
			return aiectr_bad_input(
				"%s: address 0x%x has two instructions, as in an unlinked object; expected the code of one linked program",
				code->path, code->instructions[i].pc);
	}
	return 0;
}

void aiectr_code_free(struct aiectr_code *code)
{
	for (size_t i = 0; i < code->function_count; i++)
		free(code->functions[i].name);
	free(code->functions);
	free(code->instructions);
}

/* Counts the sorted @items below @pc. Instructions and functions both begin with their PC. */
static size_t count_below(const void *items, size_t count, size_t size, u64 pc)
{
	size_t low = 0, high = count;

	while (low < high) {
		size_t middle = (low + high) / 2;

		if (*(const u32 *)(items + middle * size) < pc)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

size_t aiectr_code_index(const struct aiectr_code *code, u32 pc)
{
	return count_below(code->instructions, code->count, sizeof(*code->instructions), pc);
}

static size_t count_functions_below(const struct aiectr_code *code, u64 pc)
{
	return count_below(code->functions, code->function_count, sizeof(*code->functions), pc);
}

const struct aiectr_function *aiectr_code_function(const struct aiectr_code *code, u32 pc)
{
	size_t count = count_functions_below(code, pc + 1ULL);
	const struct aiectr_function *function;

	if (!count)
		return NULL;
	/* Several names can share a PC, and the first is the one that is no alias. */
	function = &code->functions[count_functions_below(code, code->functions[count - 1].pc)];
	return pc - function->pc < function->size ? function : NULL;
}

const char *aiectr_code_function_name(const struct aiectr_code *code, u32 pc)
{
	const struct aiectr_function *function = aiectr_code_function(code, pc);

	return function ? function->name : "unnamed code";
}

u32 aiectr_code_return_address(const struct aiectr_code *code, size_t index)
{
	index += 1 + AIECTR_DELAY_SLOTS;
	return index < code->count ? code->instructions[index].pc : AIECTR_NO_PC;
}

/* Chess marks both ends of a loop. Peano marks the last instruction, and every block's first. */
void aiectr_instruction_label(struct aiectr_instruction *instruction, const char *name)
{
	instruction->has_label = true;
	instruction->begins_block |= aiectr_starts_with(name, "ZLS_") ||
				     aiectr_starts_with(name, ".LBB");
	instruction->ends_loop |= aiectr_starts_with(name, "ZLE_") ||
				  aiectr_starts_with(name, ".L_LEnd");
}

/* The C runtime calls constructors and destructors through pointers, which look like dispatches. */
bool aiectr_is_runtime(const char *function_name)
{
	return !strcmp(function_name, "_main_init") || !strcmp(function_name, "_fini") ||
	       !strcmp(function_name, "__cxa_finalize");
}

bool aiectr_code_in_runtime(const struct aiectr_code *code, size_t index)
{
	return aiectr_is_runtime(aiectr_code_function_name(code, code->instructions[index].pc));
}

bool aiectr_code_is_dispatch(const struct aiectr_code *code, size_t index)
{
	return code->instructions[index].flow == AIECTR_FLOW_DISPATCH &&
	       !aiectr_code_in_runtime(code, index);
}
