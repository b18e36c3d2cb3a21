/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CODE_CODE_H
#define AIECTR_DESIGN_CODE_CODE_H

#include "base/whole_file.h"

/* The instructions that follow any jump, call or return, and run before it takes effect. */
#define AIECTR_DELAY_SLOTS 5

/* The length of the shortest instruction. */
#define AIECTR_NOP_BYTES 2

/* A PC that is not known. */
#define AIECTR_NO_PC U32_MAX

enum aiectr_flow {
	AIECTR_FLOW_NONE,
	/* A call through a register, jl pN, as a wrapper uses to start its kernel. */
	AIECTR_FLOW_DISPATCH,
	AIECTR_FLOW_CALL,
	/* A jump or a conditional branch. */
	AIECTR_FLOW_JUMP,
	/* jnzd, which goes through a pointer but only ever closes a loop. */
	AIECTR_FLOW_LOOP,
	AIECTR_FLOW_RETURN,
};

/* One bundle, however many operations it holds. */
struct aiectr_instruction {
	u32 pc;
	enum aiectr_flow flow;
	u32 target;
	bool has_label;
	/* The instruction's label may begin a zero-overhead loop, or ends one. */
	bool begins_block;
	bool ends_loop;
	/* A nop that the listing shows only as "...". */
	bool elided;
};

struct aiectr_function {
	u32 pc;
	u32 size;
	char *name;
	/* This is a second name for the function at @pc, and has that function's size. */
	bool is_alias;
};

/* A core's program, reduced to its control flow. Both lists are sorted by PC. */
struct aiectr_code {
	const char *path;
	struct aiectr_instruction *instructions;
	size_t count;
	struct aiectr_function *functions;
	size_t function_count;
	/*
	 * Function sizes are exact, as in an ELF file. In a listing, a function ends at the next.
	 */
	bool has_sizes;
	/* The instruction set that was inferred from the code; NULL if the file names it. */
	const char *guessed_set;
};

void aiectr_code_free(struct aiectr_code *code);

/* The index of the first instruction at or after @pc. */
size_t aiectr_code_index(const struct aiectr_code *code, u32 pc);
/* The function that holds @pc, or NULL. */
const struct aiectr_function *aiectr_code_function(const struct aiectr_code *code, u32 pc);
const char *aiectr_code_function_name(const struct aiectr_code *code, u32 pc);
/* Where the call at @index resumes, or AIECTR_NO_PC if the code ends first. */
u32 aiectr_code_return_address(const struct aiectr_code *code, size_t index);

static inline bool aiectr_is_call(const struct aiectr_instruction *instruction)
{
	return instruction->flow == AIECTR_FLOW_CALL || instruction->flow == AIECTR_FLOW_DISPATCH;
}

void aiectr_instruction_label(struct aiectr_instruction *instruction, const char *name);

bool aiectr_is_runtime(const char *function_name);
bool aiectr_code_in_runtime(const struct aiectr_code *code, size_t index);
/* Whether the instruction is a jl pN outside the C runtime. */
bool aiectr_code_is_dispatch(const struct aiectr_code *code, size_t index);

/* The readers may add instructions and functions in any order, and then sort them. */
int aiectr_code_add(struct aiectr_code *code, struct aiectr_instruction instruction);
int aiectr_code_add_function(struct aiectr_code *code, const char *name, u32 pc, u32 size);
int aiectr_code_sort(struct aiectr_code *code);
int aiectr_code_refuse_unlinked(const struct aiectr_code *code, const char *evidence);

/* Debug data can make a program's file this large. */
#define AIECTR_PROGRAM_MAX_MIB 256

int aiectr_core_elf_read(struct aiectr_whole_file *file, struct aiectr_code *code);
/* "aie2" or "aie2p"; NULL if @path is no core's ELF file, or its header names neither. */
const char *aiectr_core_elf_generation(const char *path);
/* Whether @path is a core's ELF file, all of whose code is in @image. A PDI holds code unchanged. */
bool aiectr_core_elf_is_in(const char *path, const struct aiectr_whole_file *image);

/* Reads a listing or an ELF file. The caller frees @code and the bytes, also after a failure. */
int aiectr_program_read(const char *path, struct aiectr_whole_file *file, struct aiectr_code *code);

#endif /* AIECTR_DESIGN_CODE_CODE_H */
