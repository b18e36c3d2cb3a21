// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The PC window of one function, from its entry to its return. There is only one stop PC. If a call
 * leaves without passing it, the window stays open and waiting counts as compute. So the stop must
 * be the last PC that every call passes.
 */

#include "design/code/choice.h"
#include "design/code/cxx_name.h"

#define MAX_TAIL_CALLS 8

/* The number of matching instructions or functions, and the index of the last. */
struct matches {
	size_t count;
	size_t last;
};

static void count(struct matches *matches, size_t index)
{
	matches->count++;
	matches->last = index;
}

static bool is_named(const struct aiectr_function *function, const char *name, bool exactly)
{
	u32 pc;

	if (!function->size)
		return false;
	if (!exactly)
		return strncmp(name, "_Z", 2) != 0 &&
		       aiectr_plain_name_matches(aiectr_plain_name(function->name).text,
						 aiectr_plain_name(name).text);
	return !strcmp(function->name, name) ||
	       (*name == '0' && !aiectr_pc_parse(name, &pc) && pc == function->pc);
}

/* Two names for one PC count once. */
static struct matches find_named(const struct aiectr_code *code, const char *name, bool exactly)
{
	struct matches found = { 0 };

	for (size_t i = 0; i < code->function_count; i++) {
		if (is_named(&code->functions[i], name, exactly) &&
		    (!found.count || code->functions[found.last].pc != code->functions[i].pc))
			count(&found, i);
	}
	return found;
}

bool aiectr_has_function(const struct aiectr_code *code, const char *name)
{
	return find_named(code, name, true).count || find_named(code, name, false).count;
}

static const struct aiectr_function *find_function(const struct aiectr_code *code, const char *name,
						   struct aiectr_choice *choice)
{
	bool exactly = find_named(code, name, true).count;
	struct matches found = find_named(code, name, exactly);

	if (found.count == 1) {
		if (!exactly && strpbrk(name, "<("))
			aiectr_choice_warn(
				choice,
				"template arguments and parameters are not compared; the one function of that name is %.300s",
				code->functions[found.last].name);
		return aiectr_code_function(code, code->functions[found.last].pc);
	}

	if (!found.count) {
		choice->is_absent = true;
		aiectr_suggest_functions(choice, code);
		aiectr_bad_input("%s: no function '%.200s'. If the name is right, it was inlined: " AIECTR_INLINED_ADVICE,
				 code->path, name);
		return NULL;
	}
	for (size_t i = 0; i < code->function_count; i++) {
		if (is_named(&code->functions[i], name, exactly))
			aiectr_suggest_function(choice, code, &code->functions[i]);
	}
	aiectr_bad_input("%s: %zu functions are named '%.200s'; expected the symbol or the address of one",
			 code->path, found.count, name);
	return NULL;
}

static bool contains(const struct aiectr_function *function, u32 pc)
{
	return pc - function->pc < function->size;
}

/* A return, or a tail call: a jump to another function. */
static bool is_exit(const struct aiectr_function *function,
		    const struct aiectr_instruction *instruction)
{
	return contains(function, instruction->pc) &&
	       (instruction->flow == AIECTR_FLOW_RETURN ||
		(instruction->flow == AIECTR_FLOW_JUMP && instruction->target != AIECTR_NO_PC &&
		 !contains(function, instruction->target)));
}

struct paths {
	struct matches exits;
	/* The calls of the function, and the number of jumps to it from other functions. */
	struct matches callers;
	size_t tail_callers;
	bool makes_calls;
	bool jumps;
	bool jumps_through_pointer;
};

static struct paths find_paths(const struct aiectr_code *code,
			       const struct aiectr_function *function)
{
	struct paths paths = { 0 };

	for (size_t i = 0; i < code->count; i++) {
		const struct aiectr_instruction *instruction = &code->instructions[i];
		bool inside = contains(function, instruction->pc);

		if (is_exit(function, instruction))
			count(&paths.exits, i);
		if (instruction->target == function->pc && instruction->flow == AIECTR_FLOW_CALL)
			count(&paths.callers, i);
		else if (instruction->target == function->pc && !inside)
			paths.tail_callers++;
		paths.makes_calls |= inside && aiectr_is_call(instruction);
		paths.jumps |= inside && (instruction->flow == AIECTR_FLOW_JUMP ||
					  instruction->flow == AIECTR_FLOW_LOOP);
		paths.jumps_through_pointer |= inside && instruction->flow == AIECTR_FLOW_JUMP &&
					       instruction->target == AIECTR_NO_PC;
	}
	return paths;
}

/* The one return that ends @function, perhaps after tail calls; or AIECTR_NO_PC. */
static u32 only_return(const struct aiectr_code *code, const struct aiectr_function *function)
{
	bool made_calls = false;

	for (int hops = 0; function && hops <= MAX_TAIL_CALLS; hops++) {
		struct paths paths = find_paths(code, function);
		const struct aiectr_instruction *exit = &code->instructions[paths.exits.last];

		/* If the function is also called earlier, that return would close the window. */
		if (paths.exits.count != 1 || (made_calls && paths.callers.count))
			break;
		if (exit->flow == AIECTR_FLOW_RETURN)
			return exit->pc;
		made_calls |= paths.makes_calls;
		function = aiectr_code_function(code, exit->target);
	}
	return AIECTR_NO_PC;
}

static u32 only_return_address(const struct aiectr_code *code, const struct paths *paths)
{
	if (paths->callers.count != 1 || paths->tail_callers)
		return AIECTR_NO_PC;
	return aiectr_code_return_address(code, paths->callers.last);
}

/* Says why a function has no single return, in words that follow its name. */
static struct aiectr_word why_no_return(const struct aiectr_code *code, const struct paths *paths)
{
	const struct aiectr_instruction *exit = &code->instructions[paths->exits.last];

	if (paths->exits.count > 1)
		return aiectr_word_of("has several returns (%zu)", paths->exits.count);
	if (exit->flow == AIECTR_FLOW_RETURN)
		return aiectr_word_of("returns in its first instruction");
	return aiectr_word_of("ends in a tail call at 0x%x", exit->pc);
}

static void suggest_exits(const struct aiectr_code *code, const struct aiectr_function *function,
			  struct aiectr_choice *choice)
{
	for (size_t i = 0; i < code->count; i++) {
		const struct aiectr_instruction *exit = &code->instructions[i];
		const char *kind = exit->flow == AIECTR_FLOW_RETURN ?
					   "a return" :
					   "a tail call, whose time is then left out";

		if (is_exit(function, exit) && exit->pc != function->pc &&
		    !aiectr_suggest(choice, "--stop 0x%x: %s", exit->pc, kind))
			break;
	}
}

static int stop_without_return(const struct aiectr_code *code,
			       const struct aiectr_function *function, const struct paths *paths,
			       struct aiectr_choice *choice)
{
	size_t first = aiectr_code_index(code, function->pc);
	size_t end = aiectr_code_index(code, function->pc + function->size);

	if (!code->has_sizes || paths->jumps || paths->makes_calls ||
	    end <= first + 1 + AIECTR_DELAY_SLOTS)
		return aiectr_bad_input(
			"%s: %.200s, at 0x%x with %u bytes, has no return: it loops for ever, or the file is cut short. Expected a kernel that is called for each block of data. If that was inlined here, " AIECTR_INLINED_ADVICE,
			code->path, function->name, function->pc, function->size);

	/* Code without jumps must end in a return, so its encoding is unknown to us. */
	choice->window.stop_pc = code->instructions[end - 1 - AIECTR_DELAY_SLOTS].pc;
	aiectr_choice_warn(
		choice,
		"no return was recognised in %.200s; the stop, 0x%x, is the instruction before its last %d, where one would be. Its listing would tell",
		function->name, choice->window.stop_pc, AIECTR_DELAY_SLOTS);
	return 0;
}

static int choose_stop(const struct aiectr_code *code, const struct aiectr_function *function,
		       bool stop_at_return, struct aiectr_choice *choice)
{
	struct paths paths = find_paths(code, function);
	u32 *stop = &choice->window.stop_pc;

	*stop = stop_at_return ? AIECTR_NO_PC : only_return(code, function);
	if (*stop != AIECTR_NO_PC && *stop != function->pc) {
		if (paths.jumps_through_pointer)
			aiectr_choice_warn(
				choice,
				"%.200s jumps through a pointer. If that is a tail call, it skips the stop, so give --stop return",
				function->name);
		return 0;
	}

	*stop = only_return_address(code, &paths);
	if (!paths.exits.count)
		return stop_without_return(code, function, &paths, choice);
	if (*stop == AIECTR_NO_PC && stop_at_return)
		return aiectr_bad_input("%s: %.200s has no one return address; expected one call of it",
					code->path, function->name);
	if (*stop == AIECTR_NO_PC) {
		suggest_exits(code, function, choice);
		return aiectr_bad_input(
			"%s: %.200s %s, and has no one caller to stop in; expected one PC that ends every call",
			code->path, function->name, why_no_return(code, &paths).text);
	}
	if (!stop_at_return)
		aiectr_choice_warn(choice,
				   "%.200s %s, so the stop is the return address of its one call, 0x%x",
				   function->name, why_no_return(code, &paths).text, *stop);
	return 0;
}

/* Warns of a function that is never called or is the main loop: its share would mean nothing. */
static void check_callers(const struct aiectr_code *code, const struct aiectr_function *function,
			  struct aiectr_choice *choice)
{
	struct paths paths = find_paths(code, function);
	bool is_dispatched = false;

	for (size_t i = 0; i < code->count && !is_dispatched; i++)
		is_dispatched = aiectr_code_is_dispatch(code, i);

	if (paths.callers.count == 1 && aiectr_code_in_runtime(code, paths.callers.last))
		aiectr_choice_warn(
			choice,
			"%.200s is the core's whole program, so its waits count as compute. If the kernel was inlined there, use --metric compute_io_stalls",
			function->name);
	if (!paths.callers.count && !paths.tail_callers && !is_dispatched)
		aiectr_choice_warn(
			choice,
			"nothing in the file calls %.200s; if its callers have it inlined, the window never opens",
			function->name);
}

int aiectr_choose_window(const struct aiectr_code *code, const struct aiectr_function *function,
			 const struct aiectr_pcs_options *options, struct aiectr_choice *choice)
{
	snprintf(choice->kernel, sizeof(choice->kernel), "%.60s",
		 aiectr_plain_name(function->name).text);
	snprintf(choice->subject, sizeof(choice->subject), "%.200s, %u bytes", function->name,
		 function->size);
	choice->window.start_pc = function->pc;
	check_callers(code, function, choice);
	if (options->has_stop_pc)
		return 0;
	return choose_stop(code, function, options->stop_at_return, choice);
}

int aiectr_choose_function(const struct aiectr_code *code, const char *name,
			   const struct aiectr_pcs_options *options, struct aiectr_choice *choice)
{
	const struct aiectr_function *function = find_function(code, name, choice);

	return function ? aiectr_choose_window(code, function, options, choice) : -1;
}
