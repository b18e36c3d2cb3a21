// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The window around the call that dispatches the kernel, as in an unmerged draft of AMD's. */

#include "design/code/choice.h"

/* AMD's draft stops at the tenth listed instruction, counting the dispatch as the first. */
#define STOP_INSTRUCTION 10

/* A hint for the end of a message. It is empty if the code ends before the return address. */
struct hint {
	char text[80];
};

static struct hint return_hint(const struct aiectr_code *code, size_t call)
{
	u32 return_pc = aiectr_code_return_address(code, call);
	struct hint hint = { "" };

	if (return_pc != AIECTR_NO_PC)
		snprintf(hint.text, sizeof(hint.text),
			 "; --stop return takes the return address, 0x%x, instead", return_pc);
	return hint;
}

/* AMD's draft counts lines, so the nops behind a "..." do not count. */
static size_t listed_stop(const struct aiectr_code *code, size_t call, bool *is_cut)
{
	size_t stop = call, next = call + 1;

	for (int listed = 1; listed < STOP_INSTRUCTION; next++) {
		*is_cut = next == code->count;
		if (*is_cut || code->instructions[next].has_label)
			break;
		if (!code->instructions[next].elided) {
			stop = next;
			listed++;
		}
	}
	return stop;
}

static void check_path_to_stop(const struct aiectr_code *code, size_t call, size_t stop,
			       struct aiectr_choice *choice)
{
	u32 stop_pc = code->instructions[stop].pc;

	if (stop <= call + AIECTR_DELAY_SLOTS) {
		aiectr_choice_warn(
			choice,
			"the stop, 0x%x, is in the call's delay slots, so the window closes before the kernel runs%s",
			stop_pc, return_hint(code, call).text);
		return;
	}

	for (size_t i = call + 1; i < stop; i++) {
		const struct aiectr_instruction *passed = &code->instructions[i];
		bool calls = aiectr_is_call(passed);
		const char *effect = calls ? "would count as compute" : "may skip it";

		if (!passed->flow)
			continue;
		if (stop <= i + AIECTR_DELAY_SLOTS)
			effect = "has it in its delay slots";
		aiectr_choice_warn(choice, "the %s at 0x%x comes before the stop, 0x%x, and %s%s",
				   calls ? "call" : "branch", passed->pc, stop_pc, effect,
				   return_hint(code, call).text);
		return;
	}
}

static int window_at(const struct aiectr_code *code, size_t call,
		     const struct aiectr_pcs_options *options, struct aiectr_choice *choice)
{
	u32 pc = code->instructions[call].pc, return_pc = aiectr_code_return_address(code, call);
	bool is_cut;
	size_t stop = listed_stop(code, call, &is_cut);

	if (return_pc == AIECTR_NO_PC && (is_cut || options->stop_at_return))
		return aiectr_bad_input(
			"%s: cut short after the call at 0x%x; expected %d delay slots and a return address",
			code->path, pc, AIECTR_DELAY_SLOTS);
	snprintf(choice->subject, sizeof(choice->subject), "the call in %s",
		 aiectr_code_function_name(code, pc));
	choice->window = (struct aiectr_window){ .start_pc = pc, .stop_pc = return_pc };
	if (options->has_stop_pc && options->stop_pc > pc &&
	    aiectr_code_index(code, options->stop_pc) < code->count)
		check_path_to_stop(code, call, aiectr_code_index(code, options->stop_pc), choice);
	if (options->stop_at_return || options->has_stop_pc)
		return 0;

	if (stop == call)
		return aiectr_bad_input(
			"%s: a label follows the call at 0x%x at once; expected a listed instruction to stop at%s",
			code->path, pc, return_hint(code, call).text);
	choice->window.stop_pc = code->instructions[stop].pc;
	if (is_cut)
		aiectr_choice_warn(
			choice,
			"the code ends at 0x%x, before the tenth instruction; the file may be cut short",
			choice->window.stop_pc);
	check_path_to_stop(code, call, stop, choice);
	return 0;
}

static void suggest_all(const struct aiectr_code *code, struct aiectr_choice *choice)
{
	for (size_t i = 0; i < code->count; i++) {
		u32 pc = code->instructions[i].pc, return_pc = aiectr_code_return_address(code, i);
		char stops[64] = "the file is cut short there";
		bool is_cut;

		if (code->instructions[i].flow != AIECTR_FLOW_DISPATCH)
			continue;
		if (return_pc != AIECTR_NO_PC)
			snprintf(stops, sizeof(stops), "stop 0x%x, return address 0x%x",
				 code->instructions[listed_stop(code, i, &is_cut)].pc, return_pc);
		if (!aiectr_suggest(choice, "--dispatch 0x%x: in %.500s%s; %s", pc,
				    aiectr_code_function_name(code, pc),
				    aiectr_code_in_runtime(code, i) ? ", of the C runtime" : "",
				    stops))
			return;
	}
	aiectr_suggest_functions(choice, code);
}

int aiectr_choose_dispatch(const struct aiectr_code *code, const struct aiectr_pcs_options *options,
			   struct aiectr_choice *choice)
{
	const struct aiectr_function *kernel = NULL;
	size_t count = 0, call = 0;

	for (size_t i = 0; i < code->count && count < 2; i++) {
		const struct aiectr_instruction *instruction = &code->instructions[i];

		if (options->has_dispatch_pc ?
			    instruction->pc == options->dispatch_pc && aiectr_is_call(instruction) :
			    aiectr_code_is_dispatch(code, i)) {
			call = i;
			count++;
		}
	}
	if (count == 1)
		return window_at(code, call, options, choice);
	if (!count && !options->has_dispatch_pc && aiectr_find_main_kernel(code, choice, &kernel))
		return -1;
	if (kernel)
		return aiectr_choose_window(code, kernel, options, choice);

	suggest_all(code, choice);
	choice->is_absent = !count;
	if (options->has_dispatch_pc)
		return aiectr_bad_input("%s: no call at 0x%x; expected the address of a jl",
					code->path, options->dispatch_pc);
	if (count)
		return aiectr_bad_input(
			"%s: several dispatches outside the C runtime; expected one jl pN. Choose with --dispatch",
			code->path);
	return aiectr_bad_input(
		"%s: no dispatch outside the C runtime, and no call of a kernel, so it may be inlined: " AIECTR_INLINED_ADVICE,
		code->path);
}
